"""The computer's jobs."""

from random import Random

from webapp.engines.families import searches_for
from webapp.engines.limits import Limit
from webapp.match.terms import Terms
from webapp.workers.current_job import resources

_DRAW_SECONDS = 0.2


def think(terms: Terms, moves: list[str], level: int, seconds: float) -> str:
    family, position = searches_for(terms.variant, terms.variant.play(terms.start, moves))
    return family.choose(position, level, resources().limit(seconds), resources(), Random())


def accepts_draw(terms: Terms, moves: list[str], is_to_move: bool) -> bool:
    family, position = searches_for(terms.variant, terms.variant.play(terms.start, moves))
    return family.accepts_draw(position, is_to_move, Limit(_DRAW_SECONDS), resources())
