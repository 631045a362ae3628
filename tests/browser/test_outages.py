"""When the server is stopped or hung, the offline page shows, and then gives way by itself."""

import re
import signal
from contextlib import contextmanager
from functools import partial

import pytest
from playwright.sync_api import expect

from tests.support.waiting import eventually


@pytest.fixture
def person(person):
    return partial(person, service_workers="allow")


@contextmanager
def stopped(server):
    server.kill()
    yield
    server.start()


@contextmanager
def hung(server):
    server.process.send_signal(signal.SIGSTOP)
    try:
        yield
    finally:
        server.process.send_signal(signal.SIGCONT)


@pytest.mark.parametrize("away", [stopped, hung])
def test_a_page_waits_in_the_chosen_theme_and_language(own_server, person, away):
    visitor = person(base_url=own_server.url, network_fails=True, locale="zh-CN")
    visitor.page.goto("/learn")
    eventually(visitor.offline_page)
    visitor.page.get_by_test_id("settings").click()
    visitor.page.locator("[name=theme][value=dark]").check()
    eventually(lambda: 'data-theme="dark"' in visitor.offline_page())
    assert len(visitor.context.service_workers) == 1  # Replacing it can hang a navigation.
    with away(own_server):
        visitor.page.goto("/", wait_until="domcontentloaded")
        expect(visitor.page.locator(".notice-page .working")).to_have_text("正在重试……")
        expect(visitor.page.locator("body")).to_have_css("background-color", "rgb(27, 25, 22)")
    expect(visitor.page.get_by_test_id("new-game")).to_be_visible()


@pytest.mark.parametrize("away", [stopped, hung])
def test_a_lobby_button_loses_nothing_even_over_plain_http(own_server, person, away):
    visitor = person(base_url=f"http://home.test:{own_server.port}", network_fails=True)
    visitor.page.goto("/")
    visitor.page.click("summary")
    visitor.page.get_by_label("Board size").fill("7")
    with away(own_server):
        visitor.button("Start the game").click()
        expect(visitor.page.get_by_role("heading", level=1)).to_have_text("No connection")
    if away is stopped:  # A hung server has the request still, and acts on it.
        visitor.button("Start the game").click()
    expect(visitor.cell("6,6")).to_be_attached()


def test_a_setting_chosen_meanwhile_is_saved_and_a_failed_check_keeps_the_board(own_server, person):
    visitor = person(base_url=own_server.url, network_fails=True)
    visitor.check("X./..")
    expect(visitor.analysis).to_have_attribute("data-best", re.compile(","))
    with stopped(own_server):
        visitor.paste("XO/..")
        expect(visitor.page.locator(".failure")).to_contain_text("cannot be reached")
        visitor.sees("0,0", "X")
        visitor.page.get_by_test_id("settings").click()
        visitor.page.get_by_label("Dark").check()
        expect(visitor.page.locator("dialog .failure")).to_be_visible()
    eventually(lambda: "dark" in [cookie["value"] for cookie in visitor.context.cookies()])
