"""Searches the position at the end of a record's main line."""

from collections.abc import Iterator
from dataclasses import replace

from webapp.engines.evaluation import Continuation, Evaluation, Value
from webapp.engines.limits import Limit
from webapp.engines.registry import searches_for
from webapp.engines.resources import Resources, WarmingUp
from webapp.records.record import Record
from webapp.text import ExplainedError, msg

# The seconds of each search. The engine remembers the earlier ones, and so gets deeper.
EFFORTS = {"glance": (0.1,), "usual": (0.1, 0.3, 0.8, 2.0), "long": (2.5, 5.0)}
_LINES = 3


def by_the_rules(record: Record) -> Evaluation | None:
    """Of a finished game, or of a puzzle, which is one move deep. None if it needs a search."""
    judged = record.judgement
    if not record.variant.is_played:
        if not (keys := judged.winning_moves):
            return Evaluation(ruled_out=1)
        lines = [Continuation([key]) for key in keys]
        won = Evaluation(value=Value.WIN, moves=1, line=keys[:1], keys=keys, lines=lines, depth=1)
        return replace(won, shortest=True, keys_complete=True)
    if not (judged.outcome and judged.outcome.over):
        return None
    if not judged.outcome.winner:
        return Evaluation(value=Value.DRAW)
    if judged.outcome.reason in ("perpetual_check", "perpetual_chase"):
        return Evaluation()  # A forfeit is no proved win. The summary gives the ruling.
    value = Value.WIN if judged.outcome.winner == judged.to_move else Value.LOSS
    return Evaluation(value=value, moves=0, shortest=True)


def prove(
    record: Record, limit: Limit, resources: Resources, *, expects_loss: bool = False
) -> Evaluation:
    if known := by_the_rules(record):
        return known
    searches, position = searches_for(record.variant, record.play)
    return (searches.prove_loss if expects_loss else searches.prove)(position, limit, resources)


def evaluate(record: Record, limit: Limit, resources: Resources, *, lines: int = 1) -> Evaluation:
    """Raises WarmingUp."""
    if known := by_the_rules(record):
        return replace(known, lines=known.lines[:lines])
    searches, position = searches_for(record.variant, record.play)
    return searches.analyse(position, limit, lines, resources)


def deepen(record: Record, rounds: tuple[float, ...], resources: Resources) -> Iterator[Evaluation]:
    """Raises WarmingUp, after giving what can be proved without the engine."""
    if not record.is_searchable or by_the_rules(record):
        raise ExplainedError(msg("There is nothing to search in this position."))
    best = Evaluation()
    for number, seconds in enumerate(rounds):
        if not best.is_proved:
            try:
                found = evaluate(record, resources.limit(seconds), resources, lines=_LINES)
            except WarmingUp:
                yield prove(record, resources.limit(1), resources)
                raise
            deeper = best if found.depth < best.depth else found
            yield (best := best.best_of(found).with_estimate(deeper))
        # A mate by sacrifices takes the prover longer than an analysis gives it.
        if number and not (best.is_complete or resources.should_stop()):
            limit = resources.limit(seconds if best.is_proved else seconds / 2)
            better = best.best_of(prove(record, limit, resources)).with_estimate(best)
            if better != best:
                yield (best := better)
        if best.is_complete or resources.should_stop():
            break
    # A short mate needs no table, but the value of each move does.
    searches, position = searches_for(record.variant, record.play)
    if not best.awaits_table and searches.ask_for_table(position, resources):
        yield replace(best, awaits_table=True)
