"""A tap does only what was meant."""

import re

from playwright.sync_api import expect

from tests.browser.person import PHONE, play
from tests.support.waiting import eventually

LANDSCAPE = PHONE | {"viewport": {"width": 740, "height": 360}}


def ready(person, name):
    return lambda: expect(person.button(name)).to_be_enabled()


def test_a_second_tap_on_an_answer_presses_nothing_else(phones):
    x, o = phones
    play(x, o, "0,0 1,1 0,1")
    x.button("Offer draw").click()
    o.tap_twice(o.button("Decline"), between=ready(o, "Offer draw"))
    x.button("Take back").click()
    o.tap_twice(o.button("Accept"), between=ready(o, "Take back"))
    o.button("Resign").click()
    o.tap_twice(o.button("Play on"), between=ready(o, "Offer draw"))
    expect(o.status).to_have_text(re.compile("taken back|X to move"))
    assert (o.state()["offer"], o.state()["moves"]) == (None, ["0,0", "1,1"])
    x.button("Resign").click()
    x.tap_twice(x.button("Yes, resign"), between=ready(x, "Rematch"))
    assert (x.state()["reason"], x.state()["offer"]) == ("resignation", None)


def test_forward_stays_in_its_place_at_the_end(phones):
    x, o = phones
    play(x, o, "0,0 1,1")
    o.button("More").click()
    o.button("First position").click()
    place = o.button("Forward").bounding_box()
    o.tap_twice(o.button("Forward"))
    o.sees("1,1", "O")
    expect(o.button("Forward")).to_be_disabled()
    assert o.button("Forward").bounding_box() == place
    o.button("Back to the game").click()
    expect(o.button("Offer draw")).to_be_visible()


def test_take_back_undoes_one_turn(person):
    user = person(**PHONE)
    user.host("xiangqi", computer=1)
    for move in (("a0", "a1"), ("i0", "i1")):
        user.move(*move)
    expect(user.page.locator("#moves button")).to_have_count(4)
    user.tap_twice(user.button("Take back"), between=lambda: user.sees("i0", "R"))
    assert len(user.state()["moves"]) == 2


def test_a_piece_tapped_twice_stays_picked_up(person):
    user = person(**PHONE)
    user.host("xiangqi", computer=1)
    expect(user.status).to_have_text("Your turn.")
    user.tap_twice(user.cell("b0"))
    expect(user.page.locator('[data-marks~="target"]')).to_have_count(2)


def test_a_lobby_button_makes_one_game_however_slow_the_server(person):
    user, held = person(**PHONE), []
    user.page.goto("/")
    user.page.route("**/games", lambda route: held.append(route))
    user.page.get_by_test_id("new-game").focus()
    for _ in range(2):
        user.page.keyboard.press("Enter")
    expect(user.page.get_by_test_id("new-game")).to_be_disabled()
    eventually(lambda: user.page.title() and held)  # A route is handled only during a call.
    (request,) = held
    request.continue_()
    expect(user.status).to_have_attribute("data-status", "waiting")


def test_the_second_tap_does_not_reach_the_next_page(person):
    user = person(**PHONE)
    # An event cannot be older than its page, so however slowly that opens, date the tap by it.
    user.context.add_init_script(
        """const tap = JSON.parse(sessionStorage['last-tap'] ?? 'null');
        if (tap) sessionStorage['last-tap'] =
          JSON.stringify({ ...tap, at: Math.max(tap.at, performance.timeOrigin - 150) });"""
    )
    user.page.goto("/")
    level = user.button("vs Computer: Tic-tac-toe")
    user.tap_twice(level, between=lambda: expect(user.status).to_have_text("Your turn."))
    assert user.state()["moves"] == []


def test_send_posts_a_line_once(phones):
    x, o = phones
    x.button("More").click()
    x.page.get_by_placeholder("Message to your opponent").fill("hello")
    x.tap_twice(x.button("Send"))
    x.page.get_by_placeholder("Message to your opponent").fill("bye")
    x.page.keyboard.press("Enter")
    expect(o.page.locator("#chat-lines bdi")).to_have_text(["hello", "bye"])


def test_a_tap_outside_a_sheet_only_closes_it(person):
    user = person(**LANDSCAPE)
    user.host(computer=1)
    expect(user.status).to_have_text("Your turn.")
    corner = user.centre_of("0,0")
    user.page.get_by_test_id("settings").click()
    expect(user.button("Close")).to_be_in_viewport(ratio=1)
    user.button("Done").scroll_into_view_if_needed()
    expect(user.button("Done")).to_be_in_viewport(ratio=1)
    expect(user.button("Close")).to_be_in_viewport(ratio=1)
    user.tap_twice_at(corner["x"], corner["y"])
    expect(user.page.get_by_role("dialog")).to_have_count(0)
    assert user.state()["moves"] == []


def test_a_tap_beside_the_qr_code_withdraws_nothing(person):
    host = person(**PHONE)
    host.host()
    box = host.button("Withdraw").bounding_box()
    host.button("QR code").tap()
    host.tap_twice_at(box["x"] + 20, box["y"] + 20)
    expect(host.page.get_by_role("dialog")).to_have_count(0)
    assert host.state()["status"] == "waiting"


def test_keys_in_a_sheet_do_not_step_the_game(phones):
    x, o = phones
    play(x, o, "0,0")
    for who, opener in ((x, "Language and settings"), (o, "More")):
        who.sees("0,0", "X")
        who.button(opener).click()
        who.page.keyboard.press("ArrowLeft")
        expect(who.page.get_by_role("dialog")).to_be_visible()
        assert who.cell("0,0").get_attribute("data-piece") == "X"


def test_only_a_control_that_has_just_moved_ignores_a_tap(person):
    user = person(**PHONE)
    path = user.host()
    user.page.goto("/")
    user.page.clock.set_fixed_time("2030-01-01")
    person().join(path)
    expect(user.page.locator("#my-turn a")).to_be_visible()
    user.page.get_by_test_id("new-game").tap()
    assert user.page.get_by_test_id("new-game").get_attribute("aria-disabled") is None
    user.page.get_by_test_id("settings").tap()
    expect(user.page.get_by_role("dialog")).to_be_visible()
