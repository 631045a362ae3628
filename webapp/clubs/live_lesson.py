"""A live lesson: the teacher's board, and a question about it."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from webapp.records.flat import Place

_Cell = Annotated[str, Meta(pattern="^[a-z0-9,]{1,6}$")]


class LessonShape(Struct, rename={"origin": "from"}):
    colour: Literal["G", "R", "B", "Y"]
    origin: _Cell
    to: _Cell


class LiveLesson(Struct):
    id: Annotated[str, Meta(max_length=32)]  # Pupils are called once to each.
    study: Annotated[str, Meta(max_length=32)]  # Never sent to a pupil, as it has the answers.
    item: int
    place: Place
    shapes: Annotated[list[LessonShape], Meta(max_length=100)] = []
    tab: Annotated[str, Meta(max_length=32)] = ""  # Who set it. Other organisers' tabs follow.
    is_flipped: bool = False
    question: Literal["", "open", "revealed"] = ""

    def keeps_votes_of(self, before: "LiveLesson | None") -> bool:
        return bool(before and before.question and self.question and before.place == self.place)
