"""What has been proved about a position."""

from msgspec import Struct

from webapp.checker.report import Fault


class Solution(Struct, kw_only=True):
    """docs/api.md describes each field."""

    game: str | None = None
    position: str | None = None
    to_move: str | None = None
    value: str | None = None
    faults: list[Fault] = []
    summary: list[str] = []
    win_in: int | None = None
    lost_in: int | None = None
    line: list[str] = []
    shortest: bool | None = None
    keys: list[str] = []
    keys_complete: bool = False
    ruled_out: int = 0
    move_values: dict[str, str] = {}
    line_spellings: list[dict[str, str]] = []
    key_spellings: list[dict[str, str]] = []
