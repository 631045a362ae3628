"""The swap2 opening. One seat places three stones, and the other takes a side or adds two more."""

from typing import Literal

Choice = Literal["x", "o", "two_more"]
FIRST_STONES, MORE_STONES = 3, 2


class Swap2:
    """Until a side is chosen, the opener's seat has `x` and the other seat `o`."""

    def __init__(self) -> None:
        self.stones = FIRST_STONES  # How many there are when the next choice is due.
        self.is_over = False

    def apply(self, choice: str) -> None:
        if choice == "two_more":
            self.stones += MORE_STONES
        else:
            self.is_over = True

    def choices(self, played: int) -> list[str]:
        if self.is_over or played < self.stones:
            return []
        return ["x", "o", "two_more"] if self.stones == FIRST_STONES else ["x", "o"]

    def actor(self, played: int) -> str | None:
        """The side whose seat places the next stone, or chooses. None once the opening is over."""
        if self.is_over:
            return None
        return "x" if (self.stones == FIRST_STONES) == (played < self.stones) else "o"
