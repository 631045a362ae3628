"""Nothing that is done on the checker's page is lost."""

import sqlite3
from contextlib import closing

from playwright.sync_api import expect

from tests.support import files
from tests.support.xiangqi import ANNOTATED, ENDING, ILLEGAL_AT_PLY_3, MATE_IN_THREE
from webapp.checker import check


def test_a_book_its_edits_and_the_place_outlast_reload_back_and_a_new_language(coach, own_server):
    user = coach(base_url=own_server.url)
    entries, title = user.page.locator("#entries li"), user.page.locator("#item-title")
    user.upload("library.cbl", files.cbl(3))
    user.press_enter(entries.nth(1).get_by_role("button").first)
    user.press("a3", "a4")
    user.sees("a4", "P")
    user.page.get_by_label("Comment", exact=True).fill("An edge pawn")
    user.choose("Flip the board")
    user.page.reload()
    user.sees("a4", "P")
    assert user.centre_of("a4")["x"] > user.centre_of("i4")["x"]
    user.use("Next")
    expect(title).to_contain_text("3.")
    user.page.go_back()
    user.sees("a4", "P")
    user.page.go_back()
    expect(entries).to_have_count(3)
    user.page.go_forward()
    user.choose_language("简体中文")
    expect(user.moves).to_contain_text("兵九进一An edge pawn")
    expect(title).to_contain_text("2.")
    user.sees("a4", "P")
    with closing(sqlite3.connect(own_server.folder / "qipan.db")) as db:
        assert db.execute("SELECT count(*) FROM studies").fetchone() == (0,)


def test_back_returns_to_the_last_paste_and_a_closed_tab_can_be_picked_up(coach):
    user = coach()
    user.paste("1. C2=5")
    user.press("h9", "g7")
    user.sees("g7", "n")
    user.paste("X./..")
    user.sees("0,0", "X")
    user.page.go_back()
    user.sees("g7", "n")
    expect(user.page.get_by_test_id("paste")).to_have_value("1. C2=5")
    user.page.close()
    user.page = user.context.new_page()
    user.page.goto("/check")
    user.page.get_by_role("button", name="with your changes").click()
    user.sees("g7", "n")


def test_two_tabs_on_one_document_each_keep_their_own_changes(coach):
    user = coach()
    user.paste("1. C2=5")
    user.sees("e2", "C")
    tabs = {"First": user.page, "Second": user.context.new_page()}
    tabs["Second"].goto("/check")
    tabs["Second"].locator("#recent .opens").click()
    for words, tab in tabs.items():
        tab.get_by_label("Comment", exact=True).fill(words)
    for words, tab in tabs.items():
        tab.reload()
        expect(tab.locator("#moves")).to_have_text(f"1.C2=5{words}")
    second = tabs["Second"]
    second.goto("/check")
    second.locator("#recent .opens").last.click()  # The version that this tab parted from.
    expect(second.locator("#moves")).to_have_text("1.C2=5First")
    second.reload()
    expect(second.locator("#moves")).to_have_text("1.C2=5First")


def test_what_is_typed_but_not_sent_outlasts_a_new_language(coach):
    user = coach()
    user.page.goto("/check")
    user.page.get_by_test_id("paste").fill("1. 炮二")
    user.choose_language("繁體中文")
    expect(user.page.get_by_test_id("paste")).to_have_value("1. 炮二")


def test_an_illegal_record_stays_illegal_on_reload_and_by_its_link(coach):
    user, friend = coach(), coach()
    user.paste(ILLEGAL_AT_PLY_3)
    user.press("b0", "c2")
    user.sees("c2", "N")
    user.page.reload()
    expect(user.verdict).to_contain_text("马八进六, ply 3) is illegal")
    friend.page.goto(user.shared_link())
    expect(friend.verdict).to_have_attribute("data-verdict", "impossible")
    friend.sees("c2", "N")
    user.choose("Promote")
    expect(user.verdict).to_have_attribute("data-verdict", "valid")


def test_a_link_keeps_the_game_that_was_chosen(coach):
    user = coach()
    user.page.goto("/check")
    user.page.get_by_text("Options").click()
    user.page.locator("select[name=game]").select_option("capture")
    user.paste("J../.../..j")
    expect(user.verdict).to_contain_text("Sad")
    assert "game=capture" in user.page.url
    assert "game=capture" in user.shared_link()


def test_editing_keeps_the_book_and_the_moves(coach):
    user = coach()
    user.paste(f"{ENDING} ; One\n\n{ANNOTATED}")
    user.press_enter(user.page.get_by_role("button", name="2. Li – Wu"))
    user.choose("Edit the position")
    user.use("Remove a piece")
    user.press("a0")
    expect(user.button("All 3")).to_be_visible()
    user.use("Undo", "Done")
    expect(user.moves).to_contain_text("same cannons")
    expect(user.button("All 2")).to_be_visible()


def test_a_composed_problem_is_kept_and_the_editor_is_not_armed_during_its_win(person):
    user = person()
    user.check(MATE_IN_THREE)
    user.choose("Edit the position")
    user.use("black pawn")
    user.press("a3")
    user.use("Done")
    line = user.page.locator("#lines button").first
    expect(line).to_contain_text("Play the win")
    user.tap_twice(line)
    expect(user.moves.get_by_role("button")).to_have_count(5)
    expect(user.moves.locator("[aria-current]")).to_contain_text("H4+")
    user.press("i5")
    user.use("First position")
    user.choose("Undo")
    user.sees("a3", "p")
    expect(user.page.locator("#board [data-piece]")).to_have_count(11)


def test_downloads_from_the_middle_are_whole_and_a_picture_follows_the_board(coach):
    user = coach()
    user.check(ANNOTATED)
    user.use("1. C2=5")
    user.choose("Flip the board")
    (original,) = check(ANNOTATED)
    for name in ("PGN", "PGN in WXF"):
        (report,) = check(user.download(name))
        assert (report.moves, report.variations, report.comments, report.title) == (
            original.moves,
            original.variations,
            original.comments,
            "Li – Wu",
        )
    with user.page.expect_response("**/check/export") as drawn:
        picture = user.download("Picture")
    assert picture.startswith(b"\x89PNG")
    assert check(picture)[0].position == check("1. C2=5")[0].position
    assert 'data-cell="i0" data-piece="R" transform="translate(24 36)"' in drawn.value.text()


def test_after_a_failed_request_nothing_old_stays_beside_the_board(person):
    user = person(network_fails=True)
    user.check(f"{MATE_IN_THREE}\n1. H4+3")
    expect(user.analysis).to_contain_text("Red wins in 3 moves")
    user.page.route("**/check/position", lambda route: route.abort())
    user.use("Next move")
    said = "The server cannot be reached. Try again. Try again"
    expect(user.verdict).to_have_text(said, use_inner_text=True)
    expect(user.page.locator("#lines button:visible")).to_have_count(0)
    user.page.unroute("**/check/position")
    user.use("Try again")
    expect(user.analysis).to_contain_text("Black loses within 2 moves")


def test_a_browser_that_can_store_nothing_says_so_at_the_first_change(coach):
    user = coach()
    user.page.add_init_script("indexedDB.open = () => { throw new Error('forbidden') }")
    user.check("1. C2=5")
    user.press("h9", "g7")
    expect(user.page.locator("main")).to_contain_text("cannot keep your work through a reload")
