"""What a game offers in order to be played online."""

from typing import Protocol

from msgspec import Struct

from webapp.games.outcome import Outcome
from webapp.text import Message

Shown = dict[str, object]


class Setup(Struct, frozen=True, omit_defaults=True):
    """Where a game starts. It is stored with the game."""

    position: str | None = None
    size: int | None = None
    k: int | None = None


class Play(Protocol):
    """A game in progress."""

    @property
    def start(self) -> str: ...

    @property
    def position(self) -> str: ...

    @property
    def to_move(self) -> str: ...

    def read_move(self, text: str, *, typed: bool = False) -> str:
        """Return a legal move's usual name, or raise IllegalMove. `typed` allows any notation."""

    def push(self, move: str) -> None:
        """Make a move unchecked, so that a stored game opens whatever becomes of the rules."""

    def pop(self) -> None: ...

    def outcome(self) -> Outcome: ...

    def shown(self) -> Shown:
        """What a client that has just arrived needs, beyond the position and the moves."""

    def shown_after_move(self) -> Shown:
        """What a client needs beyond the move. Its size must not grow with the game."""


class Rules(Protocol):
    sides: tuple[str, str]

    def prepare(self, asked: Setup) -> Setup:
        """Fill in the defaults, or raise BadSetup."""

    def begin(self, setup: Setup) -> Play: ...

    def first_to_move(self, setup: Setup) -> str:
        """Much cheaper than `begin`."""

    def is_opening(self, position: str) -> bool: ...

    def title(self, setup: Setup) -> Message: ...

    def side_name(self, side: str, setup: Setup) -> Message: ...
