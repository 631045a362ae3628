import json
import re

import pytest

from tests.support import files
from tests.support.forking import Server
from tests.support.xiangqi import ANNOTATED, ENDING, ILLEGAL_AT_PLY_3, MANY_PAWNS
from tools.client import Visitor
from webapp.checker import check
from webapp.store.packed import PackedBook
from webapp.store.store import Store
from webapp.store.studies import MOST_STUDIES

KEPT = ("game", "verdict", "start", "position", "k", "moves", "comments", "variations", "title")
MIXED = (
    f"{ENDING} ; A chariot\n\n{ANNOTATED}\n\nh8 i9 h9\n\nA puzzle\nJ.C.j\n\n{MANY_PAWNS} ; Pawns"
)
FAULT = {"verdict": "impossible", "code": "illegal_move", "message": {}, "cells": ["zz"]}
ROOT = {"parent": -1}


def save(visitor, text):
    reply = visitor.post("/api/studies", text if isinstance(text, bytes) else {"text": text})
    assert reply.status == 201, reply.text
    return reply.json


def book_on_page(visitor, study_id):
    page = visitor.get(f"/s/{study_id}").text
    return json.loads(re.search(r'id="opened">(.*?)</script>', page, re.S)[1])["book"]


@pytest.mark.parametrize(
    "paste",
    [ANNOTATED, MIXED, ILLEGAL_AT_PLY_3, files.xqf(18), files.cbl(3)],
    ids=["annotated", "mixed", "illegal", "xqf", "library"],
)
def test_anyone_with_the_id_reads_it_whole_in_their_language(alice, bob, paste):
    study = save(alice, paste)
    body = paste if isinstance(paste, bytes) else {"text": paste}
    for language in ("en", "zh-TW"):
        checked = bob.post("/api/check", body, Accept_Language=language).json
        read = bob.get(f"/api/studies/{study['id']}", Accept_Language=language).json
        assert read["reports"] == checked["reports"]
    download = bob.get(f"/s/{study['id']}/download").body
    again = bob.post("/api/check", download).json["reports"]
    kept = [
        [[report[name] for name in KEPT] for report in each] for each in (again, study["reports"])
    ]
    assert kept[0] == kept[1]


@pytest.mark.parametrize("typo", ["a0a5", "V2=5", "马八进", "h0h0"])
def test_a_typo_costs_a_download_neither_its_fault_nor_its_later_moves(alice, typo):
    study = save(alice, f"1. h2e2 h9g7 2. {typo} i9h9 3. h0g2 {{keep me}}")
    download = alice.get(f"/s/{study['id']}/download").text
    (report,) = check(download)
    assert (report.moves, report.verdict != "valid") == (["h2e2", "h9g7"], True)
    assert re.search(rf"{typo}.? i9h9 3. h0g2 {{keep me}}", report.unplayed)


def test_only_its_owner_lists_changes_and_deletes_it(alice, bob):
    study = save(alice, ENDING)
    study_id, practice = study["id"], f"/p/{study['practice_id']}"
    assert study_id not in bob.get(practice).text
    book = book_on_page(bob, study_id)
    assert [study_id in who.get("/studies").text for who in (alice, bob)] == [True, False]
    assert bob.post(f"/s/{study_id}?revision=1", book).status == 403
    deleted = [
        who.request("DELETE", f"/api/studies/{study_id}").status for who in (bob, alice, alice)
    ]
    assert deleted == [403, 204, 404]
    paths = f"/s/{study_id}", f"/s/{study_id}/download", practice
    assert {bob.get(path).status for path in paths} == {404}


def test_a_stale_save_is_refused_and_a_repeated_one_is_not(alice):
    study_id = save(alice, ENDING)["id"]
    book = book_on_page(alice, study_id)
    replies = [
        alice.post(f"/s/{study_id}?revision=1", book | {"title": title})
        for title in ("First", "First", "Second")
    ]
    assert [reply.status for reply in replies] == [200, 200, 409]
    assert alice.get(f"/api/studies/{study_id}").json["title"] == "First"


def test_its_words_stay_text(alice):
    words = "</script><!--text--><b>x"
    reply = alice.post("/api/studies", {"text": f"1. C2=5 {{{words}}}", "title": words + "\0"})
    study_id = reply.json["id"]
    for path in (f"/s/{study_id}", f"/p/{reply.json['practice_id']}", "/studies"):
        assert "<b>x" not in alice.get(path).text
    assert book_on_page(alice, study_id)["items"][0]["nodes"][1]["comment"] == words


