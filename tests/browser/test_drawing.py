"""Arrows and circles."""

from io import BytesIO

from PIL import Image
from playwright.sync_api import expect

from tests.browser.person import PHONE
from tests.browser.test_studies import save


def test_drawn_by_mouse_they_are_kept_in_the_study_and_its_export(coach):
    user, reader = coach(), coach()
    shapes, mouse = user.page.locator(".shape"), user.page.mouse
    user.paste("1. C2=5 {central}")
    save(user, "Opening")
    user.use("1. C2=5")
    for start, end in (("h9", "g7"), ("e6", "e6"), ("a0", "a1"), ("a0", "a1")):
        mouse.move(**user.centre_of(start))
        mouse.down(button="right")
        mouse.move(**user.centre_of(end), steps=2)
        mouse.up(button="right")
    expect(shapes).to_have_count(2)
    expect(user.page.get_by_label("Comment", exact=True)).to_have_value("central")
    exported = user.download("PGN").decode()
    assert "{central [%csl Ge6][%cal Gh9g7]}" in exported
    expect(user.button("Saved")).to_be_visible()
    reader.page.goto(user.shared_link())
    expect(reader.page.locator(".shape")).to_have_count(2)
    reader.paste(exported)
    reader.use("Last position")
    expect(reader.page.locator(".shape")).to_have_count(2)


def test_drawn_by_finger_they_move_no_stone(coach):
    user = coach(**PHONE)
    user.check("h8 h9")
    user.choose("Draw arrows")
    user.use("Red pen")
    user.swipe(*([user.centre_of(cell)] for cell in ("7,7", "7,9", "7,11")))
    user.press("2,2")
    expect(user.page.locator(".shape.R")).to_have_count(2)
    expect(user.page.locator("[data-piece]")).to_have_count(2)
    user.use("Rub all out", "Done")
    user.choose("Undo")
    assert b"[%csl Rc13][%cal Rh8l8]" in user.download("Text")
    picture = Image.open(BytesIO(user.download("Picture")))
    red, green, *_ = picture.getpixel((1050 * 1200 // 1650, 850 * 1200 // 1650))  # On j8.
    assert red > 2 * green


def test_drawn_by_keyboard_until_back_puts_the_pen_down(coach):
    user = coach()
    user.check("1. C2=5")
    user.choose("Draw arrows")
    expect(user.button("Green pen")).to_be_focused()
    user.page.locator('[data-cell="h9"]').focus()
    for key in ("Enter", "ArrowDown", "ArrowLeft", "Enter"):
        user.page.keyboard.press(key)
    expect(user.page.locator("path.shape")).to_have_count(1)
    user.page.evaluate("history.back()")
    expect(user.button("Menu")).to_be_visible()
    expect(user.page.locator(".shape")).to_have_count(1)
