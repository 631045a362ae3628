"""A connected client, as the rooms see it."""

from collections.abc import Callable
from dataclasses import dataclass

import msgspec

_encoder = msgspec.json.Encoder()


@dataclass(eq=False, slots=True)
class Client:
    visitor: str | None
    language: str
    send: Callable[[str], None]  # Never blocks and never raises.

    def tell(self, type_: str, **fields: object) -> None:
        self.send(_encoder.encode({"type": type_, **fields}).decode())
