"""The computer's move in xiangqi."""

from contextlib import suppress
from random import Random
from typing import NamedTuple

from webapp.engines.proof import OutOfTime, Pace, ShouldStop
from webapp.engines.xiangqi.evaluation import material
from webapp.engines.xiangqi.search import MATE, Search
from webapp.games.xiangqi.game import Game
from webapp.games.xiangqi.tactics import winning_moves


class _Level(NamedTuple):
    depth: int
    noise: int  # How far its opinion of a move may be out.
    quiesces: bool = True


_LEVELS = {
    1: _Level(1, 220, quiesces=False),
    2: _Level(1, 70),
    3: _Level(2, 25),
    4: _Level(3, 8),
    5: _Level(30, 1),
}
_OPENING_PLIES, _OPENING_NOISE = 8, 14


def choose(game: Game, level: int, should_stop: ShouldStop, random: Random) -> int:
    if wins := winning_moves(game.board):
        return random.choice(wins)
    skill = _LEVELS[level]
    noise = max(skill.noise, _OPENING_NOISE if len(game.moves) < _OPENING_PLIES else 0)
    moves = _without_forfeits(game)
    random.shuffle(moves)
    offsets = {move: random.randint(-noise, noise) for move in moves}
    pace = Pace(should_stop, stride=128)
    search = Search(game.board.copy(), pace, game.earlier_keys(), quiesces=skill.quiesces)
    with suppress(OutOfTime):
        for depth in range(skill.depth if len(moves) > 1 else 0):
            if abs(_rank(search, moves, offsets, depth)) > MATE - 1000:
                break
    return moves[0]


def _rank(search: Search, moves: list[int], offsets: dict[int, int], depth: int) -> int:
    """Bring each better move to the front at once, so that an unfinished pass still counts."""
    balance, best = material(search.board), -2 * MATE
    for index, move in enumerate(moves[:]):
        floor = best - offsets[move]
        if index and depth and search.after(move, balance, depth, floor, floor + 1, 0) <= floor:
            continue
        score = search.after(move, balance, depth, floor, 2 * MATE, 0)
        if score > floor:
            best = score + offsets[move]
            moves.insert(0, moves.pop(index))
    return best


def _without_forfeits(game: Game) -> list[int]:
    """Leave out the moves that begin to repeat a perpetual check or chase, if others remain."""
    side, legal, fair = game.board.side, game.board.legal_moves(), []
    for move in legal:
        game.push(move)
        repetition = game.repetition(occurrences=2)
        game.pop()
        if not repetition or repetition.ruling.loser != side:
            fair.append(move)
    return fair or legal
