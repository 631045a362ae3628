"""RenLib's libraries: a header, then a point and its flags for each move, depth first."""

from webapp.formats.decoding import guess_codec
from webapp.formats.five.records import new_record
from webapp.formats.written import WrittenRecord
from webapp.games.five.rules import PASS
from webapp.games.five.variant import USUAL_SIZE
from webapp.games.tictactoe.grid import COLUMNS
from webapp.records.tree import NO_MOVE, Node
from webapp.records.written import WrittenTree, require_few_moves
from webapp.text import msg

SIGNATURE = b"\xffRenLib\xff"
_HEADER = 20
_HAS_ALTERNATIVE, _ENDS_LINE, _HAS_COMMENT, _IS_LABEL, _IS_EXTENDED = 0x80, 0x40, 0x28, 0x02, 0x01
_HAS_LABEL = 0x01  # In the second of two more bytes of flags.


def read_renlib(data: bytes, codec: str | None) -> WrittenRecord:
    """Raises TooLarge."""
    record, root, texts = new_record(None, (0, 0), "renlib"), Node(), list[tuple[Node, bytes]]()
    at, parent, forks, count = _HEADER, root, list[Node](), 0
    is_whole = len(data) == _HEADER
    while at + 2 <= len(data) and not is_whole:
        point, flags = data[at : at + 2]
        is_labelled = (
            flags & _IS_EXTENDED and data[at + 3 : at + 4] > b"" and data[at + 3] & _HAS_LABEL
        )
        at += 4 if flags & _IS_EXTENDED else 2
        forks += [parent] * bool(flags & _HAS_ALTERNATIVE)
        is_move = not flags & _IS_LABEL and (point or count)
        node = parent.add(Node(_name(point))) if is_move else parent
        require_few_moves(count := count + 1)
        for lead in [b""] * bool(flags & _HAS_COMMENT) + [_name(point).encode() + b": "] * bool(
            is_labelled
        ):
            text, at = _text_at(data, at)
            texts.append((node, lead + text))
        parent = node
        if flags & _ENDS_LINE:
            parent, is_whole = (forks.pop(), False) if forks else (root, True)
    if len(data) < _HEADER or (is_whole and data[at:].strip(b"\0")):
        return record.refuse(msg("This RenLib library is damaged."))
    if not is_whole:
        parent.add(Node(NO_MOVE))  # It is cut short.
    _add_comments(record, texts, codec)
    record.tree = WrittenTree.of_nodes(root.children)
    record.tree.main.intro += filter(None, [root.comment])
    return record


def _name(point: int) -> str:
    row, column = divmod(point - 1, 16)
    return f"{COLUMNS[column]}{USUAL_SIZE - row}" if point else PASS


def _text_at(data: bytes, at: int) -> tuple[bytes, int]:
    """With where the next thing begins. A text ends in a zero, and is padded to an even length."""
    end = data.find(b"\0", at) % (len(data) + 1)
    return data[at:end].replace(b"\x08", b"\n").replace(b"\r", b""), end + 2 - (end - at) % 2


def _add_comments(
    record: WrittenRecord, texts: list[tuple[Node, bytes]], codec: str | None
) -> None:
    if texts and not codec:
        record.note_encoding(codec := guess_codec(b"\n".join(text for _, text in texts)))
    for node, text in texts:
        said = text.decode(codec or "ascii", "replace").strip()
        node.comment = "\n".join(filter(None, (node.comment, said)))
