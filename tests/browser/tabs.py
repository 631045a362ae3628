"""Hands a tab on from test to test. A new one takes three times as long to load its scripts."""

from collections import defaultdict
from contextlib import suppress
from unittest.mock import Mock

from playwright.sync_api import Error

from tools.client import PATIENCE

_ENGINE_OFF = "try { localStorage['engine-off'] ??= true } catch {}"
# Only these options are common enough to keep a tab for.
_COMMON = {"has_touch", "is_mobile"}
_DESKTOP = {"width": 1280, "height": 720}
# What these do would reach the next test, so a tab on which one was called is closed.
_LASTING = ("add_", "route_web_socket", "on", "expose_", "grant_", "new_cdp", "close")
_OF_THE_CLOCK = ("install", "fast_forward", "pause_at", "run_for", "set_fixed", "set_system")


class Tab:
    """With a browser profile of its own."""

    def __init__(self, browser, engine, options):
        self.context = browser.new_context(**options)
        self.context.set_default_timeout(1000 * PATIENCE)
        if not engine:
            self.context.add_init_script(_ENGINE_OFF)
        self.errors = []
        self.page = self.context.new_page()
        self.context.on("weberror", lambda error: self.errors.append(error.error.stack))
        self.context.on("console", self._hear)
        self.devtools = self.context.new_cdp_session(self.page)
        self._spies = []
        for part in (self.context, self.page, self.page.clock):
            for name in (name for name in dir(part) if name.startswith(_LASTING + _OF_THE_CLOCK)):
                self._spies.append(Mock(wraps=getattr(part, name)))
                setattr(part, name, self._spies[-1])

    def _hear(self, message):
        if message.type == "error":
            self.errors.append(message.text)

    @property
    def is_altered(self):
        return any(spy.called for spy in self._spies)

    def forget(self):
        """Leave nothing of the last person, but for the scripts and styles in memory."""
        for page in self.context.pages[1:]:
            page.close()
        for part in (self.context, self.page):
            part.unroute_all(behavior="ignoreErrors")
        self.context.set_offline(False)
        self.page.emulate_media(media="null", color_scheme="light")
        self.page.goto("/healthz")
        origin = self.page.evaluate("sessionStorage.clear(); location.origin")
        self.devtools.send("Storage.clearDataForOrigin", {"origin": origin, "storageTypes": "all"})
        self.page.mouse.move(0, 0)
        self.devtools.send("Page.resetNavigationHistory")


class Tabs:
    def __init__(self, browser, url):
        self._browser, self._spare, self._taken = browser, defaultdict(list), []
        # Installing the service worker is slow, so only the tests that ask for it have one.
        self._defaults = {"base_url": url, "service_workers": "block"}

    def take(self, engine, options):
        options = dict(options)
        viewport = options.pop("viewport", _DESKTOP)
        kind = repr((engine, options)) if options.keys() <= _COMMON else None
        spare = self._spare[kind]
        if spare:
            tab = spare.pop()
            tab.context.clear_cookies()  # Only now, as a last request may have set one.
            tab.page.set_viewport_size(viewport)
            tab.errors.clear()
        else:
            tab = Tab(self._browser, engine, self._defaults | options | {"viewport": viewport})
        self._taken.append((kind, tab))
        return tab

    def release(self, *, may_keep):
        while self._taken:
            kind, tab = self._taken.pop()
            if may_keep and kind and not tab.is_altered:
                with suppress(Error):
                    tab.forget()
                    self._spare[kind].append(tab)
                    continue
            tab.context.close()
