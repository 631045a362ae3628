"""Tic-tac-toe on a square board of any size, with any run length."""

import json
import re
from contextlib import suppress
from dataclasses import dataclass
from typing import Self

from webapp.games.drawing import INK, LINE, RED, Drawing, Marked, View, cell, tag
from webapp.games.faults import BadSetup, IllegalMove
from webapp.games.judgement import Judgement
from webapp.games.tictactoe import validity
from webapp.games.tictactoe.grid import MAX_SIZE, Grid, empty_position, read_point, require_shape
from webapp.games.tictactoe.play import SIDES, GridPlay
from webapp.games.variant import Setup, Variant
from webapp.text import Message, msg

CELL = "[0-9]{1,6}, ?[0-9]{1,6}(?![0-9A-Za-z]|,[0-9])"  # In move text.
_PEN = {"fill": "none", "stroke_width": 11, "stroke_linecap": "round"}
_MARKS = {
    "X": tag("path", d="M27 27l46 46m0-46L27 73", stroke=RED, **_PEN),
    "O": tag("circle", cx=50, cy=50, r=25, stroke=INK, **_PEN),
    ".": "",
}


@dataclass
class InARow(Variant):
    size: int = 3
    k: int = 3
    key = game = engine = "tictactoe"
    name = msg("Tic-tac-toe")
    sides = SIDES
    side_names = validity.MARK_NAMES

    def __post_init__(self) -> None:
        self.usual_start = empty_position(self.size)

    def fitted(self, setup: Setup) -> Self | None:
        size = setup.position.count("/") + 1 if setup.position else setup.size or self.size
        return type(self)(min(size, MAX_SIZE + 1), setup.k or size)

    def prepare(self, asked: Setup) -> Setup:
        size = self.size if asked.size is None else asked.size
        if asked.position is not None:
            size = Grid.parse(asked.position).size
            if asked.size not in (None, size):
                raise BadSetup(msg("The position is not of the size asked for."))
        require_shape(size, k := min(size, 5) if asked.k is None else asked.k)
        return Setup(asked.position, size, k)

    @property
    def title(self) -> Message:
        if self.size == self.k == 3:
            return self.name
        return msg("{k} in a row, {size}×{size}", k=self.k, size=self.size)

    def first_ply(self, start: str) -> int:
        return int(start.count("X") > start.count("O"))

    def judge_start(self, start: str) -> Judgement:
        grid = Grid.parse(start, self.k)
        return Judgement(start, faults=validity.find_faults(grid, self.side_names))

    def judge_typed_board(self, judged: Judgement) -> None:
        """LeetCode 794's answer, and one order of play."""
        judged.returns = json.dumps(not judged.faults)
        if not judged.faults:
            judged.start = self.usual_start
            judged.moves = validity.order_of_play(Grid.parse(judged.position, self.k))

    def begin(self, start: str) -> GridPlay:
        return GridPlay(Grid.parse(start, self.k))

    def tags(self, start: str, notation: str) -> dict[str, str]:
        tags = {"Game": "Tic-tac-toe", "Size": str(self.size), "K": str(self.k)}
        tags |= {"Rule": self.rule_name} if self.rule_name else {}
        return tags if self.is_usual_start(start) else tags | {"Position": start}

    def write_unplayed(self, text: str) -> str | None:
        with suppress(IllegalMove):
            if point := read_point(text, self.size):
                return f"{point[0]},{point[1]}"
        return text if re.fullmatch(CELL, text) else None

    def draw(self, judged: Judgement, marked: Marked, view: View) -> Drawing:
        side = 100 * self.size
        lines = "".join(f"M{at} 0V{side}M0 {at}H{side}" for at in range(100, side, 100))
        cells = [
            cell(f"{r},{c}", mark, (100 * c, 100 * r), _MARKS[mark], marked)
            for r, row in enumerate(judged.position.split("/"))
            for c, mark in enumerate(row)
        ]
        return side, side, [tag("path", d=lines, stroke=LINE, stroke_width=2), *cells]
