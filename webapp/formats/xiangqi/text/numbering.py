"""Follows a record's move numbers, to notice a move that is missing or a line that restarts."""

from dataclasses import dataclass


@dataclass
class Numbering:
    last: int = 0
    plies: int = 0  # Under the last number.
    in_pairs: bool = False  # Some lists number every ply, and a game may begin with Black's.
    in_variation: bool = False

    def goes_back(self, number: int) -> bool:
        return number < self.last or (number == self.last and self.plies > 1)

    def count(self, number: int | None) -> int | None:
        """Count a ply. Return the number before it, if that was left a ply short."""
        short = None
        if number is not None and number != self.last:
            if number == self.last + 1 and self.plies == 1 and self.in_pairs:
                short = self.last
            self.in_pairs = self.plies == 2
            self.last, self.plies = number, 0
        self.plies += 1
        return short
