"""Each of the computer's levels against the one below. Sides alternate."""

from collections import Counter
from collections.abc import Callable
from random import Random

from bench.measuring import report
from webapp.engines.levels import LEVEL_NAMES
from webapp.engines.limits import Limit
from webapp.engines.registry import searches_for
from webapp.engines.resources import Resources
from webapp.games.registry import VARIANTS
from webapp.games.variant import Play, Variant

Player = Callable[[Variant, Play], str]
# Games for each level from 2 up. On 3×3, level 5 is perfect.
BOARDS = {
    "3×3": (VARIANTS["tictactoe"], [200] * 4),
    "15×15": (VARIANTS["five"], [100, 100, 100, 100, 100, 60, 20]),
    "Xiangqi": (VARIANTS["xiangqi"], [40, 40, 40, 40, 40, 20, 6]),
}
SECONDS = 0.6  # A third of what the server allows, which only the top level would use.


def level(number: int) -> Player:
    random = Random(number)

    def choose(variant: Variant, play: Play) -> str:
        searches, position = searches_for(variant, play)
        return searches.choose(position, number, Limit(SECONDS), Resources(), random)

    return choose


def contest(variant: Variant, ours: Player, theirs: Player, games: int) -> str:
    results = Counter[str]()
    reasons = Counter[str | None]()
    for number in range(games):
        play = variant.begin(variant.usual_start)
        side = variant.sides[number % 2]
        while not (outcome := play.outcome()).over:
            play.push(play.read_move((ours if play.to_move == side else theirs)(variant, play)))
        results["won" if outcome.winner == side else "lost" if outcome.winner else "drawn"] += 1
        reasons[outcome.reason] += 1
    score = ", ".join(f"{results[result]} {result}" for result in ("won", "drawn", "lost"))
    return f"{score} {dict(reasons)}"


def main() -> None:
    for name, (variant, counts) in BOARDS.items():
        for number, count in zip([*LEVEL_NAMES][1:], counts, strict=False):
            result = contest(variant, level(number), level(number - 1), count)
            report(f"{name}, level {number} against {number - 1}", result)
