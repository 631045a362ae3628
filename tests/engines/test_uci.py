import os
import subprocess
import sys
from pathlib import Path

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


def has_not_answered(ask):
    """A search that has run its course may still repeat its last line."""
    return all(line.startswith("info") for line in ask("isready", "readyok")[:-1])


def test_the_handshake(ask):
    said = ask("uci", "uciok")
    assert said[0].startswith("id name Qipan")
    assert [line.split()[2] for line in said[2:-1]] == ["Threads", "Hash", "MultiPV", "Ponder"]
    assert ask("ucinewgame; isready", "readyok") == ["readyok"]


@pytest.mark.parametrize(
    "limit",
    ["movetime 20", "nodes 3000", "depth 3", "mate 1", "btime 300.0 binc 10", "btime -5"],
)
def test_each_limit_gives_a_legal_move_with_ranks_from_zero(ask, limit):
    *_, info, best = ask(f"position startpos moves h2e2; go {limit}")
    played(START, f"h2e2 {info.partition(' pv ')[2]}")
    assert f" pv {best.split()[1]}" in info


def test_an_infinite_search_answers_only_when_stopped(ask):
    lines = ask(f"position fen {MATE_IN_THREE}; go infinite", "info depth 14")
    assert "score mate 3" in lines[-1]
    assert has_not_answered(ask)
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
    """It is saved with a byte order mark, and run where the console's encoding is GBK."""
    script = b"\xef\xbb\xbfuci\nposition startpos moves \x81\xff\nposition startpos\ngo depth 6\n"
    console = os.environ | {"PYTHONIOENCODING": "gbk"}
    printed = subprocess.check_output([*QIPAN, "uci"], input=script, env=console).splitlines()
    assert b"uciok" in printed
    assert printed[-2].startswith(b"info depth 6 ")


def test_commands_are_heard_while_one_search_waits_for_another(ask):
    ask("position startpos; go depth 60; go depth 1; isready", "readyok")
    ask("stop")
    assert ask("")[-1].startswith("bestmove")


def test_a_game_goes_on_where_the_move_limit_is_later(ask):
    lines = ask("position fen 2bakab2/9/9/9/9/9/r8/r8/4A4/3K2R2 b - - 104 70; go depth 10")
    assert "score mate 2" in lines[-2]


def test_pondering_on_a_mate_is_answered_once_and_not_early(ask):
    mated = "position fen 3k5/R8/9/9/9/9/9/9/9/1R2K4 w moves b0b9"
    ask("ucci", "ucciok")
    assert ask(f"{mated}; go ponder time 3000; isready", "readyok") == ["readyok"]
    assert ask("stop", "nobestmove") == ["nobestmove"]
    assert ask("uci", "uciok")[0].startswith("id name")


def test_it_builds_a_tiny_table_as_it_meets_the_ending(ask):
    commands = "position fen 3k5/9/4b4/9/9/9/9/9/9/R3K4 b; go depth 1"
    assert eventually(lambda: " score mate -" in ask(commands)[-2])


def test_threads_share_the_work_in_a_table_of_the_size_asked(ask):
    def nodes(threads):
        options = f"setoption name Threads value {threads}; setoption name Hash value 2"
        *_, info, best = ask(f"{options}; position startpos; go nodes 200000")
        played(START, info.partition(" pv ")[2])
        assert f" pv {best.split()[1]}" in info
        return int(info.partition(" nodes ")[2].split()[0])

    assert nodes(3) > nodes(1) + 2


def test_only_the_moves_named_are_searched(ask):
    assert ask("position startpos; go searchmoves a0a1 e0e5 depth 4")[-1].split()[1] == "a0a1"
    assert ask("go depth 1 searchmoves e0e5") == ["bestmove (none)"]


def test_pondering_answers_only_once_the_move_is_played(ask):
    ask(f"position fen {MATE_IN_THREE}; go ponder movetime 1", "info depth 14")
    assert has_not_answered(ask)
    assert ask("ponderhit")[-1].split()[2] == "ponder"


def test_ucci(ask):
    assert "option usemillisec type check default true" in ask("ucci", "ucciok")
    ask("setoption hashsize 4; setoption usemillisec true; isready", "readyok")
    *_, info, best = ask("position startpos moves h2e2; go time 900 increment 10 opptime 9000000")
    assert info.split()[1::2][:3] == ["depth", "score", "pv"]
    played(START, f"h2e2 {best.split()[1]}")
    one_move = "position fen 3k5/9/9/9/9/9/9/9/9/4K4 b"
    assert ask(f"{one_move}; banmoves d9d8; go depth 2", "nobestmove") == ["nobestmove"]
    assert ask(f"{one_move}; go depth 2")[-1].startswith("bestmove d9d8")
    ask("uci", "uciok")


def test_the_script_answers_and_quits_while_it_compiles(tmp_path):
    printed = subprocess.check_output(
        [Path(sys.executable).with_name("qipan-uci")],
        input="ucci\nisready\ngo depth 1\nisready\nquit\n",
        env=os.environ | {"QIPAN_CACHE": str(tmp_path)},
        text=True,
    )
    said = [line.split()[0] for line in printed.splitlines()]
    assert said[-5:] == ["ucciok", "info", "readyok", "readyok", "bye"]
    assert not [*tmp_path.glob("code/*/ready")]
