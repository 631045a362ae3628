"""What the readers of xiangqi find: an unchecked layout, and moves as they were written."""

from dataclasses import dataclass, field
from typing import NamedTuple

from webapp.formats.source import ParsedItem, Source, Unreadable, require_short_record
from webapp.games.xiangqi.fen import OPENING, Layout
from webapp.games.xiangqi.geometry import FILE_OF, RANK_OF, move_name
from webapp.games.xiangqi.notation.absolute import Absolute
from webapp.games.xiangqi.notation.moves import Written
from webapp.games.xiangqi.pieces import BY_LETTER
from webapp.text import Message, msg

# DhtmlXQ and XQF list the points of the 32 pieces in this order.
PIECE_ORDER = [BY_LETTER[letter] for letter in "RNBAKABNRCCPPPPPrnbakabnrccppppp"]
SKIPPED_VARIATIONS = "variations", msg("Variations were skipped; only the main line is shown.")
SHARED_POINT = msg("Two pieces stand on one point.")


class WrittenMove(NamedTuple):
    text: str
    meaning: Written
    offset: int = 0


@dataclass(kw_only=True)
class Record(ParsedItem):
    game: str | None = "xiangqi"
    layout: Layout = OPENING
    has_layout: bool = False  # False where the opening position is merely implied.
    side_known: bool = True
    first_rank: int | None = None  # Whether ranks count from 0 or 1, where the format says.
    moves: list[WrittenMove] = field(default_factory=list)
    comments: dict[int, str] = field(default_factory=dict)  # By the number of moves before each.
    damage: Message | None = None

    def add(self, move: WrittenMove) -> None:
        self.moves.append(move)
        require_short_record(len(self.moves))

    def add_by_points(self, origin: int, target: int) -> None:
        meaning = Absolute(None, FILE_OF[origin], RANK_OF[origin], FILE_OF[target], RANK_OF[target])
        self.add(WrittenMove(move_name(origin << 7 | target), meaning, self.start))

    def comment(self, ply: int, text: str) -> None:
        if text := text.strip():
            self.comments[ply] = f"{self.comments[ply]}\n{text}" if ply in self.comments else text

    def place(self, points: list[int | None]) -> bool:
        """Set up the pieces of PIECE_ORDER, unless two would share a point."""
        board = [0] * 90
        for piece, point in zip(PIECE_ORDER, points, strict=True):
            if point is not None:
                if board[point]:
                    return False
                board[point] = piece
        self.layout, self.has_layout = Layout(tuple(board)), True
        self.side_known = self.layout == OPENING
        return True

    def mark_malformed(self, source: Source, offset: int, cause: Message) -> None:
        self.damage = self.damage or source.at(offset, cause)

    def finished(self) -> ParsedItem:
        if self.damage is None:
            return self
        return Unreadable(
            start=self.start,
            end=self.end,
            game="xiangqi",
            format=self.format,
            title=self.title,
            choices=self.choices,
            code="ambiguous" if self.choices else "malformed",
            message=self.damage,
        )

    @property
    def work(self) -> int:
        return 20 + len(self.moves)
