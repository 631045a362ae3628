"""An order of play for a board, where an overline must not have been a five on the way."""

from dataclasses import replace

from webapp.games.five.bans import Bans
from webapp.games.five.rules import Rule
from webapp.games.tictactoe.grid import EMPTY, Grid


def order_of_play(grid: Grid, rule: Rule) -> list[str]:
    """Found backwards. A forbidden move is in it only where no other stone can be taken back."""
    moves = []
    while stones := grid.holding(mark := "O" if grid.mover == "X" else "X"):
        bans = Bans(grid.position) if (rule, mark) == (Rule.RENJU, "X") else None
        earlier = (
            (grid.name(at), replace(grid, cells=f"{grid.cells[:at]}{EMPTY}{grid.cells[at + 1 :]}"))
            for at in stones
        )
        chosen = None
        for move, before in earlier:
            if not before.runs(mark):
                is_allowed = not (bans and bans.at(move))
                chosen = (move, before) if is_allowed or not chosen else chosen
                if is_allowed:
                    break
        move, grid = chosen or (move, before)
        moves.append(move)
    return moves[::-1]
