"""What a reader may be told about its input, and how much it takes."""

from typing import NamedTuple

from webapp.text import msg

MAX_BYTES = 16 * 1024 * 1024
TOO_MANY_BYTES = msg(
    "The input is larger than {most} MB. Only “qipan check” reads more, and only as PGN.",
    most=MAX_BYTES >> 20,
)
BLOCK = 256 * 1024


class Options(NamedTuple):
    game: str | None = None
    k: int | None = None
    codec: str | None = None
    rule: str | None = None
