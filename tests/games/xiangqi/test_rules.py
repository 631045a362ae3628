import pytest

from tests.support.xiangqi import ENDING, played, turned
from webapp.checker import check
from webapp.games.faults import IllegalMove
from webapp.games.xiangqi.fen import START
from webapp.games.xiangqi.notation.moves import parse, resolve


def turned_cells(text):
    return text.translate(str.maketrans("abcdefghi0123456789", "ihgfedcba9876543210"))


@pytest.mark.parametrize(
    ("fen", "code", "cells"),
    [
        ("5k3/9/9/9/9/9/9/9/9/N8 w", "missing_general", ""),
        ("5k3/9/9/9/9/9/9/9/9/NNN1K4 w", "too_many_pieces", "a0 b0 c0"),
        ("5k3/9/9/9/9/9/9/4A4/9/4K4 w", "misplaced_piece", "e2"),
        ("5k3/9/9/9/9/9/7P1/9/9/4K4 w", "misplaced_piece", "h3"),
        ("5k3/9/9/9/9/8P/8P/9/9/4K4 w", "doubled_pawns", "i3 i4"),
        ("9/5k3/9/9/9/9/9/5K3/9/9 w", "generals_facing", "f2 f8"),
        ("5k3/9/6N2/9/9/9/9/9/9/4K4 w", "idle_side_in_check", "g7 f9"),
        ("1R3k1R1/9/9/9/9/9/9/9/9/4K4 b", "no_last_move", "b9 h9 f9"),
    ],
)
def test_each_fault_for_both_colours(fen, code, cells):
    for position, expected in ((fen, cells), (turned(fen), turned_cells(cells))):
        (fault,) = check(position)[0].faults
        assert (fault.code, set(fault.cells)) == (code, set(expected.split()))


@pytest.mark.parametrize(
    ("fen", "moves", "loser", "reason"),
    [
        ("3k5/9/9/9/9/9/9/9/9/R3K4 w", "a0d0", "black", "checkmate"),
        ("3k5/9/2P6/9/9/9/9/9/9/4K4 w", "c7c8", "black", "stalemate"),
        (ENDING, "a0a1 d9e9 a1a0 e9d9 " * 2, None, "repetition"),
        (ENDING, "a0a9 " + "d9d8 a9a8 d8d9 a8a9 " * 2, "red", "perpetual_check"),
        ("3k5/9/7c1/9/9/9/9/9/9/4K3R w", "i0h0 h7i7 h0i0 i7h7 " * 2, "red", "perpetual_chase"),
        ("3k5/9/r6c1/9/9/9/9/9/9/4K3R w", "i0h0 h7i7 h0i0 i7h7 " * 2, None, "repetition"),
        ("3k5/9/9/9/9/9/9/9/4p4/4K4 w", "e0e1", None, "insufficient_material"),
    ],
)
def test_endings_for_both_colours(fen, moves, loser, reason):
    other = {"red": "black", "black": "red", None: None}
    assert played(fen, moves).outcome()[1:] == (other[loser], reason)
    assert played(turned(fen), turned_cells(moves)).outcome()[1:] == (loser, reason)
    assert not played(fen, " ".join(moves.split()[:-1])).outcome().over


def test_a_chase_names_its_victim_and_its_cycle():
    (report,) = check("3k5/9/7c1/9/9/9/9/9/9/4K3R w moves " + "i0h0 h7i7 h0i0 i7h7 " * 2)
    assert (report.marks["chased"], report.cycle_from) == (["h7"], 0)


def test_the_move_limit_counts_the_fens_clock_and_resets_on_a_capture():
    fen = "3k5/9/9/9/9/9/9/9/n8/R4K3 w - - 99 70"
    assert played(fen, "a0b0").outcome().reason == "move_limit"
    assert played(fen, "a0a1").fen.endswith("b - - 0 70")


def test_checks_past_the_tenth_do_not_count():
    assert played(ENDING, "a0a9 " + "d9d8 a9a8 d8d9 a8a9 " * 6).counted_plies() == 20


@pytest.mark.parametrize(
    ("fen", "move", "why"),
    [
        (START, "h0f1", "leg is blocked at g0"),
        (START, "b2b7", "no screen"),
        (START, "a0a5", "blocked at a3"),
        (START, "a3b3", "after crossing the river"),
        (START, "a6a5", "Red's turn"),
        (START, "e4e5", "no piece on e4"),
        (START, "a0b0", "same side"),
        (START, "马五进六", "no red horse on file 5"),
        ("3k5/9/9/9/9/9/9/9/3N5/2B1K4 w", "c0e2", "eye is blocked at d1"),
        ("3k5/9/4r4/9/9/9/9/9/4N4/4K4 w", "e1c2", "check from the black chariot on e7"),
        ("3k5/9/9/9/9/9/9/9/9/R3K4 w", "e0d0", "facing"),
        ("3k5/9/9/9/9/9/9/9/9/3RK4 b", "d9d8", "already over"),
    ],
)
def test_says_why_a_move_is_illegal(fen, move, why):
    with pytest.raises(IllegalMove, match=why):
        resolve(played(fen).board, parse(move))
