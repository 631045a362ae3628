"""The computer's move in five in a row, and its answer to an offer of a draw."""

import math
from dataclasses import replace
from random import Random
from typing import TYPE_CHECKING, NamedTuple

from webapp.engines.five.analysis import built_in
from webapp.engines.limits import Limit
from webapp.engines.resources import Resources
from webapp.games.five.rules import Position

if TYPE_CHECKING:
    from webapp.engines.five.engine import StoneEngine


class _StoneHabits(NamedTuple):
    """Of a level that plays by eye, with no search."""

    temperature: float  # How freely it strays from the likeliest move.
    misses_four: float  # How often it overlooks one, and
    misses_three: float  # an open three.


_BY_EYE = {
    1: _StoneHabits(2.2, 0.4, 0.7),
    2: _StoneHabits(1.45, 0.08, 0.35),
    3: _StoneHabits(0.8, 0, 0.06),
}
# The nodes, and how far the scores are out.
_BY_SEARCH = {4: (45, 350), 5: (170, 250), 6: (1000, 130), 7: (15_000, 40), 8: (None, 0)}
_OPENING_STONES, _OPENING_NOISE = 4, 30
_CHOICES = 30
_HOPE = 150  # The least score with which it plays on.


def choose(
    position: Position, level: int, limit: Limit, resources: Resources, random: Random
) -> str:
    """Raises WarmingUp."""
    engine = built_in(resources)
    stones = len(position.cells) - position.cells.count(".")
    if not stones:
        return f"{position.size // 2},{position.size // 2}"
    if level in _BY_EYE:
        return engine.run(position, limit, lambda: _by_eye(engine, _BY_EYE[level], random))
    nodes, noise = _BY_SEARCH[level]
    noise = max(noise, _OPENING_NOISE if stones < _OPENING_STONES else 0)
    limit = replace(limit, nodes=nodes or limit.nodes)

    def think() -> str:
        is_forced = len(engine.guesses()) == 1
        return [*engine.deepening(most_depth=1 if is_forced else None)][-1].best

    return engine.run(position, limit, think, noise, random.getrandbits(32) if noise else 0)


def _by_eye(engine: "StoneEngine", habits: _StoneHabits, random: Random) -> str:
    from webapp.engines.five.core.loading import name_of

    if fives := engine.fives():
        return name_of(random.choice(fives))
    if (four := engine.open_four()) and random.random() >= habits.misses_three:
        return name_of(four)
    needed, every = engine.guesses(), engine.guesses(heeds_threats=False)
    others = {move: odds for move, odds in every.items() if move not in needed}
    misses = habits.misses_four if len(needed) == 1 else habits.misses_three
    seen = [*(others if others and random.random() < misses else needed).items()][:_CHOICES]
    weights = [math.exp((odds - seen[0][1]) / habits.temperature) for _, odds in seen]
    return name_of(random.choices(seen, weights)[0][0])


def accepts_draw(position: Position, is_to_move: bool, limit: Limit, resources: Resources) -> bool:
    """Once a third of the board is full, if it has no hope of a win."""
    if 3 * position.cells.count(".") > 2 * len(position.cells):
        return False
    score = built_in(resources).search(position, limit).score or 0
    return (score if is_to_move else -score) < _HOPE
