"""The tactics of tic-tac-toe and of five in a row."""

from typing import NamedTuple

from webapp.analysis.reasons.tactic import STRONG_ATTACK, Tactic, unproved_win, winning_line
from webapp.engines.evaluation import Evaluation
from webapp.games.five.play import StonePlay
from webapp.games.five.rules import PASS
from webapp.games.five.shapes import cell_of, open_four, open_threes, stones_of, with_mark
from webapp.games.tictactoe.grid import EMPTY, Grid
from webapp.games.tictactoe.play import GridPlay
from webapp.text import Message, Notated, msg


class _Shape(NamedTuple):
    """Threats that one move cannot meet."""

    theme: str
    name: Message
    cells: set[int]


def tactics_in(play: GridPlay, lead_in: list[str], found: Evaluation) -> list[Tactic]:
    earlier = play.grid
    with play.after(lead_in):
        grid, side = play.grid, play.side_name
        if wins := grid.completing(grid.mover):
            return [_at_once(play, wins[0], earlier)]
        if PASS in found.lines[0].moves:
            return []
        if not (found.is_proved and (line := winning_line(play, found))):
            is_strong = isinstance(play, StonePlay) and (found.score or 0) >= STRONG_ATTACK
            threats = _initiative(play, found.lines[0].moves) if is_strong else []
            return [*filter(None, [unproved_win(found, [])]), *threats]
        n = (len(line) + 1) // 2
        first = cell_of(grid, line[0])
        ply, shape = _first_shape(play, line)
        if not shape:
            return [Tactic("win", "forced", msg("wins by force in {n} moves", n=n), line, [])]
        cells = [grid.name(at) for at in sorted(shape.cells) if grid.cells[at] != EMPTY]
        if ply:
            does = msg("leads by force to {shape}, and wins in {n} moves", shape=shape.name, n=n)
            return [Tactic("win", shape.theme, does, line, cells)]
        if shape.theme == "open_four" and open_four(earlier, first, grid.mover):
            blame = msg(
                "This does not stop {side}'s open three. "
                "{side} plays {move}, and an open four cannot be blocked at both ends.",
                side=side,
                move=play.notated(line[0]),
            )
            does = msg("makes an open four that cannot be stopped")
            return [Tactic("win", "open_three", does, line, cells, blame=blame)]
        does = msg("makes {shape}, and wins in {n} moves", shape=shape.name, n=n)
        return [Tactic("win", shape.theme, does, line, cells)]


def _at_once(play: GridPlay, cell: int, earlier: Grid) -> Tactic:
    grid = play.grid
    is_five = isinstance(play, StonePlay)
    words = {"side": play.side_name, "move": play.notated(grid.name(cell))}
    blame = (
        msg("This does not block {side}'s four. {side} makes five with {move}.", **words)
        if is_five
        else msg("This does not block {side}'s line. {side} completes it with {move}.", **words)
    )
    return Tactic(
        "win",
        "four" if is_five else "line",
        msg("makes five in a row") if is_five else msg("completes a line, and wins"),
        [grid.name(cell)],
        [grid.name(at) for at in sorted(stones_of(grid, [cell], grid.mover))],
        blame=blame if cell in earlier.completing(grid.mover) else None,
    )


def _initiative(play: GridPlay, line: list[str]) -> list[Tactic]:
    """The fours and open threes with which a line begins, each of which must be answered."""
    mark = play.grid.mover
    threats = list[tuple[Message, set[int]]]()
    for ply in range(0, len(line), 2):
        with play.after(line[: ply + 1]):
            grid = play.grid
            cell = cell_of(play.grid, line[ply])
            threes = open_threes(grid, cell, mark)
            if wins := grid.completing(mark):
                threats.append((msg("a four"), stones_of(grid, wins, mark)))
            elif threes:
                threats.append((msg("an open three"), threes[0]))
            else:
                break
    if not threats:
        return []
    shape, stones = threats[0]
    n = len(threats)
    grid = play.grid
    does = (
        msg("makes {shape}, and keeps the initiative with {n} threats in a row", shape=shape, n=n)
        if n > 1
        else msg("makes {shape}, and so takes the initiative", shape=shape)
    )
    cells = [grid.name(at) for at in sorted(stones) if grid.cells[at] != EMPTY]
    return [Tactic("attack", "initiative", does, line[: 2 * n - 1], cells)]


def _first_shape(play: GridPlay, line: list[str]) -> tuple[int, _Shape | None]:
    for ply in range(0, len(line) - 1, 2):
        with play.after(line[: ply + 1]):
            if shape := _shape(play, line[ply:]):
                return ply, shape
    return 0, None


def _shape(play: GridPlay, line: list[str]) -> _Shape | None:
    """That which the line's first move has just made."""
    grid = play.grid
    cell = cell_of(grid, line[0])
    mark = grid.cells[cell]
    wins = grid.completing(mark)
    stones = stones_of(grid, wins, mark)
    if not isinstance(play, StonePlay):
        is_fork = len(wins) > 1
        return _Shape("fork", msg("a fork (two threats at once)"), stones) if is_fork else None
    if len(wins) > 1:
        if four := open_four(with_mark(grid, cell, EMPTY), cell, mark):
            return _Shape("open_four", msg("an open four"), four)
        return _Shape("double_four", msg("two fours at once"), stones)
    if wins and (block := grid.name(wins[0])) in play.forbidden():
        return _Shape("forbidden_point", _unblockable(play.notated(block)), stones)
    threes = open_threes(grid, cell, mark)
    if wins and any(open_four(grid, cell_of(grid, line[2]), mark) > three for three in threes):
        return _Shape("four_three", msg("a four and an open three at once"), stones.union(*threes))
    if len(threes) > 1 and not wins:
        return _Shape("double_three", msg("two open threes at once"), stones.union(*threes))
    return None


def _unblockable(point: Notated) -> Message:
    return msg("a four that Black could block only on the forbidden point {point}", point=point)
