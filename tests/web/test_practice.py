import json
import re
import sqlite3
from contextlib import closing

from tests.support.practice import ask, problems_on, solve_mate_in_one
from tests.support.waiting import eventually
from tests.support.warming import cold_server
from tests.support.xiangqi import HORSE_AGAINST_ADVISOR, MATE_IN_THREE
from tools.client import Visitor
from webapp.studies.ladder import ladder

AUTHORED = (
    f'[FEN "{MATE_IN_THREE}"]\n{{Think.}} 1. f6g8 {{The secret.}} e9f9 2. g3f3 e8f7 3. f3f7 *'
)


def set_of(visitor, text):
    study = visitor.post("/api/studies", {"text": text}).json
    return study, study["practice_id"], *problems_on(visitor, f"/p/{study['practice_id']}")


def test_the_answer_leaves_the_server_only_once_it_is_solved_or_asked_for(alice, bob):
    _, name, problem = set_of(alice, AUTHORED)
    early = [
        bob.get(f"/p/{name}").text,
        *(str(ask(bob, question, name, problem)) for question in ("goal", "hint")),
        str(ask(bob, "attempt", name, problem, "f6g8")),
    ]
    assert not [text for text in early if "secret" in text or "g3f3" in text or "f6g8" in text]
    for question, moves in (("attempt", "f6g8 e9f9 g3f3 e8f7 f3f7"), ("solution", "")):
        assert ask(bob, question, name, problem, moves)["comments"] == ["Think.", "The secret."]


def test_a_move_that_was_only_tried_is_not_the_answer(alice):
    _, name, problem = set_of(alice, f"{MATE_IN_THREE} moves h3i3")
    assert ask(alice, "attempt", name, problem, "h3i3")["verdict"] == "unproved"
    assert ask(alice, "solution", name, problem)["line"][0]["move"] in ("f6g8", "f6d7")


def test_only_what_the_server_saw_solved_counts_and_not_on_the_day_it_was_shown(server):
    pupil = Visitor(server.port)
    ask(pupil, "solution", "mate-1", problems_on(pupil, "/practice/mate-1")[0])
    assert [solve_mate_in_one(pupil, index).get("counts", True) for index in (0, 1)] == [
        False,
        True,
    ]
    assert "1 / 48" in pupil.get("/practice").text
    with closing(sqlite3.connect(server.folder / "qipan.db")) as db, db:
        db.execute("UPDATE shown SET at = at - 24 * 3600 * 1000")
    solve_mate_in_one(pupil, 0)
    assert "2 / 48" in pupil.get("/practice").text


def test_a_mate_after_a_wrong_move_is_not_solved(alice):
    _, name, problem = set_of(alice, "X../.../..O")
    assert "error" in ask(alice, "attempt", name, problem, "1,1 2,1 0,1 1,0 0,2")


def answers(visitor, study, *starts):
    asked = {"problems": [{"game": "xiangqi", "start": each} for each in starts], "study": study}
    lines = map(json.loads, visitor.post("/check/answers", asked).text.splitlines())
    return [line["result"] for line in lines if "result" in line]


def test_what_is_proved_is_kept_with_its_study_and_goes_with_it(own_server):
    def kept():
        with closing(sqlite3.connect(own_server.folder / "qipan.db")) as db:
            return db.execute("SELECT count(*) FROM answers").fetchone()[0]

    author, own, other = Visitor(own_server.port), *(p.position for p in ladder()["mate-2"][:2])
    study = author.post("/api/studies", {"text": own}).json["id"]
    first = answers(author, study, own)
    answers(author, study, other)
    assert (kept(), answers(author, study, own), first[0]["moves"]) == (1, first, 2)
    assert (author.request("DELETE", f"/api/studies/{study}").status, kept()) == (204, 0)


def test_the_undecided_stays_undecided_until_its_table_is_built_in_the_background(
    tmp_path, monkeypatch
):
    with cold_server(tmp_path, monkeypatch) as (server, finish):
        pupil = Visitor(server.port)
        _, name, problem = set_of(pupil, HORSE_AGAINST_ADVISOR)
        asked = {"text": HORSE_AGAINST_ADVISOR, "seconds": 0.05}
        first = pupil.post("/api/solve", asked).json
        assert (first["value"], first["awaits_table"]) == ("unknown", True)
        assert "being built" in first["summary"][-1]
        assert ask(pupil, "goal", name, problem)["kind"] == "pending"
        finish()
        eventually(lambda: re.search("the table .* is ready", server.log.read_text()))
        assert ask(pupil, "goal", name, problem)["kind"] == "win"
        assert pupil.post("/api/solve", asked).json["value"] == "win"


def test_a_win_against_a_defence_of_the_pupils_own_choosing_does_not_count(alice):
    _, name, problem = set_of(alice, "X../.../..O")
    best = ask(alice, "attempt", name, problem, "0,2")["line"][0]["move"]
    reply = ask(alice, "attempt", name, problem, "0,2 1,0 0,1")
    assert (best, reply["is_done"], reply["counts"]) == ("0,1", True, False)