@pytest.mark.parametrize(
    ("item", "cause"),
    [
        ({"game": "go", "start": ENDING, "nodes": [ROOT]}, "must be one of"),
        ({"game": "xiangqi", "start": "9/9", "nodes": [ROOT]}, "10 rows"),
        (
            {"game": "xiangqi", "start": ENDING, "nodes": [ROOT, {"parent": 0, "move": "a0b1"}]},
            "A chariot moves",
        ),
        (
            {"game": "xiangqi", "start": ENDING, "nodes": [ROOT, {"parent": 1, "move": "a0a1"}]},
            "does not have",
        ),
        (
            {"game": "tictactoe", "start": "X./..", "nodes": [ROOT, {"parent": 0, "move": "0,0"}]},
            "taken",
        ),
        ({"game": "capture", "start": "J./j", "nodes": [ROOT]}, "rectangle"),
        ({"game": "capture", "start": "J.j", "nodes": [ROOT], "fault": FAULT}, "nothing to check"),
        ({}, "nothing to check"),
    ],
)
def test_a_book_from_a_page_is_checked_by_the_rules(alice, item, cause):
    reply = alice.post("/studies", {"items": [item]})
    assert (reply.status, cause in reply.json["error"]["message"]) == (400, True)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("hello", "is not a board"),
        ("X./..\n" * 2001, "up to 2000"),
        (f"1. C2=5 {{{'x' * 8_400_000}}}", "8 MB"),
    ],
    ids=["unreadable", "many", "large"],
)
def test_what_cannot_be_kept_is_refused_with_its_cause(alice, text, cause):
    reply = alice.post("/api/studies", {"text": text})
    assert (reply.status, cause in reply.json["error"]["message"]) == (400, True)


def test_an_owner_has_a_limited_number(database_url):
    store, book = Store(database_url), PackedBook("", 1, b"", frozenset())
    made = [store.studies.create("me", book, now) for now in range(MOST_STUDIES + 1)]
    assert (made[-1], store.studies.owned_by("me")) == (None, made[-2::-1])
    assert store.studies.create("another", book, 0)
    store.close()


def test_dropping_the_cookie_gains_no_more_studies(tmp_path):
    code = "from webapp.web.http.quotas import PER_MINUTE; PER_MINUTE['studies'] = 2, 5"
    with Server(tmp_path, rate_limits=True, code=code) as server:
        body = {"items": [{"game": "tictactoe", "start": "X./..", "nodes": [ROOT]}]}
        statuses = (Visitor(server.port).post("/studies", body).status for _ in range(11))
        assert 429 in statuses


def test_without_a_script_each_item_has_a_link(alice):
    study_id = save(alice, MIXED)["id"]
    assert f'href="/s/{study_id}?item=5"' in alice.get(f"/s/{study_id}").text
    verdict = check(MANY_PAWNS)[0].verdict
    assert f'data-verdict="{verdict}"' in alice.get(f"/s/{study_id}?item=5").text


@pytest.mark.parametrize("value", ["a\0b", 'a"b\\', "a\nb]", "&#65;", " a "])
def test_an_accepted_tag_reads_back_the_same(alice, value):
    item = {"game": "xiangqi", "start": ENDING, "nodes": [ROOT], "tags": {"Site": value}}
    study_id = alice.post("/studies", {"items": [item]}).json["id"]
    (report,) = check(alice.get(f"/s/{study_id}/download").body)
    assert (report.verdict, report.tags["Site"]) == ("valid", value)


@pytest.mark.parametrize("name", ['Si"te', "two words", ""])
def test_a_tag_that_no_file_could_hold_is_refused(alice, name):
    item = {"game": "xiangqi", "start": ENDING, "nodes": [ROOT], "tags": {name: "here"}}
    assert alice.post("/studies", {"items": [item]}).status == 400


@pytest.mark.parametrize(
    "damaged",
    [
        '[Red "Li"]\n[FEN "4k4/7R1/9/9/9/9/9/R8/3K5 w"]\n{my notes} 1. a1a9 {mate} 1-0',
        "4k4/7R1/9/9/9/9/9/R8/3K5 w",
    ],
)
def test_an_unreadable_item_keeps_its_text_and_its_place(alice, damaged):
    text = f"{ENDING}\n\n{damaged}\n\n{ENDING}"
    for _ in range(2):
        text = alice.get(f"/s/{save(alice, text)['id']}/download").text
        assert damaged.removesuffix(" w") in text
        assert [each.verdict for each in check(text)] == ["valid", "unreadable", "valid"]
