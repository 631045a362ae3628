"""Qipan's own record of a game of tic-tac-toe: PGN tags, then the cells played."""

import re
import textwrap
from collections.abc import Iterator

from webapp.formats.source import ParsedItem, Source, excerpt, require_short_record
from webapp.formats.tictactoe.entry import Entry, empty_position
from webapp.formats.tictactoe.finds import refusal
from webapp.games.tictactoe.grid import BAD_SIZE, MAX_SIZE, Grid
from webapp.records import pgn
from webapp.text import Message, msg

_OPENING = re.compile(r'\[Game "Tic-tac-toe"\]', re.I)
_TAG = re.compile(rf'\s*(?:\[Position "(?P<position>[^"]*)"\]|{pgn.TAG})')
_WORD = re.compile(r"\s*(?:[0-9]+\.+|(?P<move>[0-9]+, ?[0-9]+)(?!\S)|(?P<other>\S+))")
_RESULTS = {"1-0", "0-1", "1/2-1/2", "*"}


def write_record(start: Grid, moves: list[str], tags: dict[str, str]) -> str:
    head = pgn.write_tags(
        {"Game": "Tic-tac-toe", "Size": str(start.size), "K": str(start.k)} | tags
    )
    if start.cells.strip("."):
        head += f'[Position "{start.position}"]\n'
    words = [f"{i // 2 + 1}. {move}" if i % 2 == 0 else move for i, move in enumerate(moves)]
    return f"{head}\n{textwrap.fill(' '.join([*words, tags.get('Result', '*')]), 78)}\n"


def read_records(source: Source, named: bool) -> Iterator[ParsedItem]:
    starts = [found.start() for found in _OPENING.finditer(source.text)]
    for start, limit in zip(starts, [*starts[1:], len(source.text)], strict=False):
        yield _read(source, start, limit)


def _read(source: Source, start: int, limit: int) -> ParsedItem:
    def refuse(cause: Message) -> ParsedItem:
        return refusal(source, "malformed", cause, at, start, limit)

    at, tags, position = start, {}, None
    while found := _TAG.match(source.text, at, limit):
        if found["name"]:
            tags[found["name"]] = pgn.unescape(source.raw[slice(*found.span("value"))])
        position, at = found["position"] or position, found.end()
    size, k = (tags.pop(name, "3") for name in ("Size", "K"))
    if not re.fullmatch("[0-9]{1,3} [0-9]{1,3}", f"{size} {k}") or not 2 <= int(size) <= MAX_SIZE:
        return refuse(BAD_SIZE)
    moves: list[str] = []
    while found := _WORD.match(source.text, at, limit):
        at = found.end()
        if found["other"] in _RESULTS:
            break
        if found["other"]:
            return refuse(msg("“{text}” is not a move.", text=excerpt(found["other"])))
        if found["move"]:
            moves.append(found["move"].replace(" ", ""))
            require_short_record(len(moves))
    tags.pop("Game", None)
    return Entry(
        start=start,
        end=at,
        format="record",
        title=pgn.title_from(tags, ("x", "o")),
        tags=tags,
        position=position or empty_position(int(size)),
        k=int(k),
        moves=moves,
    )
