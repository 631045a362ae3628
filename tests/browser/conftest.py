import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.person import PHONE, Person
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


@pytest.fixture
def person(browser, server):
    """Makes people, each with a browser profile of their own. None may see an error."""
    people = []

    def make(**options):
        # Installing the service worker is slow, so only the tests that ask for it have one.
        defaults = {"base_url": server.url, "service_workers": "block"}
        people.append(Person(browser, **defaults | options))
        return people[-1]

    yield make
    for each in people:
        each.context.close()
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

    def make(**options):
        made = person(**options)
        made.context.add_init_script("try { localStorage['engine-off'] ??= true } catch {}")
        return made

    return make
