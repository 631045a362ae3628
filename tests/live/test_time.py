from contextlib import closing

import gevent
import pytest
from msgspec.structs import replace

from tests.live.harness import Harness
from tests.support.waiting import eventually
from webapp.games.variant import Setup
from webapp.live import registry
from webapp.live.games import new_game_row
from webapp.live.periodic import PeriodicTasks
from webapp.match.terms import TIME_TO_ARRIVE, Fixture, Terms, TimeControl
from webapp.store.games import INVITATION_LIFE


@pytest.fixture
def harness(tmp_path):
    with closing(
        Harness(f"sqlite:///{tmp_path}/db", public=True, clock=TimeControl(100_000, 2000))
    ) as made:
        yield made


@pytest.fixture
def players(harness):
    harness.room.join("o", "")
    x, o = harness.connect("x"), harness.connect("o")
    for player, move in ((x, "0,0"), (o, "1,1")):
        harness.wind(5)
        harness.send(player, "move", move=move)
    return x, o


def test_clocks_start_once_both_have_moved_and_add_the_increment(harness, players):
    assert harness.state()["clocks"] == {"x": 100_000, "o": 100_000}
    harness.wind(10)
    assert harness.send(players[0], "move", move="0,1")["clocks"] == {"x": 92_000, "o": 100_000}


def test_a_takeback_refunds_no_time(harness, players):
    harness.wind(10)
    harness.send(players[1], "offer", what="takeback")
    event = harness.send(players[0], "accept", what="takeback")
    assert (event["moves"], event["to_move"], event["clocks"]["x"]) == (["0,0"], "o", 90_000)
    harness.wind(1)
    assert harness.state()["clocks"] == {"x": 90_000, "o": 99_000}


def test_a_move_after_the_flag_is_too_late(harness, players):
    harness.wind(100)
    assert harness.send(players[0], "move", move="0,1")["code"] == "game_over"
    assert (harness.state()["winner"], harness.state()["reason"]) == ("o", "timeout")


@pytest.mark.parametrize("restarts", [True, False])
def test_an_outage_is_charged_to_nobody(harness, players, restarts):
    harness.wind(10)
    harness.now += 3_600_000
    if restarts:
        harness.restart()
    assert (harness.state()["status"], harness.state()["clocks"]["x"]) == ("playing", 90_000)
    assert sum(event.kind == "resume" for event in harness.room.log) == 1


def test_an_outage_is_refunded_even_if_the_server_that_found_it_dies(harness, players):
    harness.now += 3_600_000
    harness.registry.timekeeper.beat()
    harness.restart()
    assert harness.state()["clocks"]["x"] == 100_000


def test_a_claim_needs_a_minute_of_absence(harness, players):
    x, o = players
    second_tab = harness.connect("x")
    harness.registry.leave(harness.room, x[0])
    harness.wind(30)
    harness.registry.leave(harness.room, second_tab[0])
    harness.wind(59)
    assert harness.send(o, "claim")["code"] == "not_allowed"
    harness.wind(1)
    assert harness.send(o, "claim")["reason"] == "abandoned"


def test_an_open_game_is_listed_only_while_its_host_is_about(harness):
    def listed_after(seconds):
        harness.now += 1000 * seconds
        PeriodicTasks(harness.registry).maintain_rooms()
        return len(harness.registry.lobby.public()["open"])

    assert (listed_after(29), listed_after(2)) == (1, 0)
    harness.connect("x")
    assert (listed_after(600), harness.state()["status"]) == (1, "waiting")


def test_an_invitation_expires_and_idle_rooms_are_dropped(harness):
    harness.now += INVITATION_LIFE + 1
    PeriodicTasks(harness.registry).expire_invitations()
    harness.now += 60_000
    harness.registry.drop_idle_rooms()
    assert harness.registry.rooms == {}
    assert harness.state()["reason"] == "aborted"


def test_only_the_outage_is_refunded_not_the_thinking_after_it(harness, players):
    harness.now += 4000
    harness.registry.timekeeper.beat()
    harness.wind(15)
    assert harness.state()["clocks"]["x"] == 85_000


def test_a_stall_in_the_heartbeat_itself_is_an_outage(harness, players, monkeypatch):
    beat, stalls = harness.store.uptime.beat, [200_000]

    def stalling_beat(*arguments):
        harness.now += stalls.pop() if stalls else 0
        return beat(*arguments)

    monkeypatch.setattr(harness.store.uptime, "beat", stalling_beat)
    harness.now += 2000
    assert harness.send(players[0], "move", move="0,1")["clocks"]["x"] == 100_000


def test_a_system_clock_put_back_between_runs_stops_no_clock_and_no_refund(
    harness, players, caplog
):
    harness.now += 3_600_000
    harness.restart()
    assert harness.state()["clocks"]["x"] == 100_000
    for left in (90_000, 80_000):
        harness.now -= 3_600_000
        harness.restart()
        harness.state()
        harness.wind(10)
        harness.now += 60_000
        assert harness.state()["clocks"]["x"] == left
    assert "s behind the games' time" in caplog.text


@pytest.mark.parametrize("leaves", [True, False])
def test_in_a_tournament_a_player_who_came_wins_by_forfeit(tmp_path, monkeypatch, leaves):
    monkeypatch.setattr(registry, "ARRIVAL_SECONDS", 0 if leaves else 3600)
    table = Harness(f"sqlite:///{tmp_path / 'store.db'}", creates=False)
    terms = Terms("game", "tictactoe", Setup(None, 3, 3), table.now, "x", full=True)
    seats = {"x": "host", "o": "guest"}
    table.store.games.create(new_game_row(replace(terms, fixture=Fixture("club", "event")), seats))
    client, inbox = table.connect("o")
    if leaves:
        eventually(lambda: gevent.idle() or inbox[-1].get("kind") == "arrive")
        table.registry.leave(table.room, client)
        table.restart()
    table.wind(TIME_TO_ARRIVE // 1000 + 1)
    assert (table.state()["winner"], table.state()["reason"]) == ("o", "forfeit")
    table.close()
