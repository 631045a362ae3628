import re

import pytest
from playwright.sync_api import expect

from tests.browser.person import PHONE
from tests.support.five import cell_of

BLACK_WINS = "h8 h7 i8 i7 j8 j7 k8 k7 l8"


def number_on(who, point):
    return who.page.locator(f'[data-at="{cell_of(point)}"]').text_content()


def test_two_phones_aim_confirm_and_play_to_the_end(person):
    black, white = person(**PHONE), person(**PHONE)
    white.join(black.host(size=15, k=5))
    expect(black.page.locator("#seat-near")).to_contain_text("Black")
    expect(black.status).to_have_text("Your turn.")
    black.press(cell_of("a1"))
    expect(black.button("Place a1")).to_be_visible()
    assert black.state()["moves"] == []
    for ply, point in enumerate(BLACK_WINS.split()):
        mover = (black, white)[ply % 2]
        if ply:
            expect(mover.status).to_have_text("Your turn.")
        mover.press(cell_of(point))
        mover.use(f"Place {point}")
        black.sees(cell_of(point), "XO"[ply % 2])
    expect(white.status).to_contain_text("Black wins")
    expect(white.page.locator('[data-marks~="win"]')).to_have_count(5)
    assert white.moves.locator("button").all_text_contents() == BLACK_WINS.split()
    assert white.state()["moves"][0] == "7,7"


def test_points_are_typed_and_stones_are_numbered_on_request(person):
    user = person()
    user.host(size=15, k=5, local=True)
    for point in ("h8", "J 10"):
        user.page.get_by_label("Type a move").fill(point)
        user.page.keyboard.press("Enter")
        expect(user.page.get_by_label("Type a move")).to_have_value("")
    expect(user.cell(cell_of("j10"))).to_have_attribute("aria-label", "j10: white stone, last move")
    assert number_on(user, "j10") == ""
    user.switch("Move numbers")
    user.page.reload()
    user.sees(cell_of("j10"), "O")
    assert (number_on(user, "h8"), number_on(user, "j10")) == ("1", "2")


def test_the_analysis_shows_stones_too(coach):
    user = coach()
    user.check("h8 h9 i8")
    expect(user.page.locator("#title")).to_have_text("Five in a row")
    expect(user.cell("6,7")).to_have_attribute("aria-label", "h9: white stone")
    expect(user.page.get_by_role("log")).to_contain_text("Black plays i8.")
    user.press(cell_of("j8"))
    expect(user.moves).to_contain_text("j8")
    user.switch("Move numbers")
    assert number_on(user, "j8") == "4"


@pytest.mark.parametrize("screen", [(360, 640), (740, 360), (1180, 820)])
def test_the_button_that_places_a_stone_hides_no_point(coach, screen):
    user = coach(**PHONE | {"viewport": dict(zip(("width", "height"), screen, strict=True))})

    def aim_and_place(point):
        user.press(cell_of(point))
        place = user.button(f"Place {point}")
        expect(place).to_be_in_viewport(ratio=0.99)
        button, board = place.bounding_box(), user.page.locator(".board").bounding_box()
        assert any(
            button[start] + 1 > board[start] + board[length]
            or button[start] + button[length] - 1 < board[start]
            for start, length in (("x", "width"), ("y", "height"))
        )
        place.tap()
        expect(user.cell(cell_of(point))).to_have_attribute("data-piece", re.compile("[XO]"))
        return button["y"]

    user.host(size=15, k=5, local=True)
    user.use("Face to face")
    assert aim_and_place("h8") > aim_and_place("j10")
    user.check("h8 h9 i8")
    expect(user.page.locator("#title")).to_have_text("Five in a row")
    aim_and_place("j8")
