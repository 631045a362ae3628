import json
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from http.client import HTTPConnection
from itertools import islice

from tests.support.forking import Server
from tests.support.xiangqi import random_game
from tools.client import PATIENCE, Visitor
from webapp.games.xiangqi.fen import START
from webapp.games.xiangqi.geometry import move_name


def game(seed, plies):
    *_, last = islice(random_game(seed, plies), plies)
    return {"game": "xiangqi", "start": START, "moves": [*map(move_name, last.moves)]}


@contextmanager
def watching(visitor, place):
    """The news of a review, as a page gets it."""
    with closing(HTTPConnection("127.0.0.1", visitor.port, timeout=PATIENCE)) as connection:
        headers = {"Cookie": visitor.cookie, "Content-Type": "application/json"}
        connection.request("POST", "/check/review", json.dumps(place), headers)
        yield (json.loads(line).get("result", {}) for line in connection.getresponse())


def newcomer(server):
    (visitor := Visitor(server.port)).get("/")
    return visitor


def test_a_class_is_reviewed_at_full_quality_and_each_game_once(own_server):
    texts = [f"position startpos moves {' '.join(game(n // 2, 4)['moves'])}" for n in range(30)]

    def review(text):
        return newcomer(own_server).post("/api/review", {"text": text, "seconds": 0.01}).json

    with ThreadPoolExecutor(30) as threads:
        reviews = list(threads.map(review, texts))
    assert {each["seconds"] for each in reviews} == {0.01}
    assert reviews[::2] == reviews[1::2]
    with closing(sqlite3.connect(own_server.folder / "qipan.db")) as db:
        assert db.execute("SELECT count(*) FROM reviews").fetchone() == (15,)


def test_a_review_has_a_place_in_the_queue_and_outlasts_its_page(tmp_path):
    with Server(tmp_path, "--workers", "1") as server:
        first, second, long, short = newcomer(server), newcomer(server), game(1, 90), game(2, 3)
        with watching(first, long) as news:
            share = next(each["share"] for each in news if each["share"])
        with watching(second, short) as news:
            assert next(news)["place"] == 1
        with watching(first, long) as news:
            assert next(news)["share"] >= share
        first.post("/check/stop-review", long)
        with watching(second, short) as news:
            chart = next(each["chart"] for each in news if "chart" in each)
        server.stop()
        with watching(newcomer(server.start()), short) as news:
            assert next(news)["chart"] == chart
