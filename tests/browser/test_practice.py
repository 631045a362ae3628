import re
from urllib.parse import quote

from playwright.sync_api import expect

from tests.browser.person import PHONE
from tests.support.xiangqi import ANNOTATED, MATE_IN_ONE, MATE_IN_THREE
from webapp.checker import check
from webapp.games.xiangqi.fen import START
from webapp.studies.ladder import ladder


def try_move(student, move, feedback):
    expect(student.page.locator("#exercise")).to_have_attribute("data-status", "open")
    box = student.page.get_by_label("Type a move")
    box.fill(move)
    box.press("Enter")
    expect(student.page.locator("#feedback")).to_contain_text(feedback)


def test_a_link_made_after_stepping_starts_at_the_problem_and_hides_its_answer(coach, person):
    teacher, student = coach(), person(**PHONE)
    feedback = student.page.locator("#feedback")
    teacher.check(f"{MATE_IN_THREE}\n1. H4+3 K5=6")
    teacher.use("Last position")
    link = teacher.shared_link("puzzle")
    assert link.endswith(MATE_IN_THREE.replace(" ", "+"))
    student.page.goto(link)
    expect(student.page.locator("#prompt")).to_have_text("Red to play and win in 3.")
    expect(student.button("Hint")).to_be_enabled()
    student.press("h3", "i3")
    expect(feedback).to_contain_text("Try again.")
    student.sees("h3", "C")
    student.press("f6", "d7")
    expect(feedback).to_contain_text("Right. It wins within 2 more moves.")
    for part in ("#feedback", ".board", "#exercise"):
        expect(student.page.locator(part)).to_be_in_viewport(ratio=0.99)
    student.choose_language("简体中文")
    expect(student.button("提示")).to_be_enabled()
    student.sees("d7", "N")
    expect(student.page.locator('[data-marks~="hint"]')).to_have_count(0)
    student.use("提示")
    expect(student.page.locator('[data-marks~="hint"]')).to_have_count(1)
    student.use("看答案")
    expect(feedback).to_contain_text("答案：1. 马四进六")


def test_a_position_within_a_game_is_made_a_problem_with_the_games_moves_as_its_answer(coach):
    teacher = coach()
    teacher.check("1. C2=5 H8+7 2. H2+3 R9=8 3. R1=2")
    teacher.use("1… H8+7")
    teacher.choose("Make a puzzle of this")
    teacher.use("Save")
    teacher.press_enter(teacher.page.get_by_label("Title"))
    expect(teacher.button("Saved")).to_be_visible()
    teacher.page.goto(teacher.shared_link("puzzle"))
    teacher.sees("g7", "n")
    try_move(teacher, "H2+3", "Right.")
    try_move(teacher, "R1=2", "Solved!")


def test_an_older_link_with_a_hidden_answer_still_hides_it(person):
    student = person()
    student.page.goto(f"/check?text={quote(MATE_IN_ONE)}#hide")
    try_move(student, "a1a9", "Solved!")


def test_a_study_is_practised_by_its_moves_and_progress_is_remembered(person):
    teacher, student = person(), person()
    text = f"{ANNOTATED}\n\nX../.../...\n\n{MATE_IN_ONE}"
    study = teacher.context.request.post("/api/studies", data={"text": text}).json()
    student.page.goto(f"/p/{study['practice_id']}")
    try_move(student, "C2+4", "study")
    try_move(student, "C8=5", "The engine likes that move too")
    try_move(student, "C2=5", "Right.")
    student.sees("g7", "n")
    expect(student.page.locator("main")).not_to_contain_text("central")
    try_move(student, "P7+1", "Solved!")
    expect(student.page.locator("#comments")).to_contain_text("central")
    expect(student.page.locator("#feedback")).to_contain_text("comments are below")
    student.page.goto(f"/p/{study['practice_id']}")
    expect(student.page.locator("#progress")).to_contain_text("Solved: 1 of 3")
    expect(student.page.locator("#prompt")).to_have_text("O to play and hold the draw.")
    try_move(student, "0,1", "Try again. That loses")
    try_move(student, "1,1", "That holds the draw.")
    student.use("Next")
    student.sees("a1", "R")
    student.page.go_back()
    student.sees("1,1", "O")


def test_a_lone_problems_title_is_shown_once_however_it_is_spaced(person):
    student = person()
    text = f'[Title "12  Two chariots"]\n[FEN "{MATE_IN_ONE}"]\n*'
    study = student.context.request.post("/api/studies", data={"text": text}).json()
    student.page.goto(f"/p/{study['practice_id']}")
    expect(student.button("Hint")).to_be_enabled()
    expect(student.page.locator(".title-bar")).to_have_text("12 Two chariots")


def test_the_ladder_counts_what_is_solved_but_not_what_is_shown(person):
    student = person(network_fails=True)
    student.page.goto("/practice")
    student.page.get_by_role("link", name="Mate in one").click()
    student.use("Show me")
    expect(student.page.locator("#feedback")).to_contain_text("The answer:")
    student.use("Next")
    key = check(ladder()["mate-1"][1].position)[0].winning_moves[0]
    student.page.route("**/practice/attempt", lambda route: route.abort())
    try_move(student, key, "cannot be reached")
    student.page.unroute("**/practice/attempt")
    try_move(student, key, "Solved!")
    student.page.goto("/practice")
    expect(student.page.get_by_role("link", name="Mate in one")).to_contain_text("1 / 48")
    student.page.get_by_role("link", name="Today's puzzle").click()
    expect(student.page.locator("#prompt")).to_contain_text("to play and win")


def test_a_problem_can_be_solved_once_its_author_has_added_the_answer(coach, person):
    teacher, student = coach(), person()
    study = teacher.context.request.post("/api/studies", data={"text": START}).json()
    student.page.goto(f"/p/{study['practice_id']}")
    expect(student.page.locator("#prompt")).to_contain_text("no answer")
    teacher.page.goto(f"/s/{study['id']}")
    with teacher.page.expect_response(re.compile("revision=")):
        teacher.press("h2", "e2")
    student.page.reload()
    try_move(student, "C2=5", "Solved!")
