"""A book: an input's positions and games as plain data. The page edits one, and a study stores one.

It is a stored format, so a change to these fields needs a new `version`, and the old one read.
"""

from typing import Literal

from msgspec import Struct

from webapp.checker.adapters import ADAPTERS
from webapp.checker.checking import Checked, read_options
from webapp.formats.detection import Input
from webapp.formats.items import Choice, Document, Note
from webapp.formats.tictactoe.item import BOARD_FORMATS
from webapp.games.faults import Fault
from webapp.games.protocol import Setup
from webapp.games.registry import GAMES
from webapp.records.tree import Node, Record, Unplayed
from webapp.records.written import require_short_record
from webapp.text import ExplainedError, Rendered, Renderings, msg, render_all

# These give moves only as the way to a position.
_POSITION_FORMATS = ("engine", "link", "calls")
_SHORTEST_REPETITION = 8


class FlatNode(Struct, omit_defaults=True):
    parent: int  # An index into the list, or -1 for the first node, which is the start.
    move: str = ""
    mark: str = ""
    comment: str = ""
    intro: str = ""


class KeptFault(Struct, omit_defaults=True):
    verdict: str
    code: str
    message: Renderings
    cells: list[str] = []
    ply: int | None = None
    unplayed: Unplayed | None = None


class KeptNote(Struct):
    code: str
    message: Renderings


class KeptReading(Struct):
    label: Renderings
    text: str


class Item(Struct, omit_defaults=True):
    """One that could not be read has no `nodes`."""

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


class Book(Struct):
    items: list[Item]
    title: str = ""
    version: Literal[1] = 1


def book_of(found: Input) -> Book:
    items = [item_of(document) for document in found.documents()]
    return Book(items, items[0].title if len(items) == 1 else "")


def item_of(document: Document) -> Item:
    item = Item(document.game, document.format, document.title, document.tags)
    item.notes = [KeptNote(code, render_all(said)) for code, said in document.notes]
    item.readings = [KeptReading(render_all(said), text) for said, text in document.choices]
    item.returns = document.returns
    if document.fault:
        (code, said, cells, ply), verdict = document.fault, Checked(document).verdict
        item.fault = KeptFault(verdict, code, render_all(said), [*cells], ply, document.unplayed)
    if record := document.record:
        item.start, item.k, item.tags = record.setup.position or "", record.setup.k, record.tags
        item.nodes = _flatten(record)
        item.opens_at_end = bool(record.root.children) and _is_about_its_end(document, record)
    return item


def _is_about_its_end(document: Document, record: Record) -> bool:
    if document.format in _POSITION_FORMATS:
        return True
    last = record.moves_to(record.main_line)[-_SHORTEST_REPETITION:]
    may_repeat = len(set(last)) < len(last)
    judged = Checked.of(document).judgement if may_repeat else None
    return bool(judged and judged.cycle_from is not None)


def _flatten(record: Record) -> list[FlatNode]:
    nodes, parents = [FlatNode(-1, comment=record.root.comment)], [0]
    for node in record.walk():
        if node is None:
            parents.pop()
        else:
            nodes.append(FlatNode(parents[-1], node.move, node.mark, node.comment, node.intro))
            parents.append(len(nodes) - 1)
    return nodes


def _root_of(flat: list[FlatNode]) -> Node:
    """Raises ExplainedError."""
    path = [(0, root := Node(comment=flat[0].comment))]
    for index, each in enumerate(flat[1:], 1):
        while path and path[-1][0] != each.parent:
            path.pop()
        if not path:
            raise ExplainedError(msg("A move follows one that the record does not have."))
        require_short_record(len(path))
        path.append((index, path[-1][1].add(Node(each.move, each.mark, each.comment, each.intro))))
    return root


def document_of(item: Item) -> Document:
    """The rules are not asked, so that a stored item opens whatever becomes of them."""
    document = Document(game=item.game, format=item.format, title=item.title, tags=item.tags)
    document.notes = [Note(note.code, Rendered("", note.message)) for note in item.notes]
    document.choices = [Choice(Rendered("", each.label), each.text) for each in item.readings]
    document.returns = item.returns
    if fault := item.fault:
        document.fault = Fault(fault.code, Rendered("", fault.message), fault.cells, fault.ply)
        document.unplayed = fault.unplayed
    if item.game and item.nodes:
        setup = Setup(item.start, k=item.k)
        document.record = Record(item.game, setup, item.tags, _root_of(item.nodes))
        if len(item.nodes) > 1 and item.format in BOARD_FORMATS:
            document.format = "record"
    return document


def checked_document(item: Item) -> Document:
    """For an item that a browser has sent. Raises ExplainedError."""
    read_options(item.game, item.k)
    document = document_of(item)
    is_puzzle_at_fault = item.fault and item.nodes and item.game not in GAMES
    if is_puzzle_at_fault or (item.nodes and not item.start) or not (document.record or item.fault):
        raise ExplainedError(msg("There is nothing to check."))
    if document.record:
        ADAPTERS[document.record.game].require_legal(document.record)
    return document
