"""Five in a row, in which any run of five or more wins."""

from dataclasses import dataclass
from itertools import product
from typing import Self

from webapp.games.drawing import INK, LINE, Drawing, Marked, View, cell, tag
from webapp.games.faults import IllegalMove
from webapp.games.judgement import Judgement
from webapp.games.tictactoe.grid import COLUMNS, Grid, read_point
from webapp.games.tictactoe.play import TYPED_CELL, GridPlay
from webapp.games.tictactoe.variant import InARow
from webapp.games.variant import Setup, Spelling
from webapp.text import ANY_NOTATION, Message, msg

RUN, USUAL_SIZE, SMALLEST_SIZE = 5, 15, 7
_STONES = {".": ""} | {
    mark: tag("circle", cx=50, cy=50, r=45, fill=colour, stroke=INK, stroke_width=2)
    for mark, colour in (("X", INK), ("O", "#fff"))
}
_LETTERING = {"fill": LINE, "font_size": 44, "font_family": "sans-serif", "text_anchor": "middle"}


class StonePlay(GridPlay):
    def spell(self, move: str) -> Spelling:
        row, column = map(int, move.split(","))
        return {ANY_NOTATION: f"{COLUMNS[column]}{self.n - row}"}

    def _typed(self, text: str) -> tuple[int, int]:
        if not (read_point(text, self.n) or TYPED_CELL.fullmatch(text)):
            raise IllegalMove(msg("A move is a letter and a number, such as h8."))
        return super()._typed(text)


@dataclass
class FiveInARow(InARow):
    size: int = USUAL_SIZE
    k: int = RUN
    key = "five"
    name = msg("Five in a row")
    side_names = msg("Black"), msg("White")
    has_spellings = has_stones = True

    def fitted(self, setup: Setup) -> Self | None:
        found = super().fitted(setup)
        return found if found and found.k == RUN and found.size >= SMALLEST_SIZE else None

    @property
    def title(self) -> Message:
        return msg("Five in a row, {size}×{size}", size=self.size)

    def begin(self, start: str) -> StonePlay:
        return StonePlay(Grid.parse(start, self.k), self.side_names)

    def draw(self, judged: Judgement, marked: Marked, view: View) -> Drawing:
        size, first, last = self.size, 150, 100 * self.size + 50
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
