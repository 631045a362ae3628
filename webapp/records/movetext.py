"""PGN's move text: numbers, moves, marks, comments, variations and a result."""

import re
from collections.abc import Callable
from typing import NamedTuple

from webapp.records.references import write_references
from webapp.records.tree import NO_MOVE, Node
from webapp.records.written_tree import MoveText, WrittenMove
from webapp.text import msg

RESULTS = ("1-0", "0-1", "1/2-1/2")
MARK = re.compile(r"(?:(?:[!?]{1,2}|\$[0-9]{1,3})(?: |\Z))*")
_ENDS = r"(?![^\s(){])"
_TOKEN = re.compile(
    rf"\s*+(?:(?P<result>1-0|0-1|1/2-1/2|\*)\s*+\Z"
    rf"|(?:(?P<number>[1-9][0-9]{{0,5}})\.(?P<second>\.\.)?+\s*+)?+"
    rf"(?P<move>[^\s(){{}}!?$]++)(?P<mark>[!?]{{0,2}}+){_ENDS}"
    rf"|\{{(?P<comment>[^}}]*+)\}}|(?P<sign>\$[0-9]{{1,3}}{_ENDS}|\S))"
)


def read_moves(text: str, at: int, is_move: Callable[[str], object]) -> MoveText | None:
    """Read to the end of the text. None if anything there is outside the grammar.

    Each line starts with a number, and so does each of the first side's moves. A variation
    replaces the move before it.
    """
    found = MoveText(end=len(text))
    tree = found.tree
    index = 0
    line = found.tree.main
    ply = -1  # Of the next move, counted from 0 at move 1. The first number sets it.
    outer: list[tuple[int, int]] = []
    for token in _TOKEN.finditer(text, at, len(text.rstrip())):
        result, number, second, move, mark, comment, sign = token.groups()
        if move:
            if number and ply < 0:
                found.first_number = int(number)
                ply = 2 * int(number) - 2 + bool(second)
                if second:
                    line.unless_second_starts = 0, one_sided(int(number), token.start("number"))
            is_due = 2 * int(number) - 2 + bool(second) == ply if number else ply % 2 and line.moves
            if not (is_due and is_move(move)):
                return None
            tree.add(line, WrittenMove(move, token.start("move"), mark=mark))
            ply += 1
        elif comment is not None:
            line.comment(comment)
        elif result:
            found.result = result if result in RESULTS else None
        elif not line.moves:
            return None
        elif sign == "(":
            outer.append((index, ply))
            index = tree.branch(index, len(line.moves) - 1)
            ply = ply - 1
            line = tree.lines[index]
        elif sign == ")" and outer:
            index, ply = outer.pop()
            line = tree.lines[index]
        elif sign[1:]:
            line.moves[-1].add_mark(sign)
        else:
            return None
    return None if outer else found


def one_sided(number: int, at: int) -> WrittenMove:
    return WrittenMove("", at, msg("Move {n} has only one side's move.", n=number))


class _Turn(NamedTuple):
    """The moves at one point of a record: the first goes on, and the others are variations."""

    moves: list[tuple[Node, bool]]  # Each with whether it was played.
    ply: int
    needs_number: bool
    is_main: bool


def _moves_after(node: Node, is_played: bool) -> list[tuple[Node, bool]]:
    played = [(each, is_played) for each in node.children]
    return played + [(each, False) for each in node.unplayed]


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
            words.append((move or NO_MOVE) + glue + node.mark)
            words += map(_comment, (unreadable, node.comment))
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
