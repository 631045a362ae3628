"""RenLib's libraries: a header, then a point and its flags for each move, depth first."""

from collections import defaultdict
from collections.abc import Iterator
from io import BytesIO
from typing import NamedTuple

from webapp.formats.decoding import guess_codec
from webapp.formats.five.boards import new_record
from webapp.formats.written_record import WrittenRecord
from webapp.games.five.rules import PASS
from webapp.games.five.variant import USUAL_SIZE
from webapp.games.tictactoe.grid import COLUMNS
from webapp.records.tree import NO_MOVE, Node
from webapp.records.written_tree import WrittenTree, require_few_moves
from webapp.text import msg

SIGNATURE = b"\xffRenLib\xff"
_HEADER = 20
_IS_EXTENDED = 1
_IS_NO_MOVE = 2
_HAS_COMMENT = 0x28
_ENDS_LINE = 0x40
_HAS_ALTERNATIVE = 0x80
_HAS_LABEL = 1  # In the two further bytes of flags.


class _StoredMove(NamedTuple):
    point: str
    flags: int
    texts: list[bytes]


def read_renlib(data: bytes, codec: str | None) -> WrittenRecord:
    """Raises TooLarge."""
    record = new_record(None, (0, 0), "renlib")
    root = Node()
    file = BytesIO(data[_HEADER:])
    parent = root
    forks = list[Node]()
    texts = defaultdict[Node, list[bytes]](list)
    for count, (point, flags, own_texts) in enumerate(_entries(file)):
        require_few_moves(count + 1)
        if flags & _HAS_ALTERNATIVE:
            forks.append(parent)
        is_start = not count and point == PASS
        if not (is_start or flags & _IS_NO_MOVE):
            parent = parent.add(Node(point))
        if own_texts:
            texts[parent] += own_texts
        if flags & _ENDS_LINE:
            if not forks:
                break
            parent = forks.pop()
    else:
        parent.add(Node(NO_MOVE))  # The file is cut short.
    if len(data) <= _HEADER or file.read().strip(b"\0"):
        return record.refuse(msg("This RenLib library is damaged."))
    comments = {node: b"\n".join(each) for node, each in texts.items()}
    if comments and not codec:
        record.note_encoding(codec := guess_codec(b"\n".join(comments.values())))
    for node, comment in comments.items():
        node.comment = comment.decode(codec or "ascii", "replace").strip()
    record.tree = WrittenTree.of_nodes(root.children)
    record.tree.main.intro += filter(None, [root.comment])
    return record


def _entries(file: BytesIO) -> Iterator[_StoredMove]:
    while len(pair := file.read(2)) == 2:
        row, column = divmod(pair[0] - 1, 16)
        flags = pair[1]
        point = f"{COLUMNS[column]}{USUAL_SIZE - row}" if pair[0] else PASS
        more_flags = int.from_bytes(file.read(2)) if flags & _IS_EXTENDED else 0
        texts = [_text(file)] if flags & _HAS_COMMENT else []
        if more_flags & _HAS_LABEL:
            texts.append(f"{point}: ".encode() + _text(file))
        yield _StoredMove(point, flags, texts)


def _text(file: BytesIO) -> bytes:
    """It ends in a zero, and is padded to an even length. The byte 8 ends its title."""
    text = bytearray()
    while b"\0" not in text[-2:] and (pair := file.read(2)):
        text += pair
    return bytes(text).partition(b"\0")[0].replace(b"\x08", b"\n").replace(b"\r", b"")
