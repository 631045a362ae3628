"""Each level against the one below, and level 5 against Fairy-Stockfish. Sides alternate."""

import re
import shutil
import subprocess
from collections import Counter
from collections.abc import Callable

from bench.measuring import report
from webapp.games.protocol import Setup
from webapp.games.registry import GAMES
from webapp.live.computer import THINKING_SECONDS
from webapp.live.computer_job import think

Player = Callable[[str, Setup, list[str]], str]
BOARDS = {
    "3×3": ("tictactoe", Setup(size=3, k=3), 200),
    "15×15": ("tictactoe", Setup(size=15, k=5), 20),
    "Xiangqi": ("xiangqi", Setup(), 10),
}
STOCKFISH_DEPTHS = (6, 10)
SLOW_GAMES = 4  # For xiangqi's level 5, which takes its full time over every move.


def level(number: int) -> Player:
    return lambda game, setup, moves: think(game, setup, moves, number, THINKING_SECONDS)


def _renumbered(text: str, step: int) -> str:
    """Fairy-Stockfish counts ranks from 1."""
    return re.sub(r"\d+", lambda rank: str(int(rank[0]) + step), text)


def stockfish(program: str, depth: int) -> Player:
    def choose(game: str, setup: Setup, moves: list[str]) -> str:
        with subprocess.Popen(
            program, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
        ) as engine:
            assert engine.stdin
            assert engine.stdout
            position = f"position startpos moves {_renumbered(' '.join(moves), 1)}"
            engine.stdin.write(
                f"uci\nsetoption name UCI_Variant value xiangqi\n{position}\ngo depth {depth}\n"
            )
            engine.stdin.flush()
            best = next(line for line in engine.stdout if line.startswith("bestmove"))
        return _renumbered(best.split()[1], -1)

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
    for name, (game, setup, games) in BOARDS.items():
        for number in range(2, 6):
            count = SLOW_GAMES if (game, number) == ("xiangqi", 5) else games
            result = contest(game, setup, level(number), level(number - 1), count)
            report(f"{name}, level {number} against {number - 1}", result)
    if not (
        program := shutil.which("fairy-stockfish") or shutil.which("/usr/games/fairy-stockfish")
    ):
        report("Fairy-Stockfish", "not installed")
        return
    for depth in STOCKFISH_DEPTHS:
        result = contest("xiangqi", Setup(), level(5), stockfish(program, depth), SLOW_GAMES)
        report(f"Level 5 against Fairy-Stockfish at depth {depth}", result)
