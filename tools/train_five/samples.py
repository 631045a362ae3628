"""Turns games into the positions that the network learns from."""

import math
from typing import Annotated, Any

import numpy as np
from numpy.typing import NDArray

from tools.train_five.self_play import RULES, SIZE, Game
from webapp.engines.compiling import Array, Int8, Int16, NativeStruct, compiled, dtype_of, new
from webapp.engines.five.core.board import BORDER, STRIDE, now, push
from webapp.engines.five.core.fours import win_by_fours
from webapp.engines.five.core.loading import clear, set_rule
from webapp.engines.five.core.network import situation_of
from webapp.engines.five.core.patterns import WIN
from webapp.engines.five.core.search import begin
from webapp.engines.five.core.state import StoneSearch
from webapp.engines.five.core.threats import list_moves
from webapp.engines.five.weights import ROLES_OF
from webapp.engines.scores import DECIDED, SCALE

POINTS = SIZE * SIZE
_LAMBDA = 0.7  # How much of a target comes from the later scores, and not from its own.


class Sample(NativeStruct):
    """The mover's come first."""

    codes: Annotated[Array[Array[Int16]], 2, POINTS]
    roles: Annotated[Array[Int8], 2]
    latest: Annotated[Array[Int16], 2]  # The last move's cell, and that of the one before.
    is_listed: Annotated[Array[Int8], POINTS]
    best: Int16  # A point.
    situation: Int8
    has_value: bool  # A win by fours is found by search, so the network need not know it.
    target: float  # The mover's expected points.


@compiled
def cell_at(point: int) -> int:
    return (point // SIZE + BORDER) * STRIDE + point % SIZE + BORDER


@compiled
def _point_at(cell: int) -> int:
    return (cell // STRIDE - BORDER) * SIZE + cell % STRIDE - BORDER


@compiled
def _target(game: Game, ply: int) -> float:
    """A mean of the scores from here on, up to a slip."""
    total, weight = 0.0, 1.0
    for later in range(ply, game.length):
        score = game.scores[later] * (-1 if (later - ply) % 2 else 1)
        expected = 1 / (1 + math.exp(-score / SCALE))
        is_last = later + 1 == game.length or game.moves[later] != game.best[later]
        if is_last or abs(score) >= DECIDED:
            return total + weight * expected
        total = total + weight * (1 - _LAMBDA) * expected
        weight = weight * _LAMBDA
    return total


@compiled
def _add_samples(s: StoneSearch, game: Game, samples: Array[Sample], black: int, white: int) -> int:
    board = s.board
    count = 0
    found = s.stack[0].picker.found
    clear(board, SIZE, 0)
    for ply in range(game.length):
        mover = now(board).mover
        if game.best[ply] and not board.sides[1 - mover].threats[WIN].count:
            sample = samples[count]
            count = count + 1
            for half in range(2):
                sample.roles[half] = white if mover ^ half else black
                sample.latest[half] = board.plies[ply - half].move
                for point in range(POINTS):
                    sample.codes[half][point] = board.sides[mover ^ half].codes[cell_at(point)]
            list_moves(board, found)
            for index in range(found.count):
                sample.is_listed[_point_at(found.cells[index])] = 1
            sample.best = _point_at(game.best[ply])
            sample.situation = situation_of(board)
            sample.is_listed[sample.best] = 1
            begin(s)
            sample.has_value = not win_by_fours(s, 0, 12)
            sample.target = _target(game, ply)
        push(board, game.moves[ply])
    return count


def samples_of(games: NDArray[Any]) -> NDArray[Any]:
    s = new(StoneSearch)
    count = 0
    samples: Any = np.zeros(np.count_nonzero(games["best"]), dtype_of(Sample))
    for number, rule in enumerate(RULES):
        set_rule(s.board, rule)
        for game in games[games["rule"] == number]:
            count += _add_samples(s, game, samples[count:], *ROLES_OF[rule])
    return samples[:count]  # type: ignore[no-any-return]
