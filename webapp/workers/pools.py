"""One pool for each kind of work, so that none can starve another."""

import math
from functools import partial

from webapp.engines.choice import BUILT_IN_ALONE, EngineChoice
from webapp.workers.pool import Pool
from webapp.workers.preparation import Preparer

CHECK_PATIENCE, SOLVE_PATIENCE = 45, 20  # Seconds that a job may wait for a worker.
_MOST_REVIEWS = 200  # Waiting.
_LEAST_THOUGHT = 0.03  # So that two workers answer a class of 30 within a second.


class Pools:
    def __init__(self, size: int, engine: EngineChoice = BUILT_IN_ALONE) -> None:
        self.preparer = Preparer()
        searching = partial(Pool, size, engine=engine, on_need=self.preparer.request)
        self.checks = Pool(size, queue=50 * size, patience=CHECK_PATIENCE)
        self.solves = searching(queue=50 * size, patience=SOLVE_PATIENCE)
        self.reviews = searching(queue=_MOST_REVIEWS, patience=None, least_share=math.inf)
        # At most one job waits for each game, and a game cannot go on without it.
        self.computer = searching(queue=1_000_000, patience=None, least_share=_LEAST_THOUGHT)

    def close(self) -> None:
        for each in (self.checks, self.solves, self.reviews, self.computer, self.preparer):
            each.close()
