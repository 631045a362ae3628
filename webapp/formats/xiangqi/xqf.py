"""XQF, XQStudio's binary format. Versions above 10 are scrambled with keys from the header."""

from dataclasses import replace
from typing import NamedTuple

from webapp.formats.source import ParsedItem
from webapp.formats.xiangqi.record import SHARED_POINT, SKIPPED_VARIATIONS, Record
from webapp.games.xiangqi.pieces import BLACK, SIDES
from webapp.records import pgn
from webapp.text import msg

_HEADER = 1024
_MASK = b"[(C) Copyright Mr. Dong Shiwei.]"
_STRINGS = {
    "Title": 0x50,
    "Event": 0xD0,
    "Date": 0x110,
    "Site": 0x120,
    "Red": 0x130,
    "Black": 0x140,
}
_RESULTS = {1: "1-0", 2: "0-1", 3: "1/2-1/2"}
_CUT_SHORT = msg("The XQF file is cut short.")


class _Keys(NamedTuple):
    piece: int = 0
    origin: int = 0
    target: int = 0
    length: int = 0
    stream: bytes = bytes(32)


def is_xqf(data: bytes) -> bool:
    return data[:2] == b"XQ" and len(data) > 2 and data[2] < 32 and b"\0" in data[:_HEADER]


def _keys(header: bytes) -> _Keys:
    if header[2] <= 10:
        return _Keys()

    def grow(seed: int, factor: int) -> int:
        return (54 * seed * seed + 221) * factor % 256

    piece = grow(header[13], header[13])
    origin = grow(header[14], piece)
    stream = bytes(
        _MASK[i] & ((header[12 + i % 4] & header[3]) | header[8 + i % 4]) for i in range(32)
    )
    length = (256 * header[12] + header[13]) % 32000 + 767
    return _Keys(piece, origin, grow(header[15], origin), length, stream)


def _point(code: int) -> int | None:
    code %= 256
    return code % 10 * 9 + code // 10 if code < 90 else None


def _text(data: bytes) -> str:
    return data.decode("gb18030", "replace").replace("\r", "").replace("\0", "").strip()


def read_xqf(data: bytes) -> ParsedItem:
    record = Record(format="xqf", first_rank=0)
    if len(data) < _HEADER:
        record.damage = _CUT_SHORT
        return record.finished()
    keys = _keys(data)
    points = [_point(code - keys.piece) for code in data[16:48]]
    if data[2] >= 12:
        points = [points[(slot - keys.piece - 1) % 32] for slot in range(32)]
    if not record.place(points):
        record.damage = SHARED_POINT
    for name, at in _STRINGS.items():
        if text := _text(data[at + 1 : at + 1 + data[at]]):
            record.tags[name] = text
    if data[51] in _RESULTS:
        record.tags["Result"] = _RESULTS[data[51]]
    record.title = record.tags.get("Title") or pgn.title_from(record.tags, SIDES)
    _read_main_line(data, keys, record)
    # Writers often leave the side unset, so a first move outranks it.
    record.side_known = not record.moves
    if data[50] == 1:
        record.layout = replace(record.layout, side=BLACK)
    return record.finished()


def _read_main_line(data: bytes, keys: _Keys, record: Record) -> None:
    """The tree is stored depth first, so the main line is its beginning."""
    at, old = _HEADER, data[2] <= 10

    def take(count: int) -> bytes:
        nonlocal at
        if not 0 <= count <= len(data) - at:
            raise EOFError
        at += count
        return bytes((data[i] - keys.stream[i % 32]) % 256 for i in range(at - count, at))

    try:
        while at < len(data) or at > _HEADER:
            is_dummy = at == _HEADER
            origin_code, target_code, flags, _ = take(4)
            origin = _point(origin_code - 24 - keys.origin)
            target = _point(target_code - 32 - keys.target)
            if not is_dummy:
                if origin is None or target is None:
                    record.damage = msg("Move {n} is off the board.", n=len(record.moves) + 1)
                    return
                record.add_by_points(origin, target)
            if old or flags & 0x20:
                length = int.from_bytes(take(4), "little") - keys.length
                record.comment(len(record.moves), _text(take(length)))
            if flags & (0x0F if old else 0x40):
                record.note(*SKIPPED_VARIATIONS)
            if not flags & (0xF0 if old else 0x80):
                return
    except EOFError:
        record.damage = _CUT_SHORT
