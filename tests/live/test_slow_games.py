from contextlib import closing

import pytest
from sqlalchemy import event

from tests.live.harness import Harness
from webapp.games.variant import Setup
from webapp.live.periodic import PeriodicTasks
from webapp.match.terms import Terms, TimeControl
from webapp.store.lists import LONGEST_LIST

DAY = 86_400_000


@pytest.fixture
def harness(database_url):
    """X is to move, and its day has begun."""
    with closing(Harness(database_url, public=True, clock=TimeControl(DAY, 0, 1))) as made:
        made.room.join("o", "")
        for side, move in (("x", "0,0"), ("o", "1,1")):
            made.send(made.connect(side), "move", move=move)
        yield made


def idle(harness, milliseconds):
    """Let time pass with the server up, and no request."""
    timekeeper = harness.registry.timekeeper
    for _ in range(milliseconds // 2000):
        harness.now += 2000
        timekeeper.tick(harness.store.database.failed_at)


def test_an_idle_server_writes_nothing_and_the_clock_still_runs(harness):
    tasks, commits = PeriodicTasks(harness.registry), []
    tasks.check_clocks()
    event.listen(
        harness.store.database.engine, "before_cursor_execute", lambda *a: commits.append(a[2])
    )
    for _ in range(60):
        harness.now += 1000
        tasks.check_clocks()
    assert {sql.split()[0] for sql in commits} - {"BEGIN"} == {"SELECT"}
    assert harness.state()["clocks"]["x"] == DAY - 60_000


def test_each_move_has_the_whole_time_and_nobody_can_claim(harness):
    idle(harness, DAY // 2)
    x = harness.connect("x")
    assert harness.send(x, "claim")["code"] == "not_allowed"
    assert harness.send(x, "move", move="0,1")["clocks"] == {"x": DAY, "o": DAY}
    idle(harness, DAY)
    assert (harness.state()["winner"], harness.state()["reason"]) == ("x", "timeout")


@pytest.mark.parametrize(("stops_cleanly", "left"), [(True, DAY // 4), (False, DAY)])
def test_a_week_of_downtime_loses_nobody_the_game(harness, stops_cleanly, left):
    idle(harness, DAY * 3 // 4)
    if stops_cleanly:
        PeriodicTasks(harness.registry).stop()
    harness.now += 7 * DAY
    harness.restart()
    PeriodicTasks(harness.registry).check_clocks()
    assert (harness.state()["status"], harness.state()["clocks"]["x"]) == ("playing", left)


def test_downtime_is_not_forgotten_after_many_restarts(harness):
    harness.now += 3 * DAY
    for _ in range(250):
        harness.now += 4000  # On PostgreSQL a shorter gap is no outage.
        harness.restart()
        harness.registry.timekeeper.beat()
    assert harness.state()["clocks"]["x"] == DAY


def test_a_running_clock_is_not_hidden_by_newer_games(harness):
    for number in range(LONGEST_LIST):
        terms = Terms(f"new-{number}", "tictactoe", Setup(None, 3, 3), harness.now + 1, "x")
        harness.registry.create(terms, "x")
    running = harness.store.lists.running("x")
    assert (len(running), running[-1].terms.id) == (LONGEST_LIST + 1, "game")


def test_an_invitation_stays_listed_without_its_host_and_an_abandoned_game_does_not(database_url):
    with closing(Harness(database_url, public=True, clock=TimeControl(DAY, 0, 1))) as harness:
        terms = Terms("untimed", "tictactoe", Setup(None, 3, 3), harness.now, "x", public=True)
        harness.registry.create(terms, "x")
        harness.registry.room("untimed").join("o", "")

        def listed_after(milliseconds):
            lists = harness.store.lists.public(harness.now + milliseconds)
            return [game.terms.id for name in ("open", "playing") for game in lists[name]]

        assert [*map(listed_after, (0, DAY, 8 * DAY))] == [["game", "untimed"], ["game"], []]
