"""Can a board arise in a game? (LeetCode 794, made exact for every size and run length.)"""

from collections.abc import Iterable, Sequence
from itertools import zip_longest

from webapp.games.faults import Fault
from webapp.games.outcome import CONTINUE, Outcome, draw, win
from webapp.games.tictactoe.grid import EMPTY, Grid
from webapp.text import Message, msg

MARK_NAMES = Message("X", {}), Message("O", {})


def valid_tic_tac_toe(board: Sequence[str], k: int | None = None) -> bool:
    """Tell whether a game that X starts, and that stops at a win, can reach `board`.

    Rows hold X, O, and a space or a dot for an empty cell. Anything else raises ValueError.
    """
    position = "/".join("".join(row) for row in board).upper().replace(" ", EMPTY)
    return not find_faults(Grid.parse(position, k))


def find_faults(grid: Grid, side_names: tuple[Message, Message] = MARK_NAMES) -> list[Fault]:
    x, o = grid.cells.count("X"), grid.cells.count("O")
    runs = {mark: found for mark in "XO" if (found := grid.runs(mark))}
    faults = []
    names = dict(zip("XO", side_names, strict=True))
    counts = {"first": names["X"], "second": names["O"], "x": x, "o": o}
    if o > x:
        message = msg(
            "{second} has made more moves ({o}) than {first} ({x}), but {first} moves first.",
            **counts,
        )
        faults.append(Fault("o_started", message, [grid.name(c) for c in grid.holding("O")]))
    if x > o + 1:
        message = msg(
            "{first} has made {x} moves and {second} {o}, so {first} has moved twice in a row.",
            **counts,
        )
        faults.append(Fault("too_many_x", message, [grid.name(c) for c in grid.holding("X")]))
    if len(runs) == 2:
        message = msg("Both sides have a winning line, but play stops at the first.")
        faults.append(Fault("both_won", message, run_cells(grid, runs["X"] + runs["O"])))
    for mark, own in runs.items():
        if len(runs) == 1 and grid.mover == mark:
            message = msg(
                "{side} has a winning line, but the other side moved after it.",
                side=names[mark],
            )
            faults.append(Fault("played_after_win", message, run_cells(grid, own)))
        if not _last_cells(own, grid.k):
            message = msg(
                "No single move makes all of {side}'s winning lines, so play went on after a win.",
                side=names[mark],
            )
            faults.append(Fault("disjoint_lines", message, run_cells(grid, own)))
    return faults


def run_cells(grid: Grid, runs: Iterable[range]) -> list[str]:
    return [grid.name(cell) for cell in sorted({cell for run in runs for cell in run})]


def _last_cells(runs: list[range], k: int) -> set[int]:
    """The cells that lie in every k consecutive cells of every run."""
    return set.intersection(*(set(run[len(run) - k : k]) for run in runs))


def outcome(grid: Grid) -> Outcome:
    for mark in "XO":
        if grid.runs(mark):
            return win(mark.lower(), "line")
    return CONTINUE if EMPTY in grid.cells else draw("board_full")


def order_of_play(grid: Grid) -> list[str]:
    """Moves that reach a valid board. Any order will do that keeps the winning move for last."""
    marks = {mark: grid.holding(mark) for mark in "XO"}
    for mark, cells in marks.items():
        if runs := grid.runs(mark):
            last = max(_last_cells(runs, grid.k))
            cells.remove(last)
            cells.append(last)
    turns = zip_longest(marks["X"], marks["O"])
    return [grid.name(cell) for turn in turns for cell in turn if cell is not None]
