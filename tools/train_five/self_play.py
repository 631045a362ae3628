"""The engine plays itself, and each game is kept with the search's move and score at every ply."""

from pathlib import Path
from random import Random
from typing import Annotated, Any

import numpy as np
from numpy.typing import NDArray

from webapp.engines.compiling import Array, Int16, NativeStruct, compiled, dtype_of, new
from webapp.engines.five.core.board import BORDER, EMPTY, STRIDE, now, push
from webapp.engines.five.core.loading import clear, set_rule
from webapp.engines.five.core.ordering import next_move, start
from webapp.engines.five.core.patterns import WIN
from webapp.engines.five.core.search import DEEPEST, begin, deepen
from webapp.engines.five.core.state import StoneSearch
from webapp.engines.five.core.threats import double_four, is_allowed
from webapp.engines.five.weights import read_weights, set_weights
from webapp.engines.scores import DECIDED
from webapp.games.five.rules import Rule

SIZE, LONGEST = 15, 110
RULES = [*Rule]
_RULE_SHARES = 0.45, 0.13, 0.42
_BALANCED = 500  # The largest score with which an opening is played on.
_SLIP_CHANCE, _SLIP_CHOICES = 0.04, 10  # The search meets bad moves too, so the games have some.


class Game(NativeStruct):
    rule: int
    length: int
    moves: Annotated[Array[Int16], LONGEST]
    best: Annotated[Array[Int16], LONGEST]  # 0 where there was no search.
    scores: Annotated[Array[Int16], LONGEST]


@compiled
def think(s: StoneSearch, nodes: int) -> None:
    begin(s)
    s.nodes = 0
    s.most_nodes = 3 * nodes
    s.pause_at = 3 * nodes
    s.is_stopped = False
    for depth in range(1, DEEPEST):
        if s.nodes < nodes * (1 if abs(s.best_score) >= DECIDED else 3) // 4:
            deepen(s, depth)


@compiled
def _add(s: StoneSearch, game: Game, move: int, best: int) -> None:
    ply = game.length
    game.length = game.length + 1
    game.moves[ply] = move
    game.best[ply] = best
    game.scores[ply] = s.best_score
    push(s.board, move)


@compiled
def open_game(s: StoneSearch, game: Game, stones: int) -> None:
    """Scatter so many stones round a point, which is usually near the middle."""
    board = s.board
    margin = 1 if np.random.random() < 0.3 else 5
    row = np.random.randint(margin, SIZE - margin)
    column = np.random.randint(margin, SIZE - margin)
    centre = (row + BORDER) * STRIDE + column + BORDER
    spread = np.random.randint(2, 5)
    clear(board, SIZE, np.random.randint(1 << 60))
    game.length = 0
    while game.length < stones:
        down = np.random.randint(-spread, spread + 1)
        right = np.random.randint(-spread, spread + 1)
        if board.stones[centre + down * STRIDE + right] == EMPTY:
            _add(s, game, centre + down * STRIDE + right, 0)


@compiled
def _slip(s: StoneSearch) -> int:
    picker = s.stack[0].picker
    move = int(s.best.moves[0])
    start(picker, 0)
    for _ in range(np.random.randint(_SLIP_CHOICES) + 1):
        other = next_move(s, picker)
        if other and is_allowed(s.board, s.board.sides[now(s.board).mover], other):
            move = other
    return move


@compiled
def _play_game(s: StoneSearch, game: Game, nodes: int, seed: int) -> None:
    np.random.seed(seed)
    for _ in range(8):
        open_game(s, game, np.random.randint(2, 9))
        think(s, nodes // 8)
        if abs(s.best_score) < _BALANCED:
            break
    while game.length < LONGEST:
        own = s.board.sides[now(s.board).mover]
        foe = s.board.sides[1 - now(s.board).mover]
        is_forced = foe.threats[WIN].count > 0
        if own.threats[WIN].count or (double_four(own) and not is_forced):
            break
        think(s, nodes // 4 if is_forced else nodes)
        if not s.best.length:
            break
        best = int(s.best.moves[0])
        _add(s, game, _slip(s) if np.random.random() < _SLIP_CHANCE else best, best)


def play(weights: Path, count: int, nodes: int, seed: str) -> NDArray[Any]:
    s = new(StoneSearch)
    random = Random(seed)
    games: Any = np.zeros(count, dtype_of(Game))
    games["rule"] = sorted(random.choices(range(len(RULES)), _RULE_SHARES, k=count))
    for number, rule in enumerate(RULES):
        set_rule(s.board, rule)
        set_weights(s.network, read_weights(weights), rule)
        for index in np.flatnonzero(games["rule"] == number):
            _play_game(s, games[index], nodes, random.getrandbits(31))
    return games  # type: ignore[no-any-return]
