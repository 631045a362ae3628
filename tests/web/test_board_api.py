"""What the analysis board and the practice pages ask of the server."""

import json
import re

import pytest

from tests.support.practice import solve_mate_in_one
from tests.support.xiangqi import ENDING, MATE_IN_ONE, MATE_IN_THREE
from webapp.games.xiangqi.fen import START

OPENING = {"game": "xiangqi", "start": START}
ODD_PLACES = [
    OPENING | {"moves": ["a0a9"]},
    OPENING | {"moves": ["é"]},
    {"game": "xiangqi", "start": "9/9/9/9/9/9/9/9/9/9 w", "moves": ["a0a1"]},
    {"game": "tictactoe", "start": "XX/..", "k": 9},
    {"game": "capture", "start": "J.j", "moves": ["0,0"]},
    {"game": "chess", "start": ""},
]


def streamed(reply):
    *results, last = map(json.loads, reply.text.splitlines())
    assert last == {"done": True}
    return [each["result"] for each in results]


def test_a_review_streams_its_progress_and_then_its_chart(alice):
    moves = {"game": "tictactoe", "start": ".../.../...", "moves": ["0,0", "0,1", "1,1"]}
    *progress, last = streamed(alice.post("/check/review", moves))
    shares = [each["share"] for each in progress]
    assert shares == sorted(shares)  # There are none if it ends before the first is due.
    assert last["chart"]["points"] == [0.5, 0.5, 1, 1]
    (slip,) = last["chart"]["slips"]
    assert (slip["ply"], slip["advice"]["zh-Hans"]) == (2, "1,1 更好。")


def test_a_list_of_problems_is_proved_in_its_order(alice):
    places = [
        OPENING | {"start": fen} for fen in (MATE_IN_THREE, "9/9/9/9/9/9/9/9/9/9", MATE_IN_ONE)
    ]
    answers = streamed(alice.post("/check/answers", {"problems": places}))
    assert [each.get("moves") for each in answers] == [3, None, 1][: len(answers)]
    assert answers


@pytest.mark.parametrize("place", ODD_PLACES)
def test_a_place_that_no_page_could_reach_is_refused(alice, place):
    asked = {
        "/check/position": place,
        "/check/move": {"place": place, "text": "a0a1"},
        "/check/assess": place,
        "/check/review": place,
        "/practice/improvement": place,
    }
    assert {alice.post(path, body).status for path, body in asked.items()} == {400}


def test_progress_is_kept_for_each_visitor_and_only_in_sets_that_exist(alice, bob):
    assert [solve_mate_in_one(alice, 0)["is_done"] for _ in range(2)] == [True, True]
    assert ["1 / 48" in who.get("/practice").text for who in (alice, bob)] == [True, False]
    assert alice.post("/practice/attempt", {"set": "none", "key": "0"}).status == 404


def test_games_from_one_start_are_different_problems(alice):
    page = alice.get("/practice?text=1.+C2%3D5%0A%0A1.+P7%2B1").text
    assert len(set(re.findall(r'"key":"(\w+)"', page))) == 2


def test_a_link_is_given_only_if_it_fits_in_an_address(alice):
    item = {"game": "xiangqi", "start": ENDING, "nodes": [{"parent": -1}]}
    wordy = item | {"nodes": [{"parent": -1, "comment": "长" * 1000}]}
    links = [alice.post("/check/link", {"items": [each]}).json["link"] for each in (item, wordy)]
    assert links == [f"/check?text={ENDING.replace(' ', '+')}", None]
