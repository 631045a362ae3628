"""Positions in JSON, with their moves. Text in any other field is never played."""

import json
import re
from collections.abc import Iterator
from typing import Any

from webapp.formats.written_record import WrittenRecord, record_at
from webapp.formats.xiangqi.fens import BEGINNING, NOT_A_FEN, read_fen
from webapp.formats.xiangqi.xml_records import UNKNOWN_MOVES
from webapp.games.registry import GAMES
from webapp.paste.moves.parser import LooseParser
from webapp.paste.moves.remarks import Remarks
from webapp.paste.pasted_text import PastedText
from webapp.paste.xiangqi import movetext
from webapp.records.written_tree import WrittenMove
from webapp.text import msg

_START = re.compile(r'^[ \t]*+(?=[{\[]\s*+(?:\{\s*+)?"[^"\n]{0,80}+"\s*+:)', re.M)
_MOVES_KEY = re.compile(
    r"(?i)\w*(?<!legal_)(?<!winning_)(?<!legal)moves|move_?list|(?:main_?)?line"
    r"|steps|plies|history|solution|pv|pgn|tree|children"
)
_HAS_MOVES = re.compile(rf'(?is).{{0,1000}}?"(?:{_MOVES_KEY.pattern[4:]})"\s*+:')
_START_KEY = re.compile("(?i)start|init")
_MOVE_KEYS = ("move", "iccs", "uci", "m")

Json = dict[str, Any]


def read_json(source: PastedText) -> Iterator[WrittenRecord]:
    end = 0
    while found := _START.search(source.text, end):
        try:
            top, end = json.JSONDecoder().raw_decode(source.raw, found.end())
        except (ValueError, RecursionError) as error:
            if _HAS_MOVES.match(source.text, found.end()):
                cause = msg("The JSON is damaged: {cause}", cause=str(error))
                yield record_at(source, (found.end(), len(source.text))).refuse(cause, found.end())
                return
            source.count_false_start(10 + len(source.raw) // 10_000)  # An error counts the lines.
            end = found.end() + 1
            continue
        for item in _read_value(top):
            item.source = source
            item.offset = found.end()
            item.end_offset = end
            yield item


def _read_value(top: object) -> Iterator[WrittenRecord]:
    games = []
    has_other_moves = False
    stack = [top]
    while stack:
        value = stack.pop()
        if isinstance(value, dict) and _fen_in(value):
            games.append(value)
        elif isinstance(value, dict | list):
            has_other_moves |= isinstance(value, dict) and _moves_in(value) is not None
            stack += reversed(list(value.values()) if isinstance(value, dict) else value)
    bare = not games and isinstance(top, dict) and _moves_in(top)
    if isinstance(top, dict) and bare and movetext.SYNTAX.mention.search(str(bare)[:200]):
        games = [top]
        has_other_moves = False
    for item in map(_read_game, games):
        if has_other_moves:
            item.refuse(UNKNOWN_MOVES)
        yield item


def _text(value: object) -> str:
    """JSON can hold half a surrogate pair, which no reply could."""
    return value.encode(errors="replace").decode().strip() if isinstance(value, str) else ""


def _fen_in(fields: Json) -> str | None:
    fens = {
        key: value.strip()
        for key, value in fields.items()
        if isinstance(value, str) and re.match(BEGINNING, value.strip())
    }
    starts = [fen for key, fen in fens.items() if _START_KEY.search(key)]
    return next(iter(starts or fens.values()), None)


def _moves_in(fields: Json) -> Any:
    for key, value in fields.items():
        if value and isinstance(value, str | list | dict) and _MOVES_KEY.fullmatch(key[:40]):
            return value
    return None


def _read_game(fields: Json) -> WrittenRecord:
    fen = _fen_in(fields)
    moves = _moves_in(fields)
    item = WrittenRecord(GAMES["xiangqi"], format="fen" if fen else "moves")
    item.title = _text(fields.get("title") or fields.get("name"))[:80]
    if fen and read_fen(PastedText(_text(fen)), 0, item) is None:
        item.refuse(NOT_A_FEN)
    if isinstance(moves, str):
        _read_move_text(PastedText(_text(moves)), item)
    for move in moves if isinstance(moves, list) else ():
        _read_move(move, item)
    others = (value for key, value in fields.items() if "moves" not in key.lower())
    if not item.tree.size and (moves is not None or any(map(_resembles_moves, others))):
        item.refuse(UNKNOWN_MOVES)
    return item


def _read_move_text(source: PastedText, item: WrittenRecord) -> None:
    found = LooseParser(Remarks(movetext.SYNTAX, source)).read(0)
    item.take_moves(found)
    if movetext.SYNTAX.mention.search(source.text, found.end):
        item.tree.add(item.tree.main, WrittenMove("", problem=UNKNOWN_MOVES))
    for written in (each for line in item.tree.lines for each in line.moves):
        written.offset = None  # It is not a place in the input.


def _read_move(move: object, item: WrittenRecord) -> None:
    fields = move if isinstance(move, dict) else {"move": move}
    tree = item.tree
    named = (fields[key] for key in _MOVE_KEYS if key in fields)
    text = _text(next(named, f"{fields.get('from')}{fields.get('to')}"))
    is_known = movetext.SYNTAX.only_moves.fullmatch(PastedText(text[:60]).text)
    for each in text.split() if is_known and text.isascii() else [text]:
        move = WrittenMove(each) if is_known else WrittenMove("", problem=UNKNOWN_MOVES)
        tree.add(tree.main, move)
    tree.main.comment(_text(fields.get("comment")))
    if any(map(_resembles_moves, fields.values())):
        item.note("variation_cut", UNKNOWN_MOVES)


def _resembles_moves(value: object) -> bool:
    first = value[0] if isinstance(value, list) and value else None
    if isinstance(first, dict):
        return not first.keys().isdisjoint([*_MOVE_KEYS, "from", "moves"])
    if isinstance(first, list):
        return 0 < len(first) < 9  # A row of a board is longer.
    return isinstance(first, str) and bool(movetext.SYNTAX.mention.fullmatch(first))
