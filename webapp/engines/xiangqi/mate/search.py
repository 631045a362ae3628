"""Can the mover force a mate or a stalemate within so many moves?"""

from collections import defaultdict
from typing import ClassVar

from webapp.engines.evaluation import NEVER
from webapp.engines.limits import LimitReached, StepBudget
from webapp.games.xiangqi.board import KEYS, TURN_KEY, Board
from webapp.games.xiangqi.tactics import checking_moves, evasions, is_mated, stalemating_moves

# A search's breadth is how many moves of a line may be threats rather than checks.
CHECKS_ONLY = 0
ALL_MOVES = -1
THREAT_LENGTH = 3
_MOST_STEPS = 4_000_000  # Bounds the tables' memory, however long the caller would wait.
_WORTH = (0, 0, 2, 2, 5, 9, 5, 3)


class MateSearch:
    """`attack` and `defend` return at most n for a win in that many moves, and otherwise a number
    of moves below which there is no win at that breadth. Both are facts about the position alone:
    the moves needed fall at every step of a win, so it never repeats a position.

    An interruption leaves the board anywhere. Give the search a fresh one to go on.
    """

    step_cost: ClassVar[float] = 20

    def __init__(self, board: Board, pace: StepBudget) -> None:
        self.board, self.pace = board, pace
        self.wins: dict[int, tuple[int, int]] = {}  # Moves needed, and the first of them.
        self._bounds: dict[int, dict[int, int]] = defaultdict(dict)
        self._checks: dict[int, list[int]] = {}
        self._replies: dict[int, list[int]] = {}
        self._refuted_by: dict[int, int] = {}
        self._killers = [0] * 200
        self._history = [0] * (90 << 7)

    def attack(self, n: int, breadth: int) -> int:
        board = self.board
        key = board.key
        if (won := self.wins.get(key)) and won[0] <= n:
            return won[0]
        bounds = self._bounds[breadth]
        if (bound := bounds.get(key, 1)) > n:
            return bound
        self.pace.step()
        if self.pace.steps > _MOST_STEPS:
            raise LimitReached
        if (checks := self._checks.get(key)) is None:
            checks = self._checks[key] = checking_moves(board)
            if self._mates_at_once(checks):
                return 1
        if breadth == CHECKS_ONLY:
            bound = self._try(checks, n, breadth, True) if n > 1 or not checks else 2
        elif n == 1:
            stalemates = stalemating_moves(board)
            if stalemates:
                self.wins[key] = 1, stalemates[0]
            bound = 1 if stalemates else 2
        else:
            bound = self._widen(checks, n, breadth)
        if bound > n:
            bounds[key] = bound
        return bound

    def _mates_at_once(self, checks: list[int]) -> bool:
        board = self.board
        for move in checks:
            taken = board.make(move)
            mated = is_mated(board)
            board.unmake(move, taken)
            if mated:
                self.wins[board.key] = 1, move
                return True
        return False

    def _widen(self, checks: list[int], n: int, breadth: int) -> int:
        board = self.board
        if (found := self.attack(n, CHECKS_ONLY)) <= n:
            return found
        if (n > 2 or breadth == ALL_MOVES) and (found := self._try(checks, n, breadth, True)) <= n:
            return found
        quiet = [move for move in board.legal_moves() if move not in checks]
        quiet.sort(key=self._history.__getitem__, reverse=True)
        if breadth == ALL_MOVES:
            return min(self._try(quiet, n, breadth, False), n + 1)
        if board.in_check(board.side):
            return min(self._try(quiet, n, breadth - 1, False), n + 1)
        for move in quiet:
            if (
                self._threatens(move, n - 1)
                and (found := self._try([move], n, breadth - 1, False)) <= n
            ):
                return found
        return n + 1

    def _threatens(self, move: int, n: int) -> bool:
        board = self.board
        n = min(n, THREAT_LENGTH)
        taken = board.make(move)
        board.pass_turn()
        threat = self.attack(n, CHECKS_ONLY) <= n
        board.pass_turn()
        board.unmake(move, taken)
        return threat

    def _try(self, moves: list[int], n: int, breadth: int, checking: bool) -> int:
        board = self.board
        bounds = self._bounds[breadth]
        points, key = board.points, board.key
        least = NEVER
        for move in moves:
            keys = KEYS[points[move >> 7]]
            target = move & 127
            after = key ^ keys[move >> 7] ^ keys[target] ^ KEYS[points[target]][target] ^ TURN_KEY
            if (needed := bounds.get(after, 0)) < n:
                taken = board.make(move)
                needed = self.defend(n - 1, breadth, checking)
                board.unmake(move, taken)
                if needed < n:
                    if needed + 1 < self.wins.get(key, (NEVER,))[0]:
                        self.wins[key] = needed + 1, move
                    self._history[move] += n
                    return needed + 1
                bounds[after] = needed
            if needed < least:
                least = needed
        return min(least + 1, NEVER)

    def defend(self, n: int, breadth: int, in_check: bool) -> int:
        """How many more moves the attacker needs, the defender being to move."""
        board = self.board
        key = board.key
        self.pace.step()
        if not in_check:
            return self._defend_freely(n, breadth)
        if (replies := self._replies.get(key)) is None:
            replies = self._replies[key] = evasions(board)
            if len(replies) > 1:
                self._likeliest_first(replies)
        longest = 0
        for index, reply in enumerate(replies):
            taken = board.make(reply)
            needed = self.attack(n, breadth) if n else 1
            board.unmake(reply, taken)
            if needed > n:
                if index:  # A new list: this position may also be open further up the line.
                    self._replies[key] = [reply, *replies[:index], *replies[index + 1 :]]
                self._history[reply] += 1
                return needed
            if needed > longest:
                longest = needed
        return longest

    def _likeliest_first(self, replies: list[int]) -> None:
        points = self.board.points
        history = self._history
        replies.sort(key=lambda m: -(_WORTH[points[m & 127] & 7] << 20) - history[m])

    def _defend_freely(self, n: int, breadth: int) -> int:
        board = self.board
        if n == 0:
            return int(board.can_move())
        key = board.key
        longest = 0
        tried = set()
        for stage in range(3):
            if stage == 0:
                first = (self._refuted_by.get(key), self._killers[n])
                replies = [move for move in first if move and board.is_legal(move)]
            elif stage == 1:
                replies = checking_moves(board)
            else:
                replies = board.legal_moves()
                self._likeliest_first(replies)
            for reply in replies:
                if reply in tried:
                    continue
                tried.add(reply)
                taken = board.make(reply)
                needed = self.attack(n, breadth)
                board.unmake(reply, taken)
                if needed > n:
                    self._refuted_by[key] = self._killers[n] = reply
                    self._history[reply] += 1
                    return needed
                longest = max(longest, needed)
        return longest

    def winning_move(self, board: Board) -> int:
        return self.wins[board.key][1]

    def longest_line(self, board: Board) -> list[int]:
        """The branch of a proved win in which the defender holds out longest."""
        lines: dict[int, list[int]] = {}

        def line_after(reply: int) -> list[int]:
            taken = board.make(reply)
            line = [reply, *attack()]
            board.unmake(reply, taken)
            return line

        def attack() -> list[int]:
            if (key := board.key) not in lines:
                needed, move = self.wins[key]
                taken = board.make(move)
                replies = board.legal_moves()[::-1] if needed > 1 else []
                lines[key] = [move, *max(map(line_after, replies), key=len, default=[])]
                board.unmake(move, taken)
            return lines[key]

        return attack()
