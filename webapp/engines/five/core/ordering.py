"""Gives a position's moves one at a time, the likeliest first."""

from typing import Any

import numpy as np

from webapp.engines.compiling import compiled
from webapp.engines.five.core.board import CELLS, EMPTY, now
from webapp.engines.five.core.network import situation_of
from webapp.engines.five.core.state import StoneFrame, StonePicker, StoneSearch
from webapp.engines.five.core.threats import list_moves

_HINT, _LISTING, _REST = range(3)
_LOWEST = -(1 << 30)
_HIGHEST = 1 << 30
_MOST_HISTORY = 8192
_HISTORY_SHIFT = 6
_BONUS = 21
_MOST_BONUS = 2000


@compiled
def start(picker: StonePicker, hint: int) -> None:
    picker.hint, picker.stage = hint, _HINT
    picker.first = picker.last = _HIGHEST


@compiled
def rank_moves(s: StoneSearch, picker: StonePicker) -> None:
    """Those that are in `picker.found`."""
    board = s.board
    mover = now(s.board).mover
    own = board.sides[mover].codes
    foe = board.sides[1 - mover].codes
    history = s.history[mover]
    policy = s.network.sides[mover].policies[situation_of(board)]
    last = CELLS - now(board).move
    own_last = CELLS - board.plies[max(board.ply - 1, 0)].move
    for index in range(picker.found.count):
        cell = int(picker.found.cells[index & 511]) & 1023
        merit = int(policy.own[own[cell] & 4095]) + int(policy.foe[foe[cell] & 4095])
        merit += int(policy.from_last[cell + last & 2047]) + (int(history[cell]) >> _HISTORY_SHIFT)
        merit += int(policy.from_own_last[cell + own_last & 2047])
        picker.ranks[index & 511] = merit << 10 | cell


@compiled
def next_ranked(picker: StonePicker) -> int:
    """0 after the last."""
    lowest: Any = np.int32(_LOWEST)  # In 32 bits, the loop compiles to vector instructions.
    best = lowest
    limit = np.int32(picker.last)
    for index in range(picker.found.count):
        rank = picker.ranks[index]
        best = max(best, rank if rank < limit else lowest)
    picker.last = int(best)
    if picker.first == _HIGHEST:
        picker.first = picker.last
    return picker.last & 1023


@compiled
def next_move(s: StoneSearch, picker: StonePicker) -> int:
    """0 after the last. It may be forbidden."""
    if picker.stage == _HINT:
        picker.stage = _LISTING
        if s.board.stones[picker.hint] == EMPTY:
            return picker.hint
    if picker.stage == _LISTING:
        picker.stage = _REST
        list_moves(s.board, picker.found)
        rank_moves(s, picker)
    move = next_ranked(picker)
    return next_ranked(picker) if move and move == picker.hint else move


@compiled
def doubt_of(picker: StonePicker) -> int:
    """How much less likely the move given last is than the likeliest, in the policy's units."""
    return (picker.first >> 10) - (picker.last >> 10)


@compiled
def _reward(s: StoneSearch, move: int, bonus: int) -> None:
    history = s.history[now(s.board).mover]
    history[move] += bonus - int(history[move]) * abs(bonus) // _MOST_HISTORY


@compiled
def learn(s: StoneSearch, node: StoneFrame, move: int, depth: int) -> None:
    """From a move that caused a cutoff."""
    bonus = min(_BONUS * depth, _MOST_BONUS)
    _reward(s, move, bonus)
    for index in range(node.failed.count):
        _reward(s, node.failed.cells[index], -bonus)
