from playwright.sync_api import expect

from tests.browser.person import PHONE, play


def secret_from(user, button, field):
    user.page.goto("/devices")
    user.use(button)
    expect(user.page.locator(field)).to_be_visible()
    return user.page.locator(field).input_value()


def test_a_game_goes_on_from_a_joined_phone_until_it_is_removed(person):
    laptop, phone, friend = person(), person(network_fails=True, **PHONE), person(**PHONE)
    friend.join(path := laptop.host())
    phone.host("xiangqi")
    link = secret_from(laptop, "Add a device", "#device-link")
    phone.page.goto(link)
    phone.use("Join this browser")
    expect(phone.page.get_by_role("status")).to_contain_text("This browser is joined.")
    expect(phone.page.locator("#set-aside")).to_contain_text("Games: 1")
    phone.page.once("dialog", lambda asked: asked.accept())
    phone.use("Add them to my games and studies")
    expect(phone.page.get_by_role("status")).to_have_text("What this browser had was added.")
    phone.page.goto(path)
    play(phone, friend, "0,0 1,0 0,1 1,1 0,2")
    expect(phone.status).to_have_attribute("data-result", "win")

    expect(laptop.page.get_by_role("status")).to_have_text("The other device has joined.")
    laptop.page.once("dialog", lambda asked: asked.accept())
    laptop.press_enter(laptop.button("Remove"))
    expect(laptop.page.get_by_role("status")).to_have_text("The other device was removed.")
    expect(laptop.page.locator(".devices li")).to_have_count(1)
    expect(phone.status).to_have_attribute("data-you", "")
    laptop.page.goto("/")
    expect(laptop.page.locator("#lists")).to_contain_text("Xiangqi")


def test_a_recovery_code_outlasts_cleared_cookies_and_a_typo(person):
    user = person(network_fails=True, **PHONE)
    path = user.host()
    code = secret_from(user, "Make a code", "#recovery-code")
    user.context.clear_cookies()
    user.page.goto("/devices/join")
    field = user.page.get_by_label("Your recovery code")
    field.fill(code[:-1])
    user.use("Join this browser")
    expect(user.page.get_by_role("alert")).to_contain_text("this has 23")
    field.fill(code.lower().replace("-", " "))
    with user.page.expect_navigation():
        user.use("Join this browser")
    user.page.goto(path)
    expect(user.status).to_have_attribute("data-you", "x")


def test_leaving_with_this_browser_is_not_taken_for_removing_another(person):
    laptop, phone, questions = person(), person(**PHONE), []
    phone.page.goto(secret_from(laptop, "Add a device", "#device-link"))
    phone.use("Join this browser")
    phone.page.once("dialog", lambda asked: (questions.append(asked.message), asked.accept()))
    phone.use("Sign out")
    expect(phone.page.get_by_role("status")).to_contain_text("This browser was signed out.")
    assert "that you are using now" in questions[0]


def test_an_empty_home_screen_app_offers_the_way_to_the_browsers_games(person):
    safari, app = person(**PHONE), person(**PHONE)
    app.context.add_init_script("navigator.standalone = true")
    path = safari.host()
    app.page.goto("/")
    app.page.get_by_role("link", name="Played in the browser before?").click()
    link = secret_from(safari, "Add a device", "#device-link")
    app.page.get_by_label("Your recovery code").fill(link)
    with app.page.expect_navigation():
        app.use("Join this browser")
    app.page.goto("/")
    expect(app.page.locator(f'#lists a[href="{path}"]')).to_be_visible()
    expect(app.page.locator("#bring-games")).to_have_count(0)
