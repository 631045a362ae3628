"""Every page, at three widths: nothing overflows, and axe finds no fault in either theme."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.support.clubs import Club
from tests.support.screenshots import with_a_piece_covered
from tests.support.xiangqi import MATE_IN_ONE, MATE_IN_THREE

RULES = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa", "best-practice"]
PHONE, TABLET, DESKTOP = 360, 768, 1280
THEMES = {DESKTOP: "dark", PHONE: "light"}
FAULTS = """async (runOnly) => {
    const { violations } = await axe.run({ runOnly, resultTypes: ["violations"] });
    return violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => [id, html]));
}"""
AXE = Axe().axe_script


def screen(width):
    return {"width": width, "height": 740}


def audit(user, widths=(DESKTOP, TABLET, PHONE)):
    """It leaves the page at the last width."""
    page = user.page
    # Axe is slow, and what it checks does not depend on the language.
    is_english = page.evaluate("document.documentElement.lang") == "en"
    if is_english and page.evaluate("!globalThis.axe"):
        page.evaluate(AXE)
    for width in widths:
        page.set_viewport_size(screen(width))
        assert page.evaluate("document.documentElement.scrollWidth") <= width, page.url
        if is_english and width in THEMES:
            page.emulate_media(color_scheme=THEMES[width])
            # Axe misjudges the contrast of a button that is enabled while it looks.
            expect(page.locator("[data-cooling]")).to_have_count(0)
            assert page.evaluate(FAULTS, RULES) == [], (page.url, width)


@pytest.fixture(params=["en", "zh-CN"])
def reader(request, person):
    options = {"locale": request.param, "reduced_motion": "reduce", "viewport": screen(PHONE)}
    return lambda: person(network_fails=True, **options)


def test_games(reader):
    user, guest = reader(), reader()
    path = user.host("xiangqi", clock={"initial": 600}, public=True)
    guest.page.goto(path)
    audit(user)
    audit(guest)
    guest.join(path)
    expect(user.status).to_have_attribute("data-tone", "act")
    user.press("h2", "e2")
    guest.sees("e2", "C")
    audit(guest)
    guest.page.click("#open-panel")
    audit(guest, [TABLET, PHONE])
    for size in (3, 15):
        user.host(size=size, computer=1)
        audit(user)
    user.host(local=True, clock={"initial": 600})
    audit(user)
    for path in ("/g/none", "/games", "/"):
        user.page.goto(path)
        audit(user)
    for opener in ("summary", "[data-testid=settings]"):
        user.page.click(opener)
        audit(user)


def test_clubs_learning_and_settings(reader):
    user = reader()
    user.page.goto("/practice/mate-1")
    user.page.wait_for_selector('[data-status="open"]')
    audit(user)
    club = Club(user.as_visitor(), "Ann", "Ben")
    homework = club.teacher.post(f"{club.api}/homework", {"stage": "captures"}).json["id"]
    club.teacher.post(f"{(event := club.tournament(over_the_board=True))}/rounds")
    for path in (
        club.api[4:],
        f"{club.api[4:]}/tournaments",
        f"/homework/{homework}",
        f"/t/{event[-16:]}",
        f"/t/{event[-16:]}/table",
        "/devices",
        "/devices/join",
        "/learn",
        "/learn/pieces",
        "/practice",
        "/practice/rated",
        "/offline",
        "/studies",
        "/settings",
    ):
        user.page.goto(path)
        audit(user)


def test_analysis(reader):
    user = reader()
    user.page.goto("/check")
    audit(user)
    user.upload("photo.png", with_a_piece_covered())
    user.page.wait_for_selector("#corrections button")
    audit(user)
    for text in (
        f"{MATE_IN_ONE} moves a1a9 {{note}}",
        "XXX/OOO/...",
        "J.C.j",
        "XO\n X",
        "X./..\nO./..",
        MATE_IN_THREE,
    ):
        user.check(text)
        user.page.wait_for_selector("#answer:not([data-verdict='']):visible, .totals .tag")
        audit(user)
    user.page.wait_for_selector("#lines .proved")
    for opener in ("#share", "#save", "#menu"):
        user.press_enter(opener)
        audit(user)
        user.close_sheet()
    user.page.goto(f"/check?text={MATE_IN_ONE}#edit")
    user.page.wait_for_selector("#editor")
    audit(user)
    user.check("1. h8 a1 2. i8 a2 3. j8 a3 4. g8")
    user.press_enter(user.page.get_by_test_id("review"))
    user.press_enter(user.page.locator(".turning-points button").first)
    audit(user)
