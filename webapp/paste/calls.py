"""LeetCode 348's calls, as two arrays or as code; and LeetCode 1275's list of moves."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress

from webapp.formats.written_record import WrittenRecord, record_at
from webapp.games.tictactoe.grid import BAD_SIZE, MAX_SIZE, empty_position
from webapp.games.tictactoe.judge import TicTacToe
from webapp.paste.pasted_text import PastedText
from webapp.records.written_tree import WrittenMove, require_short_record
from webapp.text import ExplainedError, msg

_NUMBER = r"-?[0-9]{1,6}"
_NAMES = r"""\[\s*+["']TicTacToe["'](?P<names>[^\[\]]*+)\][^\[\]]{0,80}+"""
_ARGUMENTS = r"\[\s*+\[(?P<shape>[0-9\s,]{1,40})\](?P<calls>(?:\s*+,\s*+\[[^\[\]]*+\])*+)[\s,]*+\]"
_RETURNS = r"(?:[^\[\]]{0,80}+\[\s*+(?:null|None)[-0-9\s,]*+\])?"
_ARRAYS = re.compile(rf"(?:{_NAMES})?{_ARGUMENTS}{_RETURNS}|{_NAMES.replace('?P<names>', '')}")
_CODE = re.compile(r"TicTacToe\((?P<shape>[0-9, ]{1,12})\)")
_CODE_CALL = re.compile(r"\.move\(([^()]{0,40})\)")
_CALL = re.compile(rf"\s*({_NUMBER})\s*,\s*({_NUMBER})\s*,\s*({_NUMBER})[\s,]*")


_PAIR = r"\[\s*+([0-9]{1,2})\s*+,\s*+([0-9]{1,2})\s*+\]"
_PAIRS = re.compile(rf"(?P<named>moves\W{{0,4}})?\[\s*+(?:{_PAIR}[\s,]*+){{1,12}}+\]")


def read_move_pairs(source: PastedText) -> Iterator[WrittenRecord]:
    for found in _PAIRS.finditer(source.text):
        cells = [f"{row},{column}" for row, column in re.findall(_PAIR, found[0])]
        if found["named"] or set("".join(cells)) <= set("012,"):
            item = record_at(source, found.span(), "tictactoe", "moves")
            item.start = empty_position(3)
            for cell in cells:
                item.tree.add(item.tree.main, WrittenMove(cell))
            yield item


def read_calls(source: PastedText) -> Iterator[WrittenRecord]:
    text = source.text
    codes = list(_CODE.finditer(text))
    arrays = [
        found
        for found in _ARRAYS.finditer(text)
        if "TicTacToe" in found[0] or (found["calls"] and found["shape"].strip().isdigit())
    ]
    for index, found in enumerate(arrays):
        following = arrays[index + 1].start() if index + 1 < len(arrays) else len(text)
        # The published example goes on to explain the same calls in code and pictures.
        end = following if _CODE.search(text, found.end(), following) else found.end()
        calls = re.findall(r"\[([^\[\]]*)\]", found["calls"] or "")
        listed = len(calls) if found["names"] is None else found["names"].count("move")
        yield _read(source, found.start(), end, found["shape"] or "", calls, listed)
    for index, found in enumerate([] if arrays else codes):
        end = codes[index + 1].start() if index + 1 < len(codes) else len(text)
        calls = _CODE_CALL.findall(text, found.end(), end)
        yield _read(source, found.start(), end, found["shape"], calls, len(calls))


def _read(
    source: PastedText, start: int, end: int, shape: str, calls: list[str], listed: int
) -> WrittenRecord:
    require_short_record(len(calls))
    item = record_at(source, (start, end), "tictactoe", "calls")
    sizes = [int(number) for number in re.findall("[0-9]+", shape)]
    if not 1 <= len(sizes) <= 2:
        return item.refuse(msg("The calls need their arguments, such as [[3],[0,0,1]]."), start)
    if not 2 <= sizes[0] <= MAX_SIZE:
        return item.refuse(BAD_SIZE, start, "too_large" if sizes[0] > MAX_SIZE else "malformed")
    if listed != len(calls):
        cause = msg(
            "There are {n} calls of move, but {m} lists of arguments.", n=listed, m=len(calls)
        )
        return item.refuse(cause, start)
    item.start = empty_position(sizes[0])
    item.k = sizes[1] if len(sizes) == 2 else None
    for number, call in enumerate(calls, 1):
        if not (found := _CALL.fullmatch(call)):
            return item.refuse(msg("Call {n} needs a row, a column and a player.", n=number), start)
        row, column, player = map(int, found.groups())
        side = {1: "x", 2: "o"}.get(player, "")
        item.tree.add(item.tree.main, WrittenMove(f"{row},{column}", side=side))
    return item


def answer_calls(item: WrittenRecord) -> None:
    """Up to the first call that raises. The judge does not mind turns."""
    returns: list[int | None] = [None]
    with suppress(ExplainedError):
        judge = TicTacToe(item.start.count("/") + 1, item.k)
        for move in item.tree.main.moves:
            row, column = map(int, move.text.split(","))
            returns.append(judge.move(row, column, {"x": 1, "o": 2}.get(move.side or "", 0)))
    item.returns = json.dumps(returns, separators=(",", ":"))
