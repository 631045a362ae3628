"""What a reader finds in an input, and the document that it becomes once the rules have seen it."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

from webapp.formats.decoding import name_of_guess
from webapp.formats.source import Source
from webapp.games.faults import Fault
from webapp.games.protocol import Setup
from webapp.records.replay import MoveReader, Played, Stop, build_tree
from webapp.records.tree import Node, Record
from webapp.records.written import WrittenTree
from webapp.text import Message, msg

_MOST_VARIATION_NOTES = 5


class Note(NamedTuple):
    code: str
    message: Message


class Choice(NamedTuple):
    """One way to read an ambiguous input, as a text that is not ambiguous."""

    label: Message
    text: str


class Screenshot(NamedTuple):
    """The picture that a position was read from. It is shown to its sender, and never stored."""

    jpeg: bytes  # Cropped to the board.
    unsure: list[str]
    is_flipped: bool


@dataclass(kw_only=True)
class Document:
    """One position or game. With a fault its record, if it has one, ends just before that."""

    game: str | None = None
    format: str | None = None
    title: str = ""
    tags: dict[str, str] = field(default_factory=dict)
    notes: list[Note] = field(default_factory=list)
    choices: list[Choice] = field(default_factory=list)
    record: Record | None = None
    fault: Fault | None = None
    returns: str | None = None  # LeetCode's answer to a list of calls.
    screenshot: Screenshot | None = None

    def note(self, code: str, message: Message) -> None:
        if all(note.code != code for note in self.notes):
            self.notes.append(Note(code, message))

    def note_encoding(self, guess: str) -> None:
        if name := name_of_guess(guess):
            self.note("encoding", msg("The text was read in the encoding {name}.", name=name))


@dataclass(kw_only=True)
class ParsedItem(Document):
    """A document as a reader found it, and the stretch of the text that it covers."""

    start: int = 0
    end: int = 0

    @property
    def work(self) -> int:
        """What judging it costs, in moves."""
        return 1

    def load(self, source: Source) -> Document:
        """Make its record. This is the costly part, so it waits until the item is wanted."""
        return self


def unreadable(
    code: str,
    message: Message,
    start: int = 0,
    end: int = 0,
    game: str | None = None,
    format: str | None = None,
) -> ParsedItem:
    return ParsedItem(start=start, end=end, game=game, format=format, fault=Fault(code, message))


@dataclass(kw_only=True)
class ItemWithMoves(ParsedItem):
    tree: WrittenTree = field(default_factory=WrittenTree)
    result: str | None = None  # As the move text ends.
    first_number: int | None = None  # The number that the text gives its first move.

    @property
    def all_tags(self) -> dict[str, str]:
        return {"Result": self.result} | self.tags if self.result else self.tags

    def make_record(
        self, setup: Setup, reader: MoveReader, main: Played
    ) -> tuple[Record, list[Stop]]:
        """`reader` stands after the main line, and is used up."""
        root, stops = build_tree(reader, self.tree, main)
        return Record(self.game or "", setup, self.all_tags, root), stops

    def keep_unplayed(self, setup: Setup) -> None:
        """Set a record in which no move is played, as at an impossible start."""
        root = Node(comment="\n".join(self.tree.main.intro))
        root.unplayed = self.tree.unplayed(0, 0).children
        if root.unplayed:
            alternatives = (n for n in self.tree.variations[0] if not self.tree.lines[n].index)
            root.unplayed += [self.tree.unplayed(n, 0).children[0] for n in alternatives]
            self.note(
                "unplayed", msg("The moves are kept, and are played once the start is possible.")
            )
        self.record = Record(self.game or "", setup, self.all_tags, root)

    def finish(
        self,
        source: Source,
        setup: Setup,
        reader: MoveReader,
        played: Played,
        name: Callable[[int, str], Message],
    ) -> None:
        """Set the record, and say where its lines end early. `name` names a move at a ply."""
        self.record, stops = self.make_record(setup, reader, played)
        for cut in stops[:_MOST_VARIATION_NOTES]:
            cause = _explain(cut, msg("“{move}”", move=cut.written.text))
            said = msg(
                "A variation ends early. {cause}", cause=source.at(cut.written.offset, cause)
            )
            self.notes.append(Note("variation_cut", said))
        if (more := len(stops) - _MOST_VARIATION_NOTES) > 0:
            self.notes.append(Note("variation_cut", msg("More variations end early: {n}.", n=more)))
        if stop := played.stop:
            ply = len(played.moves) + 1
            cause = _explain(stop, name(ply, stop.written.text))
            if stop.code != "illegal_move":
                cause = source.at(stop.written.offset, cause)
            self.fault = self.record.end.fault = Fault(stop.code, cause, stop.cells, ply)


def _explain(stop: Stop, move: Message) -> Message:
    if stop.code == "illegal_move":
        return msg("{move} is illegal. {why}", move=move, why=stop.cause)
    if stop.code == "ambiguous":
        return msg("{move} is ambiguous. {why}", move=move, why=stop.cause)
    return stop.cause
