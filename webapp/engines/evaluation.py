"""What a solver returns."""

from dataclasses import dataclass, field

NEVER = 1000  # More moves than any win takes.


@dataclass
class Proof:
    """Only what is proved, for the side to move."""

    value: str = "unknown"
    moves: int | None = None  # How many the winner needs.
    line: list[str] = field(default_factory=list)
    shortest: bool = False
    keys: list[str] = field(default_factory=list)
    keys_complete: bool = False
    ruled_out: int = 0
    move_values: dict[str, str] = field(default_factory=dict)
    move_distances: dict[str, int] = field(default_factory=dict)
    move_lines: dict[str, list[str]] = field(default_factory=dict)
    from_table: bool = False
    awaits_table: bool = False  # An endgame table that may settle it is being built.

    @property
    def is_complete(self) -> bool:
        """Whether more search could add nothing."""
        is_whole = self.shortest and self.keys_complete
        return self.from_table or self.value in ("loss", "draw") or is_whole

    def best_of(self, other: "Proof") -> "Proof":
        def merit(proof: Proof) -> tuple[bool, int, int, int]:
            return proof.is_complete, -(proof.moves or NEVER), proof.ruled_out, len(proof.keys)

        return max(other, self, key=merit)
