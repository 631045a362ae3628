"""Starts the Chromium or Chrome that is on this machine."""

import os
import shutil
from pathlib import Path

from playwright.sync_api import Browser, Playwright

_NAMES = (
    "chromium-headless-shell",  # It opens a page in less than half the time.
    "chromium",
    "chromium-browser",
    "google-chrome",
    "google-chrome-stable",
    "chrome",
)
_ON_MACOS = Path("/Applications/Google Chrome.app/Contents/MacOS/Google Chrome")


def find_chromium() -> str | None:
    found = os.environ.get("QIPAN_CHROMIUM") or next(filter(None, map(shutil.which, _NAMES)), None)
    return found or (str(_ON_MACOS) if _ON_MACOS.exists() else None)


def launch(playwright: Playwright, *arguments: str) -> Browser:
    quiet = ["--disable-quic", "--disable-background-networking", "--disable-component-update"]
    return playwright.chromium.launch(executable_path=find_chromium(), args=[*quiet, *arguments])
