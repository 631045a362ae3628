"""A book: an input's positions and games as plain data. The page edits one, and a study stores one.

It is a stored format, so a change to these fields needs a new `version`, and the old one read.
"""

from itertools import takewhile
from typing import Literal

from msgspec import Struct

from webapp.checker.adapters import ADAPTERS
from webapp.checker.checking import Checked, read_options, verdict_of
from webapp.formats.items import Choice, Document, Note
from webapp.formats.tictactoe.item import BOARD_FORMATS
from webapp.games.faults import Fault
from webapp.games.protocol import Setup
from webapp.games.registry import GAMES
from webapp.paste.headers import changes_reading
from webapp.paste.reading import Input
from webapp.records import pgn
from webapp.records.tree import NO_MOVE, Node, Record
from webapp.records.written import require_short_record
from webapp.text import ExplainedError, Rendered, Renderings, msg, render_all

# These give moves only as the way to a position.
_POSITION_FORMATS = ("engine", "link", "calls")
_SHORTEST_REPETITION = 8


class KeptFault(Struct, omit_defaults=True):
    verdict: str
    code: str
    message: Renderings
    cells: list[str] = []
    ply: int | None = None
    unplayed: tuple[str, str] | None = None  # Only in version 1: the faulty move, and the rest.


class FlatNode(Struct, omit_defaults=True):
    parent: int  # An index into the list, or -1 for the first node, which is the start.
    move: str = ""
    mark: str = ""
    comment: str = ""
    intro: str = ""
    unplayed: list["FlatNode"] = []  # A tree of its own, whose start stands for this node.
    fault: KeptFault | None = None


class KeptNote(Struct):
    code: str
    message: Renderings


class KeptReading(Struct):
    label: Renderings
    text: str


class Item(Struct, omit_defaults=True):
    """One that could not be read has a `fault`, and no `nodes`."""

    game: str | None = None
    format: str | None = None
    title: str = ""
    tags: dict[str, str] = {}
    start: str = ""
    k: int | None = None
    nodes: list[FlatNode] = []  # Depth first. A node's first child goes on with its line.
    fault: KeptFault | None = None
    notes: list[KeptNote] = []
    readings: list[KeptReading] = []
    returns: str | None = None
    opens_at_end: bool = False
    is_as_read: bool = False  # Until it is edited, another reading may take its place.

    def __post_init__(self) -> None:
        """Version 1 kept a record's fault here, and not on the last move that could be played."""
        if self.fault and self.nodes:
            end = self.main_line[-1]
            (move, rest), self.fault.unplayed = self.fault.unplayed or ("", ""), None
            end.unplayed = [FlatNode(-1), FlatNode(0, move or NO_MOVE, comment=rest)]
            end.fault, self.fault = self.fault, None

    @property
    def main_line(self) -> list[FlatNode]:
        """With the start."""
        line = takewhile(lambda pair: pair[1].parent == pair[0], enumerate(self.nodes, -1))
        return [node for _, node in line]


class Book(Struct):
    items: list[Item]
    title: str = ""
    version: Literal[1, 2] = 2


def book_of(found: Input) -> Book:
    items = [item_of(document) for document in found.documents()]
    return Book(items, items[0].title if len(items) == 1 else "")


def _kept(fault: Fault) -> KeptFault:
    code, said, cells, ply = fault
    return KeptFault(verdict_of([fault]), code, render_all(said), [*cells], ply)


def _restored(kept: KeptFault | None) -> Fault | None:
    return Fault(kept.code, Rendered("", kept.message), kept.cells, kept.ply) if kept else None


def item_of(document: Document) -> Item:
    item = Item(document.game, document.format, document.title, document.tags)
    item.notes = [KeptNote(code, render_all(said)) for code, said in document.notes]
    item.readings = [KeptReading(render_all(said), text) for said, text in document.choices]
    item.returns = document.returns
    item.is_as_read = bool(item.readings)
    if not (record := document.record):
        item.fault = document.fault and _kept(document.fault)
    else:
        item.start, item.k, item.tags = record.setup.position or "", record.setup.k, record.tags
        item.nodes = flatten(record.root)
        item.opens_at_end = bool(record.root.children) and _is_about_its_end(document, record)
    return item


