"""Notations that name the target point: coordinates (h2e2, H2-E2) and algebraic (Che2, Rxi5)."""

import re
from typing import NamedTuple

from webapp.games.faults import IllegalMove
from webapp.games.xiangqi.board import Board
from webapp.games.xiangqi.geometry import FILE_OF, RANK_OF, move_between, origin_of, target_of
from webapp.games.xiangqi.pieces import BY_LETTER, KINDS, PAWN, piece_name, piece_of
from webapp.text import msg

_RANK = "(?:10|[0-9])"
COORDINATES = f"[a-iA-I]{_RANK}[-x]?[a-iA-I]{_RANK}"
ALGEBRAIC = f"[KAEHRCPBN]?[a-i]?{_RANK}?[-x]?[a-i]{_RANK}"
_PARTS = re.compile(f"([KAEHRCPBN]?)([a-i]?)({_RANK}?)[-x]?([a-i])({_RANK})")


class Absolute(NamedTuple):
    """Ranks are as written; some programs count them from 0 and some from 1."""

    kind: int | None  # None where the origin is given in full.
    from_file: int | None
    from_rank: int | None
    file: int
    rank: int

    def candidates(self, board: Board, first_rank: int) -> list[int]:
        """The moves that this could mean, legal or not."""
        rank = self.rank - first_rank
        from_rank = None if self.from_rank is None else self.from_rank - first_rank
        if not 0 <= rank <= 9 or not 0 <= (from_rank or 0) <= 9:
            raise IllegalMove(msg("It leaves the board."))
        target = rank * 9 + self.file
        if self.kind is None:
            return [move_between((from_rank or 0) * 9 + (self.from_file or 0), target)]
        piece = piece_of(board.side, self.kind)
        moves = [
            move_between(origin, target)
            for origin in sorted(board.occupied[board.side])
            if board.points[origin] == piece
            and self.from_file in (None, FILE_OF[origin])
            and from_rank in (None, RANK_OF[origin])
        ]
        if not moves:
            raise IllegalMove(msg("No {piece} can make that move.", piece=piece_name(piece)))
        return sorted(moves, key=_distance)

    def usual_moves(self, side: int, first_rank: int) -> list[tuple[int, int]]:
        """Where it gives both points: each of the side's pieces, with that move."""
        ranks = (self.from_rank or 0) - first_rank, self.rank - first_rank
        if self.kind or not 0 <= min(ranks) <= max(ranks) <= 9:
            return []
        move = move_between(ranks[0] * 9 + (self.from_file or 0), ranks[1] * 9 + self.file)
        return [(piece_of(side, kind), move) for kind in KINDS]


def _distance(move: int) -> int:
    origin = origin_of(move)
    target = target_of(move)
    return abs(RANK_OF[origin] - RANK_OF[target]) + abs(FILE_OF[origin] - FILE_OF[target])


def parse_coordinates(text: str) -> Absolute:
    return parse_algebraic(text.lower())._replace(kind=None)


def parse_algebraic(text: str) -> Absolute:
    found = _PARTS.fullmatch(text)
    assert found, "the text has matched ALGEBRAIC or COORDINATES"
    letter, from_file, from_rank, file, rank = found.groups()
    return Absolute(
        BY_LETTER[letter] & 7 if letter else PAWN,
        ord(from_file) - ord("a") if from_file else None,
        int(from_rank) if from_rank else None,
        ord(file) - ord("a"),
        int(rank),
    )
