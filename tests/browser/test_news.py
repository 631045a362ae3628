"""The page says what has happened."""

from playwright.sync_api import expect

from tests.browser.person import PHONE, play
from tests.support.forking import Server
from tests.support.waiting import eventually


def say(person, text):
    person.page.get_by_placeholder("Message to your opponent").fill(text)
    person.page.keyboard.press("Enter")


def test_a_rematch_keeps_the_chat_and_the_half_typed_line(person):
    x, o = person(), person()
    o.join(x.host())
    say(x, "again?")
    expect(o.page.locator("#chat-lines")).to_contain_text("again?")
    x.button("Abort").click()
    o.button("Rematch").click()
    o.page.get_by_placeholder("Message to your opponent").fill("of cour")
    x.button("Accept").click()
    expect(o.status).to_have_attribute("data-you", "x")
    expect(o.page.locator("#chat-lines p")).to_have_text("Opponent: again?")
    expect(o.page.get_by_placeholder("Message to your opponent")).to_have_value("of cour")


def test_a_new_message_is_shown_and_stays_unread_over_a_reload(phones):
    x, o = phones
    x.button("More").click()
    say(x, "hello")
    expect(o.page.locator("#chat-preview")).to_contain_text("hello")
    expect(o.page.locator("#open-panel")).to_have_attribute("data-unread", "1")
    o.page.reload()
    o.page.locator(".unread").click()
    expect(o.page.locator("#chat-lines")).to_contain_text("hello")
    o.page.reload()
    expect(o.page.locator("#chat-lines")).to_contain_text("hello")
    expect(o.page.locator(".unread")).to_have_count(0)


def test_the_chat_sheet_shows_my_clock_offers_and_a_lost_link(phones):
    x, o = phones
    x.button("More").click()
    sheet = x.page.get_by_role("dialog")
    expect(sheet.get_by_role("timer")).to_have_text("10:00")
    expect(x.button("Send")).to_be_enabled()
    x.button("Send").hover()
    place = x.button("Send").bounding_box()
    o.button("Offer draw").click()
    expect(sheet.get_by_role("status")).to_have_text("Your opponent offers a draw.")
    assert x.button("Send").bounding_box() == place
    sheet.get_by_role("button", name="Decline").click()
    expect(o.status).to_have_text("Your offer was declined.")
    x.context.set_offline(True)
    expect(sheet.get_by_role("status")).to_contain_text("Reconnecting")


def test_an_increment_without_minutes_is_refused_and_kept(person):
    user = person(network_fails=True)
    user.page.goto("/")
    user.page.click("summary")
    user.page.get_by_label("Other", exact=True).check()
    user.page.get_by_label("Seconds added a move").fill("5")
    user.button("Start the game").click()
    expect(user.page.get_by_role("alert")).to_contain_text("Give the minutes too")
    expect(user.page.get_by_label("Seconds added a move")).to_have_value("5")


def test_a_seat_link_is_kept_or_its_end_is_told(person):
    user = person()
    path = user.host(computer=1)

    def link_on(page):
        user.page = page
        user.choose("Play elsewhere")
        expect(page.locator("#link-dialog")).to_be_visible()
        return page.locator("#seat-link").input_value(), page.is_visible("#link-replaced")

    first, _ = link_on(user.page)
    user.page.goto(path)
    user.page.mouse.click(1, 1)
    assert link_on(user.page) == (first, False)
    other_tab = user.context.new_page()
    other_tab.goto(path)
    second, told = link_on(other_tab)
    assert (second != first, told) == (True, True)


def test_a_withdrawn_invitation_has_no_opponent(person):
    host = person(**PHONE)
    host.host()
    host.button("Withdraw").click()
    expect(host.status).to_have_text("This invitation was withdrawn, or has expired.")
    expect(host.page.locator("#seat-far .who")).to_have_text("Nobody joinedO")


def test_a_claim_is_counted_down_to_once_both_have_moved(person, tmp_path):
    code = "import webapp.match.referee as referee; referee.CLAIM_AFTER = 0"
    with Server(tmp_path, code=code) as server:
        stayer, leaver = (person(base_url=server.url, network_fails=True) for _ in range(2))
        heard = []
        stayer.page.clock.install()
        stayer.page.on("websocket", lambda ws: ws.on("framereceived", lambda t: heard.append(t)))

        def left_for(seconds, moves, **terms):
            leaver.join(stayer.host(**terms))
            play(stayer, leaver, moves)
            expect(stayer.page.locator("#seat-far")).to_contain_text("here")
            leaver.page.goto("about:blank")
            expect(stayer.page.locator("#seat-far")).to_contain_text("away")
            heard.clear()
            stayer.page.clock.fast_forward(1000 * seconds)
            # The page asks if it missed anything. Another jump before the answer would time out.
            eventually(lambda: stayer.page.title() and any('"snapshot"' in t for t in heard))

        claim = stayer.page.get_by_role("button", name="Claim")
        left_for(61, "0,0", public=True)
        expect(stayer.status).to_contain_text("You can wait, or abort.")
        expect(claim).to_be_hidden()
        left_for(10, "0,0 1,1", public=True)
        expect(claim).to_contain_text("Claim in")
        stayer.page.clock.fast_forward(51_000)
        stayer.button("Claim the win").click()
        expect(stayer.status).to_have_text("X wins: O left the game.")


def test_analysis_waits_for_the_end_of_a_game_against_a_person(person):
    x, o = person(), person()
    path = x.host()
    o.join(path)
    x.use("Menu")
    expect(x.page.get_by_role("link", name="Analysis, at the end")).to_be_disabled()
    assert x.context.request.get(f"{path}/check").status == 409
    o.button("Abort").click()
    x.sheet.get_by_role("link", name="Analysis", exact=True).click()
    expect(x.verdict).to_be_visible()


def test_on_a_phone_my_turn_comes_before_the_cards(person):
    user = person(**PHONE)
    path = user.host()
    user.page.goto("/")
    expect(user.page.get_by_role("heading", name="My finished games")).to_have_count(0)
    person().join(path)
    listed = user.page.locator(f'#my-turn a[href="{path}"]')
    expect(listed).to_be_in_viewport(ratio=1)
    assert listed.bounding_box()["y"] < user.page.locator(".offers").bounding_box()["y"]
