"""What the readers of tic-tac-toe find."""

from dataclasses import dataclass, field

from webapp.formats.source import ParsedItem


@dataclass(kw_only=True)
class Entry(ParsedItem):
    game: str | None = "tictactoe"
    position: str
    k: int | None = None
    moves: list[str] | None = None  # None for a bare board.
    players: list[int] = field(default_factory=list)  # Who makes each move, in a list of calls.

    @property
    def work(self) -> int:
        return 1 + len(self.position) // 4 + len(self.moves or ())


def empty_position(size: int) -> str:
    return "/".join(["." * size] * size)
