import re
import shutil
import socket
import subprocess
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.person import play
from tests.support.forking import Server
from tests.support.waiting import eventually, require

MANUAL = (Path(__file__).parents[2] / "docs" / "operating.md").read_text()


@pytest.fixture
def proxied(tmp_path):
    """Qipan behind the manual's own configuration."""
    nginx = require(shutil.which("nginx") or shutil.which("/usr/sbin/nginx"), "nginx")
    certify = (
        "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=test -keyout key.pem -out cert.pem"
    )
    subprocess.run(certify.split(), cwd=tmp_path, check=True, capture_output=True)
    with Server(tmp_path, "--trusted-proxies", "1") as server:
        with socket.create_server(("127.0.0.1", 0)) as spare:
            port = spare.getsockname()[1]
        ours = {
            ":8000": f":{server.port}",
            "443": f"127.0.0.1:{port}",
            "/etc/ssl/qipan": str(tmp_path),
        }
        printed = re.search(r"```nginx\n(.*?)```", MANUAL, re.S)[1]
        site = re.sub("|".join(ours), lambda found: ours[found[0]], printed)
        kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
        scratch = "".join(f"{kind}_temp_path {tmp_path}/{kind};" for kind in kinds)
        main = f"daemon off; master_process off; pid {tmp_path}/pid; events {{}}"
        (tmp_path / "nginx.conf").write_text(f"{main} http {{ access_log off; {scratch} {site} }}")
        with subprocess.Popen([nginx, "-e", "stderr", "-c", tmp_path / "nginx.conf"]) as proxy:
            try:
                eventually((tmp_path / "pid").exists)
                yield f"https://127.0.0.1:{port}", server
            finally:
                proxy.terminate()


# The proxy is asked for first, so that it outlives the pages: they would try to reconnect.
def test_a_game_is_played_through_it(proxied, person):
    https_url, _ = proxied
    x, o = (person(base_url=https_url, ignore_https_errors=True) for _ in range(2))
    o.join(x.host())
    play(x, o, "0,0 1,0 0,1 1,1 0,2")
    expect(o.status).to_have_attribute("data-result", "win")
    assert {cookie["secure"] for cookie in o.context.cookies()} == {True}


@pytest.mark.parametrize("has_visited", [True, False])
def test_a_stopped_server_gives_an_offline_page_that_comes_back(proxied, person, has_visited):
    https_url, server = proxied
    visitor = person(
        base_url=https_url, ignore_https_errors=True, network_fails=True, service_workers="allow"
    )
    if has_visited:
        visitor.page.goto("/learn")
        eventually(visitor.offline_page)
    server.stop()
    visitor.page.goto("/")
    expect(visitor.page.locator("h1")).to_have_text("No connection")
    assert visitor.page.locator(".masthead").count() == has_visited
    server.start()
    expect(visitor.page.get_by_test_id("new-game")).to_be_visible()
