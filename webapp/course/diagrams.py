"""The small boards of the rules in brief. The rules say where each piece can go."""

from functools import cache
from typing import NamedTuple

from webapp.games.xiangqi.board import Board
from webapp.games.xiangqi.drawing import corner_of
from webapp.games.xiangqi.explain import HOW_IT_MOVES
from webapp.games.xiangqi.fen import OPENING
from webapp.games.xiangqi.geometry import BY_NAME, target_of
from webapp.games.xiangqi.pieces import BY_LETTER, LETTERS
from webapp.text import Message, msg

Spot = tuple[int, int]  # In the coordinates of static/img/xiangqi.svg.
_BELOW_THE_RIVERS_NAME = 30  # Or a board that begins at the river would cut its characters.


class PieceDiagram(NamedTuple):
    letter: str
    name: Message
    sentences: list[Message]
    corner: Spot
    pieces: list[tuple[str, Spot]]
    targets: list[Spot]


# The piece taught comes first. Each board shows five points by five, from the corner named.
_DIAGRAMS = [
    (
        msg("General"),
        "Ke1",
        "c4",
        msg("The two generals may never face each other on an open file."),
    ),
    (msg("Advisor"), "Ae1", "c4", None),
    (msg("Elephant"), "Be2 pf3", "c4", msg("A piece on the point between, its eye, blocks it.")),
    (msg("Horse"), "Ne4 pe5", "c6", msg("A piece on the first point, its leg, blocks it.")),
    (msg("Chariot"), "Re4 pe6", "c6", msg("It cannot jump, and it is the strongest piece.")),
    (msg("Cannon"), "Cd3 Pd4 nd6", "c6", msg("The piece that it jumps is called its screen.")),
    (msg("Pawn"), "Pe5", "c6", msg("It never goes back, and is never promoted.")),
]


@cache
def piece_diagrams() -> list[PieceDiagram]:
    made = []
    for name, layout, corner, remark in _DIAGRAMS:
        placed = {BY_NAME[word[1:]]: word[0] for word in layout.split()}
        board = Board([BY_LETTER.get(placed.get(point, ""), 0) for point in range(90)], 0)
        targets = [corner_of(target_of(move)) for move in board.moves_from([next(iter(placed))])]
        sentences = [HOW_IT_MOVES[BY_LETTER[layout[0]]], *filter(None, [remark])]
        pieces = [(letter, corner_of(point)) for point, letter in placed.items()]
        x, y = corner_of(BY_NAME[corner])
        y += _BELOW_THE_RIVERS_NAME * corner.endswith("4")
        made.append(PieceDiagram(layout[0], name, sentences, (x, y), pieces, targets))
    return made


def opening_pieces() -> list[tuple[str, Spot]]:
    points = enumerate(OPENING.points)
    return [(LETTERS[piece], corner_of(point)) for point, piece in points if piece]
