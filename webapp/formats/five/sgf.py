"""SGF for five in a row: `(;GM[4]SZ[15];B[hh];W[ig])`, with column and row from `a` at top left."""

import codecs
import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from sgfmill import sgf_grammar

from webapp.formats.five.boards import bad_size, name_mover, put_stone
from webapp.formats.five.rule_field import rule_of
from webapp.formats.source import Source, excerpt
from webapp.formats.written_record import WrittenRecord, record_at
from webapp.games.five.play import RUN
from webapp.games.five.rules import PASS
from webapp.games.five.variant import LARGEST_LETTERED, USUAL_SIZE
from webapp.games.registry import UNKNOWN
from webapp.games.tictactoe.grid import empty_position
from webapp.records.replay import not_a_move
from webapp.records.written_tree import WrittenLine, WrittenMove
from webapp.text import Message, msg

_START = re.compile(r"\(\s*+;\s*+[A-Z][A-Za-z]{0,20}\s*+\[")
_VALUE_OR_BRACKET = re.compile(r"\[(?:[^\]\\]++|\\.)*+\]?|[()]", re.S)
TAGS = {
    "GN": "Title",
    "EV": "Event",
    "RO": "Round",
    "PC": "Site",
    "DT": "Date",
    "PB": "X",
    "PW": "O",
    "ON": "Opening",
}
APPLICATION = "Qipan:1"  # It writes the tags that SGF has no property for in `GC`, one to a line.
_TAG_LINE = re.compile(r"([A-Za-z]\w{0,40}): ?(.*)")
_CHARSET = re.compile(rb"\s*+\(\s*+;[^;]{0,2000}?\bCA\[([-\w]{1,20})\]")
_SIDES = {"B": "x", "W": "o"}
MARKS = {"TE": "!", "BM": "?", "IT": "!?", "DO": "?!"}
_NO_RULE = re.compile("(?i)|gomoku|japanese|chinese")  # Editors of Go write the last two.
_RESULTS = {"B": "1-0", "W": "0-1", "0": "1/2-1/2", "D": "1/2-1/2"}

Properties = dict[str, list[bytes]]


def read_sgf(source: Source) -> Iterator[WrittenRecord]:
    end = 0
    while first := _START.search(source.text, end):
        if source.in_comment(start := first.start()):
            end = first.end()
            continue
        end = _end_of_game(source.raw, start)
        item = record_at(source, (start, end), "tictactoe", "sgf")
        try:
            tree = sgf_grammar.parse_sgf_game(source.raw[start:end].encode())
        except ValueError as error:
            yield item.refuse(msg("The SGF is damaged: {cause}", cause=str(error)), start)
            continue
        if refusal := _refusal(tree):
            item.refuse(refusal, start, "unrecognised").variant = UNKNOWN
        else:
            _read_game(tree, item)
        yield item


def declared_codec(head: bytes) -> str | None:
    """That of `CA`. Editors write Latin-1 there unasked, and keep it when they save as UTF-8."""
    if (named := _CHARSET.match(head)) and head.decode(errors="ignore").encode() != head:
        with suppress(LookupError):
            codec = codecs.lookup(named[1].decode()).name
            b"a".decode(codec, "replace")  # Some codecs are not for text.
            wider = {"gb2312": "gb18030", "gbk": "gb18030", "big5": "cp950", "shift_jis": "cp932"}
            return (
                None if codec.startswith(("utf", "iso8859-1", "ascii")) else wider.get(codec, codec)
            )
    return None


def _end_of_game(text: str, start: int) -> int:
    depth = 0
    for found in _VALUE_OR_BRACKET.finditer(text, start):
        depth += {"(": 1, ")": -1}.get(found[0], 0)
        if not depth:
            return found.end()
    return len(text)


def _text(properties: Properties, name: str) -> str:
    text: bytes = sgf_grammar.text_value(properties.get(name, [b""])[0])
    return text.decode(errors="replace").strip()


def _size(root: Properties) -> int:
    found = re.fullmatch(r"([0-9]{1,2})(?::\1)?", _text(root, "SZ") or str(USUAL_SIZE))
    return int(found[1]) if found else 0


