from contextlib import closing

import pytest

from tests.live.stage import Stage
from webapp.live.chores import INVITATION_LIFE, Chores
from webapp.match.terms import TimeControl


@pytest.fixture
def stage(tmp_path):
    with closing(
        Stage(f"sqlite:///{tmp_path}/db", public=True, clock=TimeControl(100_000, 2000))
    ) as made:
        yield made


@pytest.fixture
def players(stage):
    stage.room.join("o", "")
    x, o = stage.connect("x"), stage.connect("o")
    for player, move in ((x, "0,0"), (o, "1,1")):
        stage.wind(5)
        stage.send(player, "move", move=move)
    return x, o


def test_clocks_start_once_both_have_moved_and_add_the_increment(stage, players):
    assert stage.state()["clocks"] == {"x": 100_000, "o": 100_000}
    stage.wind(10)
    assert stage.send(players[0], "move", move="0,1")["clocks"] == {"x": 92_000, "o": 100_000}


def test_a_takeback_refunds_no_time(stage, players):
    stage.wind(10)
    stage.send(players[1], "offer", what="takeback")
    event = stage.send(players[0], "accept", what="takeback")
    assert (event["moves"], event["to_move"], event["clocks"]["x"]) == (["0,0"], "o", 90_000)
    stage.wind(1)
    assert stage.state()["clocks"] == {"x": 90_000, "o": 99_000}


def test_a_move_after_the_flag_is_too_late(stage, players):
    stage.wind(100)
    assert stage.send(players[0], "move", move="0,1")["code"] == "game_over"
    assert (stage.state()["winner"], stage.state()["reason"]) == ("o", "timeout")


@pytest.mark.parametrize("restarts", [True, False])
def test_an_outage_is_charged_to_nobody(stage, players, restarts):
    stage.wind(10)
    stage.now += 3_600_000
    if restarts:
        stage.restart()
    assert (stage.state()["status"], stage.state()["clocks"]["x"]) == ("playing", 90_000)
    assert sum('"resume"' in text for text in stage.room.log) == 1


def test_an_outage_is_refunded_even_if_the_server_that_found_it_dies(stage, players):
    stage.now += 3_600_000
    stage.hall.timekeeper.beat()
    stage.restart()
    assert stage.state()["clocks"]["x"] == 100_000


def test_a_claim_needs_a_minute_of_absence(stage, players):
    x, o = players
    second_tab = stage.connect("x")
    stage.hall.leave(stage.room, x[0])
    stage.wind(30)
    stage.hall.leave(stage.room, second_tab[0])
    stage.wind(59)
    assert stage.send(o, "claim")["code"] == "not_allowed"
    stage.wind(1)
    assert stage.send(o, "claim")["reason"] == "abandoned"


def test_an_open_game_is_listed_only_while_its_host_is_about(stage):
    def listed_after(seconds):
        stage.now += 1000 * seconds
        Chores(stage.hall).mind_rooms()
        return len(stage.hall.lobby.public()["open"])

    assert (listed_after(29), listed_after(2)) == (1, 0)
    stage.connect("x")
    assert (listed_after(600), stage.state()["status"]) == (1, "waiting")


def test_an_invitation_expires_and_idle_rooms_are_dropped(stage):
    stage.now += INVITATION_LIFE + 1
    Chores(stage.hall).expire_invitations()
    stage.now += 60_000
    stage.hall.drop_idle_rooms()
    assert stage.hall.rooms == {}
    assert stage.state()["reason"] == "aborted"


def test_only_the_outage_is_refunded_not_the_thinking_after_it(stage, players):
    stage.now += 4000
    stage.hall.timekeeper.beat()
    stage.wind(15)
    assert stage.state()["clocks"]["x"] == 85_000


def test_a_stall_in_the_heartbeat_itself_is_an_outage(stage, players, monkeypatch):
    beat, stalls = stage.store.uptime.beat, [200_000]

    def stalling_beat(*arguments):
        stage.now += stalls.pop() if stalls else 0
        return beat(*arguments)

    monkeypatch.setattr(stage.store.uptime, "beat", stalling_beat)
    stage.now += 2000
    assert stage.send(players[0], "move", move="0,1")["clocks"]["x"] == 100_000
