"""An organiser and six pupils on phones: joining, a lesson, homework, and a Swiss."""

import re

from playwright.sync_api import expect

from tests.browser.person import PHONE

NAMES = ["Ann", "小明", "Cy", "Dora", "Eli", "Fay"]
MATE = "3k5/9/9/8p/R8/9/9/9/9/4K4 w - - 0 1"


def go(user, name):
    user.press_enter(user.page.get_by_role("link", name=name).or_(user.button(name)).first)


def move(user, *cells):
    for cell in cells:
        user.press_enter(user.cell(cell))


def join(teacher, pupils):
    teacher.page.goto("/clubs")
    teacher.page.get_by_label("The club's name").fill("Lakeside")
    go(teacher, "Make the club")
    link = teacher.page.locator("#club-link").input_value()
    for name, pupil in zip(NAMES, pupils, strict=True):
        pupil.page.goto(link)
        pupil.page.get_by_label("Your name").fill(name)
        go(pupil, "Join")
        expect(pupil.page.locator("#now")).to_contain_text(f"You are {name}.")
    expect(teacher.page.locator("#members h2")).to_have_text("Members: 7")


def give_a_lesson(teacher, pupils):
    go(teacher, "Give a live lesson")
    teacher.page.get_by_label("Study").select_option(index=1)
    teacher.press_enter("#ask")
    for pupil, target in zip(pupils, ["d5"] * 4 + ["a9"] * 2, strict=True):
        expect(pupil.page.locator("#prompt")).to_have_text("What would you play for Red?")
        move(pupil, "a5", target)
        expect(pupil.page.locator("#feedback")).to_contain_text("Your answer")
    expect(teacher.page.locator("#feedback")).to_have_text("Answers: 6 of 6")
    teacher.page.reload()
    expect(teacher.page.locator("#votes li").first).to_contain_text("Ann")
    go(teacher, "Reveal the answers")
    expect(pupils[0].page.locator(".shape")).to_have_count(2)
    move(teacher, "a5", "d5")
    pupils[1].page.reload()
    for pupil in pupils:
        pupil.sees("d5", "R")
    go(teacher, "End the lesson")
    for user in (*pupils, teacher):
        expect(user.cell("d5")).to_have_count(0)
        go(user, "The club")


def set_homework(teacher, pupil):
    go(teacher, "Set homework")
    teacher.page.get_by_role("radio", name="My studies").check()
    go(teacher, "Set it")
    pupil.press_enter("#homework a")
    go(pupil, "Next puzzle")
    expect(pupil.page.locator("#exercise")).to_have_attribute("data-status", "open")
    expect(pupil.page.locator("#to-homework")).to_contain_text("Ann")
    move(pupil, "a5", "d5")
    expect(teacher.page.locator("#works .solved")).to_have_text("✓1")
    go(teacher, "Lakeside")


def play_a_round(pupils, earlier, between):
    """Each is taken to a new game, in which the second player resigns. Return the games."""
    for pupil, address in zip(pupils, earlier, strict=True):
        expect(pupil.page).not_to_have_url(address)
        expect(pupil.status).to_have_attribute("data-status", "playing")
    between()
    for pupil in pupils:
        if pupil.status.get_attribute("data-you") == "black":
            go(pupil, "Resign")
            go(pupil, "Yes, resign")
    for pupil in pupils:
        expect(pupil.status).to_have_attribute("data-status", "finished")
    return [pupil.page.url for pupil in pupils]


def test_a_club_evening(person, own_server):
    teacher, *pupils = (
        person(base_url=own_server.url, network_fails=True, **PHONE) for _ in range(7)
    )
    join(teacher, pupils)
    teacher.as_visitor().post("/api/studies", {"text": MATE})
    give_a_lesson(teacher, pupils)
    set_homework(teacher, pupils[0])
    go(teacher, "New tournament")
    go(teacher, "Make the tournament")

    def restart():
        own_server.kill()
        own_server.start()

    def watch_the_wall():
        go(teacher, "All the boards")
        expect(teacher.page.locator(".wall .picture")).to_have_count(3)
        go(teacher, "Back to the tournament")

    addresses = [each.page.url for each in pupils]
    for button, between in (
        ("Begin", watch_the_wall),
        ("Next round", restart),
        ("Next round", list),
    ):
        go(teacher, button)
        addresses = play_a_round(pupils, addresses, between)
    expect(teacher.page.locator("#running")).to_contain_text("This tournament is over.")
    points = teacher.page.locator("#standings td b").all_inner_texts()
    assert sum(map(int, points)) == 18
    go(pupils[0], "Standings")
    expect(pupils[0].page.locator("#standings .mine")).to_have_text(re.compile("Ann"))
