"""Several processes on one PostgreSQL."""

from concurrent.futures import ThreadPoolExecutor

import psycopg
import pytest
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from tests.support.devices import join, link_of
from tests.support.forking import Server
from tests.support.tables import seated
from tests.support.waiting import eventually
from tools.client import Visitor, play
from webapp.store.presence import PRESENCE_TTL


def two_servers(postgres, folder):
    """Started together on an empty database, so that they race to migrate it."""
    url = postgres.new_database()
    servers = [Server(folder, database=url) for _ in range(2)]
    with ThreadPoolExecutor(2) as threads:
        list(threads.map(Server.start, servers))
    yield servers
    for server in servers:
        server.stop()
        assert "Traceback" not in server.log.read_text()


@pytest.fixture(scope="module")
def pair(postgres, tmp_path_factory):
    """Shared by the tests that do it no harm."""
    yield from two_servers(postgres, tmp_path_factory.mktemp("pair"))


@pytest.fixture
def own_pair(postgres, tmp_path):
    yield from two_servers(postgres, tmp_path)


def test_moves_chat_presence_and_a_rematch_cross(pair):
    with seated(pair[0], guest_server=pair[1]) as (_, x, o, host, _):
        x.wait_for("presence", present=["o", "x"])
        x.send("chat", text="hello")
        assert o.wait_for("chat")["text"] == "hello"
        assert play(x, o, "0,0 1,0 0,1 1,1 0,2")["winner"] == "x"
        x.send("offer", what="rematch")
        o.send("offer", what="rematch")
        rematch = x.wait_for("event", kind="rematch")
        assert o.wait_for("event", kind="rematch") == rematch
        assert host.state(rematch["rematch"])["you"] == "o"


def test_the_lobby_hears_of_a_game_made_elsewhere(pair):
    with connect(f"ws://127.0.0.1:{pair[1].port}/ws/lobby", proxy=None) as lobby:
        game = Visitor(pair[0].port).create(public=True)
        while game not in Visitor(pair[1].port).get("/lists").text:
            lobby.recv(20)
        assert Visitor(pair[1].port).get("/api/games").json["open"][0]["id"] == game


def test_the_logs_key_settles_races(pair):
    host = Visitor(pair[0].port)
    game = host.create(size=20)
    with ThreadPoolExecutor(8) as threads:
        replies = threads.map(lambda n: Visitor(pair[n % 2].port).join(game).status, range(8))
    assert sorted(replies) == [200] + [409] * 7
    with host.connect(game) as here, Visitor(pair[1].port, host.cookie).connect(game) as there:
        sent = [(tab, tab.send("move", move=move)) for tab, move in ((here, "0,0"), (there, "1,1"))]
        assert sorted(tab.answer_to(command)["type"] for tab, command in sent) == [
            "event",
            "refused",
        ]


def test_a_flag_falls_once_and_the_computer_moves_once(pair):
    with seated(pair[0], guest_server=pair[1], clock={"initial": 1}) as table:
        play(table.first, table.second, "0,0 1,1")
        assert table.first.wait_for("event", kind="end") == table.second.wait_for(
            "event", kind="end"
        )
    game = table.host.create(side="o", computer=3)
    with table.host.connect(game), Visitor(pair[1].port, table.host.cookie).connect(game) as there:
        eventually(lambda: table.host.state(game)["moves"])
        assert there.ask("resign")["version"] == 2


def test_a_browser_joined_on_one_process_is_seated_on_the_other(pair):
    with seated(pair[0]) as table:
        phone = Visitor(pair[1].port)
        phone.get("/")
        with Visitor(pair[0].port, phone.cookie).connect(table.id) as watching:
            join(phone, link_of(table.host))
            with pytest.raises(ConnectionClosed):
                watching.wait_for("event")
        with Visitor(pair[0].port, phone.cookie).connect(table.id) as playing:
            assert playing.ask("move", move="0,0")["side"] == "x"


def test_players_go_on_when_a_process_is_killed(own_pair):
    with seated(own_pair[0], guest_server=own_pair[1]) as table:
        table.second.wait_for("presence", present=["o", "x"])
        play(table.first, table.second, "0,0")
        own_pair[0].kill()
        with psycopg.connect(own_pair[1].database, autocommit=True) as db:  # As if time had passed.
            db.execute("UPDATE servers SET alive_until = alive_until - %s", [PRESENCE_TTL])
        table.second.wait_for("presence", present=["o"])
        with Visitor(own_pair[1].port, table.host.cookie).connect(table.id) as moved:
            assert play(table.second, moved, "1,1 0,1")["version"] == 4


def test_players_go_on_when_postgresql_restarts(own_pair, postgres):
    with seated(own_pair[0], guest_server=own_pair[1]) as (_, x, o, host, _):
        play(x, o, "0,0 1,1")
        postgres.stop()
        try:
            assert x.ask("move", id="a", move="0,1")["code"] == "unavailable"
            assert host.get("/healthz").status == 503
        finally:
            postgres.start()
        assert x.ask("move", id="a", move="0,1") == o.wait_for("event", version=4)


def test_a_device_removed_while_a_process_was_not_listening_is_still_cut_off(own_pair):
    with seated(own_pair[0]) as table, psycopg.connect(own_pair[0].database, autocommit=True) as db:
        phone = Visitor(own_pair[0].port)
        join(phone, link_of(table.host))
        with phone.connect(table.id) as socket:
            db.execute("UPDATE sign_ins SET visitor = md5(device || visitor)")
            db.execute(
                "SELECT pg_terminate_backend(pid) FROM pg_stat_activity"
                " WHERE datname = current_database() AND pid != pg_backend_pid()"
            )
            with pytest.raises(ConnectionClosed, match="1013"):
                socket.wait_for("event")
