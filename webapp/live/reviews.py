"""The reviews that are waiting or under way. One goes on when its page is closed, and is kept."""

import hashlib
from contextlib import suppress

import gevent
import msgspec
from gevent.event import AsyncResult

from webapp.jobs import reviews
from webapp.live.timekeeper import Now
from webapp.records.flat import Place
from webapp.store.errors import Unavailable
from webapp.store.reviews import ReviewStore
from webapp.workers.pool import Caller, Pool
from webapp.workers.scheduler import Owner

_LONGEST_JOB = 900  # Seconds, on a machine that is busy with much else.


class ReviewRun:
    def __init__(self, owner: Owner) -> None:
        self.result: AsyncResult[bytes] = AsyncResult()
        self.share = 0.0
        self.wanted_by = {owner}
        self.caller = Caller(owner, _LONGEST_JOB, 0, lambda: bool(self.wanted_by), self._hear)

    def _hear(self, share: object) -> None:
        assert isinstance(share, float)
        self.share = share

    @property
    def body(self) -> bytes:
        """Raises whatever ended it."""
        body = self.result.get()
        assert body
        return body

    def wait(self, seconds: float) -> bool:
        """Whether it has ended."""
        self.result.wait(seconds)
        return self.result.ready()


class ReviewQueue:
    """Its methods raise ExplainedError for a game that is too long, or has no moves."""

    def __init__(self, pool: Pool, store: ReviewStore, now: Now) -> None:
        self._pool, self._store, self._now = pool, store, now
        self._runs: dict[str, ReviewRun] = {}
        self._reviewer = reviews.FORMAT, pool.engine

    def _id(self, game: Place, seconds: float) -> str:
        named = (
            self._reviewer,
            game.up_to(len(game.moves)),
            reviews.seconds_for_each_move(game, seconds),
        )
        return hashlib.blake2b(msgspec.json.encode(named), digest_size=16).hexdigest()

    def find(self, game: Place, seconds: float, owner: Owner) -> ReviewRun | None:
        review_id = self._id(game, seconds)
        if review_id not in self._runs and (stored := self._store.load(review_id)):
            (done := ReviewRun(owner)).result.set(stored)
            return done
        # One that nobody wants any more may already have been told to stop.
        if not ((run := self._runs.get(review_id)) and run.wanted_by):
            return None
        run.wanted_by.add(owner)
        return run

    def start(self, game: Place, seconds: float, owner: Owner) -> ReviewRun:
        self._runs[review_id := self._id(game, seconds)] = run = ReviewRun(owner)
        gevent.spawn(self._run, review_id, run, game, reviews.seconds_for_each_move(game, seconds))
        return run

    def withdraw(self, game: Place, seconds: float, owner: Owner) -> None:
        """It stops unless someone else has asked for it too."""
        if run := self._runs.get(self._id(game, seconds)):
            run.wanted_by.discard(owner)

    def queue_position(self, run: ReviewRun) -> int:
        """From 1, or 0 once it has begun."""
        return self._pool.queue_position(run.caller)

    def _run(self, review_id: str, run: ReviewRun, game: Place, seconds: float) -> None:
        try:
            body, is_fit_to_keep = self._pool.run(run.caller, reviews.review, game, seconds)
            with suppress(Unavailable):
                if is_fit_to_keep:
                    self._store.add(review_id, body, self._now())
            run.result.set(body)
        except Exception as error:  # Whoever waits must hear of it.
            run.result.set_exception(error)
        finally:
            if self._runs.get(review_id) is run:
                del self._runs[review_id]
