"""Remakes the home-screen icons from static/img/icon.svg: python -m tools.draw_icons"""

from pathlib import Path

from playwright.sync_api import sync_playwright

from tools.browser import launch

IMAGES = Path(__file__).parents[1] / "static" / "img"


def main() -> None:
    # A phone rounds the corners itself.
    square = (IMAGES / "icon.svg").read_text().replace('rx="13"', "")
    with sync_playwright() as playwright:
        browser = launch(playwright)
        for size in (192, 512):
            page = browser.new_page(viewport={"width": size, "height": size})
            page.set_content(f'<body style="margin: 0">{square}')
            page.screenshot(path=IMAGES / f"icon-{size}.png")


if __name__ == "__main__":
    main()
