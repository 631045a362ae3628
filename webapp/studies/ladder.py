"""The problems for a visitor with nothing to paste. `tools.make_ladder` makes and proves them."""

from datetime import date
from functools import cache
from pathlib import Path
from random import Random
from typing import NamedTuple

from webapp.text import msg

PATH = Path(__file__).with_name("ladder.tsv")
RUNGS = {
    "mate-1": msg("Mate in one"),
    "mate-2": msg("Mate in two"),
    "first-endgames": msg("First endgames"),
    "mate-3": msg("Mate in three"),
    "mate-4": msg("Mate in four"),
    "harder-endgames": msg("Harder endgames"),
    "mate-5": msg("Mate in five or more"),
}
_DAILY_RUNGS = ("mate-2", "mate-3", "mate-4")


class ProvedWin(NamedTuple):
    win_in: int
    position: str


@cache
def ladder() -> dict[str, list[ProvedWin]]:
    """By rung, easiest first."""
    found: dict[str, list[ProvedWin]] = {rung: [] for rung in RUNGS}
    for row in PATH.read_text(encoding="utf-8").splitlines():
        rung, win_in, position = row.split("\t")
        found[rung].append(ProvedWin(int(win_in), position))
    return found


def daily(day: date) -> ProvedWin:
    """None comes again until all have had their day."""
    problems = [problem for rung in _DAILY_RUNGS for problem in ladder()[rung]]
    Random(0).shuffle(problems)
    return problems[day.toordinal() % len(problems)]
