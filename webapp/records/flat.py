"""A record as plain data, which the page edits and a study stores; and one line of it, as a place.

A book is a stored format, so a change to its fields needs a new `version`, and the old one read.
"""

from collections.abc import Iterable
from itertools import takewhile
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from webapp.games.faults import Fault
from webapp.games.registry import UNKNOWN, variant_of
from webapp.games.variant import Setup
from webapp.records.record import BOARD_FORMATS, Note, Reading, Record, verdict_of
from webapp.records.tree import NO_MOVE, Node
from webapp.records.written_tree import require_short_record
from webapp.text import ExplainedError, Rendered, Renderings, msg, render_all

# These give moves only as the way to a position.
_POSITION_FORMATS = ("engine", "link", "calls")
_SHORTEST_REPETITION = 8


class FlatFault(Struct, omit_defaults=True):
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
    fault: FlatFault | None = None


class FlatNote(Struct):
    code: str
    message: Renderings


class FlatReading(Struct):
    label: Renderings
    text: str


class FlatRecord(Struct, omit_defaults=True):
    """One that could not be read has a `fault` and its `text`, and no `nodes`."""

    game: str | None = None
    format: str | None = None
    title: str = ""
    tags: dict[str, str] = {}
    start: str = ""
    k: int | None = None
    rule: str | None = None
    nodes: list[FlatNode] = []  # Depth first. A node's first child goes on with its line.
    fault: FlatFault | None = None
    text: str = ""
    notes: list[FlatNote] = []
    readings: list[FlatReading] = []
    returns: str | None = None
    opens_at_end: bool = False
    is_as_read: bool = False  # Until it is edited, another reading may take its place.

    def __post_init__(self) -> None:
        """Version 1 kept a record's fault here, and not on the last move that could be played."""
        if self.fault and self.nodes:
            end = self.main_line[-1]
            move, rest = self.fault.unplayed or ("", "")
            self.fault.unplayed = None
            end.unplayed = [FlatNode(-1), FlatNode(0, move or NO_MOVE, comment=rest)]
            end.fault = self.fault
            self.fault = None

    @property
    def place(self) -> "Place":
        """At the end of the main line."""
        moves = tuple(node.move for node in self.main_line[1:])
        return Place(self.game or "", self.start, self.k, moves, rule=self.rule)

    @property
    def main_line(self) -> list[FlatNode]:
        """With the start."""
        line = takewhile(lambda pair: pair[1].parent == pair[0], enumerate(self.nodes, -1))
        return [node for _, node in line]


class Book(Struct):
    items: list[FlatRecord]
    title: str = ""
    version: Literal[1, 2] = 2


class Place(Struct, frozen=True):
    """A start and some moves, as a page asks about them."""

    game: str
    start: str
    k: int | None = None
    moves: tuple[str, ...] = ()
    format: str | None = None
    rule: str | None = None

    @classmethod
    def of(cls, record: Record, moves: Iterable[str]) -> "Place":
        variant = record.variant
        return cls(variant.game, record.start, variant.k, tuple(moves), rule=variant.rule)

    def up_to(self, ply: int) -> "Place":
        return replace(self, moves=self.moves[:ply], format=None)

    def after(self, move: str) -> "Place":
        return replace(self, moves=(*self.moves, move), format=None)

    def record(self) -> Record:
        """Its moves are tested as they are played, once. Raises ExplainedError."""
        variant = variant_of(self.game, Setup(self.start, k=self.k, rule=self.rule))
        if variant is UNKNOWN or not self.start:
            raise ExplainedError(msg("There is nothing to check."))
        require_short_record(len(self.moves))
        record = Record(variant, self.start, format=self.format)
        if record.is_playable or self.moves:
            play, node = record.play, record.root
            for move in self.moves:
                play.push(play.read_move(move))
                node = node.add(Node(move))
        return record


def _flat_fault(fault: Fault) -> FlatFault:
    code, said, cells, ply = fault
    return FlatFault(verdict_of([fault]), code, render_all(said), [*cells], ply)


def _restored(kept: FlatFault | None) -> Fault | None:
    return Fault(kept.code, Rendered.of(kept.message), kept.cells, kept.ply) if kept else None


def flatten(record: Record) -> FlatRecord:
    flat = FlatRecord(record.variant.game or None, record.format, record.title, record.tags)
    flat.notes = [FlatNote(code, render_all(said)) for code, said in record.notes]
    flat.readings = [FlatReading(render_all(said), text) for said, text in record.readings]
    flat.returns = record.returns
    flat.is_as_read = bool(record.readings)
    if not record.start:
        flat.fault = record.root.fault and _flat_fault(record.root.fault)
        flat.text = record.text
    else:
        flat.start = record.start
        flat.nodes = flatten_tree(record.root)
        flat.k, flat.rule = record.variant.k, record.variant.rule
        flat.opens_at_end = bool(record.root.children) and _is_about_its_end(record)
    return flat


def _is_about_its_end(record: Record) -> bool:
    last = record.moves[-_SHORTEST_REPETITION:]
    may_repeat = len(set(last)) < len(last)
    repeats = may_repeat and record.judgement.cycle_from is not None
    return repeats or record.format in _POSITION_FORMATS


def flatten_tree(root: Node) -> list[FlatNode]:
    flat: list[FlatNode] = []
    waiting = [(root, -1)]
    while waiting:
        node, parent = waiting.pop()
        unplayed = flatten_tree(Node(children=[*node.unplayed])) if node.unplayed else []
        waiting += [(child, len(flat)) for child in reversed(node.children)]
        words = node.move, node.mark, node.comment, node.intro
        flat.append(FlatNode(parent, *words, unplayed, node.fault and _flat_fault(node.fault)))
    return flat


def _root_of(flat: list[FlatNode], *, is_played: bool = True) -> Node:
    """Raises ExplainedError."""
    path: list[tuple[int, Node]] = []
    for index, each in enumerate(flat):
        played = Node(each.move, each.mark, each.comment, each.intro)
        node = played if index else Node(comment=each.comment)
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


def restore(flat: FlatRecord) -> Record:
    """The rules are not asked, so that a stored record opens whatever becomes of them."""
    variant = variant_of(flat.game, Setup(flat.start, k=flat.k, rule=flat.rule))
    record = Record(variant, tags=flat.tags, title=flat.title, format=flat.format)
    record.returns = flat.returns
    record.notes = [Note(note.code, Rendered.of(note.message)) for note in flat.notes]
    record.readings = [Reading(Rendered.of(each.label), each.text) for each in flat.readings]
    record.root.fault = _restored(flat.fault)
    record.text = flat.text
    if flat.game and flat.nodes:
        record.start = flat.start
        record.root = _root_of(flat.nodes)
    if record.root.children and flat.format in BOARD_FORMATS:
        record.format = "record"
    return record
