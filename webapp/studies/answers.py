"""The answer to a problem. Where there is a proof it decides, and the author's line must pass it.

Every search here is limited by work, so a busy machine gives the same answer.
"""

import hashlib
from dataclasses import replace
from typing import Literal

import msgspec
from msgspec import Struct

from webapp.checker.places import Place
from webapp.checker.solving import of_finished_game
from webapp.checker.spelling import Spelling, spell_line
from webapp.engines import code_cache
from webapp.engines.analysts import ANALYSTS
from webapp.engines.limits import Limit
from webapp.engines.proof import Proof
from webapp.engines.resources import Resources
from webapp.games.protocol import Setup

_GLANCE, _FULL_SEARCH = Limit.work(0.15), Limit.work(2.5)
_LONGEST_SHOWN_SHORTEST = 5  # Ruling out a faster win than this takes more work than there is.
_MOST_MOVES_GLANCED_AT = 10
FlawKind = Literal["loses", "draws", "unproved", "slower"]


class Flaw(Struct):
    """Why the author's line is not the answer."""

    kind: FlawKind
    ply: int


class Answer(Struct, omit_defaults=True):
    value: str | None  # None if there is nothing to search.
    moves: int | None = None
    shortest: bool = False
    line: list[str] = []
    spellings: list[Spelling] = []
    keys: dict[str, Spelling] = {}  # The first moves that are known to win as fast.
    flaw: Flaw | None = None
    is_pending: bool = False  # The engine or a table is being prepared, so ask again.

    @property
    def is_proved(self) -> bool:
        return self.value not in (None, "unknown") and not self.is_pending


def key_of(problem: Place) -> str:
    named = problem.game, problem.start, problem.k, problem.moves
    return hashlib.blake2b(msgspec.json.encode(named), digest_size=16).hexdigest()


def is_pending(proof: Proof) -> bool:
    """Whether it is unknown only for want of something that is on its way."""
    return proof.value == "unknown" and (proof.awaits_table or not code_cache.is_compiled())


def prove_at(place: Place, resources: Resources) -> Proof:
    if ended := _ended(place):
        return ended
    analyst = ANALYSTS[place.game]
    position = analyst.position_after(Setup(place.start, k=place.k), [*place.moves])
    proof = analyst.prove(position, _GLANCE, resources)
    is_long = proof.value == "win" and (proof.moves or 0) > _LONGEST_SHOWN_SHORTEST
    if proof.is_complete or proof.shortest or is_long:
        return proof
    deeper = analyst.prove(position, _FULL_SEARCH, resources)
    return replace(proof.best_of(deeper), awaits_table=deeper.awaits_table)


def prove_reply(place: Place, resources: Resources, limit: Limit = _FULL_SEARCH) -> Proof:
    """For the opponent of whoever has just moved."""
    if ended := _ended(place):
        return ended
    analyst = ANALYSTS[place.game]
    position = analyst.position_after(Setup(place.start, k=place.k), [*place.moves])
    return analyst.prove_loss(position, limit, resources)


def _ended(place: Place) -> Proof | None:
    judged = place.check().judgement
    if judged and judged.outcome and judged.outcome.over:
        return of_finished_game(judged.outcome, judged.to_move)
    return None


def line_of(proof: Proof) -> list[str]:
    """A draw has no line, so one move that holds it."""
    return proof.line or [move for move, value in proof.move_values.items() if value == "draw"][:1]


def answer_to(problem: Place, resources: Resources) -> Answer:
    """The problem's moves are its author's line."""
    problem.check()
    start = problem.up_to(0)
    checked = start.check()
    if not (checked.judgement and (outcome := checked.searchable_outcome) and not outcome.over):
        return Answer(None)
    proof = prove_at(start, resources)
    if is_pending(proof):
        return Answer("unknown", is_pending=True)
    test = _test_win if proof.value in ("win", "loss") else _test_other
    answer = test(problem, proof, resources)
    setup = checked.judgement.setup
    answer.moves, answer.shortest = proof.moves, proof.shortest
    answer.spellings = spell_line(problem.game, setup, answer.line)
    answer.keys = {key: [*spell_line(problem.game, setup, [key]), {}][0] for key in proof.keys}
    return answer


def _test_win(problem: Place, proof: Proof, resources: Resources) -> Answer:
    """Each of the winner's moves must be proved to keep the win."""
    answer, authors = Answer(proof.value, line=proof.line), [*problem.moves]
    if authors == proof.line[: len(authors)]:
        return answer
    for ply in range(1 if proof.value == "win" else 2, len(authors) + 1, 2):
        if authors[:ply] == proof.line[:ply] or (ply == 1 and authors[0] in proof.keys):
            continue
        reply = prove_reply(problem.up_to(ply), resources)
        if reply.value != "loss":
            kinds: dict[str, FlawKind] = {"win": "loses", "draw": "draws"}
            answer.is_pending = is_pending(reply)
            answer.flaw = (
                None if answer.is_pending else Flaw(kinds.get(reply.value, "unproved"), ply)
            )
            return answer
    is_winners_turn = (len(authors) % 2 == 0) == (proof.value == "win")
    rest = (prove_at if is_winners_turn else prove_reply)(problem, resources)
    is_whole = rest.value == ("win" if is_winners_turn else "loss")
    whole = authors + rest.line
    is_no_key = proof.keys_complete and authors[0] not in proof.keys
    if is_no_key or (is_whole and len(whole) > len(proof.line)):
        answer.flaw = Flaw("slower", 1)
    elif is_whole and len(whole) == len(proof.line):  # A shorter line has a weaker defence.
        answer.line = whole
    return answer


def _test_other(problem: Place, proof: Proof, resources: Resources) -> Answer:
    """With no win to keep, the author's line stands up to a move that is proved to lose."""
    authors = [*problem.moves]
    for ply in range(1, len(authors) + 1, 2)[:_MOST_MOVES_GLANCED_AT]:
        limit = _FULL_SEARCH.share(0.4) if ply == 1 else _GLANCE
        if prove_reply(problem.up_to(ply), resources, limit).value == "win":
            line = line_of(proof) or authors[: ply - 1]
            return Answer(proof.value, line=line, flaw=Flaw("loses", ply))
    return Answer(proof.value, line=authors or line_of(proof))
