"""Writes XQF in version 10, which is not scrambled, and which every program reads."""

from webapp.formats.pgn import title_from
from webapp.formats.xiangqi.points import PIECE_ORDER
from webapp.formats.xiangqi.xqf import HEADER, STRINGS
from webapp.games.xiangqi.fen import parse_fen
from webapp.games.xiangqi.geometry import named_move, origin_of, target_of
from webapp.records.movetext import RESULTS, write_moves
from webapp.records.record import Record
from webapp.records.tree import Node
from webapp.text import ExplainedError, msg

_CODEC = "gb18030"
_ABSENT = 0xFF
_ENDING = 3


def write_xqf(record: Record) -> bytes:
    """The format has no place for marks or other tags. Raises ExplainedError."""
    if record.variant.game != "xiangqi" or not record.start:
        raise ExplainedError(msg("XQF holds only xiangqi."))
    parts = [_header(record)]
    waiting = [(record.root, False, record.variant.first_ply(record.start))]
    while waiting:
        node, has_alternative, ply = waiting.pop()
        move = named_move(node.move) if node.move else 0
        flags = 0xF0 * bool(node.children) | 0x0F * has_alternative
        comment = _comment(node, ply).replace("\n", "\r\n").encode(_CODEC, "replace")
        parts.append(bytes([_code(origin_of(move)) + 24, _code(target_of(move)) + 32, flags, 0]))
        parts += [len(comment).to_bytes(4, "little"), comment]
        waiting += [(each, bool(at), ply + 1) for at, each in enumerate(reversed(node.children))]
    return b"".join(parts)


def _code(point: int) -> int:
    return point % 9 * 10 + point // 9


def _comment(node: Node, ply: int) -> str:
    """Moves that could not be played are kept as text."""
    rest = write_moves(Node(unplayed=node.unplayed), ply, str, str) if node.unplayed else ""
    return "\n".join(filter(None, [node.intro, node.comment, rest])).replace("\r\n", "\n")


def _header(record: Record) -> bytes:
    layout = parse_fen(record.start)
    header = bytearray(b"XQ\x0a".ljust(HEADER, b"\0"))
    points = [*layout.points]
    for at, piece in enumerate(PIECE_ORDER, 16):
        header[at] = _ABSENT
        if piece in points:
            header[at] = _code(points.index(piece))
            points[points.index(piece)] = 0
    if any(points):
        raise ExplainedError(msg("XQF cannot hold more pieces than a set has."))
    tags = {name.title(): value for name, value in record.tags.items()}
    if record.title != title_from(record.tags, record.variant.sides):
        tags["Title"] = record.title
    for name, (at, room) in STRINGS.items():
        text = tags.get(name, "")[:room]
        while len(encoded := text.encode(_CODEC, "replace")) > room:
            text = text[:-1]
        header[at : at + 1 + len(encoded)] = bytes([len(encoded)]) + encoded
    header[50] = layout.side
    header[51] = RESULTS.index(tags["Result"]) + 1 if tags.get("Result") in RESULTS else 0
    header[64] = 0 if record.variant.is_usual_start(record.start) else _ENDING
    return bytes(header)
