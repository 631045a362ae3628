"""A board must never look live and be stale."""

import json
import re
from datetime import datetime

from playwright.sync_api import expect

from tests.browser.person import PHONE, play


class Network:
    """Stands between a page and its sockets, and loses what it is told to."""

    def __init__(self, person):
        self.loses = lambda message: False
        person.page.route_web_socket("**/ws/games/*", self._connect)

    def _connect(self, page_side):
        server_side = page_side.connect_to_server()
        page_side.on_message(lambda text: self._carry(text, server_side))
        server_side.on_message(lambda text: self._carry(text, page_side))

    def _carry(self, text, onward):
        if not self.loses(json.loads(text)):
            onward.send(text)

    def mend(self):
        self.loses = lambda message: False


def test_who_drops_out_and_returns_sees_the_reply_and_a_running_clock(phones):
    x, o = phones
    x.move("0,0")
    o.sees("0,0", "X")
    address = x.page.url
    x.page.goto("about:blank")
    expect(o.page.locator("#seat-far")).to_contain_text("away")
    o.move("1,1")
    x.page.goto(address)
    x.sees("1,1", "O")
    expect(x.page.locator("#seat-near .clock.running")).to_contain_text("9:")


def test_a_move_whose_confirmation_is_lost_is_pending_and_then_played_once(person):
    x, o = person(), person()
    network = Network(x)
    o.join(x.host())
    expect(x.status).to_have_text("Your turn.")
    network.loses = lambda message: message["type"] == "event"
    x.press("0,0")
    expect(x.cell("0,0")).to_have_attribute("data-marks", "pending")
    network.mend()
    x.sees("0,0", "X")
    expect(o.page.locator("#moves button")).to_have_count(1)


def test_waking_probes_at_once(person):
    x, o = person(), person()
    network = Network(x)
    x.page.clock.install(time=0)
    x.page.clock.pause_at(3600)  # No timer can come to help.
    o.join(x.host())
    for target, event, move, reply in (
        ("document", "visibilitychange", "0,0", "1,1"),
        ("window", "online", "0,1", "0,2"),
        ("window", "pageshow", "2,0", "1,0"),
    ):
        network.mend()
        x.move(move)
        x.sees(move, "X")
        network.loses = lambda message: message["type"] == "event"
        o.move(reply)
        o.sees(reply, "O")
        x.page.evaluate(f"{target}.dispatchEvent(new Event('{event}'))")
        x.sees(reply, "O")


def test_two_tabs_follow_and_closing_one_is_not_leaving(phones):
    x, o = phones
    second = x.context.new_page()
    second.goto(x.page.url)
    second.locator('[data-cell="0,0"]').click()
    x.sees("0,0", "X")
    second.close()
    play(o, x, "1,1 0,1")
    o.sees("0,1", "X")
    expect(o.page.locator("#seat-far")).to_contain_text("here")


def test_the_invitation_stays_open_while_the_inviter_is_in_another_app(person):
    host, guest = person(), person()
    path = host.host()
    host.page.goto("about:blank")
    guest.join(path)
    host.page.goto(path)
    expect(host.status).to_have_text("Your turn.")


def test_a_wrong_clock_in_the_browser_changes_nothing(person):
    x, o = person(), person()
    x.page.clock.set_system_time(datetime(2001, 1, 1))
    o.join(x.host(clock={"initial": 600}))
    play(x, o, "0,0 1,1")
    expect(x.page.locator("#seat-near .clock")).to_contain_text("9:")
    o.join(x.host(clock={"initial": 1}))
    play(x, o, "0,0 1,1")
    expect(x.status).to_have_text("O wins: X ran out of time.")


def test_banners_move_nothing_and_a_tap_hits_its_cell_after_rotating(person):
    phone, other = person(network_fails=True, **PHONE), person()
    other.join(phone.host("xiangqi", clock={"initial": 600}))
    expect(phone.status).to_have_text("Your turn.")
    before = phone.centre_of("h2")
    other.button("Offer draw").click()
    expect(phone.status).to_contain_text("offers a draw")
    assert phone.centre_of("h2") == before
    phone.context.set_offline(True)
    expect(phone.status).to_contain_text("Reconnecting")
    expect(phone.page.locator("#seat-near .clock")).to_have_class(re.compile("stale"))
    assert phone.centre_of("h2") == before
    phone.context.set_offline(False)
    phone.page.set_viewport_size({"width": 640, "height": 360})
    for cell in ("h2", "e2"):
        phone.page.touchscreen.tap(**phone.centre_of(cell))
    other.sees("e2", "C")


def test_the_clock_stands_while_the_server_is_stopped(person, own_server):
    x, o = (person(base_url=own_server.url, network_fails=True) for _ in range(2))
    x.page.clock.install()
    o.join(x.host(clock={"initial": 600}))
    play(x, o, "0,0 1,1")
    expect(x.status).to_have_text("Your turn.")
    own_server.stop()
    clock = x.page.locator("#seat-near .clock")
    expect(clock).to_have_class("clock stale")
    shown = clock.text_content()
    x.page.clock.run_for(5000)
    assert clock.text_content() == shown
