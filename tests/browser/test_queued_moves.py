from playwright.sync_api import expect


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
