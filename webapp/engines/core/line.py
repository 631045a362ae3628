"""The best line of play that a search has found from a position."""

from typing import Annotated

from webapp.engines.compiling import Array, Int16, NativeStruct, compiled
from webapp.engines.scores import MOST_HEIGHT


class Line(NativeStruct):
    length: int
    moves: Annotated[Array[Int16], MOST_HEIGHT + 4]


@compiled
def join(line: Line, move: int, rest: Line) -> None:
    line.moves[0] = move
    line.length = rest.length + 1
    for index in range(rest.length):
        line.moves[index + 1] = rest.moves[index]
