"""Builds a table from the tables that its captures lead to."""

from collections.abc import Callable, Iterator
from itertools import product
from typing import Any

import numpy as np
from numpy.typing import NDArray

from webapp.engines.compiling import new
from webapp.engines.xiangqi.core import board
from webapp.engines.xiangqi.endgames import files
from webapp.engines.xiangqi.endgames.core import draws, mates
from webapp.engines.xiangqi.endgames.core.graph import Builder
from webapp.engines.xiangqi.endgames.core.indexing import TableLayout
from webapp.engines.xiangqi.endgames.ending import (
    DRAWN,
    GENERALS,
    ILLEGAL,
    LOST,
    MOVER_HOLDS,
    WAITER_HOLDS,
    Ending,
    pair_number,
    place_of,
)
from webapp.games.xiangqi.legality import ALLOWED_POINTS
from webapp.games.xiangqi.pieces import GENERAL

_CHUNK = 1 << 18  # Entries. It bounds the lists of indexes, and lets Ctrl-C through.


def build(ending: Ending) -> None:
    """With all that it needs, as far as they are missing or damaged."""
    family = ending.family()
    files.mark_used(ending)  # So that another builder does not take their room.
    files.delete_damaged(ending)
    for member in family:
        with files.lock(member):
            if not files.exists(member):
                files.save(member, _Table(member).solve().data, keep=family)


class _Table:
    def __init__(self, ending: Ending) -> None:
        self.ending = ending
        self.builder = new(Builder)
        self._place_pieces()
        parts = {0: (ending, False)} | {piece: ending.without(piece) for piece in ending.pieces}
        self.values = np.zeros(sum(part.entries for part, _ in parts.values()), np.uint8)
        self.own = self.values[: ending.entries]
        self.notes = np.zeros(ending.entries, np.uint8)
        offset = 0
        for taken, (part, is_swapped) in parts.items():
            self._describe(self.builder.layouts[taken], part, is_swapped, offset)
            if taken:
                entries = np.fromfile(files.path(part), np.uint8, part.entries)
                self.values[offset:][: part.entries] = entries
            offset += part.entries

    def _place_pieces(self) -> None:
        state = self.builder.board
        board.clear(state)
        for side, point in enumerate(GENERALS[0]):
            board.add(state, side << 3 | GENERAL, point)
        for piece in self.ending.pieces:
            board.add(state, piece, next(p for p in ALLOWED_POINTS[piece] if not state.points[p]))

    def _describe(self, layout: TableLayout, part: Ending, is_swapped: bool, offset: int) -> None:
        layout.offset, layout.is_swapped = offset, is_swapped
        layout.arrangements = part.arrangements
        layout.count = len(part.groups)
        palaces = ALLOWED_POINTS[GENERAL], ALLOWED_POINTS[8 | GENERAL]
        for mirrored, red, black in product((False, True), *palaces):
            layout.pairs[int(mirrored)][red][black] = pair_number(red, black, is_swapped, mirrored)
        in_slots = list(self.builder.board.pieces)
        for digit, group in zip(layout.digits, part.groups, strict=False):
            piece = group.piece ^ 8 * is_swapped
            digit.first = in_slots.index(piece)
            digit.stride = group.stride
            digit.end = digit.first + in_slots.count(piece)
            for mirrored, point in product((False, True), ALLOWED_POINTS[piece]):
                digit.places[int(mirrored)][point] = place_of(piece, point, is_swapped, mirrored)

    def _where(self, array: NDArray[Any], value: int, side: int | None) -> Iterator[NDArray[Any]]:
        """The indexes that hold a value, with one side to move or with either."""
        half = self.ending.entries // 2
        first, end = (0, 2 * half) if side is None else (side * half, (side + 1) * half)
        for start in range(first, end, _CHUNK):
            if len(found := np.flatnonzero(array[start : min(start + _CHUNK, end)] == value)):
                yield found + start

    def _run(self, step: Callable[..., None], chunks: Iterator[NDArray[Any]], *more: Any) -> int:
        """Return how many positions it was given."""
        count = 0
        for indexes in chunks:
            step(self.builder, self.values, *more, indexes)
            count += len(indexes)
        return count

    def solve(self) -> NDArray[np.uint8]:
        own = self.own
        self._run(mates.mark_illegal, self._where(own, 0, None))
        self._run(mates.count_escapes, self._where(own, 0, None), self.notes)
        # With no attacker left the game ends at once, in a stalemate or a draw.
        if not self.ending.is_bare:
            self._find_mates()
        for indexes in self._where(own, 0, None):
            own[indexes] = DRAWN
        for holder in () if self.ending.is_bare else (0, 1):
            self._test_draws(holder)
        return own

    def _find_mates(self) -> None:
        by_capture = max(
            self.values[start : start + _CHUNK].max(
                initial=0, where=self.values[start : start + _CHUNK] < ILLEGAL
            )
            for start in range(0, len(self.values), _CHUNK)
        )
        for value in range(LOST, ILLEGAL - 1):
            frontier = self._where(self.own, value, None)
            if mates.is_lost(value):
                count = self._run(mates.spread_losses, frontier)
            else:
                count = self._run(mates.spread_wins, frontier, self.notes)
            if not count and value > by_capture:
                return
        raise OverflowError(f"{self.ending.name} has a mate too long for a table's entries")

    def _test_draws(self, holder: int) -> None:
        marks = self.notes
        opponent = 1 - holder
        marks[:] = 0
        for value in range(1, LOST):
            self._run(draws.test_captures, self._where(self.own, value, opponent), marks)
            self._run(draws.test_idle_moves, self._where(self.own, value, holder), marks)
        while True:
            struck = self._where(marks, draws.STRUCK_OUT, opponent)
            self._run(draws.strike_out, struck, marks, WAITER_HOLDS)
            self._run(draws.test_idle_moves, self._where(marks, draws.UNTESTED, holder), marks)
            for indexes in self._where(marks, draws.FORCING, holder):
                marks[indexes] = draws.IN_DOUBT
            before, doubts = None, 0
            while doubts != before:
                before = doubts
                doubts = self._run(
                    draws.clear_doubts, self._where(marks, draws.IN_DOUBT, holder), marks
                )
            if not doubts:
                return
            self._run(
                draws.strike_out, self._where(marks, draws.IN_DOUBT, holder), marks, MOVER_HOLDS
            )
