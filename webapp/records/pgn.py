"""Portable Game Notation, which every game's downloads use: its tags, and writing its moves."""

import re
from collections.abc import Callable

from webapp.games.outcome import Outcome
from webapp.records.tree import Node, Record

TAG_START = r'\[[ \t]?[A-Za-z]\w{0,40}+[ \t]+"'
# Real files also leave quotes, and a last backslash, unescaped.
# A value never runs past the next tag's start, or a line of unclosed tags would be quadratic.
_VALUE = (
    r'(?:[^"\\\[\n]++|\\(?="\][ \t]*$|\[)|\\.|"(?![ \t]*\])'
    r'|\[(?![ \t]?\w++[ \t]++"(?!\])))*+'
)
TAG = rf'\[[ \t]?(?P<name>[A-Za-z]\w{{0,40}})[ \t]+"(?P<value>{_VALUE})"[ \t]*\]'
RESULTS = ("1-0", "0-1", "1/2-1/2")
LONGEST_VALUE = 500


def write_tags(tags: dict[str, str]) -> str:
    return "".join(f'[{name} "{_escape(value)}"]\n' for name, value in tags.items())


def _escape(value: str) -> str:
    # Quotes that the readers fold into ASCII ones need the same care.
    return re.sub(r'([\\"“”„＂＼])', r"\\\1", " ".join(value.split())[:LONGEST_VALUE])


def unescape(value: str) -> str:
    return re.sub(r'\\([\\"“”„＂＼])', r"\1", value).strip()[:LONGEST_VALUE]


def result_tag(outcome: Outcome, first_side: str) -> str:
    if outcome.winner:
        return "1-0" if outcome.winner == first_side else "0-1"
    return "1/2-1/2" if outcome.over and outcome.reason != "aborted" else "*"


def title_from(tags: dict[str, str], sides: tuple[str, str]) -> str:
    known = {name.lower(): value for name, value in tags.items() if value.strip("?-")}
    players = " – ".join(known.get(side, "?") for side in sides) if known.keys() & sides else ""
    event = known.get("event") or known.get("opening")
    return known.get("title") or " · ".join(filter(None, (players, event)))


def write_movetext(record: Record, first_ply: int, spell: Callable[[Node], str]) -> str:
    """`first_ply` counts from 0, at the first side's move 1."""
    words = [_comment(record.root.comment)]
    # Each task is a word, or: the moves to choose from, their ply, whether the first needs its
    # number, and whether they are on the main line.
    tasks: list[str | tuple[list[Node], int, bool, bool]] = [
        (record.root.children, first_ply, True, True)
    ]
    while tasks:
        task = tasks.pop()
        if isinstance(task, str):
            words.append(task)
        elif task[0]:
            (node, *variations), ply, needs_number, is_main = task
            words.append(_comment(node.intro))
            if needs_number or ply % 2 == 0:
                words += ["\n" * is_main + _number(ply)]
            glue = "" if node.mark[:1] in "!?" else " "
            words += [spell(node) + glue + node.mark, _comment(node.comment)]
            tasks.append((node.children, ply + 1, bool(variations), is_main))
            for variation in reversed(variations):
                tasks += [")", ([variation], ply, True, False), "("]
        elif task[3] and record.unplayed:
            words += [_number(task[1]), record.unplayed.move, _comment(record.unplayed.rest)]
    result = record.tags.get("Result")
    words.append(f"\n{result if result in RESULTS else '*'}\n")
    text, previous = [], "("
    for word in filter(None, words):
        text.append(word if previous == "(" or word[0] in ")\n" else f" {word}")
        previous = word
    return "".join(text)


def _number(ply: int) -> str:
    return f"{ply // 2 + 1}.{'..' * (ply % 2)}"


def _comment(text: str) -> str:
    # PGN has no way to escape a brace.
    return "{" + text.replace("}", "｝") + "}" if text else ""
