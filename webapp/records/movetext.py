"""PGN's move text: numbers, moves, marks, comments, variations and a result."""

import re
from collections.abc import Callable
from typing import NamedTuple

from webapp.records.references import write_references
from webapp.records.tree import NO_MOVE, Node

RESULTS = ("1-0", "0-1", "1/2-1/2")
MARK = re.compile(r"(?:(?:[!?]{1,2}|\$[0-9]{1,3})(?: |\Z))*")


class _Turn(NamedTuple):
    """The moves at one point of a record: the first goes on, and the others are variations."""

    moves: list[tuple[Node, bool]]  # Each with whether it was played.
    ply: int
    needs_number: bool
    is_main: bool


def _moves_after(node: Node, is_played: bool) -> list[tuple[Node, bool]]:
    return [
        *((each, is_played) for each in node.children),
        *((each, False) for each in node.unplayed),
    ]


def write_moves(
    root: Node,
    first_ply: int,
    spell: Callable[[Node], str],
    as_written: Callable[[str], str | None],
) -> str:
    """`first_ply` counts from 0, at the first side's move 1. `as_written` gives a move that was
    not played, or None if no reader would take it for a move.
    """
    words = [_comment(root.comment)]
    tasks: list[str | _Turn] = [_Turn(_moves_after(root, True), first_ply, True, True)]
    while tasks:
        task = tasks.pop()
        if isinstance(task, str):
            words.append(task)
        elif task.moves:
            ((node, is_played), *variations), ply, needs_number, is_main = task
            words.append(_comment(node.intro))
            if needs_number or ply % 2 == 0:
                words += ["\n" * is_main + _number(ply)]
            move = spell(node) if is_played else as_written(node.move)
            glue = "" if node.mark[:1] in "!?" else " "
            unreadable = "" if move or node.move == NO_MOVE else node.move
            words += [
                (move or NO_MOVE) + glue + node.mark,
                *map(_comment, (unreadable, node.comment)),
            ]
            tasks.append(_Turn(_moves_after(node, is_played), ply + 1, bool(variations), is_main))
            for variation in reversed(variations):
                tasks += [")", _Turn([variation], ply, True, False), "("]
    text, previous = [], "("
    for word in filter(None, words):
        text.append(word if previous == "(" or word[0] in ")\n" else f" {word}")
        previous = word
    return "".join(text)


def _number(ply: int) -> str:
    return f"{ply // 2 + 1}.{'..' * (ply % 2)}"


def _comment(text: str) -> str:
    return "{" + write_references(text, "}") + "}" if text else ""
