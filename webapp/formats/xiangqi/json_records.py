"""Positions in JSON, with their moves. Text in any other field is never played."""

import json
import re
from collections.abc import Iterator
from typing import Any

from webapp.formats.items import ParsedItem
from webapp.formats.source import Source
from webapp.formats.xiangqi import movetext
from webapp.formats.xiangqi.fens import BEGINNING, read_fen
from webapp.formats.xiangqi.item import NOT_A_FEN, XiangqiItem
from webapp.formats.xiangqi.xml_records import UNKNOWN_MOVES
from webapp.records.movetext import MoveTextReader
from webapp.records.written import WrittenMove

_MOVES_KEY = re.compile(
    r"(?i)(?:\w*(?<!legal_)(?<!winning_)(?<!legal)moves|move_?list|steps|history|line|solution|pgn|tree|children)"
)
_START_KEY = re.compile("(?i)start|init")
_MOVE_KEYS = ("move", "iccs", "uci", "m")

Json = dict[str, Any]


def read_json(source: Source, game: str | None) -> Iterator[ParsedItem]:
    try:
        top = json.loads(source.raw)
    except (ValueError, RecursionError):
        return
    games, has_other_moves, stack = [], False, [top]
    while stack:
        value = stack.pop()
        if isinstance(value, dict) and _fen_in(value):
            games.append(value)
        elif isinstance(value, dict | list):
            has_other_moves |= isinstance(value, dict) and _moves_in(value) is not None
            stack += reversed(list(value.values()) if isinstance(value, dict) else value)
    if (
        not games
        and isinstance(top, dict)
        and movetext.SYNTAX.mention.search(str(_moves_in(top))[:200])
    ):
        games, has_other_moves = [top], False
    for each in games:
        item = _read_game(each)
        item.end = len(source.text)
        if has_other_moves:
            item.mark_malformed(UNKNOWN_MOVES)
        yield item


def _fen_in(fields: Json) -> str | None:
    fens = {
        key: value.strip()
        for key, value in fields.items()
        if isinstance(value, str) and re.match(BEGINNING, value.strip())
    }
    return next(
        (fen for key, fen in fens.items() if _START_KEY.search(key)),
        next(iter(fens.values()), None),
    )


def _moves_in(fields: Json) -> Any:
    for key, value in fields.items():
        if value and isinstance(value, str | list | dict) and _MOVES_KEY.fullmatch(key[:40]):
            return value
    return None


def _read_game(fields: Json) -> XiangqiItem:
    fen, moves = _fen_in(fields), _moves_in(fields)
    item = XiangqiItem(format="fen" if fen else "moves")
    item.title = next(
        (fields[key][:80] for key in ("title", "name") if isinstance(fields.get(key), str)), ""
    )
    if fen and read_fen(Source(fen), 0, item) is None:
        item.mark_malformed(NOT_A_FEN)
    if isinstance(moves, str):
        text = Source(moves)
        item.tree = MoveTextReader(movetext.SYNTAX, text.text, text.raw).read(0).tree
        for written in (each for line in item.tree.lines for each in line.moves):
            written.offset = None  # It is not a place in the input.
    for move in moves if isinstance(moves, list) else ():
        if isinstance(move, dict):
            move = next(
                (move[key] for key in _MOVE_KEYS if key in move),
                f"{move.get('from')}{move.get('to')}",
            )
        is_known = isinstance(move, str) and movetext.SYNTAX.only_moves.fullmatch(
            Source(move[:40]).text
        )
        item.tree.add(
            item.tree.main,
            WrittenMove(move) if is_known else WrittenMove("", problem=UNKNOWN_MOVES),
        )
    unknown = (
        value
        for key, value in fields.items()
        if isinstance(value, list) and "moves" not in key.lower()
    )
    has_moves = moves is not None or any(
        v and isinstance(v[0], str) and movetext.SYNTAX.mention.fullmatch(v[0]) for v in unknown
    )
    if has_moves and not item.tree.size:
        item.mark_malformed(UNKNOWN_MOVES)
    return item
