"""The engine's view of one position, again and again as it looks deeper."""

from collections.abc import Iterator
from dataclasses import replace

from msgspec import Struct

from webapp.analysis.sentences import describe_findings
from webapp.checker.checking import Checked
from webapp.checker.report import AnalysedLine
from webapp.checker.spelling import Spelling, spell_line
from webapp.engines.analysts import ANALYSTS
from webapp.engines.estimates import Continuation, Findings
from webapp.engines.proof import Proof
from webapp.engines.resources import Resources, WarmingUp
from webapp.games.protocol import Setup
from webapp.games.registry import GAMES, side_names
from webapp.text import ExplainedError, msg

# The seconds of each search. The engine remembers the earlier ones, and so gets deeper.
EFFORTS = {"glance": (0.1,), "usual": (0.1, 0.3, 0.8, 2.0), "long": (2.5, 5.0)}
_LINES, _PLIES_SHOWN = 3, 10
_RANKS = {"win": 0, "draw": 1, "unknown": 2, "loss": 3}


class MoveValue(Struct):
    move: str
    spelling: Spelling
    value: str
    distance: int | None


class Assessment(Struct, kw_only=True):
    """A proof replaces the estimate: it then has no score, and its own line alone."""

    summary: list[str]
    value: str
    score: int | None
    lines: list[AnalysedLine]
    keys: list[str]
    key_spellings: list[Spelling]
    values: list[MoveValue]  # The best first.
    is_complete: bool
    awaits_table: bool
    engine: str | None
    depth: int | None


def require_unfinished(checked: Checked) -> tuple[str, Setup, list[str]]:
    """Its game, start and moves. Raises ExplainedError."""
    record, outcome = checked.document.record, checked.searchable_outcome
    if not (record and record.game in GAMES and outcome and not outcome.over):
        raise ExplainedError(msg("There is nothing to search in this position."))
    return record.game, record.setup, record.moves_to(checked.path)


def deepen(checked: Checked, rounds: tuple[float, ...], resources: Resources) -> Iterator[Findings]:
    """Raises WarmingUp, after giving what can be proved without the engine."""
    game, setup, moves = require_unfinished(checked)
    analyst, best = ANALYSTS[game], Findings(Proof())
    position = analyst.position_after(setup, moves)
    for number, seconds in enumerate(rounds):
        if best.proof.value == "unknown":
            try:
                found = analyst.analyse(position, resources.limit(seconds), _LINES, resources)
            except WarmingUp:
                yield Findings(analyst.prove(position, resources.limit(1), resources))
                raise
            yield (best := _merged(best, found))
        # A mate by sacrifices takes the prover longer than an analysis gives it.
        if number and not (best.proof.is_complete or resources.should_stop()):
            share = seconds / 2 if best.proof.value == "unknown" else seconds
            proof = best.proof.best_of(analyst.prove(position, resources.limit(share), resources))
            if proof != best.proof:
                yield (best := best._replace(proof=proof))
        if best.proof.is_complete or resources.should_stop():
            break
    # A short mate needs no table, but the value of each move does.
    if not best.proof.awaits_table and analyst.ask_for_table(position, resources):
        yield best._replace(proof=replace(best.proof, awaits_table=True))


def _merged(known: Findings, found: Findings) -> Findings:
    is_shallower = known.info and found.info and found.info.depth < known.info.depth
    return (known if is_shallower else found)._replace(proof=known.proof.best_of(found.proof))


def assess(checked: Checked, found: Findings, language: str) -> Assessment:
    judged, game, proof, info = checked.judgement, checked.document.game, found.proof, found.info
    assert judged
    assert game
    here, names = judged.setup, side_names(game, judged.setup, judged.to_move)

    def spell(move: str) -> Spelling:
        return next(iter(spell_line(game, here, [move])), {})

    lines = (
        [Continuation(moves[:_PLIES_SHOWN], score) for moves, score in info.lines] if info else []
    )
    if proof.value != "unknown":
        lines = [Continuation(proof.line or best.moves, None) for best in lines[:1]]
        lines = lines or [Continuation(proof.line, None)] * bool(proof.line)
    values = [
        MoveValue(move, spell(move), value, proof.move_distances.get(move))
        for move, value in proof.move_values.items()
    ]
    return Assessment(
        summary=[said.render(language) for said in describe_findings(found, *names)],
        value=proof.value,
        score=found.score if proof.value == "unknown" else None,
        lines=[AnalysedLine(moves, score, spell_line(game, here, moves)) for moves, score in lines],
        keys=proof.keys,
        key_spellings=[*map(spell, proof.keys)],
        values=sorted(values, key=_best_first),
        is_complete=proof.is_complete,
        awaits_table=proof.awaits_table,
        engine=info.engine if info else None,
        depth=info.depth if info else None,
    )


def _best_first(each: MoveValue) -> tuple[int, int]:
    return _RANKS[each.value], (each.distance or 0) * (-1 if each.value == "loss" else 1)
