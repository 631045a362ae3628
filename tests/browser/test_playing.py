import re
from pathlib import Path

from playwright.sync_api import expect

from tests.browser.person import PHONE, play
from webapp.checker import check


def test_from_the_lobby_to_a_win_and_a_drawn_rematch_across_a_restart(person, own_server):
    options = {"base_url": f"http://home.test:{own_server.port}", "network_fails": True}
    host, guest = person(**options), person(**options, **PHONE)
    host.page.goto("/")
    host.page.get_by_test_id("new-game").click()
    host.page.wait_for_url("**/g/*")
    assert not host.page.evaluate("isSecureContext")
    host.button("Copy").click()
    expect(host.page.locator("#announcer")).to_contain_text("Copied")
    guest.join(host.page.locator("#address").input_value())
    x, o = (host, guest) if host.status.get_attribute("data-you") == "x" else (guest, host)
    play(x, o, "0,0 1,0")
    x.sees("1,0", "O")
    own_server.kill()
    expect(x.status).to_contain_text("Reconnecting")
    x.press("0,1")
    own_server.start()
    play(o, x, "1,1 0,2")
    expect(o.status).to_have_text("X wins by completing a line.")
    expect(o.page.locator('[data-marks~="win"]')).to_have_count(3)
    x.button("Rematch").click()
    o.button("Accept").click()
    expect(o.status).to_have_attribute("data-you", "x")
    play(o, x, "0,0 1,1 0,1 0,2 2,0 1,0 1,2 2,1 2,2")
    expect(x.status).to_have_attribute("data-result", "draw")
    expect(x.page.locator("#seat-near .score")).to_have_text("Score: 1½")


def test_xiangqi_by_mouse_and_touch(person):
    red, black = person(), person(**PHONE)
    black.join(red.host("xiangqi", clock={"initial": 600}))
    assert black.centre_of("e9")["y"] > black.centre_of("e0")["y"]
    expect(red.status).to_have_text("Your turn.")
    red.press("b0")
    expect(red.page.locator('[data-marks~="target"]')).to_have_count(2)
    red.cell("h2").drag_to(red.cell("e2"))
    black.move("h9", "g7")
    expect(red.page).to_have_title(re.compile("Your turn"))
    red.press("b0", "d1")
    expect(red.status).to_have_text("The horse's leg is blocked at Red's file 7, rank 1.")
    red.press("e2", "e6")
    black.sees("e6", "C")
    black.swipe(*([black.centre_of(cell)] for cell in ("g7", "f7", "e6")))
    red.sees("e6", "n")
    black.button("Take back").click()
    red.button("Accept").click()
    black.sees("g7", "n")
    black.button("Resign").click()
    black.button("Yes, resign").click()
    expect(red.status).to_have_text("Red wins: Black resigned.")
    red.button("1. C2=5").click()
    red.sees("h9", "n")
    red.use("Menu")
    with red.page.expect_download() as download:
        red.page.get_by_role("link", name="Download").click()
    assert check(Path(download.value.path()).read_bytes())[0].moves == ["h2e2", "h9g7", "e2e6"]
    red.sheet.get_by_role("link", name="Analysis").click()
    expect(red.verdict).to_be_visible()
    red.sees("e2", "C")


def test_a_big_board_pans_and_zooms_beside_its_rulers_and_places_no_mark(person):
    phone, desktop = person(**PHONE), person()
    desktop.join(phone.host(size=100, k=6))
    expect(phone.status).to_have_text("Your turn.")
    for kind, number, axis, extent in (("rows", 52, "y", "height"), ("columns", 48, "x", "width")):
        label = phone.page.locator(f'.ruler.{kind} [data-name="{number}"]')
        expect(label).to_be_in_viewport()
        box = label.bounding_box()
        assert abs(box[axis] + box[extent] / 2 - phone.centre_of("52,48")[axis]) < 3
    start, width = phone.centre_of("50,50"), phone.cell("50,50").bounding_box()["width"]
    phone.swipe(*([{"x": start["x"] - step, "y": start["y"]}] for step in range(0, 120, 20)))
    assert phone.centre_of("50,50")["x"] < start["x"] - 40
    fingers = [
        [{"x": 180 + way * gap, "y": 280, "id": way + 1} for way in (-1, 1)]
        for gap in range(30, 80, 10)
    ]
    phone.swipe(*fingers)
    assert phone.cell("50,50").bounding_box()["width"] > width * 1.2
    expect(phone.page.locator("[data-piece], [data-ghost]")).to_have_count(0)
    phone.move("3,97")
    expect(desktop.cell("3,97")).to_be_in_viewport()
    desktop.cell("3,90").drag_to(desktop.cell("3,96"))
    expect(desktop.cell("3,97")).not_to_be_in_viewport(ratio=1)
    desktop.button("Go to the last move").click()
    expect(desktop.cell("3,97")).to_be_in_viewport()
    expect(desktop.page.locator("[data-piece], [data-ghost]")).to_have_count(1)


