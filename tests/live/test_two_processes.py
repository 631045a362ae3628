"""Two registries on one PostgreSQL, with each notice delivered by hand, or not at all."""

from contextlib import closing

import gevent
import pytest
from gevent.pool import Group

from tests.live.harness import Harness
from webapp.live.periodic import PeriodicTasks


@pytest.fixture
def background(monkeypatch):
    """The work that the registries have put off, but not for any time."""
    group, spawn_later = Group(), gevent.spawn_later

    def spawn(delay, action):
        return spawn_later(delay, action) if delay else group.spawn(action)

    monkeypatch.setattr(gevent, "spawn_later", spawn)
    return group


@pytest.fixture
def harnesses(postgres, background):
    url = postgres.new_database()
    with closing(Harness(url, public=True)) as here, closing(Harness(url, creates=False)) as there:
        here.room.join("o", "")
        yield here, there


def test_a_claim_fails_against_a_return_that_has_not_been_heard_of(harnesses, background):
    here, there = harnesses
    x, o = here.connect("x"), here.connect("o")
    here.send(x, "move", move="0,0")
    here.send(o, "move", move="1,1")
    here.registry.leave(here.room, o[0])
    background.join()
    here.now += 61_000
    o, _ = there.connect("o")
    background.join()
    assert here.send(x, "claim")["code"] == "not_allowed"
    there.registry.leave(there.room, o)
    background.join()
    assert here.send(x, "claim")["code"] == "not_allowed"
    here.now += 61_000
    assert here.send(x, "claim")["reason"] == "abandoned"


def test_a_move_made_elsewhere_while_a_snapshot_is_read_follows_it(harnesses, background):
    here, there = harnesses
    x, read = there.connect("x"), here.store.games.news

    def read_just_too_soon(*arguments):
        del here.store.games.news
        news = read(*arguments)
        there.send(x, "move", move="1,1")
        PeriodicTasks(here.registry).hear("game", "game")
        return news

    here.store.games.news = read_just_too_soon
    _, inbox = here.connect("o")
    background.join()
    assert inbox[0]["state"]["moves"] == []
    assert [message["move"] for message in inbox if "move" in message] == ["1,1"]
