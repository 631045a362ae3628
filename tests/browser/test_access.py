"""For everyone: by keyboard, by screen reader, in Chinese, on a small screen and a slow line."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.person import PHONE
from tests.support.xiangqi import MATE_IN_THREE


def tab_to(person, selector):
    for _ in range(60):
        if person.page.evaluate("(s) => document.activeElement.matches(s)", selector):
            return
        person.page.keyboard.press("Tab")
    pytest.fail(f"Tab never reaches {selector}")


def keys(person, names):
    for name in names.split():
        person.page.keyboard.press(name if name == "Enter" else f"Arrow{name}")


def test_tic_tac_toe_by_keyboard_alone(person):
    x, o = person(), person()
    o.page.goto(x.host())
    tab_to(o, "[data-testid=join]")
    keys(o, "Enter")
    turns = ["Enter", "Up Enter", "Left Enter", "Left Enter", "Right Right Enter"]
    for player, turn in zip([x, o] * 3, turns, strict=False):
        expect(player.status).to_have_text("Your turn.")
        tab_to(player, ".cell")
        keys(player, turn)
    expect(o.page.get_by_role("status")).to_have_text("X wins by completing a line.")
    expect(o.page.get_by_role("log")).to_contain_text("X plays row 1, column 2.")
    expect(o.cell("1,0")).to_have_accessible_name("row 1, column 0: X, winning line")


def test_xiangqi_by_keyboard_alone(person):
    red, black = person(), person()
    black.join(red.host("xiangqi"))
    expect(red.status).to_have_text("Your turn.")
    tab_to(red, ".cell")
    keys(red, "Down Down Right Right Right Enter")
    expect(red.page.get_by_role("log")).to_contain_text("It can go to: Red's file 7, rank 3;")
    keys(red, "Left Left Left Enter")
    for player, move in zip(
        [black, red] * 3, ["砲8平5", "C5+4", "d9e8", "b2-e2", "车1进1", "前炮退一"], strict=True
    ):
        expect(player.status).to_contain_text("Your turn.")
        tab_to(player, "[name=move]")
        expect(player.page.locator("[name=move]")).to_have_value("")
        player.page.keyboard.type(f"{move}\n")
    expect(black.page.get_by_role("log")).to_contain_text("The red cannon plays +C-1.")
    tab_to(black, ".actions :nth-child(3 of button)")
    keys(black, "Enter")
    expect(black.button("Yes, resign")).to_be_enabled()
    black.page.keyboard.press("Shift+Tab")
    keys(black, "Enter")
    expect(red.status).to_have_text("Red wins: Black resigned.")


def test_the_table_fits_one_screen(person):
    user = person()
    user.host("xiangqi", clock={"initial": 600}, computer=1)
    for width, height in [(1280, 720), (768, 1024), (640, 360), (360, 640)]:
        user.page.set_viewport_size({"width": width, "height": height})
        for part in (".board", "#seat-near .clock", "#seat-far .clock", "#status", ".actions"):
            expect(user.page.locator(part)).to_be_in_viewport(ratio=0.99)
        assert user.page.evaluate("document.documentElement.scrollHeight") <= height


def test_the_language_is_switched_and_remembered(person):
    user = person(locale="en-GB")
    user.check("X./..")
    user.choose_language("简体中文")
    expect(user.verdict).to_contain_text("合法")
    user.host(computer=1)
    expect(user.status).to_have_text("该你走了。")
    expect(user.page.locator("html")).to_have_attribute("lang", "zh-Hans")


def test_a_game_page_is_light(person):
    user = person(locale="zh-CN", **PHONE)
    weigh = """() => performance.getEntries().reduce((sum, e) => sum + (e.transferSize ?? 0), 0)"""
    path = user.host("xiangqi", computer=1)
    user.page.wait_for_load_state("networkidle")
    assert 30_000 < user.page.evaluate(weigh) < 150_000
    user.page.goto(path)
    assert user.page.evaluate(weigh) < 10_000


def test_a_move_that_comes_in_a_snapshot_is_announced(person):
    user = person()
    user.host(side="o", computer=1)
    expect(user.status).to_have_text("Your turn.")
    user.page.reload()
    expect(user.page.get_by_role("log")).to_contain_text("X plays row")


def test_typing_moves_in_a_narrow_window_keeps_the_focus_and_a_refused_move(person):
    user = person(viewport={"width": 400, "height": 700})
    user.host("xiangqi", computer=1)
    user.button("More").click()
    box = user.page.get_by_label("Type a move")
    box.fill("H8+6")
    box.press("Enter")
    expect(user.status).to_contain_text("leg is blocked")
    expect(box).to_have_value("H8+6")
    box.fill("H8+7")
    box.press("Enter")
    expect(box).to_have_value("")
    expect(box).to_be_focused()
    expect(user.page.get_by_role("dialog").get_by_role("log")).to_contain_text("plays H8+7")


def test_forced_colours_keep_the_selection_and_its_targets(person):
    user = person(forced_colors="active")
    user.host("xiangqi", computer=1)
    expect(user.status).to_have_text("Your turn.")
    user.press("b0")
    expect(user.page.locator(".mark.selected")).to_have_css("stroke", "rgb(26, 107, 74)")
    expect(user.page.locator(".mark.target").first).to_have_css("fill", "rgb(26, 107, 74)")


def test_nothing_is_cut_off_on_a_small_screen_or_with_large_text(person):
    user = person(viewport={"width": 360, "height": 600})
    cut_off = """(size) => {
        document.documentElement.style.fontSize = size;
        const parts = document.querySelectorAll("html, .masthead, nav, #status, .button");
        const spills = (e) => e.scrollWidth > e.clientWidth + 1
            || (e.localName !== "html" && e.scrollHeight > e.clientHeight + 1);
        return [...parts].filter(spills).map((e) => e.outerHTML.slice(0, 80));
    }"""

    def assert_whole():
        for width, text_size in [(320, "100%"), (360, "130%")]:
            user.page.set_viewport_size({"width": width, "height": 600})
            assert user.page.evaluate(cut_off, text_size) == [], (user.page.url, width)

    person().join(user.host("xiangqi", clock={"initial": 600}))
    expect(user.status).to_have_text("Your turn.")
    user.press("a3", "b3")
    expect(user.status).to_contain_text("crossing the river")
    assert_whole()
    for path in (
        "/",
        "/learn",
        "/games",
        "/settings",
        "/practice/mate-1",
        f"/check?text={MATE_IN_THREE}",
    ):
        user.page.goto(path)
        assert_whole()


def test_an_arrow_key_does_not_change_the_language(person):
    user = person()
    user.page.goto("/learn")
    user.page.get_by_test_id("settings").click()
    tab_to(user, "dialog [name=language]")
    keys(user, "Right Enter")
    expect(user.page.get_by_role("dialog")).to_have_count(0)
    expect(user.page.locator("html")).to_have_attribute("lang", "en")


def test_the_server_keeps_the_settings_and_back_shows_them(person):
    user = person(service_workers="allow")
    user.page.goto("/learn")
    user.page.get_by_test_id("settings").click()
    user.page.get_by_label("Light").check()
    user.page.goto("/check")
    user.page.get_by_test_id("settings").click()
    with user.page.expect_response("**/settings") as saved:
        user.page.get_by_label("Dark").check()
    assert "qipan_theme=dark" in saved.value.header_value("Set-Cookie")
    user.close_sheet()
    user.page.evaluate("history.back()")
    expect(user.page).to_have_url(re.compile("/learn"))
    expect(user.page.get_by_label("Dark")).to_be_checked()
