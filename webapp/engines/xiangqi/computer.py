"""The computer's move in xiangqi, and its answer to an offer of a draw."""

from dataclasses import replace
from random import Random
from typing import NamedTuple

from webapp.engines.evaluation import Value
from webapp.engines.levels import TOP_LEVEL
from webapp.engines.limits import Limit
from webapp.engines.resources import Resources
from webapp.engines.xiangqi.endgames.probing import probe
from webapp.engines.xiangqi.handicap import Handicap
from webapp.engines.xiangqi.proving import ask_for_table
from webapp.engines.xiangqi.searching import built_in, search, with_tables
from webapp.games.xiangqi.game import Game
from webapp.games.xiangqi.geometry import move_name
from webapp.games.xiangqi.pieces import CANNON, HORSE
from webapp.games.xiangqi.tactics import winning_moves


class _Strength(NamedTuple):
    depth: int | None
    nodes: int | None
    noise: int  # See Handicap.
    oversight: float


_LEVELS = {
    1: _Strength(1, None, 140, 0.85),
    2: _Strength(1, None, 45, 0.03),
    3: _Strength(2, None, 30, 0.015),
    4: _Strength(None, 560, 12, 0.01),
    5: _Strength(None, 2500, 6, 0.003),
    6: _Strength(None, 11_000, 4, 0.001),
    7: _Strength(None, 55_000, 2, 0),
    8: _Strength(None, None, 0, 0),
}
_OPENING_PLIES, _OPENING_NOISE = 6, 10
_ENDING_PIECES, _STUCK_PLIES = 4, 40  # Chariots, horses and cannons; plies without a capture.
_HOPE = 60  # The least score with which it plays on.


def choose(game: Game, level: int, limit: Limit, resources: Resources, random: Random) -> str:
    """Raises WarmingUp."""
    moves = game.board.legal_moves()
    if obvious := moves if len(moves) == 1 else winning_moves(game.board):
        return move_name(random.choice(obvious))
    if level == TOP_LEVEL:
        ask_for_table(game, resources)
        if (exact := probe(game)) and exact.value == Value.WIN:
            return exact.line[0]
        if resources.engine.outside:
            return search(game, limit, resources).best
    depth, nodes, noise, oversight = _LEVELS[level]
    noise = max(noise, _OPENING_NOISE if len(game.moves) < _OPENING_PLIES else 0)
    handicap = Handicap(noise, oversight, random.getrandbits(32))
    limit = replace(limit, depth=depth, nodes=nodes or limit.nodes)
    if level == TOP_LEVEL:
        limit = replace(limit, threads=resources.engine.threads)
    info = built_in(resources).search(game, limit, handicap=handicap)
    return (with_tables(game, info) if level == TOP_LEVEL else info).best


def accepts_draw(game: Game, is_to_move: bool, limit: Limit, resources: Resources) -> bool:
    """Only in an ending, or a game that is stuck, in which it has no hope of a win."""
    pieces = sum(HORSE <= piece & 7 <= CANNON for piece in game.board.points)
    if pieces > _ENDING_PIECES and game.counted_plies() < _STUCK_PLIES:
        return False
    score = with_tables(game, built_in(resources).search(game, limit)).lines[0].score or 0
    return (score if is_to_move else -score) < _HOPE
