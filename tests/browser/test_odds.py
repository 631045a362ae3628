from playwright.sync_api import expect

from tests.browser.person import PHONE


def test_the_invitation_states_the_odds_and_the_rematch_keeps_them(person):
    weaker, stronger = person(**PHONE), person(**PHONE)
    weaker.page.goto("/")
    form = weaker.page.locator("#custom")
    weaker.press_enter(".custom summary")
    form.get_by_label("Xiangqi").check()
    form.get_by_label("Odds").select_option(label="My opponent gives two horses")
    expect(form.get_by_text("I move")).to_be_hidden()
    form.get_by_label("10+5").check()
    with weaker.page.expect_navigation():
        weaker.use("Start the game")
    stronger.page.goto(weaker.page.url)
    invitation = stronger.page.locator("#invitation")
    expect(invitation).to_contain_text("Xiangqi · Red gives two horses · 10+5")
    expect(invitation).to_contain_text("You play Red, and move first.")
    expect(invitation.get_by_role("img", name="The starting position")).to_be_visible()
    stronger.join(weaker.page.url)
    stronger.move("h2", "e2")
    weaker.move("h9", "g7")
    weaker.use("Resign", "Yes, resign")
    expect(stronger.status).to_contain_text("Red wins")
    weaker.use("Rematch")
    with stronger.page.expect_navigation():
        stronger.use("Accept")
    expect(stronger.status).to_have_text("Your turn.")
    expect(stronger.page.locator('[data-piece="N"]')).to_have_count(0)


def test_a_game_from_the_analysis_has_a_choice_of_side_and_clock(coach):
    user = coach()
    user.check("4k4/9/9/9/9/9/9/9/4r4/3K1R3 b")
    user.choose("Play it from here")
    form = user.page.locator("#play-on")
    form.get_by_label("Second", exact=True).check()
    form.get_by_label("Days", exact=True).check()
    form.get_by_label("Days for each move").fill("7")
    user.use("Play a friend")
    invitation = user.page.locator("#invitation")
    expect(invitation).to_contain_text("7 days a move")
    expect(invitation).to_contain_text("You play Red. Black moves first.")
