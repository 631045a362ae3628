"""Reading and editing a record's tree."""

from playwright.sync_api import expect

from tests.browser.person import PHONE
from tests.support.xiangqi import ANNOTATED


def test_a_move_on_the_board_is_a_variation_and_the_arrow_keys_go_on(coach):
    user = coach()
    user.check("1. 炮二平五 马８进７ 2. 马二进三")
    user.sees("g2", "N")
    expect(user.moves).to_contain_text("H2+3")
    user.page.keyboard.press("ArrowLeft")
    expect(user.verdict).to_contain_text("Red to move")
    user.press("h0", "f1")
    expect(user.page.locator("#refusal")).to_contain_text("leg is blocked")
    user.press("e2", "e6")
    expect(user.moves.locator(".variation")).to_have_text("2. C5+4")
    user.page.keyboard.press("ArrowLeft")
    user.sees("e2", "C")
    user.button("Language and settings").click()
    user.page.get_by_label("Chinese", exact=True).check()
    expect(user.moves).to_contain_text("炮五进四")


def test_the_tree_is_edited_by_keyboard_alone(coach):
    user, variation = coach(), "1… C8=5!?, variation"
    keys = user.page.keyboard
    user.check(ANNOTATED)
    expect(user.page.get_by_label("Comment", exact=True)).to_have_value("Two ways")
    user.use("1. C2=5")
    for key in ("ArrowRight", "ArrowDown"):
        keys.press(key)
    expect(user.button(variation)).to_be_focused()
    expect(user.page.get_by_role("log")).to_contain_text("The black cannon plays")
    user.choose("Promote")
    expect(user.button("1… H8+7, variation")).to_be_visible()
    user.page.get_by_label("Comment", exact=True).focus()
    keys.press("End")
    keys.type(", sharp")
    expect(user.moves).to_contain_text("same cannons, sharp")
    user.button("1… C8=5!?").press("Delete")
    expect(user.moves).not_to_contain_text("C8=5")
    for _ in range(3):
        keys.press("Control+z")
    expect(user.button(variation)).to_be_visible()
    expect(user.moves).not_to_contain_text("sharp")
    keys.press("Control+Shift+z")
    expect(user.button("1… H8+7, variation")).to_be_visible()


def test_a_long_comment_is_shown_whole_on_a_phone(coach):
    user = coach(**PHONE)
    user.check(f"{{{'A long remark. ' * 14}}} 1. C2=5")
    box = user.page.get_by_label("Comment", exact=True)
    expect(box).to_be_visible()
    expect(box).not_to_be_empty()
    assert box.evaluate("(box) => box.scrollHeight <= box.clientHeight + 1")


def test_a_long_game_forces_no_layout_for_each_move(coach):
    user = coach(**PHONE)
    cells = [(row, column) for row in range(15) for column in range(15)]
    # In this pattern neither side has three in a row.
    x, o = ([c for c in cells if (c[0] + 2 * c[1]) % 4 // 2 == side] for side in (0, 1))
    moves = " ".join(f"{r},{c}" for pair in zip(x, o, strict=False) for r, c in pair)
    devtools = user.context.new_cdp_session(user.page)
    devtools.send("Performance.enable")
    user.check(f'[Game "Tic-tac-toe"] [Size "15"] [K "5"] {moves}')
    expect(user.moves.get_by_role("button")).to_have_count(2 * min(len(x), len(o)))
    metrics = devtools.send("Performance.getMetrics")["metrics"]
    assert next(each["value"] for each in metrics if each["name"] == "LayoutCount") < 60
