import os
from contextlib import closing

import gevent
import pytest

from tests.workers import jobs
from tools.client import PATIENCE
from webapp.workers.pool import Caller, JobCancelled, Pool, PoolFull
from webapp.workers.scheduler import Owner

GREEDY, POLITE = Caller(Owner("a"), PATIENCE), Caller(Owner("b"), PATIENCE)


@pytest.fixture
def pool():
    with closing(Pool(1, queue=3, patience=PATIENCE)) as made:
        yield made


def test_a_search_reports_progress_and_finishes_when_another_waits(pool):
    heard, others = [], []

    def on_progress(value):
        heard.append(value)
        others.append(gevent.spawn(pool.run, POLITE, abs, -1))

    with gevent.Timeout(PATIENCE):
        assert pool.run(GREEDY._replace(on_progress=on_progress), jobs.search) == "finished"
    assert (heard, others[0].get()) == (["so far"], 1)


def test_a_cancelled_job_leaves_its_worker_running(pool, tmp_path):
    pids = []
    caller = GREEDY._replace(on_progress=pids.append, is_waiting=lambda: not pids)
    with pytest.raises(JobCancelled):
        pool.run(caller, jobs.until_there_is, tmp_path / "never")
    assert [pool.run(POLITE, os.getpid)] == pids


def test_a_short_job_passes_long_ones_which_all_finish_later(pool, tmp_path):
    def long_job():
        try:
            return pool.run(GREEDY, jobs.until_there_is, tmp_path / "go")
        except PoolFull:
            return "refused"

    long_jobs = [gevent.spawn(long_job) for _ in range(4)]
    gevent.idle()
    for _ in range(3):
        assert pool.run(POLITE, abs, -1) == 1
    (tmp_path / "go").touch()
    assert [each.get() for each in long_jobs] == ["seen", "seen", "seen", "refused"]


def test_cancelling_the_engine_at_any_moment_leaves_no_search_behind(pool):
    for _ in range(25):
        heard = []
        caller = GREEDY._replace(on_progress=heard.append, is_waiting=lambda heard=heard: not heard)
        with pytest.raises(JobCancelled):
            pool.run(caller, jobs.search_again_and_again)
    assert pool.run(POLITE, jobs.threads_and_mate) == (3, 29_995)
