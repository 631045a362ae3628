"""Chooses a cell by rules of thumb and short proofs: the computer's first five levels."""

from contextlib import suppress
from itertools import islice
from random import Random
from typing import NamedTuple

from webapp.engines.limits import Limit, LimitReached, SliceUsed
from webapp.engines.tictactoe.search import ThreatSearch
from webapp.engines.tictactoe.windows import Windows, bits
from webapp.games.tictactoe.grid import Grid


class _Habits(NamedTuple):
    blocks: float  # How often it notices that the opponent is about to win.
    noise: float  # How far its liking for a cell may be out, as a power of two.
    foresight: float  # How often it looks ahead at all.
    depth: int  # It sees every forced win within this many moves, for either side.
    forcing_depth: int  # And those by continuous threats within this many.


_LEVELS = {
    1: _Habits(0.5, 7.0, 0, 0, 0),
    2: _Habits(0.85, 3.5, 0, 0, 0),
    3: _Habits(1, 1.3, 0, 0, 0),
    4: _Habits(1, 0.6, 0.75, 2, 3),
    5: _Habits(1, 0.05, 1, 4, 12),
}
BEST_LEVEL = max(_LEVELS)
_CANDIDATES, _CENTRE = 20, 15
_STEPS = 4000


def choose(grid: Grid, level: int, limit: Limit, random: Random) -> str:
    windows = Windows(grid)
    skill = _LEVELS[level]
    own, foe = windows.mover, windows.waiter
    empty = windows.all & ~(own | foe)
    if wins := windows.near_run(own, empty, 1):
        return windows.name(random.choice(list(bits(wins))))
    threats = windows.near_run(foe, empty, 1)
    if threats and random.random() < skill.blocks:
        return windows.name(random.choice(list(bits(threats))))
    moves = _by_order_score(windows, empty & ~threats or empty, skill.noise, random)[:_CANDIDATES]
    if random.random() < skill.foresight:
        depth = 8 if level == BEST_LEVEL and grid.size <= 4 else skill.depth
        search = ThreatSearch(windows, limit)
        with suppress(LimitReached):
            _look_ahead(search, moves, depth, skill.forcing_depth)
    return windows.name(moves[0])


def _by_order_score(windows: Windows, allowed: int, noise: float, random: Random) -> list[int]:
    """Cells by what they build and what they spoil; the centre breaks ties."""
    own, foe = windows.mover, windows.waiter
    empty = windows.all & ~(own | foe)
    building = windows.worth(own, empty, windows.k - 1, base=6)
    spoiling = windows.worth(foe, empty, windows.k - 1, base=6)
    cells = [cell for cell in building.keys() | spoiling.keys() if cell & allowed]
    middle = (windows.size - 1) / 2

    def liking(cell: int) -> float:
        row, column = divmod(cell.bit_length() - 1, windows.stride)
        central = 6.0**-windows.k / (1 + abs(row - middle) + abs(column - middle))
        worth = building.get(cell, 0) + 0.8 * spoiling.get(cell, 0) + central
        return float(worth * 2 ** random.uniform(-noise, noise))

    if windows.size <= 4 or not cells:
        noise = noise if windows.size <= 4 else 0.3
        cells = _near_centre(windows, allowed)
    return sorted(sorted(cells), key=liking, reverse=True)


def _near_centre(windows: Windows, allowed: int) -> list[int]:
    """The allowed cells of the middle rows and columns, or else the first few."""
    span = min(windows.size, _CENTRE)
    first = (windows.size - span) // 2
    row = ((1 << span) - 1) << first
    centre = sum(row << windows.stride * index for index in range(first, first + span))
    return list(islice(bits(allowed & centre or allowed), _CENTRE**2))


def _look_ahead(search: ThreatSearch, moves: list[int], depth: int, forcing_depth: int) -> None:
    """Bring the best move found so far to the front, deepening until the time is up."""
    own, foe = search.windows.mover, search.windows.waiter
    small = search.windows.size <= 4
    stages = [(2, False), (forcing_depth, True), *((n, False) for n in range(3, depth + 1))]
    for n, forcing in stages:
        search.pace.allow(None if small else _STEPS)
        with suppress(SliceUsed):
            if search.attack(own, foe, n, forcing) and search.fastest(own, foe, n, forcing):
                moves[:] = [search.wins[own, foe][1]]
                return
        for index, move in enumerate(moves):
            search.pace.allow(None if small else _STEPS // 4)
            with suppress(SliceUsed):
                if search.attack(foe, own | move, n, forcing):
                    continue
            del moves[:index]
            break
