"""A request may name a visitor who has been merged into another since it began."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

from tests.support.forking import Server
from tools.client import Visitor
from webapp.games.variant import Setup
from webapp.live.games import new_game_row
from webapp.match.terms import Terms
from webapp.store.devices import Device
from webapp.store.packed import PackedBook
from webapp.store.store import Store

BOOK = PackedBook("Late", 1, b"", frozenset())


def test_what_is_stored_late_goes_to_the_successor(database_url):
    with closing(Store(database_url)) as store:
        for earlier, later in (("a", "b"), ("b", "c")):
            store.devices.add_link(Device(later, "", 1), later, 1, 9)
            store.devices.join(Device(earlier, "", 1), later, 2)
            assert store.devices.merge(earlier, earlier, later)
        store.studies.create("a", BOOK, 3)
        store.progress.add_solved("a", "set", "problem", 3)
        store.games.create(
            new_game_row(Terms("game", "tictactoe", Setup(size=3, k=3), 3, "x"), {"a": "x"})
        )
        assert [each.title for each in store.studies.owned_by("c")] == ["Late"]
        assert store.progress.solved("c", "set") == ["problem"]
        assert [game.you for game in store.lists.running("c")] == ["x"]


def test_saves_made_at_once_keep_to_the_limit(database_url, tmp_path):
    limit = "from webapp.store import studies; studies.MOST_STUDIES = 3"
    with (
        Server(tmp_path, code=limit, database=database_url) as server,
        ThreadPoolExecutor(24) as threads,
    ):
        for _ in range(3):
            (visitor := Visitor(server.port)).get("/")
            saves = threads.map(visitor.post, ["/api/studies"] * 24, [{"text": "1. C2=5"}] * 24)
            assert [reply.status for reply in saves].count(201) == 3
