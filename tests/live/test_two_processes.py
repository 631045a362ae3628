"""Two registries on one PostgreSQL, with each notice delivered by hand, or not at all."""

from contextlib import closing

import gevent
import pytest

from tests.live.harness import Harness
from webapp.live.periodic import PeriodicTasks


@pytest.fixture
def harnesses(postgres):
    url = postgres.new_database()
    with closing(Harness(url, public=True)) as here, closing(Harness(url, creates=False)) as there:
        here.room.join("o", "")
        yield here, there


def test_a_claim_fails_against_a_return_that_has_not_been_heard_of(harnesses):
    here, there = harnesses
    x, o = here.connect("x"), here.connect("o")
    here.send(x, "move", move="0,0")
    here.send(o, "move", move="1,1")
    here.registry.leave(here.room, o[0])
    gevent.wait(timeout=20)
    here.now += 61_000
    o, _ = there.connect("o")
    gevent.wait(timeout=20)
    assert here.send(x, "claim")["code"] == "not_allowed"
    there.registry.leave(there.room, o)
    gevent.wait(timeout=20)
    assert here.send(x, "claim")["code"] == "not_allowed"
    here.now += 61_000
    assert here.send(x, "claim")["reason"] == "abandoned"


def test_a_move_made_elsewhere_while_a_snapshot_is_read_follows_it(harnesses, monkeypatch):
    here, there = harnesses
    x, read = there.connect("x"), here.store.games.news

    def read_just_too_soon(*arguments):
        monkeypatch.undo()
        news = read(*arguments)
        there.send(x, "move", move="1,1")
        PeriodicTasks(here.registry).hear("game", "game")
        return news

    monkeypatch.setattr(here.store.games, "news", read_just_too_soon)
    _, inbox = here.connect("o")
    gevent.wait(timeout=20)
    assert inbox[0]["state"]["moves"] == []
    assert [message["move"] for message in inbox if "move" in message] == ["1,1"]
