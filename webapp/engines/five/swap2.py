"""The computer's part in a swap2 opening. Each function raises WarmingUp."""

from random import Random

from webapp.engines.five.analysis import built_in
from webapp.engines.limits import Limit
from webapp.engines.resources import Resources
from webapp.games.five.rules import Position

_TRIED, _REACH = 16, 3


def balanced_move(position: Position, limit: Limit, resources: Resources, random: Random) -> str:
    """The first two stones fall near each other by chance. The next evens the game."""
    size, cells = position.size, position.cells
    stones = [point for point, held in enumerate(cells) if held != "."]
    row, column = divmod(stones[0], size) if stones else (size // 2, size // 2)
    near = [
        point
        for point, held in enumerate(cells)
        if held == "." and max(abs(point // size - row), abs(point % size - column)) <= _REACH
    ]

    def imbalance(point: int) -> int:
        placed = f"{cells[:point]}{'XO'[position.mover]}{cells[point + 1 :]}"
        after = position._replace(cells=placed, mover=1 - position.mover, latest=(point,))
        return abs(built_in(resources).search(after, limit.share(1 / _TRIED)).score or 0)

    tried = random.sample(near, min(len(near), _TRIED))
    point = min(tried, key=imbalance) if len(stones) > 1 else tried[0]
    return f"{point // size},{point % size}"


def better_side(position: Position, limit: Limit, resources: Resources) -> str:
    """White is to move."""
    return "o" if (built_in(resources).search(position, limit).score or 0) >= 0 else "x"
