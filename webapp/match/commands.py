"""What a client may send."""

from typing import Annotated, Literal

import msgspec
from msgspec import Meta, Struct

from webapp.match.swap2 import Choice
from webapp.text import Refusal, msg

Id = Annotated[str, Meta(min_length=1, max_length=64)]
Version = Annotated[int, Meta(ge=0)]
Proposal = Literal["draw", "takeback", "rematch"]
MAX_CHAT = 300


class Command(Struct, tag=str.lower):
    """A message that may change the game."""

    id: Id


class Move(Command):
    version: Version
    move: str
    typed: bool = False
    notation: Literal["iccs", "wxf", "zh-Hans", "zh-Hant"] = "iccs"  # For a refusal's sentence.
    keep_offer: bool = False  # An open offer of a draw stays open.


class Choose(Command):
    version: Version
    what: Choice


class Resign(Command):
    side: str | None = None  # Who resigns, which on one device need not be the side to move.


class Abort(Command):
    pass


class Claim(Command):
    pass


class Negotiation(Command):
    what: Proposal
    version: Version | None = None


class Offer(Negotiation):
    pass


class Accept(Negotiation):
    pass


class Decline(Negotiation):
    pass


class Chat(Struct, tag="chat"):
    text: Annotated[str, Meta(min_length=1, max_length=MAX_CHAT)]
    id: Id | None = None
    after: Version | None = None  # The last line that the sender had seen.


class Sync(Struct, tag="sync"):
    pass


class Ping(Struct, tag="ping"):
    pass


class _Identified(Struct):
    id: Id


_decoder = msgspec.json.Decoder(
    Move | Choose | Resign | Abort | Claim | Offer | Accept | Decline | Chat | Sync | Ping
)


def parse(text: str | bytes) -> Command | Chat | Sync | Ping:
    if isinstance(text, bytes):
        raise Refusal("bad_message", msg("Messages are text, not binary."))
    try:
        message: Command | Chat | Sync | Ping = _decoder.decode(text)
    except (msgspec.DecodeError, RecursionError) as error:
        cause = msg("The message is not a command: {cause}", cause=str(error)[:200])
        raise Refusal("bad_message", cause, _id_in(text)) from None
    return message


def _id_in(text: str) -> str | None:
    try:
        return msgspec.json.decode(text, type=_Identified).id
    except (msgspec.DecodeError, RecursionError):
        return None
