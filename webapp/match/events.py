"""What has happened in a game. An event is stored as it is sent, unless it is a takeback."""

import msgspec
from msgspec import Struct

from webapp.games.variant import Shown
from webapp.match.commands import Proposal


class Event(Struct, tag="event", omit_defaults=True):
    """It carries its outcome, so that a later change to the rules rewrites no stored game."""

    version: int
    kind: str
    side: str | None
    id: str | None
    at: int
    status: str
    result: str
    winner: str | None
    reason: str | None
    to_move: str
    clocks: dict[str, int] | None  # As of `at`.
    running: bool  # Whether the mover's clock runs from `at`.
    move: str | None = None
    what: Proposal | None = None
    name: str | None = None
    moves: list[str] | None = None
    rematch: str | None = None
    keeps_offer: bool = False
    undone: int | None = None  # A takeback is stored with this count, and sent with `moves`.

    def moves_kept(self, played: int) -> int:
        """After a takeback. Stored formats 1 and 2 have `moves`."""
        return len(self.moves) if self.moves is not None else played - (self.undone or 0)


_encoder, _decoder = msgspec.json.Encoder(), msgspec.json.Decoder(Event)


def encode(event: Event, shown: Shown) -> str:
    """The event as one JSON object, with the game's own fields beside the common ones."""
    body = _encoder.encode(event)
    return (body[:-1] + b"," + _encoder.encode(shown)[1:] if shown else body).decode()


def decode(text: str) -> Event:
    return _decoder.decode(text)
