"""The games that problems come from, and how hard the computer's levels find a problem."""

from random import Random

from webapp.engines.limits import Limit
from webapp.engines.registry import searches_for
from webapp.engines.resources import Resources
from webapp.games.variant import Play, Variant
from webapp.problems.problem import RatedProblem

NO_TABLES = Resources(largest_table=0)
_LONGEST_GAME = 200
_EASIEST = 400
_A_LEVEL = 230
_TRIES = 3
_LEVELS = range(1, 8)


def choose(variant: Variant, play: Play, level: int, random: Random) -> str:
    searches, position = searches_for(variant, play)
    return searches.choose(position, level, Limit.work(1), NO_TABLES, random)


def play_on(variant: Variant, play: Play, levels: list[int], random: Random) -> None:
    while not play.outcome().over and len(play.moves) < _LONGEST_GAME:
        play.push(choose(variant, play, levels[len(play.moves) % 2], random))


def rated(problem: RatedProblem, random: Random) -> RatedProblem:
    """Each level that misses the first move adds to the rating that the miner gave it."""
    variant = problem.variant
    play = problem.play([])
    missed = 0.0
    for level in _LEVELS:
        tries = [choose(variant, play, level, random) for _ in range(_TRIES)]
        misses = sum(move not in problem.steps[0] for move in tries)
        missed += misses / _TRIES
        if not misses:
            break
    return problem._replace(rating=round(_EASIEST + problem.rating + _A_LEVEL * missed))
