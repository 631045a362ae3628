"""A record as a reader found it, before the rules have seen its moves."""

from collections.abc import Callable
from dataclasses import dataclass, field

from webapp.formats.decoding import name_of_guess
from webapp.formats.source import Source
from webapp.games.faults import Fault
from webapp.games.registry import GAMES, UNKNOWN
from webapp.records.record import Note, Record
from webapp.records.replay import MoveReader, Played, Stop, build_tree
from webapp.records.written_tree import MoveText, WrittenTree
from webapp.text import Message, msg

_MOST_VARIATION_NOTES = 5


@dataclass(eq=False, kw_only=True)
class WrittenRecord(Record):
    """`paste.loading` plays its moves. That is the costly part, so it waits until it is wanted."""

    source: Source | None = None  # A binary file has none.
    offset: int = 0  # Where it lies in the source.
    end_offset: int = 0
    tree: WrittenTree = field(default_factory=WrittenTree)
    result: str | None = None  # As the move text ends.
    first_number: int | None = None  # The number that the text gives its first move.
    # What the text may leave open. So may it the start, which is then the usual one.
    k: int | None = None
    rule: str | None = None
    is_rule_asked: bool = False  # By the caller, and not by the text.
    side_known: bool = True
    first_rank: int | None = None

    def at(self, offset: int | None, cause: Message) -> Message:
        return self.source.at(offset, cause) if self.source else cause

    def refuse(
        self, cause: Message, offset: int | None = None, code: str = "malformed"
    ) -> "WrittenRecord":
        """Call it unreadable. The first cause stands."""
        self.root.fault = self.root.fault or Fault(code, self.at(offset, cause))
        return self

    def note_encoding(self, guess: str) -> None:
        if name := name_of_guess(guess):
            self.note("encoding", msg("The text was read in the encoding {name}.", name=name))

    def take_moves(self, found: MoveText) -> None:
        found.tree.main.intro[:0] = self.tree.main.intro
        self.tree, self.end_offset = found.tree, found.end
        self.result, self.first_number = found.result, found.first_number
        for code, said in found.notes.items():
            self.note(code, said)

    def keep_unplayed(self) -> None:
        """For a record in which no move is played, as at an impossible start."""
        tree, root = self.tree, self.root
        root.comment = "\n".join(tree.main.intro)
        root.unplayed = tree.unplayed(0, 0).children
        if root.unplayed:
            alternatives = (n for n in tree.variations[0] if not tree.lines[n].index)
            root.unplayed += [tree.unplayed(n, 0).children[0] for n in alternatives]
            said = msg("The moves are kept, and are played once the start is possible.")
            self.note("unplayed", said)

    def keep_played(
        self, reader: MoveReader, played: Played, name: Callable[[int, str], Message]
    ) -> None:
        """Make its tree, and say where lines end early. `name` names a move at a ply."""
        doubt = self.root.fault
        self.root, stops = build_tree(reader, self.tree, played)
        self.root.fault = doubt
        if len(self.tree.lines) == 1:
            self.play = reader.play
        for cut in stops[:_MOST_VARIATION_NOTES]:
            cause = _explain(cut, msg("“{move}”", move=cut.written.text))
            said = msg("A variation ends early. {cause}", cause=self.at(cut.written.offset, cause))
            self.notes.append(Note("variation_cut", said))
        if (more := len(stops) - _MOST_VARIATION_NOTES) > 0:
            self.notes.append(Note("variation_cut", msg("More variations end early: {n}.", n=more)))
        if stop := played.stop:
            ply = len(played.moves) + 1
            cause = _explain(stop, name(ply, stop.written.text))
            if stop.code != "illegal_move":
                cause = self.at(stop.written.offset, cause)
            self.end.fault = Fault(stop.code, cause, stop.cells, ply)


def record_at(
    source: Source | None, span: tuple[int, int], game: str = "", format: str | None = None
) -> WrittenRecord:
    variant = GAMES.get(game, UNKNOWN)
    return WrittenRecord(variant, format=format, source=source, offset=span[0], end_offset=span[1])


def unreadable(
    code: str, cause: Message, game: str = "", format: str | None = None
) -> WrittenRecord:
    """For an input as a whole."""
    return record_at(None, (0, 0), game, format).refuse(cause, code=code)


def _explain(stop: Stop, move: Message) -> Message:
    if stop.code == "illegal_move":
        return msg("{move} is illegal. {why}", move=move, why=stop.cause)
    if stop.code == "ambiguous":
        return msg("{move} is ambiguous. {why}", move=move, why=stop.cause)
    return stop.cause
