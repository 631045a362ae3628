"""How a game stands."""

from typing import NamedTuple


class Outcome(NamedTuple):
    result: str
    winner: str | None = None
    reason: str | None = None

    @property
    def over(self) -> bool:
        return self.result != "continue"


CONTINUE = Outcome("continue")


def win(winner: str, reason: str) -> Outcome:
    return Outcome("win", winner, reason)


def draw(reason: str) -> Outcome:
    return Outcome("draw", None, reason)
