"""The record: one position or game, with all that came with it."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple

from webapp.games.faults import Fault, IllegalMove
from webapp.games.judgement import Judgement
from webapp.games.names import Name
from webapp.games.registry import UNKNOWN
from webapp.games.variant import Play, Spelling, Variant
from webapp.records.tree import Node
from webapp.text import Message, msg

BOARD_FORMATS = ("rows", "grid", "array")  # These give a board, and no order of play.
NO_MOVE_HERE = msg("No move can be played in an impossible position.")
_UNREADABLE = {"empty", "unrecognised", "malformed", "ambiguous", "too_large"}


def verdict_of(faults: list[Fault]) -> str:
    codes = {fault.code for fault in faults}
    return "unreadable" if codes & _UNREADABLE else "impossible" if codes else "valid"


class Note(NamedTuple):
    code: str
    message: Message


class Reading(NamedTuple):
    """Another way to read an input, as a text that is not ambiguous."""

    label: Message
    text: str


class Screenshot(NamedTuple):
    """The picture that a position was read from. It is shown to its sender, and never stored."""

    jpeg: bytes  # Cropped to the board.
    unsure: list[str]
    is_flipped: bool


@dataclass(eq=False)
class Record:
    """One that could not be read has no `start`, and its root has the fault.

    What the rules say of it is worked out once, so after that only `extend` may change its moves.
    """

    variant: Variant = UNKNOWN
    start: str = ""
    root: Node = field(default_factory=Node)
    tags: dict[str, str] = field(default_factory=dict)
    title: str = ""
    format: str | None = None
    notes: list[Note] = field(default_factory=list)
    readings: list[Reading] = field(default_factory=list)
    returns: str | None = None  # LeetCode's answer to a list of calls.
    screenshot: Screenshot | None = None
    text: str = ""  # Of one that could not be read, as it was written.

    @staticmethod
    def of_moves(variant: Variant, start: str, moves: Iterable[str]) -> "Record":
        record = Record(variant, start)
        node = record.root
        for move in moves:
            node = node.add(Node(move))
        return record

    def with_opening_tags(self, language: str) -> "Record":
        """For a download. A record that names its opening keeps its own words."""
        tag = self.variant.opening_tag
        opening = self.opening
        if not opening or {tag.lower(), "opening"} & {*map(str.lower, self.tags)}:
            return self
        named = {tag: opening.code, "Opening": opening.name.render(language)}
        return replace(self, tags=self.tags | named)

    def note(self, code: str, message: Message) -> None:
        if all(note.code != code for note in self.notes):
            self.notes.append(Note(code, message))

    def extend(self, move: str) -> None:
        """Add a legal move to the main line."""
        self.play.push(move)
        self.end.add(Node(move))
        vars(self).pop("judgement", None)

    @property
    def moves(self) -> list[str]:
        """Of the main line."""
        return [node.move for node in self.root.line()]

    @property
    def end(self) -> Node:
        """Of the main line."""
        node = self.root
        while node.children:
            node = node.children[0]
        return node

    @property
    def opening(self) -> Name | None:
        return self.variant.opening_of(self.start, self.moves) if self.root.children else None

    @cached_property
    def _judged_start(self) -> Judgement:
        return self.variant.judge_start(self.start)

    @property
    def is_playable(self) -> bool:
        """Whether a move can be tried from its start. Raises BadSetup."""
        return bool(self.start) and not self._judged_start.faults and self.variant.is_played

    @cached_property
    def play(self) -> Play:
        """At the end of the main line. Whoever has played that line already may set it."""
        if not self.is_playable:
            raise IllegalMove(NO_MOVE_HERE)
        return self.variant.play(self.start, self.moves)

    @cached_property
    def judgement(self) -> Judgement:
        """At the end of the main line, with the fault at which reading stopped."""
        fault = self.end.fault
        if not self.start or (fault and self.format == "picture"):  # No guess is judged.
            judged = Judgement(self.start)
        else:
            judged = self.play.judge() if self.is_playable else self._judged_start
        if self.start and self.format in BOARD_FORMATS and not self.root.children:
            self.variant.judge_typed_board(judged)
        judged.returns = judged.returns or self.returns
        if self.format == "picture" and (fault or self.screenshot):
            unsure = self.screenshot.unsure if self.screenshot else fault and fault.cells
            judged.marks["unsure"] = [*(unsure or ())]
        if fault:
            judged.faults = [fault, *(f for f in judged.faults if f.code != "no_last_move")]
        return judged

    @property
    def verdict(self) -> str:
        if self.root.children and self.is_playable:  # Its moves need not be played again.
            return verdict_of([fault] if (fault := self.end.fault) else [])
        return verdict_of(self.judgement.faults)

    @property
    def is_searchable(self) -> bool:
        """A composed problem needs no last move. Any other fault rules out a search."""
        return all(fault.code == "no_last_move" for fault in self.judgement.faults)

    def require_legal(self) -> None:
        """For a record that no reader made. Raises ExplainedError. Its start may be impossible."""
        if self.is_playable and self.root.children:
            play = self.variant.begin(self.start)
            for node in self.root.walk():
                play.push(play.read_move(node.move)) if node else play.pop()
        elif self.root.children:
            raise IllegalMove(NO_MOVE_HERE)

    def spell_line(self, moves: list[str]) -> list[Spelling]:
        """Moves that go on from the main line's end. Empty if there is no other notation."""
        return self.play.spell_line(moves) if self.variant.has_spellings else []

    def patterns_after(self, moves: list[str]) -> list[Name]:
        """Of the mate, if there is one, that some moves from the main line's end lead to."""
        if not self.is_playable:
            return []
        with self.play.after(moves):
            return self.play.patterns()

    def spellings(self) -> dict[Node, Spelling]:
        """Of each move, depth first. Empty if the variant has no other notation."""
        if not (self.variant.has_spellings and self.root.children):
            return {}
        play = self.variant.begin(self.start)
        spelt = {}
        for node in self.root.walk():
            if node:
                spelt[node] = play.spell(node.move)
            play.push(node.move) if node else play.pop()
        return spelt
