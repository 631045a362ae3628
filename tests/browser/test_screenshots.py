import base64

from playwright.sync_api import expect

from tests.browser.person import PHONE
from tests.support.screenshots import ROWS, body, with_a_piece_covered, with_many_points_covered

PASTE = """(encoded) => {
  const clipboardData = new DataTransfer();
  const bytes = Uint8Array.from(atob(encoded), (character) => character.charCodeAt(0));
  clipboardData.items.add(new File([bytes], "image.jpg", { type: "image/jpeg" }));
  document.dispatchEvent(new ClipboardEvent("paste", { clipboardData, cancelable: true }));
}"""


def test_a_doubt_is_corrected_with_one_tap_and_survives_a_reload(coach):
    user = coach(**PHONE)
    user.upload("photo.png", with_a_piece_covered())
    expect(user.page.get_by_alt_text("The board in your picture")).to_be_visible()
    expect(user.page.locator('[data-cell="b0"][data-marks~="unsure"]')).to_be_visible()
    for part in (".board", "#corrections", ".question button:last-child"):
        expect(user.page.locator(part)).to_be_in_viewport(ratio=0.99)
    user.page.locator('#corrections [value="R"]').tap()
    user.sees("b0", "R")
    expect(user.page.locator('[data-cell="b0"][data-marks~="unsure"]')).to_have_count(0)
    user.page.reload()
    user.sees("b0", "R")
    user.use("Yes, Black to move")
    expect(user.page.locator("#screenshot-check")).to_be_hidden()
    expect(user.verdict).to_contain_text("Black to move")
    user.sees("b0", "R")
    # The other reading is of the picture as it was first read.
    expect(user.page.locator("#readings button")).to_have_count(0)
    assert f"{ROWS} b".encode() in user.download("PGN")


def test_a_pasted_picture_keeps_its_way_up(coach):
    user = coach()
    user.page.goto("/check")
    user.page.evaluate(PASTE, base64.b64encode(body("window-black-below.jpg")).decode())
    user.use("Yes, Red to move")
    user.sees("e9", "k")
    assert user.centre_of("e9")["y"] > user.centre_of("e0")["y"]


def test_a_picture_that_did_not_arrive_is_sent_again(coach):
    user = coach(network_fails=True)
    user.page.route("**/check/read", lambda route: route.abort(), times=1)
    user.upload("wood.jpg", body("wood.jpg"))
    expect(user.page.locator(".failure")).to_contain_text("Try again")
    user.press_enter(user.page.get_by_test_id("check"))
    expect(user.page.get_by_alt_text("The board in your picture")).to_be_visible()


def test_a_doubtful_picture_has_no_verdict_until_it_is_confirmed(coach):
    user = coach()
    user.upload("photo.png", with_many_points_covered())
    expect(user.verdict).to_have_attribute("data-verdict", "unreadable")
    expect(user.verdict).to_contain_text("in doubt")
    user.use("Yes, Red to move")
    expect(user.verdict).not_to_have_attribute("data-verdict", "unreadable")