def test_on_small_cells_a_finger_aims_before_it_plays(person):
    phone = person(**PHONE)
    phone.host(size=15, k=6, computer=1)
    phone.press("7,7")
    expect(phone.status).to_contain_text("Tap 7,7 again")
    phone.press("7,7")
    phone.sees("7,7", "X")


def test_the_lobby_is_live(person):
    host, reader = person(), person()
    reader.page.goto("/")
    path = host.host(public=True, name="<i>Mei</i>")
    listed = reader.page.locator(f'a[href="{path}"]')
    expect(listed).to_contain_text("<i>Mei</i>")
    host.button("Withdraw").click()
    expect(listed).to_have_count(0)


def test_chat_watchers_and_a_second_device(person):
    host, guest, watcher, phone = person(), person(), person(), person(**PHONE)
    path = host.host()
    watcher.page.goto(path)
    expect(watcher.status).to_have_attribute("data-link", "live")
    guest.join(path)
    expect(watcher.status).to_have_text("Someone else took the seat. You are watching.")
    watcher.page.reload()
    expect(watcher.status).to_have_text("You are watching. X to move.")
    watcher.use("Is it your game?")
    expect(watcher.sheet).to_contain_text("Play elsewhere")
    expect(host.page.locator("#watchers")).to_have_text("1 watching")
    host.page.get_by_placeholder("Message to your opponent").fill("<img src=x> 加油")
    host.button("Send").click()
    guest.page.reload()
    line = guest.page.locator("#chat-lines p")
    expect(line).to_have_text("Opponent: <img src=x> 加油")
    guest.page.get_by_label("Mute").check()
    expect(line).to_have_count(0)
    host.choose("Play elsewhere")
    expect(host.page.locator("#link-dialog .qr svg")).to_be_visible()
    phone.page.goto(host.page.locator("#seat-link").input_value())
    phone.button("Take my seat").click()
    phone.move("1,1")
    watcher.sees("1,1", "X")


def test_from_the_analysis_to_a_win_against_the_computer(person):
    student = person(**PHONE)
    student.check("4k4/7R1/9/9/9/9/9/9/R8/3K5 w")
    student.choose("Play it from here")
    student.use("Play the computer")
    expect(student.status).to_contain_text("Your turn")
    student.page.clock.install(time=0)
    student.page.clock.pause_at(3600)  # The finale is shown only for a moment.
    student.move("a1", "a9")
    expect(student.status).to_contain_text("Red wins by checkmate.")
    expect(student.page.locator("#finale")).to_have_text("You win!")
    widest = """() => {
        const [stamp] = document.querySelector("#finale").getAnimations();
        if (stamp) stamp.currentTime = 251;
        return document.documentElement.scrollWidth;
    }"""
    assert student.page.evaluate(widest) == 360


def test_an_invitation_goes_by_the_share_sheet_or_a_qr_code(person):
    host = person(**PHONE)
    host.page.add_init_script("navigator.share = async (data) => { window.shared = data.url; }")
    host.host()
    host.button("Share").tap()
    assert host.page.evaluate("window.shared") == host.page.url
    expect(host.page.locator("#invitation .qr svg")).to_be_in_viewport(ratio=1)
    host.button("QR code").tap()
    expect(host.page.locator("#address-code .qr svg")).to_be_in_viewport(ratio=1)
