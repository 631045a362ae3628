"""Remakes the README's pictures: make pictures"""

import tempfile
from pathlib import Path
from typing import Any
from urllib.parse import quote

from playwright.sync_api import Browser, Page, sync_playwright

from tools.browser import launch
from tools.client import Visitor, play
from tools.server import Server

PICTURES = Path(__file__).parents[1] / "docs" / "pictures"
GAME = """1. C2=5 H8+7 2. H2+3 R9=8 3. R1=2 H2+3 4. R2+6 (4. P7+1 {The usual move.} P7+1) P3+1
5. R2=3 C8+7 6. C5+4 H3+5 7. R3+1 C2=5 8. H8+7 R8+8 9. R3-1 H5+4 10. E7+5 R1=2"""


def _page(browser: Browser, width: int, **options: Any) -> Page:
    return browser.new_page(
        viewport={"width": width, "height": 680}, reduced_motion="reduce", **options
    )


def _picture_of_game(page: Page, server: Server, moves: str, name: str, **asked: Any) -> None:
    host, guest = Visitor(server.port), Visitor(server.port)
    game = host.create(clock={"initial": 600}, **asked)
    guest.join(game)
    with host.connect(game) as first, guest.connect(game) as second:
        play(first, second, moves)
        cookie, _, secret = host.cookie.partition("=")
        page.context.add_cookies([{"name": cookie, "value": secret, "url": server.url}])
        page.goto(f"{server.url}/g/{game}", wait_until="networkidle")
        page.screenshot(path=PICTURES / name)


def main() -> None:
    with (
        tempfile.TemporaryDirectory() as folder,
        Server(Path(folder)) as server,
        sync_playwright() as playwright,
    ):
        browser = launch(playwright)
        page = _page(browser, 1100)
        page.goto(f"{server.url}/check?text={quote(GAME)}#13&review")
        page.wait_for_selector(".graph", timeout=300_000)
        page.wait_for_selector("[data-best]")
        page.screenshot(path=PICTURES / "analysis.png")
        opening = "h2e2 h9g7 h0g2 i9h9 i0h0 b9c7 c3c4 g6g5"
        _picture_of_game(_page(browser, 360), server, opening, "xiangqi.png", game="xiangqi")
        page = _page(browser, 360, locale="zh-CN", color_scheme="dark")
        _picture_of_game(
            page, server, "7,7 7,8 6,8 8,6 6,6 6,7 5,6 8,9 5,5 4,4", "five.png", size=15
        )


if __name__ == "__main__":
    main()
