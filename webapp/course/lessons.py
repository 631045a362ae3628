"""Reads the course from `stages/`, a file for each stage. docs/learning.md has their form."""

import hashlib
from functools import cache
from pathlib import Path
from typing import Literal

import msgspec
from msgspec import Struct

from webapp.games.registry import VARIANTS, variant_of
from webapp.games.tictactoe.grid import EMPTY, read_point
from webapp.games.variant import Play, Setup, Variant
from webapp.games.xiangqi.fen import Layout
from webapp.games.xiangqi.geometry import NAMES
from webapp.games.xiangqi.pieces import BY_LETTER
from webapp.text import Message, Rendered, Renderings

LessonGoal = Literal[
    "stars", "take", "save", "check", "escape", "gain", "move", "read",
    "win_now", "win", "block", "four", "three", "forbidden", "game",
]  # fmt: skip
_SMALL_BOARD = 9  # For five in a row. Its points are large enough for a finger.


class Lesson(Struct, forbid_unknown_fields=True):
    goal: LessonGoal
    say: Renderings
    variant_key: str = msgspec.field(default="xiangqi", name="variant")
    pieces: str = ""  # In xiangqi, each a FEN's letter and a point, such as "Ra0 kd9".
    black: str = ""  # The stones of five in a row, such as "e5 f6".
    white: str = ""
    position: str = ""  # In place of those. With none of them it is the usual start.
    past: str = ""  # Moves that lead from there to the lesson.
    stars: str = ""
    answers: str = ""
    worth: int = 0  # The least that must be gained, in pawns.
    is_guided: bool = msgspec.field(default=False, name="guided")  # An arrow shows each move.

    @property
    def start(self) -> str:
        if self.pieces:
            placed = {word[1:]: BY_LETTER[word[0]] for word in self.pieces.split()}
            return Layout(tuple(placed.get(name, 0) for name in NAMES)).fen
        if self.position or not VARIANTS[self.variant_key].has_stones:
            return self.position or VARIANTS[self.variant_key].usual_start
        stones = (("X", self.black), ("O", self.white))
        marks = {read_point(at, _SMALL_BOARD): mark for mark, own in stones for at in own.split()}
        size = range(_SMALL_BOARD)
        return "/".join("".join(marks.get((row, at), EMPTY) for at in size) for row in size)

    @property
    def variant(self) -> Variant:
        named = VARIANTS[self.variant_key]
        return variant_of(named.game, Setup(self.start, k=named.k, rule=named.rule))

    @property
    def key(self) -> str:
        """Progress is kept under it, so it outlasts new words and a new order."""
        named = " ".join([self.goal, self.start, self.past, self.stars, self.answers])
        return hashlib.blake2b(named.encode(), digest_size=6).hexdigest()

    def play(self, moves: list[str]) -> Play:
        """Raises IllegalMove."""
        play = self.variant.play(self.start, self.past.split())
        for move in moves:
            play.push(play.read_move(move))
        return play


class Stage(Struct, forbid_unknown_fields=True):
    titles: Renderings = msgspec.field(name="title")
    emblem: str  # A piece's letter.
    lessons: list[Lesson] = msgspec.field(name="lesson")

    @property
    def title(self) -> Message:
        return Rendered.of(self.titles)


@cache
def stages() -> dict[str, Stage]:
    """In order, by their names in addresses. A file is named like `01-pieces.toml`."""
    files = sorted(Path(__file__).with_name("stages").glob("*.toml"))
    return {
        file.stem.partition("-")[2]: msgspec.toml.decode(file.read_bytes(), type=Stage)
        for file in files
    }
