"""One pool for each kind of work, so that none can starve another."""

from webapp.workers.pool import Pool


class Pools:
    def __init__(self, size: int) -> None:
        self.checks = Pool(size, queue=25 * size, patience=10)
        self.solves = Pool(size, queue=2 * size, patience=10)
        # At most one job waits for each game, and a game cannot go on without it.
        self.computer = Pool(size, queue=1_000_000, patience=None)

    def close(self) -> None:
        for pool in (self.checks, self.solves, self.computer):
            pool.close()
