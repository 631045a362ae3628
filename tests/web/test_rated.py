import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

from tests.support.devices import join, link_of, merge
from tests.support.forking import Server
from tests.support.xiangqi import CHARIOT_FOR_NOTHING
from tools.client import Visitor
from webapp.course.lessons import stages
from webapp.games.xiangqi.fen import START
from webapp.problems.catalogue import problems


def set_for(visitor, **asked):
    return visitor.post("/practice/rated/next", {"game": "xiangqi"} | asked).json


def ask(visitor, question, key, moves=()):
    return visitor.post(f"/practice/rated/{question}", {"key": key, "moves": [*moves]}).json


def solve(visitor, key):
    line = problems()[key].line
    return [ask(visitor, "attempt", key, line[:n]) for n in range(1, len(line) + 1, 2)][-1]


def wrong_move(key):
    problem = problems()[key]
    return next(
        move for move in problem.play([]).judge().legal_moves if move not in problem.steps[0]
    )


def test_the_themes_are_public(alice):
    listed = alice.get("/api/problems").json["themes"]
    assert {each["game"] for each in listed} == {"xiangqi", "tictactoe"}
    assert {"game": "xiangqi", "code": "mate_1", "name": "Mate in one"}.items() < listed[0].items()
    assert alice.get("/practice/rated?theme=vcf").status == 404


def test_a_problem_stays_until_it_is_settled_and_counts_once(alice):
    first = set_for(alice, theme="mate_2")
    key = first["key"]
    assert problems()[key].line[0] not in str(first)
    assert set_for(alice)["key"] == set_for(alice, theme="mate_2")["key"] == key
    with ThreadPoolExecutor(4) as tabs:
        changes = [each["standing"]["change"] for each in tabs.map(solve, [alice] * 4, [key] * 4)]
    (change,) = filter(None, changes)
    following = set_for(alice)
    assert (change > 0, following["key"] != key) == (True, True)
    assert following["standing"]["rating"] == first["standing"]["rating"] + change


def test_help_or_a_wrong_move_is_a_miss_that_solving_does_not_undo(alice):
    for _ in range(2):  # Away from the lowest rating.
        solve(alice, set_for(alice, theme="mate_1")["key"])
    for question in ("hint", "solution", "attempt"):
        key = set_for(alice, theme="hanging")["key"]
        missed = ask(alice, question, key, [wrong_move(key)] * (question == "attempt"))["standing"]
        again = solve(alice, key)["standing"]
        assert (missed["change"] < 0, missed["comes_back"]) == (True, True)
        assert (again["change"], again["rating"]) == (None, missed["rating"])
    assert 'class="weak">Solved: 0 of 3' in alice.get("/practice").text


def test_only_a_problem_that_was_set_is_judged_and_only_against_its_own_defence(alice, bob):
    key = set_for(alice, theme="mate_2")["key"]
    assert "not set for you" in ask(bob, "solution", key)["error"]["message"]
    first, reply, last = problems()[key].line
    for moves in ([], [first, "a0a0", last], [first, first], [first, reply, last]):
        assert "Start it again" in ask(alice, "attempt", key, moves)["error"]["message"]
    assert not set_for(alice)["standing"]["is_settled"]


def test_a_move_whose_verdict_was_not_waited_for_still_counts(server):
    pupil = Visitor(server.port)
    key = set_for(pupil, theme="hanging")["key"]
    with closing(sqlite3.connect(server.folder / "qipan.db")) as db, db:
        db.execute("UPDATE tries SET played = ?", [wrong_move(key)])
    assert solve(pupil, key)["standing"]["change"] < 0


def test_joining_devices_keeps_the_surer_rating(alice, bob):
    for solver in (alice, bob, bob):
        rating = solve(solver, set_for(solver)["key"])["standing"]["rating"]
    join(bob, link_of(alice))
    merge(bob)
    assert set_for(alice)["standing"]["rating"] == rating


def test_misses_and_my_own_mistakes_come_back_unrated_on_my_other_device(server):
    laptop, phone = Visitor(server.port), Visitor(server.port)
    key = set_for(laptop)["key"]
    rating = ask(laptop, "solution", key)["standing"]["rating"]
    game = {"game": "xiangqi", "start": START, "moves": CHARIOT_FOR_NOTHING.split()[3:]}
    assert laptop.post("/practice/rated/mistakes", {"game": game, "plies": [3]}).status == 200
    assert laptop.post("/practice/rated/mistakes", {"game": game, "plies": [4]}).status == 400
    join(phone, link_of(laptop))
    with closing(sqlite3.connect(server.folder / "qipan.db")) as db, db:
        db.execute("UPDATE tries SET due = due - 24 * 3600 * 1000")
    assert "Due again today: 2" in phone.get("/practice").text
    again = set_for(phone)
    assert (again["key"], again["is_repeat"]) == (key, True)
    assert solve(phone, key)["standing"]["rating"] == rating
    own = set_for(phone)
    assert (own["goal"]["kind"], own["mistake"]["move"]) == ("improve", "i1h1")
    assert ask(phone, "attempt", own["key"], ["h2e2"])["is_done"]
    assert not set_for(phone)["is_repeat"]


def test_progress_is_kept_on_either_database(database_url, tmp_path):
    lesson = stages()["pieces"].lessons[0]
    with Server(tmp_path, database=database_url) as server:
        pupil = Visitor(server.port)
        for _ in range(2):
            rating = solve(pupil, set_for(pupil, game="tictactoe")["key"])["standing"]["rating"]
        step = {"stage": "pieces", "key": lesson.key, "move": "a0a5"}
        assert pupil.post("/learn/step", step).json["verdict"] == "done"
        server.stop()
        pupil = Visitor(server.start().port, pupil.cookie)
        assert set_for(pupil, game="tictactoe")["standing"]["rating"] == rating
        assert "1 / 15" in pupil.get("/learn").text
