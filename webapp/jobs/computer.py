"""The computer's jobs."""

from random import Random

from webapp.engines.families import searches_for
from webapp.engines.five import swap2
from webapp.engines.limits import Limit
from webapp.match.terms import Terms
from webapp.workers.current_job import resources

_DRAW_SECONDS = 0.2


def think(terms: Terms, moves: list[str], level: int, seconds: float, is_opening: bool) -> str:
    """In a swap2 opening the other player may take either side, so it keeps the game level."""
    family, position = searches_for(terms.variant, terms.variant.play(terms.start, moves))
    limit = resources().limit(seconds)
    if is_opening:
        return swap2.balanced_move(position, limit.share(0.5), resources(), Random())
    return family.choose(position, level, limit, resources(), Random())


def choose_side(terms: Terms, moves: list[str], seconds: float) -> str:
    _, position = searches_for(terms.variant, terms.variant.play(terms.start, moves))
    return swap2.better_side(position, resources().limit(seconds), resources())


def accepts_draw(terms: Terms, moves: list[str], is_to_move: bool) -> bool:
    family, position = searches_for(terms.variant, terms.variant.play(terms.start, moves))
    return family.accepts_draw(position, is_to_move, Limit(_DRAW_SECONDS), resources())
