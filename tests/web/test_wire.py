"""The wait for input, whose watcher and alarm outlast each wait."""

import time

import gevent
import gevent.socket
import pytest

from tools.client import PATIENCE
from webapp.web.server.wire import Wire


@pytest.fixture
def ends():
    near, far = gevent.socket.socketpair()
    wire = Wire(near)
    yield wire, far
    far.close()
    wire.finish()
    near.close()


def test_an_alarm_left_from_an_earlier_wait_does_not_end_a_later_one(ends):
    wire, far = ends
    far.send(b"a")
    assert wire.wait_for_data(0.01) or wire.wait_for_data(20)
    assert wire.recv(10) == b"a"
    gevent.spawn_later(0.05, far.send, b"b")
    assert wire.wait_for_data(20)


def test_silence_ends_a_wait_no_sooner_than_asked(ends):
    began = time.monotonic()
    assert [ends[0].wait_for_data(0.01) for _ in range(3)] == [False] * 3
    assert time.monotonic() - began >= 0.03


def test_input_that_comes_while_the_reader_is_busy_waits_for_it(ends):
    wire, far = ends
    far.send(b"ab")
    assert wire.wait_for_data(20)
    assert wire.recv(1) == b"a"
    with gevent.Timeout(PATIENCE):
        gevent.idle()  # A loop that spun on the unread byte would never be idle.
    assert wire.wait_for_data(20)
    assert wire.recv(1) == b"b"
