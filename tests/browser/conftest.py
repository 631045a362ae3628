from functools import partial

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.person import PHONE, Person
from tests.browser.tabs import Tabs
from tests.support.waiting import require
from tools.browser import find_chromium, launch
from tools.client import PATIENCE

require(find_chromium(), "Chromium or Chrome")
expect.set_options(timeout=1000 * PATIENCE)

# A test's page is gone before optimised code or a helper process would repay its cost.
SHORT_LIVED_PAGES = [
    "--disable-gpu",
    "--in-process-gpu",
    "--js-flags=--no-opt --no-maglev --single-threaded --min-semi-space-size=32",
    "--enable-features=NetworkServiceInProcess2",
]


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright:
        # This name is loopback, but to the page it is plain HTTP on some other host.
        plain_http = "--host-resolver-rules=MAP home.test 127.0.0.1"
        # A service worker is refused over nginx's self-signed certificate unless this is set.
        network = [plain_http, "--no-proxy-server", "--ignore-certificate-errors"]
        launched = launch(playwright, *network, *SHORT_LIVED_PAGES)
        yield launched
        launched.close()


@pytest.fixture(scope="session")
def tabs(browser, server):
    return Tabs(browser, server.url)


@pytest.fixture
def person(tabs, request):
    """Makes people, each with a browser profile of their own. None may see an error."""
    people, failures = [], request.session.testsfailed

    def make(*, engine=True, network_fails=False, **options):
        tab = tabs.take(engine, options)
        people.append(Person(tab, touches=options.get("has_touch"), network_fails=network_fails))
        return people[-1]

    yield make
    tabs.release(may_keep=request.session.testsfailed == failures)
    assert [error for each in people for error in each.errors] == []


@pytest.fixture
def phones(person):
    """Two people on phones, in a timed game of tic-tac-toe in which X is to move."""
    x, o = person(network_fails=True, **PHONE), person(network_fails=True, **PHONE)
    o.join(x.host(clock={"initial": 600}))
    expect(x.status).to_have_text("Your turn.")
    return x, o


@pytest.fixture
def coach(person):
    """Makes people who have switched the engine off, which spares the machine its searches."""
    return partial(person, engine=False)
