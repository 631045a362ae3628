"""From a written move to a legal one, and back."""

import re
import unicodedata
from collections.abc import Callable
from functools import lru_cache

from webapp.games.faults import AmbiguousMove, IllegalMove
from webapp.games.xiangqi.board import Board
from webapp.games.xiangqi.explain import why_illegal
from webapp.games.xiangqi.geometry import move_name, origin_of
from webapp.games.xiangqi.notation import absolute, chinese, wxf
from webapp.games.xiangqi.notation.absolute import Absolute
from webapp.games.xiangqi.notation.relative import Relative
from webapp.text import Notated, msg

Written = Relative | Absolute

_READERS: list[tuple[re.Pattern[str], Callable[[str], Written]]] = [
    (re.compile(chinese.PATTERN), chinese.parse),
    (re.compile(absolute.COORDINATES), absolute.parse_coordinates),
    (re.compile(f"{wxf.PATTERN}|{wxf.NUMBERED_PAWN}"), wxf.parse),
    (re.compile(absolute.ALGEBRAIC), absolute.parse_algebraic),
]


@lru_cache(maxsize=16384)
def parse(text: str) -> Written:
    text = unicodedata.normalize("NFKC", text).strip()
    for pattern, reader in _READERS:
        if pattern.fullmatch(text):
            return reader(text)
    raise IllegalMove(msg("Write a move like h2e2, C2=5 or 炮二平五."))


def resolve(board: Board, written: Written, first_rank: int = 0) -> int:
    """Settle by legality which piece is meant, as real records need."""
    try:
        candidates = written.candidates(board, first_rank)
        legal = [move for move in candidates if board.is_legal(move)]
        if not legal:
            reachable = (move for move in candidates if _follows_movement(board, move))
            raise why_illegal(board, next(reachable, candidates[0]))
    except IllegalMove:
        if not board.can_move():
            raise IllegalMove(msg("The game is already over.")) from None
        raise
    if len(legal) > 1:
        names = [notated(board, move) for move in legal]
        raise AmbiguousMove(msg("It fits more than one move: {moves}.", moves=names), legal)
    return legal[0]


def _follows_movement(board: Board, move: int) -> bool:
    return origin_of(move) in board.occupied[board.side] and move in board.moves_from(
        (origin_of(move),)
    )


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


def spell_line(board: Board, moves: list[int]) -> list[dict[str, str]]:
    board = board.copy()
    spelt = []
    for move in moves:
        spelt.append(spellings(board, move))
        board.make(move)
    return spelt
