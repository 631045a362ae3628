"""A variant: the rules, names, notation and board of one game. `registry` chooses one."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import ClassVar, Self, TypedDict

from msgspec import Struct

from webapp.games.drawing import Drawing, Marked, View
from webapp.games.faults import BadSetup
from webapp.games.judgement import Judgement
from webapp.games.names import Name, ShownName
from webapp.games.outcome import Outcome
from webapp.text import Message, Notated, msg

Spelling = dict[str, str]  # A move's other names, by notation.


class RepetitionWarning(TypedDict):
    side: str
    reason: str


class Shown(TypedDict, total=False):
    """What a variant adds to a game's state and events. docs/protocol.md describes each field."""

    position: str
    legal_moves: list[str]
    check: bool
    checkers: list[str]
    warning: RepetitionWarning | None
    size: int
    k: int
    line: list[str]
    forbidden: list[str]
    opening: ShownName | None
    patterns: list[ShownName]
    spelling: Spelling
    spellings: list[Spelling]


class Setup(Struct, frozen=True, omit_defaults=True):
    """With a game's name, it says which variant is played and from where. It is stored."""

    position: str | None = None
    size: int | None = None
    k: int | None = None
    rule: str | None = None


class Play(ABC):
    """A game in progress, from a start that has no faults."""

    start: str
    moves: list[str]

    @property
    @abstractmethod
    def position(self) -> str:
        """As the API gives it: a FEN, or rows joined by slashes."""

    @property
    @abstractmethod
    def to_move(self) -> str:
        """One of the variant's `sides`."""

    @property
    def as_start(self) -> str:
        """The position, with all that a game from it needs to know."""
        return self.position

    @abstractmethod
    def read_move(self, text: str, *, typed: bool = False) -> str:
        """Return a legal move's usual name, or raise IllegalMove. `typed` allows any notation."""

    def require_in_play(self, move: str) -> None:  # noqa: B027 - most games refuse none
        """Raise IllegalMove for a move that a record may hold, but a live game refuses."""

    @abstractmethod
    def push(self, move: str) -> None:
        """Make a move unchecked, so that a stored game opens whatever becomes of the rules."""

    @abstractmethod
    def pop(self) -> None:
        """Take the last move back."""

    @abstractmethod
    def outcome(self) -> Outcome:
        """Win, draw or continue. The referee asks after every move, so it must be quick."""

    @abstractmethod
    def judge(self) -> Judgement:
        """All that a report says of the position: its outcome, legal moves and marks."""

    def passed(self) -> "Play | None":
        """A game from this position with the other side to move. None if that cannot be."""
        return None

    def patterns(self) -> list[Name]:
        """The names of the mate that has ended it."""
        return []

    @contextmanager
    def after(self, moves: Sequence[str]) -> Iterator[None]:
        """Make some moves for a while."""
        for move in moves:
            self.push(move)
        try:
            yield
        finally:
            for _ in moves:
                self.pop()

    def spell(self, move: str) -> Spelling:
        """For a move that is not made yet."""
        return {}

    def notated(self, move: str) -> Notated:
        return Notated(move, self.spell(move))

    def spell_line(self, moves: list[str]) -> list[Spelling]:
        """Empty if the variant has no other notation."""
        spellings = []
        for move in moves:
            spellings.append(self.spell(move))
            self.push(move)
        for _ in moves:
            self.pop()
        return spellings if any(spellings) else []

    def shown(self) -> Shown:
        """What a client that has just arrived needs, beyond the position and the moves."""
        return {}

    def shown_after_move(self) -> Shown:
        """What a client needs beyond the move. Its size must not grow with the game."""
        return {}


class Variant:
    """By itself it stands for a game that is not known, as that of an unreadable text."""

    key = ""  # Its name in the registry, in forms and in the browser.
    game = ""  # Its family's name, in the API and in what is stored.
    name = Message("", {})
    gist = name  # Its rule in a sentence, where its board has several.
    sides = ("", "")
    side_names = (name, name)
    usual_start = ""
    named_plies = 0  # How many of a game's first moves can bear on its opening's name.
    opening_tag = "OpeningCode"  # In PGN, for the code of that name.
    k: int | None = None
    rule: str | None = None  # Its name among its family's variants that have the same board.
    is_played = True  # A puzzle is only checked.
    has_spellings = False  # Whether its moves have several notations.
    has_stones = False  # Black and white ones, on the points of a large board.
    shows_chances = False  # An estimate is shown as a percentage, not in material.
    file_suffix = "txt"  # Of its PGN.
    other_formats: tuple[str, ...] = ()  # In which it can be downloaded.
    odds: ClassVar[dict[str, Message]] = {}  # What the stronger player can give, by its key.
    engine = ""  # The one in `engines/registry.py` that knows its rules, if there is one.

    def fitted(self, setup: Setup) -> Self | None:
        """This variant on the board that the setup names. None if the setup is another's."""
        return self

    def prepare(self, asked: Setup) -> Setup:
        """For a new game: fill in the defaults, or raise BadSetup."""
        raise NotImplementedError

    def start_at_odds(self, odds: str) -> str:
        raise NotImplementedError

    def is_out_of_turn(self, start: str) -> bool:
        """Whether the start names a mover whom no game could have. Only a problem begins so."""
        return False

    def require_playable(self, start: str) -> None:
        judged = self.judge_start(start)
        judged = judged if judged.faults else self.begin(start).judge()
        if judged.faults:
            raise BadSetup(judged.faults[0].message)
        if judged.outcome and judged.outcome.over:
            raise BadSetup(msg("The game is already over."))

    @property
    def title(self) -> Message:
        return self.name

    @property
    def rule_name(self) -> str | None:
        """In the API."""
        return self.rule

    @property
    def rule_label(self) -> Message:
        """Among the rules of one board."""
        return self.name

    def other(self, side: str) -> str:
        return self.sides[side == self.sides[0]]

    def side_name(self, side: str) -> Message:
        return self.side_names[self.sides.index(side)]

    def first_ply(self, start: str) -> int:
        """Counted from 0, at the first side's move 1."""
        return 0

    def first_to_move(self, start: str) -> str:
        return self.sides[self.first_ply(start) % 2]

    def move_number(self, start: str, ply: int) -> int:
        """As a record prints it. The record's first ply is 1."""
        return (self.first_ply(start) + ply + 1) // 2

    def is_usual_start(self, position: str) -> bool:
        return position.split()[:1] == self.usual_start.split()[:1]

    def opening_of(self, start: str, moves: list[str]) -> Name | None:
        return None

    def judge_start(self, start: str) -> Judgement:
        """With the faults that keep any move from being played. Raises BadSetup."""
        raise NotImplementedError

    def judge_typed_board(self, judged: Judgement) -> None:
        """Add what is said of a board that came with no moves."""

    def begin(self, start: str) -> Play:
        """From a start in which `judge_start` finds no fault."""
        raise NotImplementedError

    def play(self, start: str, moves: list[str]) -> Play:
        play = self.begin(start)
        for move in moves:
            play.push(move)
        return play

    def tags(self, start: str, notation: str) -> dict[str, str]:
        """The PGN tags from which a reader knows the variant and the start."""
        return {}

    def write_move(self, move: str) -> str:
        """As PGN has it."""
        return move

    def write_unplayed(self, text: str) -> str | None:
        """The same for a move that is only as it was written. None if it is no move at all."""
        return None

    def draw(self, judged: Judgement, marked: Marked, view: View) -> Drawing:
        """The board in SVG, for downloads and for pages without scripts."""
        raise NotImplementedError
