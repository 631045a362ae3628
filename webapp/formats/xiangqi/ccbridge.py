"""CCBridge's binary files: CBR holds one game, and CBL a library of them."""

from collections.abc import Iterator
from io import BytesIO

from webapp.formats.written_record import WrittenRecord, record_at, unreadable
from webapp.formats.xiangqi.points import move_by_points
from webapp.formats.xiangqi.xqf import CUT_SHORT, take
from webapp.games.xiangqi.fen import Layout
from webapp.games.xiangqi.pieces import BLACK, BY_LETTER, RED
from webapp.records.movetext import RESULTS
from webapp.text import msg

_RECORD, _LIBRARY = b"CCBridge Record\0", b"CCBridgeLibrary\0"
_BLOCK = 4096
_BOARD_AT = {1: 1864, 2: 2120}  # By version.
_STRINGS = {
    1: {"Title": 52},
    2: {"Title": 180, "Event": 692, "Date": 884, "Site": 948, "Red": 1076, "Black": 1300},
}
_RESULT_AT = 2076
_PIECES = {0: 0} | {0x11 + i: BY_LETTER[letter] for i, letter in enumerate("RNBAKCP")}
_PIECES |= {0x21 + i: BY_LETTER[letter] for i, letter in enumerate("rnbakcp")}
_ENDS_LINE = 1
_HAS_ALTERNATIVE = 2
_HAS_COMMENT = 4


def read_ccbridge(data: bytes) -> Iterator[WrittenRecord]:
    if data.startswith(_RECORD):
        yield _read_record(data, "cbr")
    elif not data.startswith(_LIBRARY):
        cause = msg("This is an old kind of CCBridge library. Save it again in a newer CCBridge.")
        yield unreadable("unrecognised", cause, "xiangqi", "cbl")
    elif (first := data.find(_RECORD)) < 0:
        yield unreadable("empty", msg("There is nothing to check."), game="xiangqi", format="cbl")
    else:
        starts = [at for at in range(first, len(data), _BLOCK) if data.startswith(_RECORD, at)]
        for start, end in zip(starts, [*starts[1:], len(data)], strict=True):
            yield _read_record(data[start:end], "cbl")


def _text(data: bytes) -> str:
    return data.decode("utf-16-le", "replace").partition("\0")[0].replace("\r", "").strip()


def _read_record(data: bytes, format_: str) -> WrittenRecord:
    item = record_at(None, (0, 0), "xiangqi", format_)
    version = data[19:20]
    item.first_rank = 0
    if not (board_at := _BOARD_AT.get(int.from_bytes(version))) or len(data) < board_at + 94:
        item.refuse(CUT_SHORT if board_at else msg("This version of the format is not known."))
        return item
    for name, at in _STRINGS[version[0]].items():
        if text := _text(data[at : at + (128 if name == "Title" else 64)]):
            item.tags[name] = text
    if version[0] == 2 and 1 <= data[_RESULT_AT] <= 3:
        item.tags["Result"] = RESULTS[data[_RESULT_AT] - 1]
    codes = [data[board_at + 9 * (9 - point // 9) + point % 9] for point in range(90)]
    if not set(codes) <= _PIECES.keys():
        item.refuse(msg("The file's board holds something that is no piece."))
        return item
    is_black = version[0] == 2 and data[board_at - 4] == 2
    item.start = Layout(tuple(_PIECES[code] for code in codes), BLACK if is_black else RED).fen
    try:
        _read_tree(BytesIO(data[board_at + 94 :]), version[0], item)
    except EOFError:
        item.tree.break_off(CUT_SHORT)
    item.side_known = version[0] == 2 and not item.tree.size
    return item


def _read_tree(stream: BytesIO, version: int, item: WrittenRecord) -> None:
    def point(code: int) -> int | None:
        row, column = divmod(code, 9) if version == 2 else divmod(code, 16)[::-1]
        return 9 * (9 - row) + column if row < 10 and column < 9 else None

    more, is_first = True, True
    while more:
        flags, _, origin, target = take(stream, 4)
        length = int.from_bytes(take(stream, 4), "little") if flags & _HAS_COMMENT else 0
        move = move_by_points(point(origin), point(target), _text(take(stream, length)))
        is_last = bool(flags & _ENDS_LINE)
        has_alternative = bool(flags & _HAS_ALTERNATIVE)
        if is_first:  # It is no move.
            item.tree.main.intro = move.comments
            more = not is_last
            is_first = False
        else:
            more = item.tree.add_depth_first(move, is_last=is_last, has_alternative=has_alternative)