def _is_go(tree: Any) -> bool:
    """Programs for five in a row also write Go's number, but only Go has komi or opens apart."""
    root = tree.sequence[0]
    stones = [node[side][0] for node in tree.sequence[:3] for side in "BW" if side in node]
    is_apart = len(stones) > 1 and any(abs(a - b) > RUN for a, b in zip(*stones[:2], strict=False))
    return is_apart or bool(re.search("[1-9]", _text(root, "KM") + _text(root, "HA")))


def _refusal(tree: Any) -> Message | None:
    root = tree.sequence[0]
    kind = _text(root, "GM")
    if kind not in ("", "1", "4", "5") or (kind != "4" and _is_go(tree)):
        return msg("This SGF is of Go or another game, not of five in a row.")
    return None if RUN <= _size(root) <= LARGEST_LETTERED else bad_size(LARGEST_LETTERED)


def _cell(value: bytes) -> tuple[int, int] | None:
    return (value[1] - 97, value[0] - 97) if re.fullmatch(b"[a-z]{2}", value) else None


def _read_game(tree: Any, item: WrittenRecord) -> None:
    root = tree.sequence[0]
    item.start = empty_position(_size(root))
    item.k = RUN
    item.tags = {tag: _text(root, name) for name, tag in TAGS.items() if _text(root, name)}
    item.result = _RESULTS.get(_text(root, "RE")[:1])
    if _text(root, "GM") != "4":
        item.note("gomoku", msg("The SGF does not name five in a row, but was read as that."))
    item.rule = None if _NO_RULE.fullmatch(rule := _text(root, "RU")) else rule_of(rule)
    more_tags = [*map(_TAG_LINE.fullmatch, _text(root, "GC").split("\n"))]
    if _text(root, "AP") == APPLICATION and all(more_tags):
        item.tags |= {each[1]: each[2] for each in more_tags if each}
    else:
        item.tree.main.comment(_text(root, "GC"))
    # The first child goes on with the line. Each other begins a variation where that one did.
    stack: list[tuple[Any, int, int | None]] = [(tree, 0, None)]
    while stack:
        branch, number, index = stack.pop()
        number = number if index is None else item.tree.branch(number, index)
        line = item.tree.lines[number]
        for properties in branch.sequence:
            _read_node(item, line, properties)
        for place, child in reversed(list(enumerate(branch.children))):
            stack.append((child, number, len(line.moves) if place else None))


def _read_node(item: WrittenRecord, line: WrittenLine, properties: Properties) -> None:
    size = item.start.count("/") + 1
    for name, mark in (("AB", "X"), ("AW", "O"), ("AE", ".")):
        for value in properties.get(name, ()):
            cell = _cell(value)
            if not cell or max(cell) >= size or item.tree.size or line is not item.tree.main:
                problem = msg("Stones are set up here in a way that Qipan does not read.")
                item.tree.add(line, WrittenMove("", problem=problem))
            else:
                put_stone(item, *cell, mark)
    # Set stones may be a problem's, whose mover is named, or else is whoever moves first.
    named = [*properties.get("PL", ()), *(name.encode() for name in _SIDES if name in properties)]
    if named and not item.tree.size and re.search("[XO]", item.start):
        name_mover(item, "x" if named[0].upper() in (b"B", b"1") else "o")
    for name, side in _SIDES.items():
        for value in properties.get(name, ()):
            marks = " ".join(
                mark * (2 if _text(properties, key) == "2" else 1)
                for key, mark in MARKS.items()
                if key in properties
            )
            if not value or (value == b"tt" and size < 20):
                item.tree.add(line, WrittenMove(PASS, side=side, mark=marks))
            elif cell := _cell(value):
                item.tree.add(line, WrittenMove(f"{cell[0]},{cell[1]}", side=side, mark=marks))
            else:
                written = f"{name}[{excerpt(value.decode(errors='replace'))}]"
                item.tree.add(line, WrittenMove("", problem=not_a_move(written)))
    if "C" in properties:
        line.comment(_text(properties, "C"))
