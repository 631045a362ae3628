"""Alpha-beta search with a transposition table, quiescence, null moves and late reductions."""

from collections.abc import Iterable

from webapp.engines.proof import Pace
from webapp.engines.xiangqi.evaluation import WORTH, activity
from webapp.games.xiangqi.board import Board
from webapp.games.xiangqi.pieces import CANNON, HORSE
from webapp.games.xiangqi.tactics import evasions

MATE = 30_000
_MATING = MATE - 200
_PERPETUAL = 5_000
_DEEPEST = 40
_ACTIVITY_MARGIN = 160
_RANKING = (0, 8, 2, 2, 4, 9, 5, 1)


class Search:
    """Scores are the mover's. `balance` is `evaluation.material`, kept up as moves are made."""

    def __init__(self, board: Board, pace: Pace, earlier: Iterable[int], *, quiesces: bool) -> None:
        self.board, self.pace, self.quiesces = board, pace, quiesces
        self._seen = {*earlier, board.key}
        self._table: dict[int, tuple[int, int, int, int]] = {}  # Depth, bounds, best move.
        self._killers = [0] * (_DEEPEST + 2)
        self._history = [0] * (90 << 7)

    def after(self, move: int, balance: int, depth: int, alpha: int, beta: int, ply: int) -> int:
        """The score of a move, for the side that makes it."""
        board = self.board
        origin, target = move >> 7, move & 127
        worth = WORTH[board.points[origin]]
        taken = board.make(move)
        balance += worth[target] - worth[origin] + WORTH[taken][target]
        if board.in_check(1 - board.side):
            score = -MATE
        elif board.key in self._seen:
            # Whoever repeats by checking would be the one to lose.
            blamed = board.in_check(board.side)
            score = -_PERPETUAL if blamed else 0
        else:
            score = -self._node(-balance, depth, -beta, -alpha, ply + 1)
        board.unmake(move, taken)
        return score

    def _evaluate(self, balance: int, alpha: int, beta: int) -> int:
        if not alpha - _ACTIVITY_MARGIN < balance < beta + _ACTIVITY_MARGIN:
            return balance
        board = self.board
        return balance + activity(board, board.side) - activity(board, 1 - board.side)

    def _node(self, balance: int, depth: int, alpha: int, beta: int, ply: int) -> int:
        self.pace.step()
        board = self.board
        if ply >= _DEEPEST:
            return balance
        in_check = board.in_check(board.side)
        if depth <= 0 and not in_check:
            return self._quiesce(balance, alpha, beta, ply)
        key, hint = board.key, 0
        if entry := self._table.get(key):
            known_depth, low, high, hint = entry
            if known_depth >= depth and (low >= beta or high <= alpha):
                return low if low >= beta else high
        if not in_check and beta - alpha == 1 and self._null_move_cutoff(balance, depth, beta, ply):
            return beta
        self._seen.add(key)
        best, move = self._moves(balance, depth, alpha, beta, ply, hint, in_check)
        self._seen.discard(key)
        # A mate's score depends on the ply, so only its move is worth keeping.
        kept_depth = depth if abs(best) < _PERPETUAL else -_DEEPEST
        low, high = best if best > alpha else -MATE, best if best < beta else MATE
        self._table[key] = kept_depth, low, high, move
        return best

    def _null_move_cutoff(self, balance: int, depth: int, beta: int, ply: int) -> bool:
        """Whether the mover would reach `beta` even after passing."""
        board = self.board
        if balance < beta or abs(beta) > _MATING:
            return False
        if depth == 1:
            return balance - 250 >= beta
        if sum(HORSE <= board.points[p] & 7 <= CANNON for p in board.occupied[board.side]) < 2:
            return False  # With so few pieces, having to move may be the problem.
        board.pass_turn()
        score = -self._node(-balance, depth - 3, -beta, 1 - beta, ply + 1)
        board.pass_turn()
        return score >= beta

    def _moves(
        self, balance: int, depth: int, alpha: int, beta: int, ply: int, hint: int, in_check: bool
    ) -> tuple[int, int]:
        board, history, killer = self.board, self._history, self._killers[ply]
        points = board.points
        moves = evasions(board) if in_check else board.moves_from(board.occupied[board.side])

        def order_score(move: int) -> int:
            if move == hint:
                return 1 << 40
            if taken := points[move & 127]:
                return (16 * _RANKING[taken & 7] - _RANKING[points[move >> 7] & 7]) << 30
            return 1 << 29 if move == killer else history[move]

        moves.sort(key=order_score, reverse=True)
        best, best_move = ply - MATE, 0
        deeper = depth if in_check and depth > 0 else depth - 1
        for index, move in enumerate(moves):
            quiet = not points[move & 127]
            late = quiet and not in_check and best > -_MATING
            if late and depth == 1 and index > 10 and balance + 60 < alpha:
                break
            score = alpha + 1
            if index and depth > 1:
                less = (1 + (index > 12 and depth > 3)) if late and index > 3 and depth > 2 else 0
                score = self.after(move, balance, deeper - less, alpha, alpha + 1, ply)
                again = score > alpha and (less or score < beta)
            if not index or depth <= 1 or again:
                score = self.after(move, balance, deeper, alpha, beta, ply)
            if score > best:
                best, best_move, alpha = score, move, max(alpha, score)
                if score >= beta:
                    if quiet:
                        self._killers[ply] = move
                        history[move] += depth * depth
                    break
        return best, best_move

    def _quiesce(self, balance: int, alpha: int, beta: int, ply: int) -> int:
        """Follow captures until the position is still."""
        best = self._evaluate(balance, alpha, beta)
        if best >= beta or not self.quiesces:
            return best
        board = self.board
        points, alpha = board.points, max(alpha, best)
        needed = alpha - best - 60
        captures = [
            (WORTH[taken][move & 127] - _RANKING[points[move >> 7] & 7], move)
            for move in board.moves_from(board.occupied[board.side])
            if (taken := points[move & 127]) and WORTH[taken][move & 127] > needed
        ]
        for _, move in sorted(captures, reverse=True):
            score = self.after(move, balance, 0, alpha, beta, ply)
            if score > best:
                best, alpha = score, max(alpha, score)
                if score >= beta:
                    break
        return best
