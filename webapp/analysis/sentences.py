"""A proof, and an estimate, in plain words that cannot be taken for each other."""

from webapp.engines.evaluation import Evaluation, Method, Value
from webapp.engines.scores import DECIDED, chances_of
from webapp.games.names import describe_patterns
from webapp.records.record import Record
from webapp.text import Message, msg, msgn

_SLIGHT = 70
_CLEAR = 250
_WINNING = 900
_METHODS = {
    Method.VCF: msg("This win goes by fours alone (VCF)."),
    Method.VCT: msg("This win goes by threes and fours (VCT)."),
    Method.QUIET: msg("This win uses a quiet threat, besides threes and fours."),
}
_AWAITS_TABLE = msg("An endgame table that may settle it exactly is being built.")


def describe(record: Record, found: Evaluation) -> list[Message]:
    """Of the position at the end of the record's main line."""
    variant, judged = record.variant, record.judgement
    if not (variant.is_played and judged.to_move and judged.outcome) or judged.outcome.over:
        return judged.summary
    mover, waiter = map(variant.side_name, (judged.to_move, variant.other(judged.to_move)))
    if found.is_proved or found.score is None:
        return _describe_proof(found, mover) + describe_patterns(record.patterns_after(found.line))
    said = [_describe_score(found.score, mover, waiter, in_chances=variant.shows_chances)]
    if found.from_table:
        said.append(msg("The rules on repetition, or the move limit, may decide it."))
    elif found.is_drawish and abs(found.score) < _SLIGHT:
        said.append(msg("With these pieces, a good defence usually holds the draw."))
    return said + [_AWAITS_TABLE] * found.awaits_table


def describe_lead(score: int, *, in_chances: bool) -> str:
    """In pawns, or where there are none, in chances. An estimate is never a certainty."""
    return f"{min(chances_of(score), 0.99):.0%}" if in_chances else f"+{score / 100:.1f}"


def _describe_score(score: int, mover: Message, waiter: Message, *, in_chances: bool) -> Message:
    side = mover if score > 0 else waiter
    size = abs(score)
    lead = describe_lead(size, in_chances=in_chances)
    if size >= DECIDED:
        return msg("Estimate: {side} seems to have a forced win, which is not proved.", side=side)
    if size >= _WINNING:
        return msg("Estimate: {side} is winning ({lead}).", side=side, lead=lead)
    if size >= _CLEAR:
        return msg("Estimate: {side} is clearly better ({lead}).", side=side, lead=lead)
    if size >= _SLIGHT:
        return msg("Estimate: {side} is slightly better ({lead}).", side=side, lead=lead)
    return msg("Estimate: the position is about level.")


def describe_standing(score: int, side: Message, other: Message) -> Message:
    """As part of a sentence. The score is for `side`."""
    leader = side if score > 0 else other
    if abs(score) >= _WINNING:
        return msg("winning for {side}", side=leader)
    if abs(score) >= _CLEAR:
        return msg("clearly better for {side}", side=leader)
    if abs(score) >= _SLIGHT:
        return msg("slightly better for {side}", side=leader)
    return msg("about level")


def _describe_proof(proof: Evaluation, side: Message) -> list[Message]:
    if proof.from_table and proof.value == Value.UNKNOWN:
        return [msg("Not known: the rules on repetition, or the move limit, may decide it.")]
    source = [msg("This is exact, from an endgame table.")] * proof.from_table
    first, *rest = _describe_value(proof, side)
    method = [_METHODS[proof.method]] if proof.method and (proof.moves or 0) > 1 else []
    return [first, *method, *rest, *source, *[_AWAITS_TABLE] * proof.awaits_table]


def _describe_value(proof: Evaluation, side: Message) -> list[Message]:
    n = proof.moves or 0
    if proof.value == Value.DRAW:
        return [msg("With best play it is a draw.")]
    if proof.value == Value.LOSS:
        return [
            msgn(
                "{side} loses within {n} move, whatever it plays.",
                "{side} loses within {n} moves, whatever it plays.",
                n,
                side=side,
            )
        ]
    ruled_out = msgn(
        "{side} has no forced win in {n} move.",
        "{side} has no forced win within {n} moves.",
        proof.ruled_out,
        side=side,
    )
    if proof.value == Value.UNKNOWN:
        said = msg("Not known: no forced win was found in the time.")
        return [said, ruled_out] if proof.ruled_out else [said]
    sentences = [msgn("{side} wins in {n} move.", "{side} wins in {n} moves.", n, side=side)]
    if not proof.shortest:
        sentences.append(msg("A faster win with quiet moves has not been ruled out."))
    elif n > 1:
        sentences.append(msg("There is no faster win."))
    if len(proof.keys) > 1:
        sentences.append(msg("At least {n} first moves achieve it.", n=len(proof.keys)))
        if proof.keys_complete:
            sentences[-1] = msg("Exactly {n} first moves achieve it.", n=len(proof.keys))
    elif proof.keys_complete:
        sentences.append(msg("Only one first move achieves it."))
    else:
        sentences.append(msg("Whether another first move does too is not known."))
    return sentences
