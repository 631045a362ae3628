import subprocess

import pytest

from tests.support.waiting import eventually
from tests.support.xiangqi import MATE_IN_THREE, played
from tools.client import PATIENCE
from tools.server import QIPAN
from webapp.games.xiangqi.fen import START


@pytest.fixture(scope="module")
def ask():
    """Sends commands, and returns the lines up to the one that starts with `last`."""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([*QIPAN, "uci"], text=True, bufsize=1, **pipes) as engine:

        def ask(commands, last="bestmove"):
            engine.stdin.write(commands.replace("; ", "\n") + "\n")
            lines = [engine.stdout.readline().strip()]
            while not lines[-1].startswith(last):
                assert engine.poll() is None
                lines.append(engine.stdout.readline().strip())
            return lines

        yield ask
        engine.stdin.write("position startpos\ngo infinite\nquit\n")
        assert engine.wait(PATIENCE) == 0


def test_the_handshake(ask):
    assert ask("uci", "uciok")[0].startswith("id name Qipan")
    assert ask("ucinewgame; isready", "readyok") == ["readyok"]


@pytest.mark.parametrize(
    "limit", ["movetime 20", "nodes 3000", "depth 3", "wtime 900000 btime 300 binc 10", "btime -5"]
)
def test_each_limit_gives_a_legal_move_with_ranks_from_zero(ask, limit):
    *_, info, best = ask(f"position startpos moves h2e2; go {limit}")
    played(START, f"h2e2 {info.partition(' pv ')[2]}")
    assert f" pv {best.split()[1]}" in info


def test_an_infinite_search_answers_only_when_stopped(ask):
    lines = ask(f"position fen {MATE_IN_THREE}; go infinite", "info depth 14")
    assert "score mate 3" in lines[-1]
    assert ask("isready", "readyok") == ["readyok"]
    assert ask("stop")[-1].startswith("bestmove")


def test_several_lines(ask):
    lines = ask("setoption name MultiPV value 3; position startpos; go depth 2")
    assert [line.split()[4] for line in lines[-4:-1]] == ["1", "2", "3"]
    ask("setoption name MultiPV value 1; isready", "readyok")


@pytest.mark.parametrize(
    ("position", "said"),
    [
        ("startpos moves h2e2 h2e2", "not a legal move"),
        ("fen 9/9 w", "10 rows"),
        ("fen 9/9/9/9/9/9/9/9/9/4K4 w", "general"),
        ("", "not a FEN"),
    ],
)
def test_a_bad_position_is_explained_and_not_searched(ask, position, said):
    explanation, best = ask(f"position {position}; go depth 1")
    assert (said in explanation, best) == (True, "bestmove (none)")


def test_a_script_need_not_wait_for_its_answers():
    script = "nonsense\nposition startpos\ngo depth 6\n"
    printed = subprocess.check_output([*QIPAN, "uci"], input=script, text=True).splitlines()
    assert [line.split()[:3] for line in printed[-2:-1]] == [["info", "depth", "6"]]


def test_it_builds_a_tiny_table_as_it_meets_the_ending(ask):
    commands = "position fen 3k5/9/4b4/9/9/9/9/9/9/R3K4 b; go depth 1"
    assert eventually(lambda: " score mate -" in ask(commands)[-2])
