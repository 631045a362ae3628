"""From a written move to a legal one, and back."""

import re
import unicodedata
from collections.abc import Callable, Sequence
from functools import lru_cache

from webapp.games.faults import IllegalMove, NotAMove
from webapp.games.xiangqi.board import Board
from webapp.games.xiangqi.explain import why_illegal
from webapp.games.xiangqi.geometry import move_name, origin_of, way_of
from webapp.games.xiangqi.notation import absolute, chinese, vietnamese, wxf
from webapp.games.xiangqi.notation.absolute import Absolute
from webapp.games.xiangqi.notation.relative import Relative
from webapp.games.xiangqi.pieces import CANNON
from webapp.text import Notated, msg

Written = Relative | Absolute

_Parser = tuple[str, Callable[[str], Written]]
_CHINESE: _Parser = chinese.PATTERN, chinese.parse
_COORDINATES: _Parser = absolute.COORDINATES, absolute.parse_coordinates
_WXF: _Parser = f"{wxf.PATTERN}|{wxf.NUMBERED_PAWN}", wxf.parse
_ALGEBRAIC: _Parser = absolute.ALGEBRAIC, absolute.parse_algebraic
_VIETNAMESE: _Parser = f"{vietnamese.PATTERN}|{vietnamese.LOWER_CASE}", vietnamese.parse
# Some texts, such as H8e7 and P2-5, are moves in two notations. A dialect says which is meant.
DIALECTS = {
    "usual": [_CHINESE, _COORDINATES, _WXF, _ALGEBRAIC],
    "algebraic": [_CHINESE, _ALGEBRAIC, _COORDINATES, _WXF],
    "vietnamese": [_VIETNAMESE],
}


@lru_cache(maxsize=32768)
def parse(text: str, dialect: str = "usual") -> Written | None:
    text = unicodedata.normalize("NFKC", text).strip()
    for pattern, parser in DIALECTS[dialect]:
        if re.fullmatch(pattern, text):
            return parser(text)
    return None


def legal_readings(board: Board, written: Written | None, first_rank: int = 0) -> list[int]:
    """The legal moves that a written one could mean: at least one. Raises IllegalMove."""
    if written is None:
        raise NotAMove(msg("Write a move like h2e2, C2=5 or 炮二平五."))
    try:
        candidates = written.candidates(board, first_rank)
        if legal := [*filter(board.is_legal, candidates)]:
            return legal
        reachable = (move for move in candidates if _follows_movement(board, move))
        raise why_illegal(board, next(reachable, candidates[0]))
    except IllegalMove:
        if not board.can_move():
            raise IllegalMove(msg("The game is already over.")) from None
        raise


@lru_cache(maxsize=32768)
def _usual_moves(
    text: str, dialect: str, first_rank: int, side: int
) -> list[tuple[int, int, int, Sequence[int]]]:
    written = parse(text, dialect)
    return [
        (origin_of(move), piece, move, way)
        for piece, move in (written.usual_moves(side, first_rank) if written else ())
        if (way := way_of(piece, move)) is not None
    ]


def usual_reading(board: Board, text: str, dialect: str, first_rank: int) -> int | None:
    """A quick way for most moves. It leaves the mover's general to be tested.

    None if it finds no move, or several. `legal_readings` then says why.
    """
    points = board.points
    found = None
    for origin, piece, move, way in _usual_moves(text, dialect, first_rank, board.side):
        if points[origin] == piece:
            taken = points[move & 127]
            passed = 0
            for point in way:
                passed += points[point] > 0
            screens = taken > 0 and piece & 7 == CANNON
            takes_own = taken and taken ^ piece < 8
            if found or takes_own or passed != screens:
                return None
            found = move
    return found


def resolve(board: Board, written: Written | None) -> int:
    """The one legal move that a written one means. Raises IllegalMove."""
    move, *others = legal = legal_readings(board, written)
    if others:
        names = [notated(board, each) for each in legal]
        raise IllegalMove(msg("It fits more than one move: {moves}.", moves=names))
    return move


def _follows_movement(board: Board, move: int) -> bool:
    origin = origin_of(move)
    return origin in board.occupied[board.side] and move in board.moves_from((origin,))


def spellings(board: Board, move: int) -> dict[str, str]:
    """A move in each notation that a reader may choose, but for its plain name."""
    simplified = chinese.write(board, move)
    return {
        "wxf": wxf.write(board, move),
        "zh-Hans": simplified,
        "zh-Hant": chinese.traditional(simplified),
    }


def notated(board: Board, move: int) -> Notated:
    return Notated(move_name(move), spellings(board, move))
