"""From a paste or a file to its answer."""

import pytest
from playwright.sync_api import expect

from tests.browser.person import PHONE
from tests.support.xiangqi import ENDING, MATE_IN_THREE

FACING = "4k4/9/9/9/9/9/9/9/9/R3K4 w"


def test_it_works_without_javascript(person):
    plain = person(java_script_enabled=False)
    plain.paste("\nXXX\nOOO\n...")
    expect(plain.verdict).to_have_attribute("data-verdict", "impossible")
    plain.sees("1,0", "O")
    expect(plain.page.get_by_test_id("paste")).to_have_value("\nXXX\nOOO\n...")


def test_faults_lead_and_are_marked_and_the_box_folds_away(coach):
    user = coach()
    user.paste(FACING)
    expect(user.verdict).to_contain_text("Impossible The two generals face each other")
    expect(user.page.get_by_test_id("paste")).to_be_hidden()
    user.page.reload()
    expect(user.cell("e9")).to_have_attribute("data-marks", "fault")


@pytest.mark.parametrize(
    ("text", "headline"),
    [(MATE_IN_THREE, "Red wins in 3 moves."), ("X../.../...", "With best play it is a draw.")],
)
def test_on_a_phone_the_answer_the_board_and_its_buttons_share_a_screen(person, text, headline):
    user = person(**PHONE)
    user.check(text)
    expect(user.page.locator("#headline")).to_have_text(headline)
    for part in ("#answer", ".board", ".steppers"):
        expect(user.page.locator(part)).to_be_in_viewport(ratio=0.99)


def test_the_capture_puzzle_leads_with_its_answer(coach):
    user = coach()
    user.check("J.C.j")
    expect(user.page.locator("#headline")).to_have_text("Happy")
    user.sees("0,2", "C")


def test_an_ambiguous_paste_offers_its_readings(coach):
    user = coach()
    user.paste("XO\n X")
    user.use("Read it as XO./.X./...")
    expect(user.verdict).to_contain_text("O to move")


def test_five_in_a_row_is_offered_and_does_not_stick(coach):
    user = coach()
    user.paste("XXXXX./OOOO../" + "/".join(["." * 6] * 4))
    user.use("Judge it as five in a row")
    expect(user.verdict).to_contain_text("X wins")
    user.paste("XO./.X./...")
    expect(user.verdict).to_contain_text("O to move")


def test_a_bare_board_can_be_replayed(coach):
    user = coach()
    user.check("XXX/OO./...")
    expect(user.verdict).to_contain_text("X wins")
    user.choose("Replay one order of play")
    expect(user.moves.get_by_role("button")).to_have_count(5)
    expect(user.verdict).to_contain_text("X to move")


def test_an_uploaded_book_is_a_list_from_which_each_opens(coach):
    user = coach(locale="zh-TW")
    user.upload("a.epd", f"{ENDING} ; 單車\n{FACING} ; 對面笑".encode("big5"))
    expect(user.page.locator(".totals")).to_contain_text("不合法: 1")
    user.page.get_by_role("button", name="2. 對面笑").click()
    expect(user.verdict).to_contain_text("將帥照面")


def test_the_editor_on_a_phone(coach):
    user = coach(**PHONE)
    user.page.goto("/check")
    user.page.get_by_role("link", name="Xiangqi", exact=True).click()
    expect(user.button("black pawn")).to_be_in_viewport()
    expect(user.cell("e9")).to_be_in_viewport()
    user.press("c0", "c5")
    expect(user.verdict).to_contain_text("cannot stand on Black's file 3, rank 5")
    user.use("Undo", "Remove a piece")
    user.press("a0")
    user.page.get_by_label("Black", exact=True).check()
    expect(user.verdict).to_contain_text("Black to move")
    assert "/1NBAKABNR b" in user.shared("#position")


def test_a_dropped_file_is_checked(coach):
    user = coach()
    user.page.goto("/check")
    carried = user.page.evaluate_handle("""() => {
        const carried = new DataTransfer();
        carried.items.add(new File(["1. C2=5"], "game.txt"));
        return carried;
    }""")
    user.page.dispatch_event("textarea", "drop", {"dataTransfer": carried})
    user.sees("e2", "C")
    expect(user.page.get_by_test_id("paste")).to_have_value("1. C2=5")


def test_a_file_is_read_again_in_the_encoding_chosen_even_after_a_reload(coach):
    user = coach()
    user.upload("a.pgn", "1. C2=5 {中炮开局}".encode("gbk"))
    expect(user.moves).to_contain_text("中炮开局")
    user.page.reload()
    expect(user.page.get_by_test_id("paste")).to_have_value("1. C2=5 {中炮开局}")
    user.use("Paste")
    user.page.get_by_text("Options").click()
    user.page.get_by_label("A file's encoding").select_option("windows-1252")
    expect(user.moves).to_contain_text("ÖÐÅÚ")
