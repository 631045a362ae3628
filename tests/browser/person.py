import time
from pathlib import Path
from urllib.parse import quote, urlsplit

from playwright.sync_api import expect

from tests.support.waiting import eventually
from tools.client import Visitor

PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}
NETWORK_ERRORS = ("WebSocket", "Failed to load", "An unknown error occurred when fetching")


class Person:
    def __init__(self, tab, *, touches, network_fails):
        self._tab, self.context, self.page, self._last_cell = tab, tab.context, tab.page, None
        self.touches, self.network_fails = touches, network_fails

    @property
    def errors(self):
        excused = NETWORK_ERRORS if self.network_fails else ()
        return [error for error in self._tab.errors if not error.startswith(excused)]

    @property
    def status(self):
        return self.page.get_by_test_id("status")

    @property
    def verdict(self):
        return self.page.get_by_test_id("verdict")

    @property
    def analysis(self):
        return self.page.get_by_test_id("analysis")

    @property
    def moves(self):
        return self.page.locator("#moves")

    @property
    def sheet(self):
        return self.page.get_by_role("dialog")

    @property
    def reason(self):
        return self.page.get_by_test_id("reason")

    def as_visitor(self):
        """The same person, for the API."""
        (secret,) = (c["value"] for c in self.context.cookies() if c["name"] == "qipan_visitor")
        return Visitor(urlsplit(self.page.url).port, f"qipan_visitor={secret}")

    def cell(self, name):
        return self.page.locator(f'[data-cell="{name}"]')

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def press(self, *cells):
        for name in cells:
            self.cell(name).tap() if self.touches else self.cell(name).click()
            self._last_cell = name

    def tap_twice(self, target, between=lambda: None):
        """The second tap lands on whatever is there once `between` has returned."""
        target.hover()
        expect(target).to_be_enabled()
        box = target.bounding_box()
        self.tap_twice_at(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2, between)

    def tap_twice_at(self, x, y, between=lambda: None):
        """The events carry their own time, so a slow machine cannot stretch the gap."""
        start = time.time()
        for stamp, then in ((start, between), (start + 0.15, lambda: None)):
            for kind in ("mousePressed", "mouseReleased"):
                press = {"type": kind, "x": x, "y": y, "button": "left", "clickCount": 1}
                self._send("Input.dispatchMouseEvent", press | {"timestamp": stamp})
            then()

    def _send(self, method, parameters):
        assert self.page is self._tab.page, "only the first tab takes raw input"
        self._tab.devtools.send(method, parameters)

    def state(self):
        """The game as the server has it, once the page has had all its commands answered."""
        game_id = self.page.url.rpartition("/")[2]
        answered = (
            "!Object.keys({...localStorage, ...sessionStorage}).some((k) => /^outbox-/.test(k))"
        )
        eventually(lambda: self.page.evaluate(answered))
        return self.context.request.get(f"/api/games/{game_id}").json()

    def offline_page(self):
        """The copy that the service worker keeps."""
        kept = "caches.match('/offline', {ignoreVary: true}).then((page) => page?.text() ?? '')"
        return self.page.evaluate(kept)

    def press_enter(self, target):
        """Unlike a click, a key does not wait for its element to be shown."""
        target = self.page.locator(target) if isinstance(target, str) else target
        expect(target).to_be_visible()
        expect(target).to_be_enabled()
        self.page.wait_for_load_state()  # A new page shows its buttons before its script runs.
        target.press("Enter")

    def sees(self, cell, piece):
        expect(self.cell(cell)).to_have_attribute("data-piece", piece)

    def move(self, *cells):
        expect(self.status).to_contain_text("Your turn")
        listed = self.page.locator("#moves button")
        count = listed.count()
        if cells[0] == self._last_cell:  # Another tap there, this soon, would be a double tap.
            self.cell(cells[0]).press("Enter")
            cells = cells[1:]
        self.press(*cells)
        expect(listed).not_to_have_count(count)

    def host(self, game="tictactoe", **options):
        asked = {"game": game, "side": "red" if game == "xiangqi" else "x"} | options
        path = f"/g/{self.context.request.post('/api/games', data=asked).json()['id']}"
        self.page.goto(path)
        return path

    def join(self, path):
        """By key: joining two games in quick succession would otherwise be a double tap."""
        self.page.goto(path)
        self.press_enter(self.page.get_by_test_id("join"))
        expect(self.status).to_have_attribute("data-status", "playing")

    def check(self, text):
        self.page.goto(f"/check?text={quote(text)}")

    def paste(self, text):
        if not self.page.url.partition("?")[0].endswith("/check"):
            self.page.goto("/check")
        elif self.page.locator("#title-bar").is_visible():
            self.use("Paste")
        self.page.get_by_test_id("paste").fill(text)
        self.press_enter(self.page.get_by_test_id("check"))

    def upload(self, name, body):
        self.page.goto("/check")
        file = {"name": name, "mimeType": "application/octet-stream", "buffer": body}
        self.page.get_by_test_id("file").set_input_files(file)

    def use(self, *names):
        """Press buttons by key: two quick clicks in one spot would count as a double tap."""
        for name in names:
            self.press_enter(self.button(name))

    def choose(self, *names):
        """From the page's menu, each in turn."""
        for name in names:
            self.use("Menu")
            self.press_enter(self.sheet.get_by_role("button", name=name, exact=True))

    def switch(self, label):
        self.use("Menu")
        self.sheet.get_by_label(label).press("Space")
        self.close_sheet()

    def close_sheet(self):
        self.page.keyboard.press("Escape")
        expect(self.sheet).to_have_count(0)

    def choose_language(self, name):
        self.press_enter(self.page.get_by_test_id("settings"))
        with self.page.expect_event("load"):
            self.press_enter(self.sheet.get_by_role("button", name=name))

    def download(self, name):
        self.use("Share")
        with self.page.expect_download() as download:
            self.use(name)
        self.close_sheet()
        return Path(download.value.path()).read_bytes()

    def shared(self, field):
        self.use("Share")
        text = self.page.locator(field).input_value()
        self.close_sheet()
        return text

    def shared_link(self, kind="link"):
        return self.shared(f"#share-{kind}-address")

    def centre_of(self, name):
        box = self.cell(name).bounding_box()
        return {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}

    def swipe(self, *frames):
        """Touch with the first frame's fingers, move them through the others, and lift them."""
        for index, fingers in enumerate([*frames, []]):
            kind = "touchEnd" if not fingers else "touchMove" if index else "touchStart"
            self._send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})


def play(first, second, cells):
    for cell in cells.split():
        first.move(cell)
        first, second = second, first
