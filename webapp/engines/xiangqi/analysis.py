"""Shares the time between the prover and the engine."""

import time
from dataclasses import replace

from webapp.engines.evaluation import Continuation, Evaluation, Value
from webapp.engines.limits import Limit
from webapp.engines.resources import Resources
from webapp.engines.scores import DECIDED, MATE
from webapp.engines.xiangqi.proving import prove
from webapp.engines.xiangqi.searching import load, search
from webapp.games.xiangqi.game import Game

_PROVER_SHARE = 0.15  # It finds long mates by sacrifice, which the engine prunes.
_SHARE_IF_PROVED = 0.1


def analyse(game: Game, limit: Limit, lines: int, resources: Resources) -> Evaluation:
    """The side to move must have a move. Raises WarmingUp."""
    load(resources)
    from webapp.engines.xiangqi.material import is_drawish  # It imports NumPy, which is slow.

    proof = prove(game, limit.share(_PROVER_SHARE), resources)
    is_settled = proof.is_proved and lines == 1
    limit = limit.share(_SHARE_IF_PROVED if is_settled else 1 - _PROVER_SHARE)
    began = time.monotonic()
    info = search(game, limit, resources, lines)
    used = (
        info.nodes / (limit.nodes * resources.engine.threads)
        if limit.nodes
        else (time.monotonic() - began) / limit.usual_seconds
    )
    if proof.value == Value.UNKNOWN and abs(info.lines[0].score or 0) >= DECIDED and used < 1:
        proof = proof.best_of(prove(game, limit.share(1 - used), resources))
    info = info if proof.from_table else _with_proof(info, proof)
    return proof.with_estimate(replace(info, is_drawish=is_drawish(game.board.points)))


def _with_proof(info: Evaluation, proof: Evaluation) -> Evaluation:
    """A proved line goes before any estimate."""
    if not proof.line:
        return info
    plies = len(proof.line)
    proved = Continuation(proof.line, MATE - plies if proof.value == Value.WIN else plies - MATE)
    others = [line for line in info.lines if line.moves[0] != proof.line[0]]
    return replace(info, lines=[proved, *others][: len(info.lines)])
