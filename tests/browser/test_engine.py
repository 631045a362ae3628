from playwright.sync_api import expect

from tests.browser.person import PHONE
from tests.support.warming import cold_server
from tests.support.xiangqi import CHARIOT_FOR_NOTHING, HORSE_AGAINST_ADVISOR


def test_an_estimate_has_a_bar_an_arrow_and_lines_and_can_be_switched_off(person):
    user = person()
    lines, arrow = user.page.locator("#lines button:visible"), user.page.locator(".best-moves path")
    user.check(CHARIOT_FOR_NOTHING)
    expect(user.analysis).to_have_attribute("data-best", "h7h1")
    expect(user.analysis).to_contain_text("Estimate: Black is")
    expect(lines).to_have_count(3)
    expect(arrow).to_be_visible()
    assert float(user.page.eval_on_selector("#chances", "e => e.style.cssText")[10:-1]) < 0.3
    lines.first.click()
    user.sees("h1", "c")
    user.page.get_by_role("checkbox", name="Engine").uncheck()
    user.page.reload()
    expect(user.analysis).to_have_text("Red to move. Valid")
    expect(arrow).to_be_hidden()


def test_an_endgame_and_a_small_board_show_each_moves_value(person):
    user = person()
    user.check("4k4/9/9/4P4/9/9/9/9/9/3K5 w")
    expect(user.page.locator("#engine")).to_contain_text("This is exact")
    user.page.locator("#move-values").get_by_role("button", name="P5+1 wins in").click()
    user.sees("e7", "P")
    user.check("X../.../...")
    expect(user.cell("1,1")).to_have_attribute("data-value", "draws")
    expect(user.page.locator('[data-value="loses"]')).to_have_count(7)


def test_a_failed_search_can_be_tried_again(person):
    user = person(network_fails=True)
    user.page.route("**/check/assess*", lambda route: route.abort())
    user.check(CHARIOT_FOR_NOTHING)
    expect(user.button("Try again")).to_be_visible()
    user.page.unroute("**/check/assess*")
    user.button("Try again").click()
    expect(user.analysis).to_have_attribute("data-best", "h7h1")


def test_pages_say_what_they_wait_for_and_then_go_on(person, tmp_path, monkeypatch):
    with cold_server(tmp_path, monkeypatch) as (server, finish):
        student, player = (person(base_url=server.url, network_fails=True) for _ in range(2))
        student.check(HORSE_AGAINST_ADVISOR)
        analysis = student.page.locator("#item")
        expect(analysis).to_contain_text("The engine is warming up")
        expect(analysis).to_contain_text("is being built")
        player.host("xiangqi", side="black", computer=2)
        expect(player.status).to_contain_text("The engine is warming up")
        finish()
        expect(player.status).to_have_text("Your turn.")
        expect(analysis).to_contain_text("This is exact")


def test_a_hint_a_win_and_the_next_level_which_the_lobby_remembers(person):
    user = person(**PHONE)
    user.host("xiangqi", position="3k5/9/9/9/9/9/9/9/9/R3K4 w", computer=2)
    user.button("Hint").tap()
    expect(user.status).to_contain_text("Hint: ")
    marked = user.page.locator('[data-marks~="hint"]')
    expect(marked).to_have_count(2)
    user.press("a0", *{each.get_attribute("data-cell") for each in marked.all()} - {"a0"})
    expect(user.status).to_contain_text("Try level 3, Casual?")
    expect(marked).to_have_count(0)
    user.button("Level 3").tap()
    expect(user.page.locator("#seat-far")).to_contain_text("Computer, level 3")
    user.sees("a0", "R")
    user.page.goto("/")
    user.page.get_by_label("Five in a row: Computer's level").select_option("7")
    user.page.reload()
    expect(user.page.get_by_label("Five in a row: Computer's level")).to_have_value("7")
    user.button("vs Computer: Five in a row").tap()
    expect(user.page.locator("#seat-far")).to_contain_text("Computer, level 7")


def test_the_computer_takes_a_draw_in_a_dead_ending(person):
    user = person()
    user.host("xiangqi", position="2b1ka3/4a4/4b4/9/1r7/9/9/4B4/4A4/R1BAK4 w", computer=5)
    user.button("Offer draw").click()
    expect(user.status).to_have_attribute("data-result", "draw")
