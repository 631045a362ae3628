"""A tournament's round that goes wrong: it is begun too soon, or nobody comes."""

import re

from playwright.sync_api import expect

from tests.browser.person import PHONE
from tests.support.clubs import Club
from tests.support.forking import Server
from tests.support.waiting import eventually
from tools.client import Visitor


def browser_of(visitor, person, server):
    user = person(base_url=server.url, network_fails=True, **PHONE)
    name, _, secret = visitor.cookie.partition("=")
    user.context.add_cookies([{"name": name, "value": secret, "url": server.url}])
    user.page.on("dialog", lambda asked: asked.accept())
    return user


def test_a_round_is_undone_and_its_players_are_taken_to_their_new_games(person, server):
    club = Club(Visitor(server.port), "Ann", "Ben")
    teacher, ann = (browser_of(each, person, server) for each in (club.teacher, club.pupils["Ann"]))
    tournament = club.tournament()
    ann.page.goto(f"/clubs/{club.id}")
    teacher.page.goto(f"/t/{tournament[-16:]}")
    teacher.use("Begin")
    expect(ann.status).to_have_attribute("data-status", "playing")
    teacher.use("Undo round 1")
    expect(ann.page.locator("#now")).to_contain_text("The organiser has taken that game away.")
    teacher.use("Begin")
    expect(teacher.button("Undo round 1")).to_be_visible()
    expect(ann.page).to_have_url(re.compile(club.boards(tournament)[0]["game"]))


def test_two_who_stay_away_get_no_points(person, tmp_path):
    with Server(
        tmp_path, code="from webapp.match import terms; terms.TIME_TO_ARRIVE = 1"
    ) as server:
        club = Club(Visitor(server.port), "Ann", "Ben")
        club.teacher.post(f"{(tournament := club.tournament())}/rounds")
        # Until then the page would take Ann to her game.
        eventually(lambda: club.boards(tournament)[0]["result"] == "neither")
        ann = browser_of(club.pupils["Ann"], person, server)
        ann.page.goto(f"/t/{tournament[-16:]}")
        ann.press_enter(ann.page.get_by_role("link", name="0–0"))
        expect(ann.status).to_have_text("Both players forfeit this game.")
        ann.page.goto(f"/t/{tournament[-16:]}/table")
        expect(ann.page.locator("#cross-table tbody tr")).to_have_text(
            [re.compile(r"0\s+0\*\s+2\s+0"), re.compile(r"0\s+0\*\s+1\s+0")]
        )
