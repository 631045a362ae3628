"""Proved wins and only defences in a game of five in a row."""

from collections.abc import Collection, Iterator
from dataclasses import replace
from random import Random

from tools.mine.games import NO_TABLES, play_on
from webapp.analysis.reasons.rows import tactics_in
from webapp.engines.evaluation import Continuation, Method, Value
from webapp.engines.five.analysis import analyse, forget, prove
from webapp.engines.limits import Limit
from webapp.engines.scores import DECIDED
from webapp.games.five.play import StonePlay
from webapp.games.registry import VARIANTS
from webapp.problems.problem import RatedProblem

# The most problems for each first theme.
QUOTAS = {
    "open_four": 60,
    "four_three": 80,
    "double_three": 60,
    "double_four": 40,
    "forbidden_point": 50,
    "vcf": 150,
    "vct": 200,
    "defence": 100,
}
WANTED = 580
_SCAN = Limit(nodes=1500)
_PROOF = Limit.work(0.05)
_DEEP = Limit(nodes=150_000)
_LONGEST = {Method.VCF: 7, Method.VCT: 5}  # Moves.
_FEWEST_STONES = 9
_MOST_KEYS = 2
_HOLDING = -450
_A_MOVE, _A_STONE = 110, 3  # What each adds to a rating.


def _is_urgent(play: StonePlay) -> bool:
    """Whether the opponent would win, given a move."""
    return (analyse(play.passed().for_search(), _SCAN, 1, NO_TABLES).score or 0) >= DECIDED


def _has_few_wins(play: StonePlay) -> bool:
    """Where many moves win, a problem teaches nothing."""
    third = analyse(play.for_search(), _PROOF, 3, NO_TABLES).lines[2:]
    return all((line.score or 0) < DECIDED for line in third)


def _win(key: str, play: StonePlay, wanted: Collection[str]) -> RatedProblem | None:
    proof = prove(play.for_search(), _PROOF, NO_TABLES)
    n = proof.moves or 0
    if proof.value != Value.WIN or not 2 <= n <= _LONGEST.get(proof.method or Method.QUIET, 0):
        return None
    (tactic,) = tactics_in(play, [], replace(proof, lines=[Continuation(proof.line)]))
    shape = "open_four" if tactic.theme == "open_three" else tactic.theme
    is_shape = n <= 3 or shape == "forbidden_point"
    themes = [shape] if is_shape else [str(proof.method)]
    is_by_fours = proof.method == Method.VCF
    if themes[0] not in wanted or len(proof.keys) > (_MOST_KEYS if is_by_fours else 1):
        return None
    if not (shape == "open_four" or _is_urgent(play) or _has_few_wins(play)):
        return None
    steps = [[move] for move in proof.line]
    steps[0] += [key for key in proof.keys if key != proof.line[0]]
    # The stone that makes five takes no thought.
    rating = _A_MOVE * (n - 2) + _A_STONE * len(play.moves)
    return RatedProblem(key, rating, "win", themes, "", play.moves[:], steps)


def _defence(key: str, play: StonePlay) -> RatedProblem | None:
    """Against threes. A four has only one block, which is no problem."""
    if play.grid.completing("XO"[play.to_move == "x"]):
        return None
    for limit in (_SCAN.share(4), _DEEP):
        best, *others = analyse(play.for_search(), limit, 2, NO_TABLES).lines
        holds = _HOLDING <= (best.score or 0) < -_HOLDING
        if not (holds and others and (others[0].score or 0) <= -DECIDED):
            return None
    rating = _A_STONE * len(play.moves)
    return RatedProblem(key, rating, "defend", ["defence"], "", play.moves[:], [best.moves[:1]])


def problems_in(seed: int, wanted: Collection[str]) -> Iterator[RatedProblem]:
    """At most one win and one defence."""
    random = Random(seed)
    variant = VARIANTS[random.choice(["five", "renju"])]
    game = variant.begin(variant.usual_start)
    forget(NO_TABLES)
    play_on(variant, game, [random.randint(2, 5) for _ in range(2)], random)
    plies = range(_FEWEST_STONES, len(game.moves) - 2)
    found: dict[bool, RatedProblem] = {}
    for ply in random.sample(plies, len(plies)):
        play = variant.play(variant.usual_start, game.moves[:ply])
        assert isinstance(play, StonePlay)
        score = analyse(play.for_search(), _SCAN, 1, NO_TABLES).score or 0
        is_won = score >= DECIDED
        problem = None
        if is_won and is_won not in found:
            problem = _win(variant.key, play, wanted)
        elif "defence" in wanted and is_won not in found and abs(score) <= -_HOLDING:
            problem = _defence(variant.key, play)
        if problem:
            found[is_won] = problem
    yield from found.values()
