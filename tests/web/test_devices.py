import re
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import urlsplit

import pytest
from websockets.exceptions import ConnectionClosed

from tests.support.devices import join, link_of, merge, merge_token, post_form
from tests.support.forking import Server
from tests.support.practice import solve_mate_in_one
from tests.support.tables import seated
from tools.client import Visitor


@pytest.fixture(scope="module", params=["sqlite", "postgresql"])
def site(request, server, tmp_path_factory):
    if request.param == "sqlite":
        yield server
        return
    url = request.getfixturevalue("postgres").new_database()
    with Server(tmp_path_factory.mktemp("site"), database=url) as running:
        yield running
    assert "Traceback" not in running.log.read_text()


def fill(visitor, *problems):
    for index in problems:
        solve_mate_in_one(visitor, index)
    return visitor.create(), visitor.post("/api/studies", {"text": "1. C2=5"}).json["id"]


def devices_of(visitor):
    """Its own comes first."""
    return re.findall(r'name="device" value="(\w+)"', visitor.get("/devices").text)


def others_of(visitor):
    return devices_of(visitor)[1:]


def test_a_merge_gives_all_that_both_had_and_removing_leaves_it_with_the_rest(site):
    laptop, phone, tablet = (Visitor(site.port) for _ in range(3))
    owned = [fill(laptop, 0, 1), fill(phone, 1, 2)]
    assert join(tablet, link_of(phone)) == 303
    assert (join(phone, link_of(laptop)), merge(phone)) == (303, 303)

    def has_everything(who):
        return [
            *(who.state(game)["you"] == "x" for game, _ in owned),
            *(study in who.get("/studies").text for _, study in owned),
            "3 / 48" in who.get("/practice").text,
        ]

    assert all(all(has_everything(who)) for who in (laptop, phone, tablet))
    (first,) = set(others_of(phone)) & set(others_of(tablet))
    post_form(Visitor(site.port), "/devices/remove", device=first)
    assert all(has_everything(laptop))
    post_form(phone, "/devices/remove", device=first)
    assert not any(has_everything(laptop))
    assert all(has_everything(phone) + has_everything(tablet))


def sign_out(visitor):
    post_form(visitor, "/devices/remove", device=devices_of(visitor)[0])


def test_joining_gives_nothing_away_and_signing_out_goes_back(site):
    tablet, *pupils = (Visitor(site.port) for _ in range(3))
    studies = [fill(each)[1] for each in (tablet, *pupils)]

    def has(who):
        return [study in who.get("/studies").text for study in studies]

    for pupil in pupils:
        join(tablet, link_of(pupil))
    assert [has(pupil) for pupil in pupils] == [[False, True, False], [False, False, True]]
    for expected in (has(pupils[1]), has(pupils[0]), [True, False, False]):
        assert has(tablet) == expected
        if others_of(tablet):
            sign_out(tablet)


def test_only_what_was_shown_is_merged(server):
    tablet, friend, stranger = (Visitor(server.port) for _ in range(3))
    study = tablet.post("/api/studies", {"text": "1. C2=5", "title": "My <cannons>"}).json["id"]
    join(tablet, link_of(friend))
    assert "My &lt;cannons&gt;" in tablet.get("/devices").text
    stale = merge_token(tablet)
    sign_out(tablet)
    join(tablet, link_of(stranger))
    assert [merge(tablet, stale), merge(stranger, stale)] == [409, 409]
    assert study not in stranger.get("/studies").text


def test_a_device_that_is_signed_in_elsewhere_can_still_be_removed(server):
    laptop, phone = Visitor(server.port), Visitor(server.port)
    game = laptop.create()
    join(phone, link_of(laptop))
    join(phone, link_of(Visitor(server.port)))
    post_form(laptop, "/devices/remove", device=others_of(laptop)[0])
    sign_out(phone)
    assert phone.state(game)["you"] is None


def test_a_link_works_once_even_in_a_race(site):
    link, guests = link_of(Visitor(site.port)), [Visitor(site.port) for _ in range(6)]
    with ThreadPoolExecutor(6) as threads:
        statuses = list(threads.map(lambda guest: join(guest, link), guests))
    assert sorted(statuses) == [303] + [410] * 5
    assert join(guests[statuses.index(303)], link) == 303


