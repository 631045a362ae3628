from playwright.sync_api import expect

from tests.browser.person import PHONE, play


def test_a_move_is_queued_cancelled_dropped_and_played(phones):
    x, o = phones
    queued = o.page.locator('[data-marks~="queued"]')
    o.press("2,2")
    expect(o.status).to_contain_text("Your move is queued.")
    o.use("Cancel move")
    o.press("2,1")
    expect(queued).to_have_count(1)
    o.press("2,0")
    expect(queued).to_have_count(0)
    o.press("0,0")
    x.move("0,0")
    expect(o.status).to_contain_text("Your queued move is not possible now.")
    for waiting, mover, ahead, now in ((x, o, "0,1", "1,0"), (x, o, "0,2", "1,1")):
        expect(waiting.status).to_have_text("O to move.")
        waiting.press(ahead)
        expect(waiting.status).to_contain_text("queued")
        mover.move(now)
        mover.sees(ahead, "X")
    expect(x.status).to_have_attribute("data-result", "win")


def test_a_recapture_can_be_queued_and_a_takeback_drops_a_queued_move(person):
    red, black = person(**PHONE), person(**PHONE)
    black.join(red.host("xiangqi", clock={"initial": 600}))
    expect(red.status).to_have_text("Your turn.")
    black.press("i9", "h9")
    expect(black.status).to_contain_text("queued")
    red.move("h2", "h9")
    red.sees("h9", "r")
    expect(black.status).to_have_text("Red to move.")
    black.press("a6", "a5")
    red.use("Take back")
    black.use("Accept")
    black.sees("h9", "n")
    expect(black.page.locator('[data-marks~="queued"]')).to_have_count(0)


def test_an_offer_that_waits_for_my_move_outlasts_the_opponents_queued_move(phones):
    x, o = phones
    play(x, o, "0,0 1,1")
    expect(o.status).to_have_text("X to move.")
    o.press("2,2")
    expect(o.status).to_contain_text("queued")
    x.use("Offer draw")
    x.move("0,1")
    x.sees("2,2", "O")
    o.use("Accept")
    expect(x.status).to_have_attribute("data-result", "draw")
