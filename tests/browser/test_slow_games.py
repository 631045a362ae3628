import re

from playwright.sync_api import expect

from tests.browser.person import PHONE
from tests.support.waiting import eventually

# A headless browser has no home screen and shows no notification, so the calls are recorded.
RECORDER = """
navigator.setAppBadge = async (count) => { window.badge = count };
window.Notification = class {
  static permission = localStorage.permission;
  static async requestPermission() { this.permission = localStorage.permission = "granted" }
  constructor(title, { body }) { (window.notified ??= []).push(`${title}: ${body}`) }
}"""


def play(first, second, cells):
    for cell in cells.split():
        expect(first.status).to_contain_text("Your turn")
        first.press(cell)
        first.use("Confirm move")
        expect(first.cell(cell)).to_have_attribute("data-piece", re.compile("[XO]"))
        first, second = second, first


def test_moves_are_tried_out_and_the_first_is_chosen_and_confirmed(person):
    red, black, asked = person(**PHONE), person(), []
    black.join(red.host("xiangqi", clock={"days": 3}))
    red.page.on("request", lambda request: asked.append(request.url))
    red.use("Try moves")
    red.press("h2", "e2")
    red.sees("e2", "C")
    red.press("h9", "g7")
    red.sees("g7", "n")
    red.page.reload()
    red.sees("g7", "n")
    red.use("Choose the first move")
    red.sees("h9", "n")
    assert red.state()["moves"] == []
    red.use("Confirm move")
    black.sees("e2", "C")
    assert [url for url in asked if "assess" in url] == []


def test_after_a_move_i_tell_my_friend_and_go_on_to_my_next_game(person):
    x, o = person(permissions=["clipboard-read", "clipboard-write"], **PHONE), person(**PHONE)
    o.join(other := x.host(clock={"days": 14}))
    o.join(path := x.host(clock={"days": 3}))
    expect(x.page.locator("#seat-near .clock")).to_have_text("3d 0h")
    play(x, o, "1,1")
    x.use("Tell my friend")
    expect(x.page.locator("#announcer")).to_contain_text("Copied")
    assert (
        x.page.evaluate("navigator.clipboard.readText()")
        == f"I played 1,1. Your move: {x.page.url}"
    )
    x.use("Next game")
    x.page.wait_for_url(f"**{other}")
    x.page.goto(path)
    play(o, x, "0,0 0,1 1,0 2,1")
    expect(o.status).to_contain_text("X wins")
    x.page.evaluate("navigator.clipboard.writeText('')")
    x.use("Share")
    eventually(lambda: x.page.evaluate("navigator.clipboard.readText()").endswith(path))


def test_any_open_page_hears_of_my_turn_once(person):
    x, o = person(), person()
    o.context.add_init_script(RECORDER)
    o.join(x.host(clock={"days": 1}, name="Mei"))
    o.switch("Notify me")
    eventually(lambda: o.page.evaluate("window.badge") == 0)
    o.page.clock.install()
    o.page.goto("/learn")
    eventually(lambda: o.page.evaluate("window.badge") == 0)
    play(x, o, "1,1")
    for _ in range(2):
        o.page.evaluate("window.badge = null")
        o.page.clock.run_for(61_000)
        eventually(lambda: o.page.evaluate("window.badge") == 1)
    assert o.page.evaluate("notified") == ["Your turn: Tic-tac-toe, against Mei"]


def test_a_move_made_offline_is_sent_by_the_next_page_that_opens(person):
    x, o = person(network_fails=True), person()
    o.join(x.host(clock={"days": 3}))
    expect(x.status).to_have_text("Your turn.")
    x.context.set_offline(True)
    x.page.evaluate("dispatchEvent(new Event('offline'))")
    x.press("1,1")
    x.use("Confirm move")
    expect(x.cell("1,1")).to_have_accessible_name(re.compile("not confirmed yet"))
    x.page.close()
    assert o.state()["moves"] == []
    x.context.set_offline(False)
    x.context.new_page().goto("/learn")
    o.sees("1,1", "X")


def test_the_lobby_shows_the_time_left_and_a_rematch_that_is_offered(person):
    x, o = person(), person()
    o.join(path := x.host(clock={"days": 3}))
    play(x, o, "0,0 1,0")
    x.page.goto("/")
    row = x.page.locator(f'a[href="{path}"]')
    expect(row).to_contain_text("2d 23h left")
    x.page.goto(path)
    play(x, o, "0,1 1,1 0,2")
    o.use("Rematch")
    o.state()
    x.page.goto("/")
    expect(row).to_contain_text("Rematch offered")
