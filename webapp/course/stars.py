"""Collecting stars: only Red moves, and there need be no generals."""

from collections import deque

from webapp.course.lessons import Lesson
from webapp.course.verdict import LessonVerdict
from webapp.games.faults import IllegalMove
from webapp.games.xiangqi.board import Board
from webapp.games.xiangqi.explain import why_illegal
from webapp.games.xiangqi.fen import parse_fen
from webapp.games.xiangqi.geometry import BY_NAME, NAMES, move_name, named_move, target_of
from webapp.text import msg


class StarHunt:
    def __init__(self, lesson: Lesson, moves: list[str]) -> None:
        """Raises IllegalMove."""
        self.board = Board(parse_fen(lesson.start).points, 0)
        self.left = frozenset(BY_NAME[name] for name in lesson.stars.split())
        for move in moves:
            self.push(move)

    @property
    def stars(self) -> list[str]:
        return sorted(NAMES[point] for point in self.left)

    @property
    def legal_moves(self) -> list[str]:
        return sorted(map(move_name, _moves(self.board)))

    def push(self, name: str) -> None:
        if name not in self.legal_moves:
            if name[:2] not in BY_NAME or name[2:] not in BY_NAME:
                raise IllegalMove(msg("A move is two points of the board, such as h2e2."))
            raise why_illegal(self.board, named_move(name))
        self.board, self.left = _after(self.board, self.left, named_move(name))

    def shortest_way(self) -> list[str] | None:
        """None if a star is out of reach for good."""
        queue = deque([(self.board, self.left, list[str]())])
        seen = set()
        while queue:
            board, left, way = queue.popleft()
            if not left:
                return way
            for move in _moves(board):
                after, still = _after(board, left, move)
                if (after.key, still) not in seen:
                    seen.add((after.key, still))
                    queue.append((after, still, [*way, move_name(move)]))
        return None

    def rule(self) -> LessonVerdict:
        """On the last move."""
        if not self.left:
            return LessonVerdict("done")
        if self.shortest_way() is None:
            return LessonVerdict("wrong", [msg("From there it can never reach the star.")])
        return LessonVerdict("right")


def _moves(board: Board) -> list[int]:
    return sorted(board.moves_from(board.occupied[board.side]))


def _after(board: Board, stars: frozenset[int], move: int) -> tuple[Board, frozenset[int]]:
    (board := board.copy()).make(move)
    board.pass_turn()
    return board, stars - {target_of(move)}
