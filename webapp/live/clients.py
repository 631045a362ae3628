"""A connected client, as the rooms see it."""

from collections.abc import Callable
from dataclasses import dataclass

import msgspec

_encoder = msgspec.json.Encoder()


def message(type_: str, **fields: object) -> str:
    return _encoder.encode({"type": type_, **fields}).decode()


@dataclass(eq=False, slots=True)
class Client:
    visitor: str | None
    language: str
    send: Callable[[str], None]  # Never blocks and never raises.
    address: str = ""
    ask_to_reconnect: Callable[[], None] = lambda: None
    device: str | None = None

    def tell(self, type_: str, **fields: object) -> None:
        self.send(message(type_, **fields))
