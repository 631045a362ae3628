"""A game and a check in Firefox. QIPAN_FIREFOX names another build, such as an old one."""

import os
import shutil
import socket

import pytest
from marionette_driver import By, Wait
from marionette_driver.errors import NoSuchElementException, StaleElementException
from marionette_driver.marionette import Marionette

from tests.support.waiting import require
from tests.support.xiangqi import MATE_IN_THREE
from tools.client import PATIENCE, Visitor

# It must ask nothing of any host but ours.
OFFLINE = {"network.dns.disabled": True, "network.proxy.type": 0}


@pytest.fixture(scope="module")
def firefox(tmp_path_factory):
    found = (
        os.environ.get("QIPAN_FIREFOX") or shutil.which("firefox-esr") or shutil.which("firefox")
    )
    with socket.create_server(("127.0.0.1", 0)) as spare:
        port = spare.getsockname()[1]
    log = str(tmp_path_factory.mktemp("firefox") / "gecko.log")
    options = {"headless": True, "gecko_log": log, "prefs": OFFLINE}
    driver = Marionette(bin=require(found, "Firefox"), port=port, **options)
    driver.start_session()
    yield driver
    driver.quit(in_app=False)
    driver.cleanup()


def shown(firefox, selector, text=""):
    def look(_):
        element = firefox.find_element(By.CSS_SELECTOR, selector)
        return element.is_displayed() and text in element.text and element

    absent = NoSuchElementException, StaleElementException
    return Wait(firefox, PATIENCE, ignored_exceptions=absent).until(
        look, message=f"{selector} {text}"
    )


def style(firefox, selector, name):
    script = "return getComputedStyle(arguments[0])[arguments[1]]"
    return firefox.execute_script(script, [shown(firefox, selector), name])


def test_a_game_is_played_and_can_be_seen(server, firefox):
    host = Visitor(server.port)
    game = host.create(side="o")
    firefox.navigate(f"{server.url}/g/{game}")
    assert style(firefox, "[data-testid=join]", "backgroundColor") == "rgb(179, 38, 30)"
    assert not firefox.find_element(By.ID, "settings").is_displayed()
    shown(firefox, "[data-testid=join]").click()
    shown(firefox, "#status", "Your turn")
    with host.connect(game) as opponent:
        for mine, theirs in (("0,0", "1,0"), ("0,1", "1,1"), ("0,2", None)):
            shown(firefox, f'[data-cell="{mine}"]').click()
            opponent.wait_for("event", move=mine)
            if theirs:
                opponent.ask("move", move=theirs)
                shown(firefox, f'[data-cell="{theirs}"][data-piece]')
    shown(firefox, "#status", "X wins")
    assert style(firefox, '[data-at="0,0"] path', "stroke") == "rgb(179, 38, 30)"


def test_a_position_is_checked(server, firefox):
    firefox.navigate(f"{server.url}/check")
    shown(firefox, "[data-testid=paste]").send_keys(MATE_IN_THREE)
    shown(firefox, "[data-testid=check]").click()
    shown(firefox, "#headline", "Red wins in 3 moves")
    assert style(firefox, '[data-at="e9"] .disc', "fill") == "rgb(253, 244, 222)"
    assert shown(firefox, ".board").rect["width"] > 250
