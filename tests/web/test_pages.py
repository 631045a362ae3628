import re
import socket
from urllib.parse import quote, urlencode

import pytest

from tests.support.forking import Server
from tests.support.tables import seated
from tools.client import PATIENCE, Visitor, play
from webapp.checker import check
from webapp.web.analysis.examples import examples
from webapp.web.server import addresses

FORM = {"Content_Type": "application/x-www-form-urlencoded"}


def submit(visitor, path, **fields):
    return visitor.post(path, urlencode(fields).encode(), **FORM)


@pytest.mark.parametrize(
    "path",
    ["/", "/check", "/practice", "/practice/daily", "/studies", "/learn", "/offline", "/nowhere"],
)
def test_pages_are_strict_and_self_contained(alice, path):
    reply = alice.get(path, Accept_Language="zh-HK")
    assert "default-src 'self'" in reply.headers["Content-Security-Policy"]
    assert '<html lang="zh-Hant"' in reply.text
    assert not re.search(r'(?:src|href)="(?:https?:)?//', reply.text)


def test_a_preview_takes_no_seat_and_shows_a_name_as_text(alice, bob):
    game = alice.create(name='"><script>x</script>')
    bob.request("HEAD", f"/g/{game}")
    page = bob.get(f"/g/{game}").text
    assert 'og:description" content="&#34;&gt;&lt;script&gt;x&lt;/script&gt; invites' in page
    assert "<script>x" not in page
    assert bob.get(f"/g/{game}/join").status == 405
    assert alice.state(game)["status"] == "waiting"


def test_a_host_on_loopback_is_told_how_to_be_reached(alice, monkeypatch):
    assert "HOST=0.0.0.0" in alice.get(f"/g/{alice.create()}").text
    monkeypatch.setattr(addresses, "home_network_address", lambda: "192.168.1.9")
    assert addresses.reachable_origin("http://localhost:81/", "0.0.0.0") == "http://192.168.1.9:81"
    assert addresses.reachable_origin("http://localhost:81/", "127.0.0.1") == "http://localhost:81"


def test_a_seat_link_is_redeemed_by_a_button_and_only_once(own_server):
    host, phone, thief = (Visitor(own_server.port) for _ in range(3))
    game = host.create()
    assert thief.post(f"/g/{game}/seat-link").status == 403
    path = host.post(f"/g/{game}/seat-link").json["link"].removeprefix(own_server.url)
    assert (phone.get(path).status, phone.state(game)["you"]) == (200, None)
    assert (phone.post(path).status, phone.state(game)["you"]) == (303, "x")
    assert (thief.get(path).status, thief.post(path).status) == (410, 410)
    assert phone.get(path).headers["Location"] == f"/g/{game}"
    own_server.stop()
    kept = b"".join(file.read_bytes() for file in own_server.folder.iterdir())
    for secret in (path.rpartition("/")[2], host.cookie.partition("=")[2]):
        assert secret.encode() not in kept


@pytest.mark.parametrize(("game", "moves"), [("tictactoe", "0,0 1,1"), ("xiangqi", "h2e2 h9g7")])
def test_a_download_reads_back_with_the_name_as_text(server, game, moves):
    with seated(server, game, name='a"] 1. {b\\') as table:
        play(table.first, table.second, moves)
    (report,) = check(table.guest.get(f"/g/{table.id}/download").body)
    assert report.moves == moves.split()
    assert 'a"] 1. {b\\' in report.tags.values()


def test_the_lobby_puts_my_turn_first_and_can_withdraw(alice, bob):
    mine, theirs, waiting = alice.create(), alice.create(side="o"), alice.create()
    bob.join(mine)
    bob.join(theirs)
    assert re.findall(r'href="/g/(\w+)"', alice.get("/").text)[:3] == [mine, waiting, theirs]
    assert bob.post(f"/g/{waiting}/withdraw").status == 403
    alice.post(f"/g/{waiting}/withdraw")
    assert alice.state(waiting)["reason"] == "aborted"


def test_a_bad_form_keeps_what_was_typed(alice):
    reply = submit(alice, "/games", game="tictactoe", size="7", k="9")
    assert (reply.status, 'value="7"' in reply.text, "in a row to win must" in reply.text) == (
        400,
        True,
        True,
    )
    reply = submit(alice, "/check", text="</textarea>XO/..", k="many")
    assert (reply.status, "&lt;/textarea&gt;XO/.." in reply.text) == (400, True)


@pytest.mark.parametrize("text", [text for _, text in examples("zh-Hant")])
def test_each_example_is_drawn_without_a_script(alice, text):
    page = alice.get(f"/check?text={quote(text)}").text
    assert f'data-verdict="{check(text)[0].verdict}"' in page
    assert "data-piece=" in page


def test_a_huge_puzzle_shows_its_line_of_fire(alice):
    text = "\n".join(
        ["P" + "." * 500 + "b" + "." * 497 + "j", *["." * 1000] * 998, "J" + "." * 999]
    )
    page = submit(alice, "/check", text=text).text
    assert re.findall(r'data-cell="([\d,]+)" data-piece', page) == ["0,0", "0,501", "0,999"]


def test_static_files_last_only_under_their_own_release(alice):
    path = re.search(r"/static/\w+/js/site.js", alice.get("/").text)[0]
    assert "immutable" in alice.get(path).headers["Cache-Control"]
    assert alice.get("/static/old/js/site.js").headers["Cache-Control"] == "no-cache"


def test_settings_are_remembered_and_lead_back_only_to_this_site(alice):
    reply = submit(alice, "/settings", language="zh-Hans", back="//example.org")
    assert reply.headers["Location"] == "/"
    assert "qipan_language=zh-Hans" in str(reply.headers)


@pytest.mark.parametrize("trusted", ["0", "1"])
def test_forwarded_headers_count_only_when_trusted(tmp_path, trusted):
    with Server(tmp_path, "--trusted-proxies", trusted) as server:
        cookie = Visitor(server.port).get("/", X_Forwarded_Proto="https").headers["Set-Cookie"]
    assert ("Secure" in cookie, "HttpOnly" in cookie, "SameSite=Lax" in cookie) == (
        trusted == "1",
        True,
        True,
    )


def test_raw_bytes_in_a_query_are_no_error(server):
    with socket.create_connection(("127.0.0.1", server.port), PATIENCE) as connection:
        connection.sendall(b"GET /check?text=\xff\xfe HTTP/1.1\r\nHost: x\r\n\r\n")
        assert connection.recv(12) == b"HTTP/1.1 200"


def test_a_pages_styles_come_joined_and_in_order(alice):
    def styles(names):
        return alice.get(f"/static/any/css/{names}.css")

    assert "/css/lobby+game-lists.css" in alice.get("/").text
    assert styles("lobby+board+lobby").text == styles("lobby").text + styles("board").text
    assert styles("lobby+none").status == 404


def test_without_a_script_moves_are_in_the_readers_notation(alice):
    assert "<p>h8  i9  h9</p>" in alice.get("/check?text=h8+i9+h9").text
    assert "<p>C2=5</p>" in alice.get("/check?text=h2e2").text
