"""Jobs for the pool's tests."""

import os
import time
from pathlib import Path

from webapp.workers.current_job import report_progress, resources


def search():
    should_stop = resources().limit(60).start()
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
