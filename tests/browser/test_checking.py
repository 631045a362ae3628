import re
from pathlib import Path

from playwright.sync_api import expect

from tests.browser.person import PHONE
from tests.support.xiangqi import ENDING, MATE_IN_THREE
from webapp.checker import check


def paste(person, text):
    person.page.goto("/check")
    person.page.get_by_test_id("paste").fill(text)
    person.page.get_by_test_id("check").click()


def test_it_works_without_javascript(person):
    plain = person(java_script_enabled=False)
    paste(plain, "\nXXX\nOOO\n...")
    expect(plain.verdict).to_have_attribute("data-verdict", "impossible")
    plain.sees("1,0", "O")
    expect(plain.page.get_by_test_id("paste")).to_have_value("\nXXX\nOOO\n...")


def test_a_result_has_its_own_address_and_its_faults_marked(person):
    coach = person()
    paste(coach, "4k4/9/9/9/9/9/9/9/9/R3K4 w")
    expect(coach.verdict).to_contain_text("face each other")
    coach.page.reload()
    expect(coach.cell("e9")).to_have_attribute("data-marks", "fault")


def test_an_ambiguous_paste_offers_its_readings(person):
    coach = person()
    paste(coach, "XO\n X")
    coach.button("Read it as XO./.X./...").click()
    expect(coach.verdict).to_contain_text("O to move")


def test_a_big_board_offers_five_in_a_row(person):
    coach = person()
    paste(coach, "XXXXX./OOOO../" + "/".join(["." * 6] * 4))
    coach.button("Judge it as five in a row").click()
    expect(coach.verdict).to_contain_text("X wins")


def test_an_uploaded_book_is_a_table_from_which_each_opens(person):
    coach = person(locale="zh-TW")
    book = f"{ENDING} ; 單車\n4k4/9/9/9/9/9/9/9/9/R3K4 w ; 對面笑".encode("big5")
    coach.page.goto("/check")
    coach.page.set_input_files(
        "[name=file]", {"name": "a.epd", "mimeType": "text/plain", "buffer": book}
    )
    expect(coach.page.locator(".totals")).to_contain_text("不合法: 1")
    coach.button("2. 對面笑").click()
    expect(coach.verdict).to_contain_text("將帥照面")


def test_a_busy_server_is_tried_again(person):
    coach = person(network_fails=True, service_workers="block")
    coach.page.goto("/check")
    coach.page.route(
        "**/check", lambda route: route.fulfill(status=503, headers={"Retry-After": "1"})
    )
    coach.page.get_by_test_id("paste").fill("X./..")
    coach.page.get_by_test_id("check").click()
    expect(coach.page.locator("#working")).to_contain_text("busy")
    coach.page.unroute("**/check")
    expect(coach.verdict).to_be_visible()


def test_stepping_through_a_record_and_trying_a_move(person):
    coach = person()
    coach.check("1. 炮二平五 {中炮} 马８进７ 2. 马二进三")
    expect(coach.page.locator("#moves")).to_contain_text("C2=5中炮")
    coach.page.keyboard.press("ArrowLeft")
    coach.sees("h0", "N")
    expect(coach.verdict).to_contain_text("Red to move")
    coach.press("h0", "f1")
    expect(coach.page.locator("#refusal")).to_contain_text("leg is blocked")
    coach.press("e2", "e6")
    coach.sees("e6", "C")
    coach.button("Language and settings").click()
    coach.page.get_by_label("Chinese", exact=True).check()
    expect(coach.page.locator("#moves")).to_contain_text("炮五进四")
    coach.button("Done").click()
    coach.button("Back to the original").click()
    coach.sees("g2", "N")


