"""Work to measure live moves beside. It runs in other processes, so as not to slow the client."""

import multiprocessing
import os
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from multiprocessing.synchronize import Barrier, Event

from bench.measuring import random_fens
from tools.client import Visitor
from webapp.live.computer import THINKING_SECONDS

Job = Callable[[int], None]  # Takes the server's port.
_LONGEST = 60


def analyse(port: int) -> None:
    reply = Visitor(port).post("/api/analyse", {"text": "position startpos", "seconds": 2})
    assert reply.status == 200, reply.text


@cache
def _book() -> str:
    return "\n".join(random_fens(100) * 20)


def check(port: int) -> None:
    reply = Visitor(port).post("/api/check", {"text": _book()})
    assert reply.status == 200, reply.text


def paste(port: int) -> None:
    reply = Visitor(port).post("/api/check", {"text": "Was it a blunder? 真的吗？\n" * 350_000})
    assert reply.status == 200, reply.text


def think(port: int) -> None:
    Visitor(port).create("xiangqi", side="black", computer=8)
    time.sleep(THINKING_SECONDS)


def spin(_: int) -> None:
    """Touches no server, and so shows what busy cores cost by themselves."""
    sum(range(10**7))


def _repeat(job: Job, port: int, warm: Barrier, done: Event) -> None:
    os.sched_setscheduler(0, os.SCHED_IDLE, os.sched_param(0))
    job(port)
    warm.wait(_LONGEST)
    give_up = time.monotonic() + _LONGEST
    while not done.is_set() and time.monotonic() < give_up:
        job(port)


@contextmanager
def running(jobs: list[Job], port: int) -> Iterator[None]:
    context = multiprocessing.get_context("fork")
    warm = context.Barrier(len(jobs) + 1)
    done = context.Event()
    processes = [context.Process(target=_repeat, args=(job, port, warm, done)) for job in jobs]
    for process in processes:
        process.start()
    try:
        warm.wait(_LONGEST)
        yield
    finally:
        done.set()
        for process in processes:
            process.join()
    assert not any(process.exitcode for process in processes)
