import re

from playwright.sync_api import expect

from tests.browser.person import PHONE


def start(user, game, clock=None):
    user.page.goto("/")
    if clock:
        user.page.locator("#quick-clock").get_by_label(clock).check()
    user.press_enter(user.page.get_by_role("button", name=f"On one device : {game}"))
    expect(user.status).to_have_attribute("data-status", "playing")


def test_a_timed_game_with_a_takeback_a_reload_and_a_rematch(person):
    pair = person(**PHONE)
    start(pair, "Tic-tac-toe", "3+2")
    assert pair.state()["clock"] == {"initial": 180, "increment": 2}
    pair.press("2,2")
    expect(pair.status).to_have_text("O to move.")
    pair.use("Take back")
    expect(pair.cell("2,2")).not_to_have_attribute("data-piece", "X")
    pair.page.reload()
    for ply, cell in enumerate(["0,0", "1,0", "0,1", "1,1", "0,2"]):
        expect(pair.status).to_have_text(f"{'XO'[ply % 2]} to move.")
        pair.press(cell)
    expect(pair.status).to_contain_text("X wins")
    with pair.page.expect_navigation():
        pair.use("Rematch")
    expect(pair.status).to_have_text("You have changed sides, and keep your points. X to move.")
    expect(pair.page.locator('.seat[data-side="o"]')).to_contain_text("Player 1")
    pair.page.goto("/")
    mine = pair.page.locator("#lists section", has_text=re.compile("My (past )?games"))
    expect(mine.locator(".tag")).to_have_text(["Continue", "X wins"])


def test_players_face_each_other_or_turn_the_board_and_agree_a_draw(person):
    pair = person(**PHONE)
    start(pair, "Xiangqi")
    near = pair.page.locator("#seat-near")
    pair.press("h2", "e2")
    expect(pair.status).to_have_text("Black to move.")
    expect(near).to_have_attribute("data-side", "red")
    expect(pair.page.locator("#seat-far")).to_have_css("transform", "matrix(-1, 0, 0, -1, 0, 0)")
    expect(pair.status).to_have_css("transform", "matrix(-1, 0, 0, -1, 0, 0)")
    assert pair.status.bounding_box()["y"] < pair.centre_of("e9")["y"]
    pair.use("Auto-flip")
    expect(pair.status).to_have_css("transform", "none")
    expect(near).to_have_attribute("data-side", "black")
    assert pair.centre_of("e9")["y"] > pair.centre_of("e0")["y"]
    pair.press("h9", "g7")
    expect(near).to_have_attribute("data-side", "red")
    pair.use("Offer draw")
    expect(pair.status).to_have_text("Do you both agree to a draw?")
    pair.use("Yes, a draw")
    expect(pair.status).to_have_attribute("data-result", "draw")
