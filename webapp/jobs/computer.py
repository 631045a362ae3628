"""The computer's jobs."""

from random import Random

from webapp.analysis.chart import ShownReason
from webapp.analysis.reasons.explaining import Reason
from webapp.analysis.reasons.searching import hint_in
from webapp.engines.levels import TOP_LEVEL
from webapp.engines.limits import Limit
from webapp.engines.registry import searches_for
from webapp.jobs.replies import AdvisedMove
from webapp.match.terms import Terms
from webapp.text import msg
from webapp.workers.current_job import resources

_DRAW_SECONDS = 0.2


def think(terms: Terms, moves: list[str], level: int, seconds: float, is_opening: bool) -> str:
    """In a swap2 opening the other player may take either side, so it keeps the game level."""
    searches, position = searches_for(terms.variant, terms.variant.play(terms.start, moves))
    limit = resources().limit(seconds)
    if is_opening and searches.swap2:
        return searches.swap2.balanced_move(position, limit.share(0.5), resources(), Random())
    return searches.choose(position, level, limit, resources(), Random())


def hint(terms: Terms, moves: list[str], seconds: float, is_opening: bool) -> AdvisedMove:
    play = terms.variant.play(terms.start, moves)
    if is_opening:
        move = think(terms, moves, TOP_LEVEL, seconds, is_opening)
        said = msg("{move} keeps the game about level.", move=play.notated(move))
        reason = Reason("positional", "positional", said, [], [move])
    else:
        reason = hint_in(terms.variant, play, resources().limit(seconds), resources())
    move = reason.line[0]
    return AdvisedMove(move, play.spell(move) or None, ShownReason.of(reason, []))


def choose_side(terms: Terms, moves: list[str], seconds: float) -> str:
    searches, position = searches_for(terms.variant, terms.variant.play(terms.start, moves))
    assert searches.swap2, "else the game is refused"
    return searches.swap2.better_side(position, resources().limit(seconds), resources())


def accepts_draw(terms: Terms, moves: list[str], is_to_move: bool) -> bool:
    searches, position = searches_for(terms.variant, terms.variant.play(terms.start, moves))
    return searches.accepts_draw(position, is_to_move, Limit(_DRAW_SECONDS), resources())
