"""Portable Game Notation, which every game's downloads use: its tags, and writing its moves."""

import re
from collections.abc import Callable
from typing import NamedTuple

from webapp.games.outcome import Outcome
from webapp.records.tree import NO_MOVE, Node

TAG_START = r'\[[ \t]?[A-Za-z]\w{0,40}+[ \t]+"'
# Real files also leave quotes, and a last backslash, unescaped.
# A value never runs past the next tag's start, or a line of unclosed tags would be quadratic.
_VALUE = (
    r'(?:[^"\\\[\n]++|\\(?="\][ \t]*$|\[)|\\.|"(?![ \t]*\])'
    r'|\[(?![ \t]?\w++[ \t]++"(?!\])))*+'
)
TAG = rf'\[[ \t]?(?P<name>[A-Za-z]\w{{0,40}})[ \t]+"(?P<value>{_VALUE})"[ \t]*\]'
RESULTS = ("1-0", "0-1", "1/2-1/2")
TAG_NAME = re.compile(r"[A-Za-z]\w{0,40}")
MARK = re.compile(r"(?:(?:[!?]{1,2}|\$[0-9]{1,3})(?: |\Z))*")
# PGN cannot escape a brace, and readers drop or change the others. They are written as in HTML.
_UNWRITABLE = (
    r"[\x00-\x08\x0b-\x1f\x7f-\x9f\xad\u0300-\u036f\u200b-\u200f\u2028\u2029\u2060\ue000\ue001"
    r"\ufe0e\ufe0f\ufeff]|&(?=#)|(?<=\\)/|\A\s|\s\Z"
)
_IN_COMMENT, _IN_TAG = re.compile(rf"{_UNWRITABLE}|\}}"), re.compile(rf"{_UNWRITABLE}|[\t\n]")
_REFERENCE = re.compile("&#([0-9]{1,5});")
# Quotes that the readers fold into ASCII ones need the same care.
_QUOTE = r'[\\"“”„＂＼]'


def _as_reference(found: re.Match[str]) -> str:
    return f"&#{ord(found[0])};"


def read_references(text: str) -> str:
    def character(found: re.Match[str]) -> str:
        return found[0] if 0xD800 <= (code := int(found[1])) < 0xE000 else chr(code)

    return _REFERENCE.sub(character, text) if "&#" in text else text


def as_tag_name(text: str) -> str:
    name = re.sub(r"\W", "_", text)
    return (name if TAG_NAME.match(name) else f"Tag_{name}")[:41]


def write_tags(tags: dict[str, str]) -> str:
    return "".join(f'[{name} "{_escape(value)}"]\n' for name, value in tags.items())


def _escape(value: str) -> str:
    return re.sub(_QUOTE, r"\\\g<0>", _IN_TAG.sub(_as_reference, value))


def unescape(value: str) -> str:
    return read_references(re.sub(rf"\\({_QUOTE})", r"\1", value).strip())


def result_tag(outcome: Outcome, first_side: str) -> str:
    if outcome.winner:
        return "1-0" if outcome.winner == first_side else "0-1"
    return "1/2-1/2" if outcome.over and outcome.reason != "aborted" else "*"


def title_from(tags: dict[str, str], sides: tuple[str, str]) -> str:
    known = {name.lower(): value for name, value in tags.items() if value.strip("?-")}
    players = " – ".join(known.get(side, "?") for side in sides) if known.keys() & sides else ""
    event = known.get("event") or known.get("opening")
    return known.get("title") or " · ".join(filter(None, (players, event)))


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


def write_result(tags: dict[str, str]) -> str:
    return f"\n{result if (result := tags.get('Result')) in RESULTS else '*'}\n"


def _number(ply: int) -> str:
    return f"{ply // 2 + 1}.{'..' * (ply % 2)}"


def _comment(text: str) -> str:
    return "{" + _IN_COMMENT.sub(_as_reference, text) + "}" if text else ""
