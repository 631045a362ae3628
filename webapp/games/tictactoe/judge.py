"""The referee of a game in progress (LeetCode 348)."""

from webapp.games.faults import IllegalMove
from webapp.games.tictactoe.grid import require_shape
from webapp.text import Notated, msg

CONTINUE, DRAW = -1, 0
_DIRECTIONS = ((0, 1), (1, 0), (1, 1), (1, -1))


class TicTacToe:
    """Judges each move on an n×n board: in constant time when k is n, else in O(k)."""

    def __init__(self, n: int, k: int | None = None) -> None:
        self.n = n
        self.k = n if k is None else k
        require_shape(self.n, self.k)
        self._cells = bytearray(n * n)
        self._free = n * n
        # One running sum for each row, each column and the two diagonals.
        self._sums = [0] * (2 * n + 2)
        self._verdict = CONTINUE

    def move(self, row: int, col: int, player: int) -> int:
        """Place a mark; return -1 to continue, 0 for a draw, or the winner's number.

        Raises ValueError, changing nothing, for a move that cannot be made. Turns are not enforced.
        """
        self._require_free(row, col)
        if type(player) is not int or player not in (1, 2):
            raise IllegalMove(msg("The player must be 1 or 2."))
        return self._place(row, col, player)

    def notated(self, move: str) -> Notated:
        return Notated(move, {})

    def _require_free(self, row: int, col: int) -> None:
        n = self.n
        if self._verdict != CONTINUE:
            raise IllegalMove(msg("The game is already over."))
        if not (isinstance(row, int) and isinstance(col, int) and 0 <= row < n and 0 <= col < n):
            cell = f"{row},{col}"
            raise IllegalMove(msg("The cell {cell} is off the board.", cell=cell))
        if self._cells[row * n + col]:
            taken = self.notated(f"{row},{col}")
            raise IllegalMove(msg("The cell {cell} is already taken.", cell=taken), [taken.plain])

    def _place(self, row: int, col: int, player: int) -> int:
        self._cells[row * self.n + col] = player
        self._free -= 1
        if self.k == self.n:
            won = self._add(row, col, 3 - 2 * player)
        else:
            won = bool(self._run_through(row, col))
        self._verdict = player if won else CONTINUE if self._free else DRAW
        return self._verdict

    def _lift(self, row: int, col: int) -> None:
        cell = row * self.n + col
        if self.k == self.n:
            self._add(row, col, 2 * self._cells[cell] - 3)
        self._cells[cell] = 0
        self._free += 1
        self._verdict = CONTINUE

    def _add(self, row: int, col: int, step: int) -> bool:
        """Add to the sums through a cell, and tell whether one side now holds a whole line."""
        n, sums = self.n, self._sums
        sums[row] += step
        sums[n + col] += step
        if row == col:
            sums[-1] += step
        if row + col == n - 1:
            sums[-2] += step
        return n * step in (sums[row], sums[n + col], sums[-1], sums[-2])

    def _is_win(self, length: int, player: int) -> bool:
        return length >= self.k

    def _run_through(self, row: int, col: int) -> list[tuple[int, int]]:
        """The cells of every winning run through a cell."""
        n, cells = self.n, self._cells
        player = cells[row * n + col]
        found = []
        for down, right in _DIRECTIONS:
            run = [(row, col)]
            for sign in (1, -1):
                r, c = row + sign * down, col + sign * right
                while 0 <= r < n and 0 <= c < n and cells[r * n + c] == player:
                    run.append((r, c))
                    r, c = r + sign * down, c + sign * right
            if self._is_win(len(run), player):
                found += run
        return found
