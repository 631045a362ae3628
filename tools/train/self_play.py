"""The engine plays itself, and each quiet position is kept with its score and the result."""

import math
from pathlib import Path
from random import Random
from typing import Annotated, Any

import numpy as np
from numpy.typing import NDArray

from webapp.engines.compiling import Array, Int8, Int16, NativeStruct, UInt8, compiled, dtype_of
from webapp.engines.core.table import Table, new_table
from webapp.engines.scores import DECIDED
from webapp.engines.xiangqi.core.board import NO_SLOT
from webapp.engines.xiangqi.core.geometry import target_of
from webapp.engines.xiangqi.core.history import begin, now, push
from webapp.engines.xiangqi.core.loading import new_search, set_game
from webapp.engines.xiangqi.core.network import SCALE, stage_of
from webapp.engines.xiangqi.core.repetition import cycle_start, ruling
from webapp.engines.xiangqi.core.root import deepen, prepare
from webapp.engines.xiangqi.core.state import SearchState
from webapp.games.xiangqi.fen import OPENING, Layout
from webapp.games.xiangqi.game import Game
from webapp.games.xiangqi.legality import find_faults
from webapp.games.xiangqi.pieces import GENERAL, HORSE

_MOST_PLIES, _MOST_QUIET_PLIES = 300, 60
_WON, _LEVEL = 1800, 25  # Scores that end a game early, if they last.
GOES_ON = 2
_LAMBDA = 0.75


class Sample(NativeStruct):
    pieces: Annotated[Array[UInt8], NO_SLOT]
    places: Annotated[Array[UInt8], NO_SLOT]
    score: Int16  # The search's, for the mover.
    result: Int8  # For the mover: 1, 0 or -1.
    target: float  # The mover's expected points, which the network should give.
    side: Int8
    stage: Int8


@compiled
def think(s: SearchState, table: Table, enough: int, most: int, noise: int) -> None:
    """No pass begins after `enough` nodes, and none goes on after `most`."""
    prepare(s, table, most)
    for index in range(s.root_count if noise else 0):
        s.root_moves[index].offset = np.random.randint(-noise, noise)
    for depth in range(1, 40):
        if s.root_count and s.nodes < enough:
            deepen(s, table, depth, 0)


@compiled
def make_move(s: SearchState, move: int) -> int:
    """Return the result for the side that is then to move, or GOES_ON."""
    history = s.history
    push(history, move)
    if now(history).taken != NO_SLOT:
        begin(history, 0)
    since = cycle_start(history, history.ply)
    if since >= 0:
        return ruling(history, since, s.scratch)
    return 0 if now(history).clock >= _MOST_QUIET_PLIES else GOES_ON


@compiled
def _record(s: SearchState, sample: Sample) -> None:
    history = s.history
    board = s.history.board
    for slot in range(NO_SLOT):
        sample.pieces[slot] = board.pieces[slot]
        sample.places[slot] = board.places[slot]
    sample.score = s.root_moves[0].score
    sample.side = board.side
    sample.stage = stage_of(history.material[0], history.material[1])


@compiled
def expected(log_odds: float) -> float:
    return 1 / (1 + math.exp(-log_odds))


@compiled
def _set_targets(samples: Array[Sample], count: int) -> None:
    """TD(λ): each target is a mean of the scores that followed, the nearest counting most."""
    later = 0.0  # Red's expected points, less a half.
    for index in range(count - 1, -1, -1):
        sample = samples[index]
        sign = 1 - 2 * int(sample.side)
        if index == count - 1:
            later = sign * sample.result / 2
        later = _LAMBDA * later + (1 - _LAMBDA) * sign * (expected(sample.score / SCALE) - 0.5)
        sample.target = 0.5 + sign * later


@compiled
def _play_game(s: SearchState, table: Table, samples: Array[Sample], nodes: int, seed: int) -> int:
    """Return how many samples it gave."""
    np.random.seed(seed)
    board = s.history.board
    noisy_plies = 4 + seed % 11
    noise = np.random.randint(40, 250)
    count = won_for = level_for = result = 0
    for ply in range(_MOST_PLIES):
        is_noisy = ply < noisy_plies
        usual = nodes // 4 if is_noisy else nodes
        think(s, table, usual * 2 // 3, 3 * usual, noise if is_noisy else 0)
        move = s.root_moves[0].move
        score = s.root_moves[0].score if s.root_count else -DECIDED
        won_for = won_for + 1 if abs(score) >= _WON else 0
        level_for = level_for + 1 if abs(score) <= _LEVEL and ply > 50 else 0
        if abs(score) >= DECIDED or won_for >= 8 or level_for >= 14:
            result = 0 if level_for else 1 if score > 0 else -1
            break
        if not (is_noisy or now(s.history).in_check or board.points[target_of(move)]):
            _record(s, samples[count])
            count += 1
        result = make_move(s, move)
        if result != GOES_ON:
            break
        result = 0
    for index in range(count):
        samples[index].result = result if samples[index].side == board.side else -result
    _set_targets(samples, count)
    return count


def random_start(random: Random) -> Layout:
    """Some games begin without some pieces, so that odds and endings are learned too."""
    points = list(OPENING.points)
    share = random.choice((0, 0, 0, 0, 0, 0, 0, 0.05, 0.3, 0.6))
    for point in range(45):
        kind = points[point] & 7
        if kind == GENERAL:
            continue
        if random.random() < (share if kind >= HORSE else share / 3):
            points[point] = points[89 - point] = 0
    for point in range(90):
        if share and points[point] & 7 != GENERAL and random.random() < 0.05:
            points[point] = 0
    layout = Layout(tuple(points))
    is_sound = not any(find_faults(layout)) and not layout.board().in_check(1)
    return layout if is_sound else OPENING


def play(weights: Path, wanted: int, nodes: int, seed: str) -> NDArray[Any]:
    s = new_search(weights)
    table = new_table(4)
    random = Random(seed)
    count = 0
    samples: Any = np.zeros(wanted + _MOST_PLIES, dtype_of(Sample))
    while count < wanted:
        set_game(s.history, Game(random_start(random)))
        count += _play_game(s, table, samples[count:], nodes, random.getrandbits(31))
    return np.array(samples[:count])