def test_the_editor_on_a_phone(person):
    coach = person(**PHONE)
    coach.page.goto("/check")
    coach.page.get_by_role("link", name="Xiangqi", exact=True).click()
    expect(coach.cell("e9")).to_be_in_viewport()
    expect(coach.button("black pawn")).to_be_in_viewport()
    coach.press("c0", "c5")
    expect(coach.verdict).to_contain_text("cannot stand on Black's file 3, rank 5")
    coach.button("Undo").click()
    coach.button("Remove a piece").click()
    coach.press("a0")
    coach.page.get_by_label("Black", exact=True).check()
    expect(coach.verdict).to_contain_text("Black to move")
    assert "/1NBAKABNR b" in coach.page.get_by_test_id("paste").input_value()


def test_downloads_read_back(person):
    coach = person()
    coach.check(f"{ENDING} moves a0a1 {{好}}")
    for name, suffix in (("PGN", ".pgn"), ("Picture", ".png")):
        with coach.page.expect_download() as download:
            coach.button(name).click()
        assert download.value.suggested_filename.endswith(suffix)
        (report,) = check(Path(download.value.path()).read_bytes())
        assert report.position == "3k5/4a4/9/9/9/9/9/9/R8/4K4 b - - 1 1"


def test_a_proof_is_stepped_through_or_hidden_from_a_student(person):
    coach, student = person(), person()
    coach.check(MATE_IN_THREE)
    expect(coach.page.locator("#solution")).to_contain_text("Exactly 2 first moves")
    coach.page.get_by_label("Hide the answer").check()
    student.page.goto(coach.page.locator("#permalink").get_attribute("href"))
    expect(student.page.locator("#solution")).to_contain_text("Find the move")
    expect(student.page.locator('[data-marks~="hint"]')).to_have_count(0)
    student.press("f6", "g8")
    expect(student.page.locator("#solution")).to_contain_text("Well found")
    student.button("Play the best defence").click()
    expect(student.page.locator("#solution")).to_contain_text("Red wins in 2 moves")
    coach.page.get_by_label("Hide the answer").uncheck()
    coach.button("Step through the win").click()
    coach.page.keyboard.press("Shift+ArrowRight")
    expect(coach.verdict).to_contain_text("Red wins by checkmate")


def test_each_cell_shows_its_value(person):
    student = person()
    student.check("X../.../...")
    student.button("Show each cell's value").click()
    expect(student.cell("1,1")).to_have_attribute("data-value", "draws")
    expect(student.page.locator('[data-value="loses"]')).to_have_count(7)


def test_a_dropped_file_is_checked(person):
    coach = person()
    coach.page.goto("/check")
    carried = coach.page.evaluate_handle("""() => {
        const carried = new DataTransfer();
        carried.items.add(new File(["1. C2=5"], "game.txt"));
        return carried;
    }""")
    coach.page.dispatch_event("textarea", "drop", {"dataTransfer": carried})
    coach.sees("e2", "C")
    expect(coach.page.get_by_test_id("paste")).to_have_value("1. C2=5")


def test_a_variation_is_opened_and_survives_the_download(person):
    coach = person()
    coach.check("1. C2=5 H8+7 (1... C8=5!? {same cannons} 2. H2+3) 2. P7+1")
    coach.button("C8=5").click()
    coach.sees("e7", "c")
    expect(coach.page.locator("#moves")).to_contain_text("C8=5!?same cannons")
    expect(coach.page.locator("#position")).to_have_value(re.compile("^rnbakabnr/9/1c2c4/"))
    for name, word in (("PGN", "H7-E7"), ("PGN in WXF", "C8=5")):
        with coach.page.expect_download() as download:
            coach.button(name).click()
        assert f"(1... {word}!? {{same cannons}} 2." in Path(download.value.path()).read_text()


def test_a_file_is_read_again_in_the_encoding_chosen(person):
    coach = person()
    coach.page.goto("/check")
    file = {"name": "a.pgn", "mimeType": "text/plain", "buffer": "1. C2=5 {中炮开局}".encode("gbk")}
    coach.page.set_input_files("[name=file]", file)
    expect(coach.page.locator("#moves")).to_contain_text("中炮开局")
    coach.page.get_by_label("A file's encoding").select_option("windows-1252")
    expect(coach.page.locator("#moves")).to_contain_text("ÖÐÅÚ")
