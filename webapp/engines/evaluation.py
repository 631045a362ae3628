"""What any search returns: a proof or an estimate, with its lines."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from enum import StrEnum, auto
from typing import NamedTuple

NEVER = 1000  # More moves than any win takes.
BUILT_IN = "Qipan"


class Value(StrEnum):
    WIN = auto()
    DRAW = auto()
    UNKNOWN = auto()
    LOSS = auto()


class Method(StrEnum):
    """What a proved win in five in a row uses. Another win may do with less."""

    VCF = auto()  # Fours alone.
    VCT = auto()  # Threes too.
    QUIET = auto()  # A move that makes neither.


class Continuation(NamedTuple):
    moves: list[str]
    score: int | None = None  # For the mover. None where the game has no scores.


@dataclass(kw_only=True)
class Evaluation:
    """For the side to move."""

    # What is proved.
    value: Value = Value.UNKNOWN
    moves: int | None = None  # How many the winner needs.
    line: list[str] = field(default_factory=list)
    method: Method | None = None
    shortest: bool = False
    keys: list[str] = field(default_factory=list)
    keys_complete: bool = False
    ruled_out: int = 0
    move_values: dict[str, Value] = field(default_factory=dict)
    move_distances: dict[str, int] = field(default_factory=dict)
    move_lines: dict[str, list[str]] = field(default_factory=dict)
    from_table: bool = False
    awaits_table: bool = False  # An endgame table that may settle it is being built.
    # What an engine estimates.
    lines: list[Continuation] = field(default_factory=list)  # The best first.
    engine: str = BUILT_IN
    depth: int = 0
    nodes: int = 0
    is_drawish: bool = False  # The better side's material is known not to win as a rule.

    @property
    def best(self) -> str:
        return self.lines[0].moves[0]

    @property
    def score(self) -> int | None:
        return self.lines[0].score if self.lines else None

    @property
    def is_proved(self) -> bool:
        return self.value != Value.UNKNOWN

    @property
    def is_complete(self) -> bool:
        """Whether more search could add nothing to the proof."""
        is_whole = self.shortest and self.keys_complete
        return self.from_table or self.value in (Value.LOSS, Value.DRAW) or is_whole

    def best_of(self, other: "Evaluation") -> "Evaluation":
        """The one that proves more."""

        def merit(each: Evaluation) -> tuple[bool, int, int, int]:
            return each.is_complete, -(each.moves or NEVER), each.ruled_out, len(each.keys)

        return max(other, self, key=merit)

    def with_estimate(self, other: "Evaluation") -> "Evaluation":
        """This one's proof, and the other's estimate."""
        names = "lines", "engine", "depth", "nodes", "is_drawish"
        return replace(self, **{name: getattr(other, name) for name in names})


OnProgress = Callable[[Evaluation], None]
