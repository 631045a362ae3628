"""What has happened in a game. Only that is stored: the message to clients is derived from it."""

import msgspec
from msgspec import Struct

from webapp.match.commands import Proposal
from webapp.match.swap2 import Choice


def deadline_from(instant: int, move_left: int | None, clock: int | None = None) -> int | None:
    if clock is None:
        return None if move_left is None else instant + move_left
    return instant + (clock if move_left is None else min(clock, move_left))


class Event(Struct, omit_defaults=True, kw_only=True):
    """It carries its outcome, so that a later change to the rules rewrites no stored game."""

    version: int
    kind: str
    at: int
    to_move: str
    side: str | None = None
    id: str | None = None
    status: str = "playing"
    result: str = "continue"
    winner: str | None = None
    reason: str | None = None
    clocks: dict[str, int] | None = None  # As of `at`.
    running: bool = False  # Whether the mover's clock runs from `at`.
    move_left: int | None = None  # Of a limit on this turn, as of `at`.
    move: str | None = None
    what: Proposal | Choice | None = None
    name: str | None = None
    rematch: str | None = None
    keeps_offer: bool = False
    swapped: bool = False  # Whether the seats have, after it, each other's first sides.
    opening_actor: str | None = None  # In a swap2 opening, the side whose seat is to act.
    undone: int | None = None  # How many moves a takeback undoes.
    moves: list[str] | None = None  # In stored formats 1 and 2, those that a takeback leaves.

    @property
    def actor(self) -> str:
        return self.opening_actor or self.to_move

    @property
    def deadline(self) -> int | None:
        clock = self.clocks[self.to_move] if self.clocks and self.running else None
        return deadline_from(self.at, self.move_left, clock)

    def moves_kept(self, played: int) -> int:
        """After a takeback."""
        return len(self.moves) if self.moves is not None else played - (self.undone or 0)


_ALWAYS_SENT: dict[str, object] = dict.fromkeys(("side", "id", "winner", "reason", "clocks"))
_ALWAYS_SENT |= {"type": "event", "status": "playing", "result": "continue", "running": False}
decode = msgspec.json.Decoder(Event).decode


def encode(event: Event) -> str:
    return msgspec.json.encode(event).decode()


def as_message(event: Event, shown: dict[str, object]) -> str:
    fields = {**_ALWAYS_SENT, **msgspec.to_builtins(event), **shown}
    for stored_only in ("undone", "swapped", "opening_actor"):
        fields.pop(stored_only, None)
    return msgspec.json.encode(fields).decode()
