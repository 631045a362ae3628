"""Can the mover force a run within so many moves?"""

from webapp.engines.evaluation import NEVER
from webapp.engines.limits import Limit, StepBudget
from webapp.engines.tictactoe.windows import Windows, bits

Position = tuple[int, int]  # The attacker's marks, and the defender's.


class ThreatSearch:
    """Two facts keep it small. A cell in no window that either side can still complete in time is
    as good as a pass, and a pass never helps. And when the attacker's windows, each counted as
    2^-missing, sum to less than a half, the defender can spoil them all (Erdős and Selfridge).
    """

    def __init__(self, windows: Windows, limit: Limit) -> None:
        self.windows = windows
        size = windows.size
        step_cost = 70 + 6 * size
        self.pace = StepBudget(limit, stride=4 if size < 20 else 1, step_cost=step_cost)
        self.wins: dict[Position, tuple[int, int]] = {}  # Moves needed, and the first of them.
        self._safe_for: tuple[dict[Position, int], dict[Position, int]] = ({}, {})
        self._refutation = 0

    def attack(self, own: int, foe: int, n: int, forcing: bool) -> bool:
        """With `forcing`, only moves that threaten to win at once are tried."""
        key = own, foe
        if self.wins.get(key, (NEVER,))[0] <= n:
            return True
        if n <= self._safe_for[forcing].get(key, 0):
            return False
        self.pace.step()
        windows = self.windows
        empty = windows.all & ~(own | foe)
        reach = min(n, 2) if forcing else n
        starts = windows.starts(own, empty, reach)
        if at_once := windows.cells(starts, empty, 1):
            self.wins[key] = 1, at_once & -at_once
            return True
        if n > 1 and (forcing or _potential(starts) >= 0.5):
            for move in self._candidates(starts, foe, empty, n, forcing):
                if self.defend(own | move, foe, n - 1, forcing):
                    self.wins[key] = n, move
                    return True
        self._safe_for[forcing][key] = n
        return False

    def _candidates(
        self, starts: list[list[int]], foe: int, empty: int, n: int, forcing: bool
    ) -> list[int]:
        windows = self.windows
        threats = windows.cells(starts, empty, 2)
        foe_starts = windows.starts(foe, empty, 1 if forcing else n - 1)
        if must_block := windows.cells(foe_starts, empty, 1):
            single = must_block & (must_block - 1) == 0
            return [must_block] if single and (threats & must_block or not forcing) else []
        if forcing or n == 2:
            return list(bits(threats))
        strong = windows.cells(starts, empty, 3) & ~threats
        rest = windows.cells(starts, empty, n) | windows.cells(foe_starts, empty, n - 1)
        return [*bits(threats), *bits(strong), *bits(rest & ~threats & ~strong)]

    def defend(self, own: int, foe: int, n: int, forcing: bool) -> bool:
        """Whether the attacker, `own`, wins within n more moves after any reply."""
        replies = self.replies(own, foe, n)
        if not replies:
            return False
        for reply in replies:
            if not self.attack(own, foe | reply, n, forcing):
                self._refutation = reply
                return False
        return True

    def replies(self, own: int, foe: int, n: int) -> list[int]:
        """The defences worth trying; none if the defender is safe or wins at once."""
        windows = self.windows
        empty = windows.all & ~(own | foe)
        foe_starts = windows.starts(foe, empty, min(n, 2))
        if windows.cells(foe_starts, empty, 1):
            return []
        starts = windows.starts(own, empty, min(n, 2))
        if threatened := windows.cells(starts, empty, 1):
            return [threatened & -threatened]
        starts = windows.starts(own, empty, n)
        if _potential(starts) < 0.5:
            return []
        urgent = windows.cells(starts, empty, 2)
        useful = windows.cells(starts, empty, n)
        counter = windows.near_run(foe, empty, n) & ~useful
        likely = self._refutation & (urgent or useful)
        groups = (likely, urgent & ~likely, useful & ~urgent & ~likely, counter)
        return [reply for group in groups for reply in bits(group)]

    def fastest(self, own: int, foe: int, most: int, forcing: bool) -> int | None:
        return next((n for n in range(1, most + 1) if self.attack(own, foe, n, forcing)), None)

    def line(self, own: int, foe: int) -> list[int]:
        """The longest branch of a win that has been proved."""
        lines: dict[Position, list[int]] = {}

        def longest(own: int, foe: int) -> list[int]:
            if (own, foe) not in lines:
                n, move = self.wins[own, foe]
                replies = self.replies(own | move, foe, n - 1) if n > 1 else []
                branches = ([reply, *longest(own | move, foe | reply)] for reply in replies)
                lines[own, foe] = [move, *max(branches, key=len, default=[])]
            return lines[own, foe]

        return longest(own, foe)


def _potential(starts: list[list[int]]) -> float:
    return sum(
        begun.bit_count() / (1 << missing)
        for lacking in starts
        for missing, begun in enumerate(lacking)
    )
