"""XQF, XQStudio's binary format. Versions above 10 are scrambled with keys from the header."""

from collections.abc import Iterator
from io import BytesIO
from typing import NamedTuple

from webapp.formats.decoding import guess_codec
from webapp.formats.written_record import WrittenRecord
from webapp.formats.xiangqi.points import move_by_points, place_pieces, with_mover
from webapp.games.registry import GAMES
from webapp.games.xiangqi.pieces import BLACK
from webapp.records.movetext import RESULTS
from webapp.records.written_tree import WrittenTree, require_few_moves
from webapp.text import msg

HEADER = 1024
_MASK = b"[(C) Copyright Mr. Dong Shiwei.]"
# Where each begins, with its length, and how many bytes it may have.
STRINGS = {
    "Title": (0x50, 63),
    "Event": (0xD0, 63),
    "Date": (0x110, 15),
    "Site": (0x120, 15),
    "Red": (0x130, 15),
    "Black": (0x140, 15),
}
_CODECS = ("gb18030", "cp950")
CUT_SHORT = msg("The file is cut short.")


class _Keys(NamedTuple):
    piece: int = 0
    origin: int = 0
    target: int = 0
    length: int = 0
    stream: bytes = bytes(32)


class _XqfNode(NamedTuple):
    origin: int | None
    target: int | None
    comment: bytes
    is_last: bool
    has_alternative: bool


def is_xqf(data: bytes) -> bool:
    return data[:2] == b"XQ" and len(data) > 2 and data[2] < 32 and b"\0" in data[:HEADER]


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


def read_xqf(data: bytes, codec: str | None) -> WrittenRecord:
    item = WrittenRecord(GAMES["xiangqi"], format="xqf", first_rank=0)
    if len(data) < HEADER:
        item.refuse(CUT_SHORT)
        return item
    keys = _keys(data)
    points = [_point(code - keys.piece) for code in data[16:48]]
    if data[2] >= 12:
        points = [points[(slot - keys.piece - 1) % 32] for slot in range(32)]
    place_pieces(item, points)
    strings = {name: data[at + 1 : at + 1 + data[at]] for name, (at, _) in STRINGS.items()}
    nodes = [*_read_nodes(_unscrambled(data, keys), data[2] <= 10, keys)]
    words = b" ".join([*strings.values(), *(node.comment for node in nodes if node)])
    if not codec:
        codec = guess_codec(words.replace(b"\0", b""), _CODECS)
        if codec != _CODECS[0]:
            item.note_encoding(codec)
    for name, string in strings.items():
        if text := _text(string, codec):
            item.tags[name] = text
    if 1 <= data[51] <= 3:
        item.tags["Result"] = RESULTS[data[51] - 1]
    _add_nodes(nodes, codec, item.tree)
    # Writers often leave the side unset, so a first move outranks it.
    item.side_known = not item.tree.size
    if data[50] == 1:
        item.start = with_mover(item.start, BLACK)
    return item


def _text(data: bytes, codec: str) -> str:
    return data.decode(codec, "replace").replace("\r", "").replace("\0", "").strip()


def _unscrambled(data: bytes, keys: _Keys) -> bytes:
    body = bytearray(data[HEADER:])
    for place, key in enumerate(keys.stream):
        body[place::32] = body[place::32].translate(bytes((b - key) % 256 for b in range(256)))
    return bytes(body)


def _read_nodes(body: bytes, is_old: bool, keys: _Keys) -> Iterator[_XqfNode | None]:
    """Depth first, and None if the file ends too soon. The first node is no move."""
    stream = BytesIO(body)
    open_lines = 1
    count = 0
    try:
        while body and open_lines:
            is_first = not stream.tell()
            origin, target, flags, _ = take(stream, 4)
            has_comment = is_old or flags & 0x20
            length = int.from_bytes(take(stream, 4), "little") - keys.length if has_comment else 0
            points = _point(origin - 24 - keys.origin), _point(target - 32 - keys.target)
            is_last = not flags & (0xF0 if is_old else 0x80)
            has_alternative = not is_first and bool(flags & (0x0F if is_old else 0x40))
            node = _XqfNode(*points, take(stream, length), is_last, has_alternative)
            yield node
            require_few_moves(count := count + 1)
            open_lines += node.has_alternative - node.is_last
            if is_first and stream.tell() == len(body):  # Some positions claim a move.
                return
    except EOFError:
        yield None


def _add_nodes(nodes: list[_XqfNode | None], codec: str, tree: WrittenTree) -> None:
    for index, node in enumerate(nodes):
        if not node:
            tree.break_off(CUT_SHORT)
        elif not index:
            tree.main.intro = [*filter(None, [_text(node.comment, codec)])]
        else:
            move = move_by_points(node.origin, node.target, _text(node.comment, codec))
            tree.add_depth_first(move, is_last=node.is_last, has_alternative=node.has_alternative)


def take(stream: BytesIO, count: int) -> bytes:
    """Raises EOFError."""
    if count < 0 or len(data := stream.read(count)) < count:
        raise EOFError
    return data
