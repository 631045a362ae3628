"""Saving a study, changing it, sharing it and printing it."""

import re

from playwright.sync_api import expect

from tests.browser.person import PHONE
from tests.support.xiangqi import ANNOTATED, ENDING, MATE_IN_ONE, MATE_IN_THREE

BOOK = f"{MATE_IN_THREE} ; Three\n{MATE_IN_ONE} ; One"


def save(user, title, opener="Save"):
    user.use(opener)
    user.page.get_by_label("Title").fill(title)
    user.page.keyboard.press("Enter")
    expect(user.button("Saved")).to_be_visible()


def stored(user):
    expect(user.button("Saved")).to_be_visible()
    study_id = re.search(r"/s/(\w+)", user.page.url)[1]
    return user.context.request.get(f"/api/studies/{study_id}").json()


def test_a_book_is_sorted_arranged_added_to_renamed_and_deleted(coach):
    user = coach(**PHONE)
    entries = user.page.locator("#entries li")
    user.paste(BOOK)
    save(user, "Mates")
    user.page.get_by_label("Order").select_option("length")
    expect(entries).to_contain_text(["2. OneWin in 1", "1. ThreeWin in 3"])
    user.use("Keep this order", "Paste")
    user.page.get_by_test_id("paste").fill(ENDING)
    user.use("Add to this", "All 3", "Arrange")
    user.press_enter(entries.nth(2).get_by_label("Move earlier"))
    user.press_enter(entries.nth(1).get_by_label("Rename"))
    user.page.get_by_label("Title").fill("Chariot")
    user.page.keyboard.press("Enter")
    user.press_enter(entries.nth(2).get_by_label("Remove"))
    expect(entries).to_have_count(2)
    save(user, "Lesson 1", "Saved")
    assert [report["title"] for report in stored(user)["reports"]] == ["One", "Chariot"]
    user.page.goto("/studies")
    user.page.once("dialog", lambda dialog: dialog.accept())
    user.use("Delete Lesson 1")
    expect(user.page.locator("main")).to_contain_text("None yet")


def test_a_reader_explores_without_changing_it_and_takes_a_copy(coach):
    owner, reader = coach(), coach()
    owner.paste(ANNOTATED)
    save(owner, "Opening")
    owner.use("1… C8=5!?, variation")
    reader.page.goto(owner.shared_link())
    reader.sees("e7", "c")
    reader.press("a3", "a4")
    reader.sees("a4", "P")
    save(reader, "Mine", "Take a copy")
    counts = [len(stored(who)["reports"][0]["variations"]) for who in (owner, reader)]
    assert counts == [1, 2]


def test_two_tabs_cannot_overwrite_each_other_even_after_going_back(coach):
    user = coach(network_fails=True)
    user.paste(ENDING)
    save(user, "Ending")
    first, second = user.page, user.context.new_page()
    second.goto(first.url)
    expect(second.get_by_role("button", name="Saved")).to_be_visible()
    for user.page, words in ((first, "First"), (second, "Second")):
        with user.page.expect_response(re.compile("revision=")):
            user.page.get_by_label("Comment", exact=True).fill(words)
    for tab, words in ((first, "First"), (second, "Second")):
        tab.goto("/learn")
        tab.go_back()
        expect(tab.get_by_label("Comment", exact=True)).to_have_value(words)
    expect(second.get_by_role("alert").first).to_contain_text("changed in another tab")
    second.once("dialog", lambda dialog: dialog.dismiss())
    user.use("Drop mine", "Save mine as a copy")
    for user.page, words in ((first, "First"), (second, "Second")):
        assert stored(user)["reports"][0]["comments"][0]["text"] == words


def test_a_change_that_could_not_be_sent_is_saved_on_the_next_visit(coach):
    user = coach(network_fails=True, **PHONE)
    user.paste(ENDING)
    save(user, "Ending")
    address = user.page.url
    user.page.route(re.compile("revision="), lambda route: route.abort())
    user.page.get_by_label("Comment", exact=True).fill("Offline")
    expect(user.page.locator("#save-trouble")).to_be_in_viewport()
    user.page.close()
    user.page = user.context.new_page()
    user.page.goto(address)
    expect(user.page.get_by_label("Comment", exact=True)).to_have_value("Offline")
    assert stored(user)["reports"][0]["comments"][0]["text"] == "Offline"


def test_what_is_too_long_for_a_link_is_shared_as_a_study(coach):
    user = coach()
    user.paste(f"1. C2=5 {{{'好' * 1000}}}")
    user.use("Share")
    expect(user.page.get_by_role("dialog")).to_contain_text("too long for a link")
    user.use("Save as a study")
    expect(user.page.locator("#share-link-address")).to_have_value(re.compile(r"/s/\w{16}#0$"))


def test_a_worksheet_has_six_diagrams_a_page_and_its_answers_apart(coach):
    user = coach(color_scheme="dark")
    user.paste(f"{MATE_IN_ONE}\n" * 20)
    user.use("Share", "Print")
    user.page.get_by_label("To number").fill("7")
    expect(user.page.locator("#print")).to_have_text("Print")
    user.page.emulate_media(media="print")
    expect(user.page.locator(".problems").first.locator("figure")).to_have_count(6)
    expect(user.page.locator(".problems").first).not_to_contain_text("R9")
    answers = [re.compile(rf"^{n}1\.\sR9(\+8|=4)") for n in range(1, 8)]  # Mate, or stalemate.
    expect(user.page.locator(".answers p")).to_have_text(answers)
    expect(user.page.locator(".problems .red .disc").first).to_have_css(
        "fill", "rgb(255, 255, 255)"
    )
    expect(user.page.locator("#entries")).to_be_hidden()
    assert len(re.findall(rb"/Type /Page\b", user.page.pdf(format="Letter"))) == 2 + 1


def test_a_worksheet_gives_a_games_moves_and_comments_and_a_problems_other_keys(coach):
    user = coach()
    user.paste(f"1. C2=5 {{central}} H8+7 2. H2+3\n\n{MATE_IN_ONE}")
    user.use("Share", "Print")
    expect(user.page.locator("#print")).to_have_text("Print")
    user.page.emulate_media(media="print")
    game, problem = (user.page.locator(".answers p").nth(index) for index in range(2))
    expect(game).to_contain_text("1. C2=5 central 1… H8+7 2. H2+3")
    expect(problem).to_contain_text("Also winning: ")
    expect(user.page.locator('.problems [href*="labels-wxf"]')).to_have_count(2)


def test_a_tried_move_that_loses_is_not_the_answer_and_its_author_is_told(coach):
    user = coach()
    user.paste(f"{MATE_IN_THREE} moves g3a3\n\n{MATE_IN_ONE}")
    save(user, "Mates")
    user.use("Share", "Print")
    expect(user.page.locator("#print-flaws")).to_contain_text("1")
    user.page.emulate_media(media="print")
    expect(user.page.locator(".answers p").first).to_contain_text("1. H4+")
    user.page.emulate_media(media="screen")
    user.page.keyboard.press("Escape")
    user.press_enter(user.page.locator("#entries li").first.get_by_role("button").first)
    expect(user.page.locator("#flaw")).to_contain_text("is proved to lose")
