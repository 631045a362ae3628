"""What was agreed before a game began. It is stored once, and never changes."""

from functools import lru_cache

from msgspec import Struct

from webapp.games.registry import variant_of
from webapp.games.variant import Setup, Variant

# A player keeps their seat, whichever side it is given. On one device a visitor has both.
HOST = "host"
GUEST = "guest"
BOTH = "both"
TIME_TO_ARRIVE = 5 * 60 * 1000  # For each first move in a tournament.
_variant_of = lru_cache(256)(variant_of)  # A list of games asks many times for each.


class TimeControl(Struct, frozen=True, omit_defaults=True):
    """In milliseconds."""

    initial: int
    increment: int
    days: int | None = None  # In a slow game, which starts each move with the initial time.
    per_move: int | None = None  # The most for one move, whatever is left on the clock.


class Computer(Struct, frozen=True):
    side: str
    level: int


class Fixture(Struct, frozen=True):
    """Where a game of a tournament belongs."""

    club: str
    tournament: str


class Terms(Struct, frozen=True, omit_defaults=True):
    id: str
    game: str
    setup: Setup
    created: int  # Milliseconds since the epoch, as are all instants.
    host: str  # The side of whoever made the game.
    names: dict[str, str] = {}
    public: bool = False
    clock: TimeControl | None = None
    computer: Computer | None = None
    full: bool = False  # Whether both seats were taken from the start.
    score: dict[str, float] = {}  # From the earlier games of a series, by side in this one.
    local: bool = False  # Whether the host holds both seats.
    odds: str | None = None
    swap2: bool = False
    fixture: Fixture | None = None

    @property
    def variant(self) -> Variant:
        return _variant_of(self.game, self.setup)

    @property
    def start(self) -> str:
        return self.setup.position or self.variant.usual_start

    @property
    def sides(self) -> dict[str, str]:
        """By seat, as the game begins."""
        return {HOST: self.host, GUEST: self.variant.other(self.host)}

    def sides_after(self, *, swapped: bool) -> dict[str, str]:
        return {HOST: self.sides[GUEST], GUEST: self.host} if swapped else self.sides

    @property
    def first_to_move(self) -> str:
        return self.variant.first_to_move(self.start)

    def move_limit(self, *, both_moved: bool) -> int | None:
        if both_moved:
            return self.clock.per_move if self.clock else None
        if self.fixture:
            return self.clock.initial if self.clock and self.is_slow else TIME_TO_ARRIVE
        return None

    @property
    def is_slow(self) -> bool:
        return bool(self.clock and self.clock.days)