def test_a_link_expires(tmp_path):
    code = "from webapp.web.devices import views; views.LINK_LIFE = -1"
    with Server(tmp_path, code=code) as site:
        assert join(Visitor(site.port), link_of(Visitor(site.port))) == 410


def test_a_recovery_code_works_until_it_is_replaced_and_is_kept_nowhere(own_server):
    owner = Visitor(own_server.port)
    game, code = owner.create(), owner.post("/devices/recovery-code").json["code"]
    for typed in (code, f" {code.lower().replace('-', '').replace('0', 'o')}\n"):
        assert join(fresh := Visitor(own_server.port), typed) == 303
        assert fresh.state(game)["you"] == "x"
    secrets = [owner.post("/devices/recovery-code").json["code"], link_of(owner).partition("#")[2]]
    assert [join(Visitor(own_server.port), typed) for typed in (code, "abc")] == [410, 400]
    kept = b"".join(path.read_bytes() for path in own_server.folder.iterdir() if path.is_file())
    assert game.encode() in kept
    for secret in (code, *secrets):
        assert secret.encode() not in kept
        assert secret.replace("-", "").encode() not in kept


def test_a_removed_devices_open_socket_is_closed_and_its_links_are_void(server):
    with seated(server) as table:
        phone = Visitor(server.port)
        join(phone, link_of(table.host))
        spare = link_of(phone)
        with phone.connect(table.id) as socket:
            post_form(table.host, "/devices/remove", device=others_of(table.host)[0])
            with pytest.raises(ConnectionClosed, match="1013"):
                socket.wait_for("event")
        assert (join(phone, spare), phone.state(table.id)["you"]) == (410, None)


def test_a_removed_device_has_no_way_back(site):
    laptop, phone = Visitor(site.port), Visitor(site.port)
    game = laptop.create()
    join(phone, link_of(laptop))
    code = phone.post("/devices/recovery-code").json["code"]
    seat_link = urlsplit(phone.post(f"/g/{game}/seat-link").json["link"])
    assert "will stop working too" in laptop.get("/devices").text
    post_form(laptop, "/devices/remove", device=others_of(laptop)[0])
    assert (join(phone, code), phone.post(seat_link.path).status) == (410, 410)
    assert phone.state(game)["you"] is None


def test_a_recovery_code_outlives_the_cleared_browser_that_made_it(site):
    cleared, restored = Visitor(site.port), Visitor(site.port)
    game, code = cleared.create(), cleared.post("/devices/recovery-code").json["code"]
    join(restored, code)
    assert "will stop working too" not in restored.get("/devices").text
    post_form(restored, "/devices/remove", device=others_of(restored)[0])
    assert join(later := Visitor(site.port), code) == 303
    assert [who.state(game)["you"] for who in (cleared, later)] == [None, "x"]
    post_form(restored, "/devices/remove", device=others_of(restored)[0])
    assert join(later, code) == 410


def test_a_borrowed_browser_can_leave_but_the_last_cannot(server):
    owner, borrowed = Visitor(server.port), Visitor(server.port)
    game, code = owner.create(), owner.post("/devices/recovery-code").json["code"]
    join(borrowed, code)
    for visitor, device in zip((borrowed, owner), devices_of(borrowed), strict=True):
        post_form(visitor, "/devices/remove", device=device)
    assert [who.state(game)["you"] for who in (borrowed, owner)] == [None, "x"]
    assert join(borrowed, code) == 303


def test_opponents_who_join_each_other_hold_both_seats(server):
    with seated(server) as table:
        join(table.guest, link_of(table.host))
        merge(table.guest)
    with table.guest.connect(table.id) as socket:
        assert [socket.ask("move", move=move)["side"] for move in ("0,0", "1,1")] == ["x", "o"]


def test_the_last_device_can_go_back_to_its_own_if_a_recovery_code_remains(server):
    owner, tablet, later = (Visitor(server.port) for _ in range(3))
    games = owner.create(), tablet.create()
    code = owner.post("/devices/recovery-code").json["code"]
    join(tablet, code)
    for leaver in (owner, tablet):
        device = re.search(r'name="device" value="(\w+)"', leaver.get("/devices").text)[1]
        post_form(leaver, "/devices/remove", device=device)
    join(later, code)
    assert [[who.state(game)["you"] for game in games] for who in (tablet, later)] == [
        [None, "x"],
        ["x", None],
    ]
