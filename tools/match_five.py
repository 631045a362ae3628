"""python -m tools.match_five LOG: two Gomocup engines play, and Qipan's rules referee.

Each game is added to LOG, so a match that was stopped goes on from there.
"""

import json
import re
import shlex
import subprocess
import sys
import time
from collections import Counter
from contextlib import closing
from pathlib import Path
from random import Random

import click
import psutil

from tools.match_log import MatchLog, Played
from webapp.engines.five.analysis import built_in
from webapp.engines.limits import Limit
from webapp.engines.resources import Resources
from webapp.games.five.rules import GOMOCUP_NUMBERS, Rule
from webapp.games.five.variant import FiveInARow
from webapp.games.registry import RULES, variant_of
from webapp.games.variant import Play, Setup

OURS = shlex.join([sys.executable, "-m", "webapp", "gomocup"])
_BALANCE_TESTS = (2000, 250), (30_000, 120), (400_000, 80)  # Nodes, and the largest score.
_PAUSE = 0.01  # Seconds. Rapfi drops a command that follows its move at once.


class Brain:
    def __init__(self, command: str, size: int, rule: Rule, seconds: float) -> None:
        pipes = subprocess.PIPE
        self._process = subprocess.Popen(shlex.split(command), stdin=pipes, stdout=pipes, text=True)
        self._settings = {
            "rule": GOMOCUP_NUMBERS[rule],
            "timeout_turn": round(1000 * seconds),
            "timeout_match": 10**8,
            "time_left": 10**8,
            "max_memory": 350 << 20,
        }
        self._is_new = True
        self.spent = Counter[str]()
        self._ask([f"START {size}"], "OK")

    def _ask(self, lines: list[str], answer: str) -> re.Match[str]:
        assert self._process.stdin
        assert self._process.stdout
        time.sleep(_PAUSE)
        self._process.stdin.write("".join(f"{line}\n" for line in lines))
        self._process.stdin.flush()
        for line in self._process.stdout:
            if found := re.fullmatch(answer, line.strip()):
                return found
            if line.startswith("ERROR"):
                break
        raise click.ClickException(f"{self._process.args!r} did not answer {lines}")

    def new_game(self) -> None:
        self._is_new = True
        self._ask(["RESTART"], "OK")

    def _cpu(self) -> float:
        return float(sum(psutil.Process(self._process.pid).cpu_times()[:2]))

    def move(self, moves: list[str]) -> str:
        points = [",".join(move.split(",")[::-1]) for move in moves]
        lines = [f"TURN {points[-1]}"]
        if self._is_new:
            stones = [f"{point},{1 + (len(points) - n) % 2}" for n, point in enumerate(points)]
            lines = [
                *(f"INFO {k} {v}" for k, v in self._settings.items()),
                "BOARD",
                *stones,
                "DONE",
            ]
        self._is_new = False
        before = self._cpu()
        column, row = self._ask(lines, r"(\d+),(\d+)").groups()
        self.spent.update({"moves": 1, "ms": round(1000 * (self._cpu() - before))})
        return f"{row},{column}"

    def close(self) -> None:
        self._process.kill()
        self._process.communicate()


def balanced_opening(variant: FiveInARow, seed: int) -> list[str]:
    """Three to six scattered stones, which ever deeper searches find about level."""
    random = Random(seed)
    size = variant.size
    while True:
        row, column = (random.randrange(3, size - 3) for _ in "rc")
        near = [f"{row + r},{column + c}" for r in range(-3, 4) for c in range(-3, 4)]
        play = variant.begin(variant.usual_start)
        for move in random.sample(near, random.randint(3, 6)):
            play.push(move)
        search = built_in(Resources()).search
        position = play.for_search()
        if all(
            abs(search(position, Limit(nodes=n)).score or 0) < most for n, most in _BALANCE_TESTS
        ):
            return play.moves


def _play(brains: tuple[Brain, Brain], play: Play, number: int) -> Played:
    """Each opening is played twice, with the colours changed."""
    ours = "xo"[number % 2]
    for brain in brains:
        brain.new_game()
    while not (outcome := play.outcome()).over:
        play.push(play.read_move(brains[play.to_move != ours].move(play.moves)))
    points = float(outcome.winner == ours) if outcome.winner else 0.5
    return Played(number, points, outcome.reason or "", " ".join(play.moves))


@click.command(help=__doc__)
@click.option("--first", default=OURS, help="A command. Default: qipan gomocup.")
@click.option("--second", required=True, help="A command.")
@click.option("--rule", type=click.Choice([*RULES]), default="freestyle", show_default=True)
@click.option("--size", default=15, show_default=True)
@click.option("--pairs", default=100, show_default=True, help="Openings, each played twice.")
@click.option("--seconds", default=0.2, show_default=True, help="For each move.")
@click.option("--seed", default=0, show_default=True, help="The first opening's number.")
@click.option("--tables", default=2, show_default=True, help="Games at a time: one for each core.")
@click.argument("log", type=click.Path(dir_okay=False, path_type=Path))
def main(
    first: str,
    second: str,
    rule: str,
    size: int,
    pairs: int,
    seconds: float,
    seed: int,
    tables: int,
    log: Path,
) -> None:
    def at_one_table() -> None:
        terms = size, Rule(rule), seconds
        with closing(Brain(first, *terms)) as ours, closing(Brain(second, *terms)) as theirs:
            for number in match.numbers():
                play = variant.begin(variant.usual_start)
                for move in openings[number // 2]:
                    play.push(move)
                match.add(_play((ours, theirs), play, number))
        spent[0].update(ours.spent)
        spent[1].update(theirs.spent)

    settings = {"engines": [first, second], "rule": rule, "size": size, "seconds": seconds}
    match = MatchLog(log, settings | {"seed": seed}, pairs)
    spent = (Counter[str](), Counter[str]())
    variant = variant_of("tictactoe", Setup(size=size, k=5, rule=rule))
    assert isinstance(variant, FiveInARow)
    kept = log.with_name(f"openings-{rule}-{size}-{seed}.json")
    openings = json.loads(kept.read_text()) if kept.exists() else []
    openings += [balanced_opening(variant, seed + pair) for pair in range(len(openings), pairs)]
    kept.write_text(json.dumps(openings))
    match.play(at_one_table, tables)
    click.echo(match.summary())
    means = (f"{each['ms'] / max(each['moves'], 1):.0f} ms" for each in spent)
    click.echo(f"CPU time a move, in this run: {' and '.join(means)}")


if __name__ == "__main__":
    main()
