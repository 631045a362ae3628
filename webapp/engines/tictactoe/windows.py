"""A board as bit sets, and its windows: the stretches of k cells in which a run could be made."""

from collections.abc import Iterator
from heapq import nlargest
from itertools import islice

from webapp.games.tictactoe.grid import Grid

# On a large board only the fullest windows and best cells count. Up to 19×19 these leave out none.
_MOST_CELLS_SCORED, _MOST_CELLS_RANKED = 8000, 400


def bits(mask: int) -> Iterator[int]:
    """Each set bit, as a mask of its own."""
    while mask:
        lowest = mask & -mask
        yield lowest
        mask ^= lowest


class Windows:
    """Each row has a spare bit at its end, so that no window wraps round an edge."""

    def __init__(self, grid: Grid) -> None:
        self.size, self.k = grid.size, grid.k
        self.stride = stride = grid.size + 1
        self.steps = (1, stride, stride + 1, stride - 1)
        rows = grid.position[::-1]
        self.all, crosses, noughts = (
            int("".join("1" if cell in marks else "0" for cell in rows), 2)
            for marks in ("XO.", "X", "O")
        )
        self.mover, self.waiter = (crosses, noughts) if grid.mover == "X" else (noughts, crosses)

    def name(self, cell: int) -> str:
        row, column = divmod(cell.bit_length() - 1, self.stride)
        return f"{row},{column}"

    def starts(self, own: int, empty: int, most: int) -> list[list[int]]:
        """For each direction, where the windows begin that lack exactly 0, 1 … `most` marks."""
        found = []
        most = min(most, self.k)
        for step in self.steps:
            lacking = [-1] + [0] * most
            marks, gaps = own, empty
            for _ in range(self.k):
                for missing in range(most, 0, -1):
                    lacking[missing] = lacking[missing] & marks | lacking[missing - 1] & gaps
                lacking[0] &= marks
                marks >>= step
                gaps >>= step
            found.append(lacking)
        return found

    def cells(self, starts: list[list[int]], empty: int, most: int) -> int:
        """The empty cells of those windows that lack at most `most` marks."""
        cells = 0
        for step, lacking in zip(self.steps, starts, strict=True):
            window = 0
            for begun in lacking[1 : most + 1]:
                window |= begun
            if window:
                for _ in range(self.k):
                    cells |= window
                    window <<= step
        return cells & empty

    def near_run(self, own: int, empty: int, most: int) -> int:
        """The empty cells that help `own` to a run within `most` marks."""
        return self.cells(self.starts(own, empty, most), empty, most)

    def worth(self, own: int, empty: int, most: int, base: float) -> dict[int, float]:
        """Score empty cells by their windows: each mark in one multiplies it by `base`."""
        scores: dict[int, float] = {}
        free = bin(empty)[:1:-1]
        starts = self.starts(own, empty, most)
        windows = (
            (start.bit_length() - 1, step, base**-missing)
            for missing in range(1, len(starts[0]))
            for step, lacking in zip(self.steps, starts, strict=True)
            for start in bits(lacking[missing])
        )
        for first, step, worth in islice(windows, _MOST_CELLS_SCORED // self.k):
            for index in range(first, min(first + self.k * step, len(free)), step):
                if free[index] == "1":
                    scores[index] = scores.get(index, 0) + worth
        best = nlargest(_MOST_CELLS_RANKED, scores, key=scores.__getitem__)
        return {1 << index: scores[index] for index in best}
