import re

from playwright.sync_api import expect

from tests.browser.person import PHONE
from tests.support.five import cell_of, rows
from tools.pictures.stones import TUNED_ON, screenshot


def place(who, points, status="Place stone"):
    for point in points.split():
        expect(who.status).to_contain_text(status)
        who.press(cell_of(point))
        who.use(f"Place {point}")
        expect(who.cell(cell_of(point))).to_have_attribute("data-piece", re.compile("[XO]"))


def test_two_phones_play_renju_with_swap2_to_the_end(person):
    opener, chooser = person(**PHONE), person(**PHONE)
    opener.page.goto("/")
    opener.page.get_by_text("Your own game:").click()
    for label in ("Five in a row", "Renju", "Swap2", "First"):
        opener.page.locator("#custom").get_by_label(label, exact=True).press("Space")
    opener.use("Start the game")
    expect(opener.page.locator("#invitation")).to_contain_text("You place the first three stones")
    chooser.join(opener.page.url)
    place(opener, "f8 a1 g8")
    expect(opener.status).to_have_text("Your opponent is choosing a colour.")
    chooser.use("Two more")
    place(chooser, "a2 h9")
    opener.use("Take White")
    expect(chooser.status).to_have_attribute("data-you", "x")
    expect(chooser.page.locator("#seat-near")).to_contain_text("Black")
    white, black = opener, chooser
    for who, point in ((white, "a3"), (black, "h10"), (white, "a4")):
        place(who, point, "Your turn")
    expect(black.cell(cell_of("h8"))).to_have_attribute("data-marks", "forbidden")
    black.press(cell_of("h8"))
    expect(black.status).to_contain_text("two open threes at once (in the row, in the column)")
    expect(black.page.locator('[data-marks~="blocker"]')).to_have_count(4)
    place(black, "o15", "")
    place(white, "a5", "Your turn")
    expect(black.status).to_contain_text("White wins")


def test_the_board_shows_chances_and_then_a_numbered_proof(person):
    user = person()
    user.check("h8 i9 j7")
    expect(user.page.locator('[data-value$="%"]')).to_have_count(3)
    user.check("Gomoku, Black to play\n" + rows("f8 g8 h8 i9 i10", "e8").replace("/", "\n"))
    expect(user.page.locator("#headline")).to_have_text("Black wins in 3 moves.")
    expect(user.page.locator("#faults")).to_contain_text("No game reaches this")
    expect(user.page.locator("#engine-words")).to_contain_text("fours alone (VCF)")
    expect(user.page.locator(".proof")).to_have_text([*"12345"])
    first = user.page.locator(".proof circle").first.bounding_box()
    assert abs(first["x"] + first["width"] / 2 - user.centre_of(cell_of("i8"))["x"]) < 3


def test_the_rule_is_changed_and_goes_into_an_sgf(coach):
    user = coach()
    user.check("f8 a1 g8 a3 h9 a5 h10 a7 {a double three?}")
    user.use("Menu")
    user.sheet.get_by_label("Rule").select_option("renju")
    expect(user.page.locator("#title")).to_have_text("Renju")
    user.use("Last position")
    expect(user.cell(cell_of("h8"))).to_have_attribute("data-marks", "forbidden")
    sgf = user.download("SGF").decode()
    assert ("RU[Renju]" in sgf, "C[a double three?]" in sgf) == (True, True)


def test_a_screenshot_of_stones_is_corrected_and_confirmed(coach):
    user, (data, position) = coach(), screenshot(TUNED_ON["flat"], "corrected")
    user.upload("board.png", data)
    row, column = divmod(position.index("."), position.index("/") + 1)
    expect(user.page.locator("#screenshot-check")).to_be_visible()
    user.press(f"{row},{column}")
    user.use("white stone", "Yes, Black to move")
    assert user.shared("#position").startswith(position.replace(".", "O", 1))
