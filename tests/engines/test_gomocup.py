import subprocess
import sys
from pathlib import Path

import pytest

from webapp.engines.five.gomocup import GomocupServer
from webapp.engines.resources import Resources

SETUP = "START 15", "INFO timeout_turn 0"


def answers(*lines):
    written = []
    GomocupServer(Resources(), written.append).run(iter([*SETUP, *lines]))
    return written[1:]


def board(own, foe):
    return "BOARD", *(f"{p},1" for p in own.split()), *(f"{p},2" for p in foe.split()), "DONE"


def test_the_script_plays_in_lines_that_end_in_cr_lf():
    script, said = Path(sys.executable).with_name("pbrain-qipan"), b"START 20\r\nBEGIN\r\nEND\r\n"
    assert subprocess.check_output([script], input=said) == b"OK\r\n10,10\r\n"


def test_a_point_is_a_column_and_then_a_row():
    assert answers(*board("0,0 0,2 1,5", "2,5 3,5 4,5 5,5")) == ["6,5"]


@pytest.mark.parametrize(("rule", "is_played"), [(0, True), (1, False), (4, False)])
def test_the_rule_says_whether_six_win(rule, is_played):
    stones = board("2,7 3,7 4,7 6,7 7,7", "1,7 8,7 0,0 0,2 14,14")
    assert (answers(f"INFO rule {rule}", *stones) == ["5,7"]) == is_played


def test_moves_are_kept_taken_back_and_forgotten():
    said = answers("BEGIN", "TURN 7,7", "TAKEBACK 7,7", "TAKEBACK 7,7", "RESTART", "begin")
    assert [each.split()[0] for each in said] == ["7,7", "ERROR", "OK", "ERROR", "OK", "7,7"]


@pytest.mark.parametrize(
    "lines",
    [["START 21"], ["TURN 15,0"], ["TURN x"], ["INFO rule 8", "BEGIN"], ["BOARD", "1,1,3", "DONE"]],
)
def test_what_it_cannot_do_is_an_error_and_it_goes_on(lines):
    error, about, unknown = answers(*lines, "ABOUT", "", "DANCE")
    assert error.startswith("ERROR ")
    assert (about[:12], unknown) == ('name="Qipan"', "UNKNOWN DANCE")


def test_swap2():
    (opening,) = answers("SWAP2BOARD", "DONE")
    assert len(set(opening.split())) == 3
    assert answers("SWAP2BOARD", "7,7", "0,0", "8,8", "DONE") == ["SWAP"]
    assert "," in answers("SWAP2BOARD", "0,0", "7,7", "14,14", "DONE")[0]
