"""Each of the computer's levels against the one below. Sides alternate."""

from collections import Counter
from collections.abc import Callable
from random import Random

from bench.measuring import report
from webapp.engines.levels import LEVEL_NAMES
from webapp.engines.limits import Limit
from webapp.engines.players import PLAYERS
from webapp.engines.resources import Resources
from webapp.games.protocol import Setup
from webapp.games.registry import GAMES

Player = Callable[[str, Setup, list[str]], str]
# Games for each level from 2 up. On 3×3, level 5 is perfect.
BOARDS = {
    "3×3": ("tictactoe", Setup(size=3, k=3), [200] * 4),
    "15×15": ("tictactoe", Setup(size=15, k=5), [40, 40, 40, 20, 20, 20, 10]),
    "Xiangqi": ("xiangqi", Setup(), [40, 40, 40, 40, 40, 20, 6]),
}
SECONDS = 0.6  # A third of what the server allows, which only the top level would use.


def level(number: int) -> Player:
    random = Random(number)

    def choose(game: str, setup: Setup, moves: list[str]) -> str:
        position = PLAYERS[game].position_after(setup, moves)
        return PLAYERS[game].choose(position, number, Limit(SECONDS), Resources(), random)

    return choose


def contest(game: str, setup: Setup, ours: Player, theirs: Player, games: int) -> str:
    rules, results, reasons = GAMES[game], Counter[str](), Counter[str | None]()
    for number in range(games):
        play, moves, side = rules.begin(setup), list[str](), rules.sides[number % 2]
        while not (outcome := play.outcome()).over:
            moves.append(
                play.read_move((ours if play.to_move == side else theirs)(game, setup, moves))
            )
            play.push(moves[-1])
        results["won" if outcome.winner == side else "lost" if outcome.winner else "drawn"] += 1
        reasons[outcome.reason] += 1
    score = ", ".join(f"{results[result]} {result}" for result in ("won", "drawn", "lost"))
    return f"{score} {dict(reasons)}"


def main() -> None:
    for name, (game, setup, counts) in BOARDS.items():
        for number, count in zip([*LEVEL_NAMES][1:], counts, strict=False):
            result = contest(game, setup, level(number), level(number - 1), count)
            report(f"{name}, level {number} against {number - 1}", result)
