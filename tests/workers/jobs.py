"""Jobs for the pool's tests."""

import os
import threading
import time
from pathlib import Path

from tests.support.xiangqi import MATE_IN_THREE, played
from webapp.engines.limits import Limit
from webapp.engines.xiangqi.searching import built_in
from webapp.games.xiangqi.fen import START
from webapp.workers.current_job import report_progress, resources


def search():
    should_stop = resources().limit(3600).start()
    report_progress("so far")
    while not should_stop():
        time.sleep(0.01)
    return "finished"


def until_there_is(path):
    """Takes no notice of being asked to finish."""
    report_progress(os.getpid())
    while not Path(path).exists():
        time.sleep(0.01)
    return "seen"


def search_again_and_again():
    engine = built_in(resources())
    report_progress("searching")
    while True:
        engine.search(played(START), Limit(nodes=50))


def threads_and_mate():
    score = built_in(resources()).search(played(MATE_IN_THREE), Limit(nodes=50_000)).lines[0].score
    return threading.active_count(), score
