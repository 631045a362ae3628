"""Writes a record of five in a row as SGF, with its rule, variations and comments."""

import re
from string import ascii_lowercase
from typing import Any

from sgfmill import sgf_grammar

from webapp.formats.five.sgf import APPLICATION, MARKS, TAGS, Properties
from webapp.games.five.rules import PASS, split_start
from webapp.games.five.variant import LARGEST_LETTERED
from webapp.records.record import Record
from webapp.records.tree import NO_MOVE, Node
from webapp.text import ExplainedError, msg

_RESULTS = {"1-0": "B+", "0-1": "W+", "1/2-1/2": "0"}
_ALIASES = {"Black": "X", "White": "O"}


def write_sgf(record: Record) -> str:
    """Raises ExplainedError."""
    size = record.start.count("/") + 1
    if not record.variant.has_stones or not record.start or size > LARGEST_LETTERED:
        raise ExplainedError(msg("SGF holds only five in a row, on a board of up to 26×26."))
    whole = _branch(_root(record, size))
    waiting = [(whole, record.root, record.variant.first_ply(record.start))]
    while waiting:
        branch, node, ply = waiting.pop()
        following = [*node.children, *node.unplayed]
        for child in following:
            properties = _move(child, "BW"[ply % 2], size)
            if len(following) > 1:
                branch.children.append(_branch(properties))
            else:
                branch.sequence.append(properties)
            waiting.append((branch.children[-1] if len(following) > 1 else branch, child, ply + 1))
    text: bytes = sgf_grammar.serialise_game_tree(whole, wrap=None)
    return text.decode()


def _branch(first: Properties) -> Any:
    branch = sgf_grammar.Coarse_game_tree()
    branch.sequence.append(first)
    return branch


def _escaped(texts: dict[str, str]) -> Properties:
    return {name: [sgf_grammar.escape_text(text.encode())] for name, text in texts.items() if text}


def _point(row: int, column: int) -> bytes:
    return f"{ascii_lowercase[column]}{ascii_lowercase[row]}".encode()


def _root(record: Record, size: int) -> Properties:
    rows, mover = split_start(record.start)
    tags = {_ALIASES.get(name, name): value for name, value in record.tags.items()}
    tags |= {"Title": record.title} if record.title else {}
    texts = {"FF": "4", "GM": "4", "CA": "UTF-8", "SZ": str(size)}
    texts |= {"RU": (record.variant.rule_name or "").title(), "C": record.root.comment}
    texts |= {
        "RE": _RESULTS.get(tags.pop("Result", ""), ""),
        "PL": {"x": "B", "o": "W"}.get(mover or "", ""),
    }
    texts |= {name: tags.pop(tag, "") for name, tag in TAGS.items()}
    root = _escaped(texts | {"GC": "\n".join(f"{name}: {value}" for name, value in tags.items())})
    root["AP"] = [APPLICATION.encode()]
    for row, marks in enumerate(rows.split("/")):
        for stone in re.finditer("[XO]", marks):
            root.setdefault("AB" if stone[0] == "X" else "AW", []).append(
                _point(row, stone.start())
            )
    return root


def _move(node: Node, colour: str, size: int) -> Properties:
    """What is no point of the board is written as a question mark, at which a reader stops."""
    cell = re.fullmatch("([0-9]+),([0-9]+)", node.move)
    is_point = cell and max(map(int, cell.groups())) < size
    value = _point(int(cell[1]), int(cell[2])) if cell and is_point else b"?" * (node.move != PASS)
    unread = node.move if value == b"?" and node.move != NO_MOVE else ""
    signs = {sign: name for name, sign in MARKS.items()} | {"!!": "TE", "??": "BM"}
    marks = node.mark.split()
    said = [unread, node.intro, node.comment, *(each for each in marks if each not in signs)]
    properties = {colour: [value]} | _escaped({"C": "\n".join(filter(None, said))})
    for sign in filter(signs.__contains__, marks):
        properties[signs[sign]] = [b"%d" % len(sign) if len(set(sign)) == 1 else b""]
    return properties
