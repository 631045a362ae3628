"""Homework, what each pupil has made of it, and its table as CSV."""

import csv
import io
from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from datetime import date
from typing import Literal, NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from webapp.records.flat import Place
from webapp.text import ExplainedError, Message, Notated, Rendered, Renderings

MOST_TASKS = 200
_WRONG_LINES_KEPT = 8
_LONGEST_LINE = 40
_COMMON_SHOWN = 3
AttemptResult = Literal["wrong", "solved", "helped"]


class Task(Struct, frozen=True):
    key: str
    address: str  # Of the page that sets it.
    place: Place | None  # None where the moves are not a game's, as in collecting stars.


class Homework(Struct, frozen=True):
    titles: Renderings
    problem_set: str  # As progress names it.
    tasks: list[Task]
    due: date | None = None

    @property
    def title(self) -> Message:
        return Rendered.of(self.titles)


class Work(Struct, frozen=True, omit_defaults=True):
    """One pupil's, on one task. It stands still once the task is solved."""

    solved: bool = False
    tries: int = 0  # The wrong ones, and the one that solved it.
    helped: bool = False  # By a hint or the answer.
    wrong: list[list[str]] = []  # Lines that end in a wrong move.

    def after(self, step: AttemptResult, moves: list[str]) -> "Work":
        if self.solved:
            return self
        if step == "helped":
            return replace(self, helped=True)
        is_kept = step == "wrong" and moves not in self.wrong and 0 < len(moves) <= _LONGEST_LINE
        wrong = [*self.wrong, moves][:_WRONG_LINES_KEPT] if is_kept else self.wrong
        return replace(self, solved=step == "solved", tries=self.tries + 1, wrong=wrong)

    def followed_by(self, later: "Work") -> "Work":
        """Which the same pupil did on another browser."""
        if self.solved:
            return self
        wrong = [*self.wrong, *(line for line in later.wrong if line not in self.wrong)]
        helped = self.helped or later.helped
        return Work(later.solved, self.tries + later.tries, helped, wrong[:_WRONG_LINES_KEPT])


class CommonMistake(NamedTuple):
    line: list[Notated]
    pupils: int


def common_mistakes(task: Task, works: Iterable[Work]) -> list[CommonMistake]:
    counts = Counter(tuple(line) for work in works for line in work.wrong)
    found = []
    for moves, pupils in counts.most_common(_COMMON_SHOWN):
        with suppress(ExplainedError):
            if task.place:
                play = task.place.record().play
                line = []
                for text in moves:
                    line.append(play.notated(move := play.read_move(text, typed=True)))
                    play.push(move)
                found.append(CommonMistake(line, pupils))
    return found


def as_csv(rows: Iterable[Iterable[str | int]]) -> bytes:
    """Excel needs the byte order mark for Chinese, and would run a name that is a formula."""
    text = io.StringIO()
    csv.writer(text).writerows(
        [f"'{cell}" if str(cell).startswith(tuple("=+-@＝＋－＠")) else cell for cell in row]
        for row in rows
    )
    return text.getvalue().encode("utf-8-sig")