def _is_about_its_end(document: Document, record: Record) -> bool:
    if document.format in _POSITION_FORMATS:
        return True
    last = record.moves_to(record.main_line)[-_SHORTEST_REPETITION:]
    may_repeat = len(set(last)) < len(last)
    judged = Checked.of(document).judgement if may_repeat else None
    return bool(judged and judged.cycle_from is not None)


def flatten(root: Node) -> list[FlatNode]:
    flat: list[FlatNode] = []
    waiting = [(root, -1)]
    while waiting:
        node, parent = waiting.pop()
        unplayed = flatten(Node(children=[*node.unplayed])) if node.unplayed else []
        waiting += [(child, len(flat)) for child in reversed(node.children)]
        words = node.move, node.mark, node.comment, node.intro
        flat.append(FlatNode(parent, *words, unplayed, node.fault and _kept(node.fault)))
    return flat


def _root_of(flat: list[FlatNode], *, is_played: bool = True) -> Node:
    """Raises ExplainedError."""
    path: list[tuple[int, Node]] = []
    for index, each in enumerate(flat):
        node = (
            Node(each.move, each.mark, each.comment, each.intro)
            if index
            else Node(comment=each.comment)
        )
        if is_played and each.unplayed:
            node.unplayed = _root_of(each.unplayed, is_played=False).children
        node.fault = _restored(each.fault)
        while path and path[-1][0] != each.parent:
            path.pop()
        if index and not path:
            raise ExplainedError(msg("A move follows one that the record does not have."))
        require_short_record(len(path))
        path.append((index, path[-1][1].add(node) if index else node))
    return path[0][1]


def document_of(item: Item) -> Document:
    """The rules are not asked, so that a stored item opens whatever becomes of them."""
    document = Document(game=item.game, format=item.format, title=item.title, tags=item.tags)
    document.notes = [Note(note.code, Rendered("", note.message)) for note in item.notes]
    document.choices = [Choice(Rendered("", each.label), each.text) for each in item.readings]
    document.returns = item.returns
    document.fault = _restored(item.fault)
    if item.game and item.nodes:
        setup = Setup(item.start, k=item.k)
        document.record = Record(item.game, setup, item.tags, _root_of(item.nodes))
        document.fault = document.record.end.fault
        if len(item.nodes) > 1 and item.format in BOARD_FORMATS:
            document.format = "record"
    return document


def _require_writable(item: Item) -> None:
    """Whatever is accepted must read back the same from a download."""
    for name, value in item.tags.items():
        if not pgn.TAG_NAME.fullmatch(name):
            said = msg("A tag's name is letters and digits, which “{name}” is not.", name=name[:50])
            raise ExplainedError(said)
        if item.game and changes_reading(item.game, name, value):
            raise ExplainedError(
                msg("The tag {name} would change how the game is read.", name=name)
            )
    for node in (each for played in item.nodes for each in (played, *played.unplayed)):
        if node.mark and not pgn.MARK.fullmatch(node.mark):
            raise ExplainedError(
                msg("“{mark}” is not a mark, such as !? or $14.", mark=node.mark[:20])
            )


def checked_document(item: Item) -> Document:
    """For an item that a browser has sent. Raises ExplainedError."""
    read_options(item.game, item.k)
    document = document_of(item)
    is_puzzle_at_fault = document.fault and item.nodes and item.game not in GAMES
    if is_puzzle_at_fault or (item.nodes and not item.start) or not (document.record or item.fault):
        raise ExplainedError(msg("There is nothing to check."))
    _require_writable(item)
    if document.record:
        ADAPTERS[document.record.game].require_legal(document.record)
    return document
