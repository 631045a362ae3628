from contextlib import closing

import gevent
import pytest
from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext

from webapp.games.variant import Setup
from webapp.match.terms import Terms
from webapp.store.errors import Conflict
from webapp.store.games import GameStatus, NewGame
from webapp.store.lists import Cursor
from webapp.store.store import Store
from webapp.store.tables import metadata
from webapp.store.uptime import Outage


@pytest.fixture
def store(database_url):
    with closing(Store(database_url)) as opened:
        yield opened


def new_game(game_id, created=0, status="waiting"):
    terms = Terms(game_id, "tictactoe", Setup(None, 3, 3), created, "x", public=True)
    return NewGame(terms, {"me": "host"}, GameStatus(status))


def test_the_migrations_make_the_tables_that_the_code_expects(store):
    with store.database.reading() as connection:
        assert compare_metadata(MigrationContext.configure(connection), metadata) == []


def test_one_bad_row_does_not_fail_its_batch(store):
    game = new_game("a")
    store.games.create(game)

    def append(version, body):
        try:
            store.games.append(game.terms, version, body)
        except Conflict:
            return "refused"
        return body

    writers = [gevent.spawn(append, *each) for each in [(1, "one"), (1, "rival"), (2, "二")]]
    assert [writer.get() for writer in writers] == ["one", "refused", "二"]
    assert store.games.news("a", 0, 0).events == ["one", "二"]


def test_a_rematch_and_its_event_are_one_commit(store):
    game = new_game("a")
    store.games.create(game)
    store.games.append(game.terms, 1, "first", next_game=new_game("b"))
    with pytest.raises(Conflict):
        store.games.append(game.terms, 1, "second", next_game=new_game("c"))
    assert (store.games.terms("b").id, store.games.terms("c")) == ("b", None)


def test_lists_hold_the_newest_hundred(store):
    gevent.joinall([gevent.spawn(store.games.create, new_game(f"g{n}", n)) for n in range(105)])
    assert [game.terms.created for game in store.lists.public(0)["open"]] == [*range(104, 4, -1)]
    assert store.lists.count_open("me") == 105
    assert [game.you for game in store.lists.running("me")] == ["x"] * 100


def test_history_skips_no_game_made_in_the_same_millisecond(store):
    made = [new_game(f"g{n:03}", n // 50) for n in range(105)]
    gevent.joinall([gevent.spawn(store.games.create, game) for game in made])
    listed = [game.terms.id for game in store.lists.history("me", Cursor())]
    assert listed == [game.terms.id for game in reversed(made)]


def test_an_open_game_is_listed_only_while_its_lease_runs(store):
    for name in ("lapsed", "hosted"):
        store.games.create(new_game(name))
    store.lists.keep_listed(["hosted"], now=20_000)
    assert [game.terms.id for game in store.lists.public(40_000)["open"]] == ["hosted"]


def test_a_seat_link_works_once_and_expires(store):
    game = new_game("a")
    store.games.create(game)
    store.games.offer_seat("a", "host", "secret", expires=100)
    tries = [("wrong", 0), ("secret", 100), ("secret", 99), ("secret", 0)]
    results = [store.games.redeem_seat(game.terms, secret, "phone", now) for secret, now in tries]
    assert results == [False, False, True, False]
    assert store.games.news("a", 0, 0).seats == {"me": "host", "phone": "host"}


def test_a_stream_of_moves_leaves_the_heartbeat_its_turn(store):
    written = []

    def write(name):
        game = new_game(name)
        store.games.create(game)
        for version in range(1, 50):
            store.games.append(game.terms, version, "move")
            written.append(version)

    def beat():
        store.uptime.beat(1000, 3000, 0, 0)
        return len(written)

    writers = [gevent.spawn(write, "a")]
    while not written:
        gevent.sleep(0)
    writers.append(gevent.spawn(write, "b"))
    assert gevent.spawn(beat).get() < 20
    gevent.joinall(writers, raise_error=True)


def test_only_a_long_gap_is_an_outage(store):
    for now in (1000, 4000, 9000):
        store.uptime.beat(now, 3000, 0, 0)
    assert store.uptime.beat(9500, 3000, 0, 0) == (9000, [Outage(4000, 9000)])
    assert store.uptime.beat(9600, 3000, 0, known_until=9000) == (9500, [])
