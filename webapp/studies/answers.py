"""The answer to a problem. Where there is a proof it decides, and the author's line must pass it.

Every search here is limited by work, so a busy machine gives the same answer.
"""

import hashlib
from contextlib import suppress
from dataclasses import replace
from typing import Literal

import msgspec
from msgspec import Struct

from webapp.analysis.game_review import review_last_move
from webapp.analysis.searching import by_the_rules, prove
from webapp.engines import code_cache
from webapp.engines.evaluation import Evaluation, Value
from webapp.engines.limits import Limit
from webapp.engines.resources import Resources, Unprepared, WarmingUp
from webapp.games.variant import Spelling
from webapp.records.flat import Place

_GLANCE, FULL_SEARCH = Limit.work(0.15), Limit.work(2.5)
_LONGEST_SHOWN_SHORTEST = 5  # Ruling out a faster win than this takes more work than there is.
_MOST_MOVES_GLANCED_AT = 10
FlawKind = Literal["loses", "draws", "unproved", "slower", "doubtful"]


class Flaw(Struct):
    """Why the author's line is not the answer; or, if it is only doubtful, a warning."""

    kind: FlawKind
    ply: int
    spelling: Spelling = {}


class Answer(Struct, omit_defaults=True):
    value: Value | None  # None if there is nothing to search.
    moves: int | None = None
    shortest: bool = False
    line: list[str] = []
    spellings: list[Spelling] = []
    keys: dict[str, Spelling] = {}  # The first moves that are known to win as fast.
    flaw: Flaw | None = None
    is_pending: bool = False  # The engine or a table is being prepared, so ask again.

    @property
    def is_proved(self) -> bool:
        return self.value not in (None, Value.UNKNOWN) and not self.is_pending


def answer_key(problem: Place) -> str:
    named = problem.game, problem.start, problem.k, problem.rule, problem.moves
    return hashlib.blake2b(msgspec.json.encode(named), digest_size=16).hexdigest()


def is_pending(proof: Evaluation) -> bool:
    """Whether it is unknown only for want of something that is on its way."""
    return proof.value == Value.UNKNOWN and (proof.awaits_table or not code_cache.is_compiled())


def prove_at(place: Place, resources: Resources) -> Evaluation:
    proof = prove(record := place.record(), _GLANCE, resources)
    is_long = proof.value == Value.WIN and (proof.moves or 0) > _LONGEST_SHOWN_SHORTEST
    if proof.is_complete or proof.shortest or is_long:
        return proof
    deeper = prove(record, FULL_SEARCH, resources)
    return replace(proof.best_of(deeper), awaits_table=deeper.awaits_table)


def prove_reply(place: Place, resources: Resources, limit: Limit = FULL_SEARCH) -> Evaluation:
    """For the opponent of whoever has just moved."""
    return prove(place.record(), limit, resources, expects_loss=True)


def line_of(proof: Evaluation) -> list[str]:
    """A draw has no line, so one move that holds it."""
    holding = [move for move, value in proof.move_values.items() if value == Value.DRAW]
    return proof.line or holding[:1]


def answer_to(problem: Place, resources: Resources) -> Answer:
    """The problem's moves are its author's line."""
    problem.record()
    if not (start := problem.up_to(0).record()).is_searchable or by_the_rules(start):
        return Answer(None)
    try:
        proof = prove_at(problem.up_to(0), resources)
    except WarmingUp:
        return Answer(Value.UNKNOWN, is_pending=True)
    if is_pending(proof):
        return Answer(Value.UNKNOWN, is_pending=True)
    test = _test_win if proof.value in (Value.WIN, Value.LOSS) else _test_other
    answer = test(problem, proof, resources)
    answer.moves, answer.shortest = proof.moves, proof.shortest
    answer.spellings = start.spell_line(answer.line)
    if flaw := answer.flaw:
        flaw.spelling = problem.up_to(flaw.ply - 1).record().play.spell(problem.moves[flaw.ply - 1])
    answer.keys = {key: start.play.spell(key) for key in proof.keys}
    return answer


def _test_win(problem: Place, proof: Evaluation, resources: Resources) -> Answer:
    """Each of the winner's moves must be proved to keep the win."""
    answer = Answer(proof.value, line=proof.line)
    authors = [*problem.moves]
    if authors == proof.line[: len(authors)]:
        return answer
    for ply in range(1 if proof.value == Value.WIN else 2, len(authors) + 1, 2):
        if authors[:ply] == proof.line[:ply] or (ply == 1 and authors[0] in proof.keys):
            continue
        reply = prove_reply(problem.up_to(ply), resources)
        if reply.value != Value.LOSS:
            kinds: dict[Value, FlawKind] = {Value.WIN: "loses", Value.DRAW: "draws"}
            answer.is_pending = is_pending(reply)
            flaw = Flaw(kinds.get(reply.value, "unproved"), ply)
            answer.flaw = None if answer.is_pending else flaw
            return answer
    is_winners_turn = (len(authors) % 2 == 0) == (proof.value == Value.WIN)
    rest = (prove_at if is_winners_turn else prove_reply)(problem, resources)
    answer.is_pending = is_pending(rest)
    is_whole = rest.value == (Value.WIN if is_winners_turn else Value.LOSS)
    whole = authors + rest.line
    is_no_key = proof.keys_complete and authors[0] not in proof.keys
    if is_no_key or (is_whole and len(whole) > len(proof.line)):
        answer.flaw = Flaw("slower", 1)
    elif is_whole and len(whole) == len(proof.line):  # A shorter line has a weaker defence.
        answer.line = whole
    return answer


def _test_other(problem: Place, proof: Evaluation, resources: Resources) -> Answer:
    """With no win to keep, the author's line stands up to a move that is proved to lose."""
    authors = [*problem.moves]
    for ply in range(1, len(authors) + 1, 2)[:_MOST_MOVES_GLANCED_AT]:
        limit = FULL_SEARCH.share(0.4) if ply == 1 else _GLANCE
        if prove_reply(problem.up_to(ply), resources, limit).value == Value.WIN:
            line = line_of(proof) or authors[: ply - 1]
            return Answer(proof.value, line=line, flaw=Flaw("loses", ply))
    is_doubtful = authors and not proof.is_proved and _is_blunder(problem.up_to(1), resources)
    flaw = Flaw("doubtful", 1) if is_doubtful else None
    return Answer(proof.value, line=authors or line_of(proof), flaw=flaw)


def _is_blunder(place: Place, resources: Resources) -> bool:
    """By the engine's estimate, which decides nothing."""
    with suppress(Unprepared):
        return review_last_move(place.record(), 0.1, resources).judgement == "blunder"
    return False
