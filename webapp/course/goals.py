"""The goals that the rules can test by themselves. Each is asked of one legal move."""

from collections.abc import Callable
from typing import Any

from webapp.analysis.reasons.exchanges import loose_material, worth
from webapp.course.lessons import Lesson
from webapp.games.five.play import StonePlay
from webapp.games.five.shapes import cell_of, open_threes
from webapp.games.variant import Play
from webapp.games.xiangqi.board import Board
from webapp.games.xiangqi.geometry import named_move, target_of
from webapp.games.xiangqi.play import XiangqiPlay
from webapp.games.xiangqi.tactics import winning_moves
from webapp.text import Message, msg

_MATE = 100  # In pawns.
NOT_SAFE = msg("That is not safe.")


def net_gain(board: Board, move: int) -> int:
    """What a move takes, less what is then lost."""
    gain = worth((after := board.copy()).make(move))
    if not after.can_move():
        return _MATE
    return -_MATE if winning_moves(after) else gain - loose_material(after)


def best_defence(board: Board, move: int) -> tuple[int, int]:
    """What a move gains by the mover's next turn, and the reply that keeps that lowest."""
    gain = worth((board := board.copy()).make(move))
    results = [(_MATE, 0)]
    for reply in sorted(board.legal_moves()):
        lost = worth((after := board.copy()).make(reply))
        results.append((gain - lost + loose_material(after) if after.can_move() else -_MATE, reply))
    return min(results)


def _take(lesson: Lesson, play: XiangqiPlay, move: str) -> Message | None:
    gains = {each: net_gain(play.board, each) for each in play.board.legal_moves()}
    if gains[named_move(move)] == max(gains.values()):
        return None
    takes = play.board.points[target_of(named_move(move))]
    return msg("Another move wins more.") if takes else msg("That takes nothing.")


def save(lesson: Lesson, play: XiangqiPlay, move: str) -> Message | None:
    return NOT_SAFE if net_gain(play.board, named_move(move)) < 0 else None


def _gives_check(play: Play, move: str) -> bool:
    with play.after([move]):
        return isinstance(play, XiangqiPlay) and play.game.in_check


def _check(lesson: Lesson, play: XiangqiPlay, move: str) -> Message | None:
    if not _gives_check(play, move):
        return msg("That is not check.")
    return save(lesson, play, move) and msg("That is check, but it loses a piece.")


def _gain(lesson: Lesson, play: XiangqiPlay, move: str) -> Message | None:
    """In two moves: the threat, and then the capture."""
    if len(play.moves) > len(lesson.past.split()):
        takes_all = net_gain(play.board, named_move(move)) >= loose_material(play.board)
        return None if takes_all else msg("Another move wins more.")
    is_enough = best_defence(play.board, named_move(move))[0] >= lesson.worth
    return None if is_enough else msg("That does not win a piece.")


def _move(lesson: Lesson, play: Play, move: str) -> Message | None:
    said = msg("That move is allowed, but this lesson asks for another.")
    return None if move in lesson.answers.split() else said


def _read(lesson: Lesson, play: Play, move: str) -> Message | None:
    return _move(lesson, play, move) and msg("That move is {move}.", move=play.notated(move))


def _win_now(lesson: Lesson, play: Play, move: str) -> Message | None:
    mover = play.to_move
    with play.after([move]):
        if play.outcome().winner == mover:
            return None
    if _gives_check(play, move):
        return msg("That is check, but there is a way out.")
    return msg("Another move wins at once.")


def _four(lesson: Lesson, play: StonePlay, move: str) -> Message | None:
    mark = play.grid.mover
    said = msg("After that, no single stone would make five.")
    with play.after([move]):
        return None if play.grid.completing(mark) else said


def _three(lesson: Lesson, play: StonePlay, move: str) -> Message | None:
    mark = play.grid.mover
    said = msg("After that, no single stone would make an open four.")
    with play.after([move]):
        return None if open_threes(play.grid, cell_of(play.grid, move), mark) else said


def _forbidden(lesson: Lesson, play: StonePlay, move: str) -> Message | None:
    return None if move in play.forbidden() else msg("Black may play there.")


# Each says what is wrong with a move, if anything is.
BY_THE_RULES: dict[str, Callable[[Lesson, Any, str], Message | None]] = {
    "take": _take,
    "save": save,
    "check": _check,
    "escape": lambda *_: None,
    "gain": _gain,
    "move": _move,
    "read": _read,
    "win_now": _win_now,
    "four": _four,
    "three": _three,
    "forbidden": _forbidden,
}
