"""Five in a row, under each of its three rules."""

import re
from dataclasses import dataclass, replace
from itertools import product
from typing import Self

from webapp.games.drawing import INK, LINE, Drawing, Marked, View, cell, tag
from webapp.games.five.openings import renju_opening
from webapp.games.five.order import order_of_play
from webapp.games.five.play import PASS_WORDS, RUN, RenjuPlay, StonePlay
from webapp.games.five.rules import LARGEST_SEARCHED, PASS, SIDE_NAMES, Rule, split_start
from webapp.games.judgement import Judgement
from webapp.games.names import Name
from webapp.games.tictactoe import validity
from webapp.games.tictactoe.grid import COLUMNS, MAX_SIZE, Grid
from webapp.games.tictactoe.variant import InARow
from webapp.games.variant import Setup
from webapp.text import Message, msg

USUAL_SIZE, LARGER_SIZE = 15, 20  # Those of tournaments.
SMALLEST_SIZE, LARGEST_LETTERED = 7, 26
_STONES = {".": ""} | {
    mark: tag("circle", cx=50, cy=50, r=45, fill=colour, stroke=INK, stroke_width=2)
    for mark, colour in (("X", INK), ("O", "#fff"))
}
_LETTERING = {"fill": LINE, "font_size": 44, "font_family": "sans-serif", "text_anchor": "middle"}


@dataclass
class FiveInARow(InARow):
    """Freestyle. Its `rule` is None, as in the games that were stored before there were others."""

    size: int = USUAL_SIZE
    k: int = RUN
    key = engine = "five"
    name = msg("Five in a row")
    gist = msg("Freestyle: five or more in a row win.")
    side_names = SIDE_NAMES
    has_spellings = has_stones = shows_chances = True
    other_formats = ("sgf",)
    named_plies = 3
    five_rule = Rule.FREESTYLE
    largest = MAX_SIZE

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.engine and self.size > LARGEST_SEARCHED:
            self.engine = "" if self.rule else InARow.engine

    def fitted(self, setup: Setup) -> Self | None:
        found = super().fitted(setup)
        is_five = found and found.k == RUN and SMALLEST_SIZE <= found.size <= self.largest
        return found if is_five else None

    @property
    def rule_name(self) -> str:
        return self.rule or Rule.FREESTYLE.value

    @property
    def rule_label(self) -> Message:
        return self.name if self.rule else msg("Freestyle")

    @property
    def title(self) -> Message:
        return msg("{game}, {size}×{size}", game=self.name, size=self.size)

    def first_ply(self, start: str) -> int:
        rows, mover = split_start(start)
        return self.sides.index(mover) if mover else super().first_ply(rows)

    def is_out_of_turn(self, start: str) -> bool:
        return bool(split_start(start)[1])

    def is_usual_start(self, position: str) -> bool:
        return position == self.usual_start

    def opening_of(self, start: str, moves: list[str]) -> Name | None:
        return renju_opening(self.size, moves) if self.is_usual_start(start) else None

    def _grid(self, start: str) -> Grid:
        return replace(Grid.parse(split_start(start)[0], RUN), exact=self.five_rule.exact)

    def judge_start(self, start: str) -> Judgement:
        """Where the mover is named, only the lines on the board can be at fault."""
        rows, mover = split_start(start)
        faults = validity.find_faults(self._grid(start), self.side_names)
        of_turns = ("o_started", "too_many_x", "played_after_win") if mover else ()
        return Judgement(rows, faults=[fault for fault in faults if fault.code not in of_turns])

    def judge_typed_board(self, judged: Judgement) -> None:
        super().judge_typed_board(judged)
        if self.five_rule.exact and not judged.faults:
            judged.moves = order_of_play(self._grid(judged.position), self.five_rule)

    def begin(self, start: str) -> StonePlay:
        return StonePlay(start, self.five_rule)

    def write_unplayed(self, text: str) -> str | None:
        return PASS if re.fullmatch(PASS_WORDS, text.strip("()")) else super().write_unplayed(text)

    def draw(self, judged: Judgement, marked: Marked, view: View) -> Drawing:
        size = self.size
        first = 150
        last = 100 * self.size + 50
        places = range(first, last + 1, 100)
        lines = "".join(f"M{at} {first}V{last}M{first} {at}H{last}" for at in places)
        elements = [tag("path", d=lines, stroke=LINE, stroke_width=3, stroke_linecap="square")]
        near = 3 if size > 11 else 2
        centre = [(size // 2, size // 2)] if size % 2 else []
        stars = [*product((near, size - 1 - near), repeat=2), *centre]
        elements += [tag("circle", cx=places[x], cy=places[y], r=11, fill=LINE) for x, y in stars]
        for index, at in enumerate(places):
            elements.append(tag("text", COLUMNS[index], x=at, y=75, **_LETTERING))
            elements.append(tag("text", str(size - index), x=55, y=at + 15, **_LETTERING))
        elements += [
            cell(f"{r},{c}", mark, (100 * c + 100, 100 * r + 100), _STONES[mark], marked)
            for r, row in enumerate(judged.position.split("/"))
            for c, mark in enumerate(row)
        ]
        return last + 100, last + 100, elements


class ExactlyFive(FiveInARow):
    key = rule = Rule.STANDARD.value
    name = msg("Exactly five")
    gist = msg("Standard: exactly five in a row win, and six do not.")
    five_rule = Rule.STANDARD
    largest = LARGEST_LETTERED


class Renju(FiveInARow):
    key = rule = Rule.RENJU.value
    name = msg("Renju")
    gist = msg("Renju: Black may not make two open threes, two fours or more than five in a row.")
    five_rule = Rule.RENJU
    largest = LARGEST_LETTERED

    def begin(self, start: str) -> RenjuPlay:
        return RenjuPlay(start)
