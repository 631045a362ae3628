"""What an earlier release stored opens whole."""

import re
import sqlite3
from contextlib import closing
from pathlib import Path

from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext

from tests.support.clubs import Club
from tests.support.devices import join, link_of
from tests.support.forking import Server
from tools.client import Visitor
from webapp.store.database import Database
from webapp.store.tables import metadata
from webapp.web.http.visitors import hashed

HOST_COOKIE = "qipan_visitor=" + "h" * 43


def test_format_1_opens_whole(tmp_path):
    with closing(sqlite3.connect(tmp_path / "qipan.db")) as db:
        db.executescript(Path(__file__).with_name("format_1.sql").read_text())
    with Server(tmp_path) as server:
        host = Visitor(server.port, HOST_COOKIE)
        won = host.state("won")
        assert (won["you"], won["winner"], won["position"]) == ("x", "x", "XXX/OO./...")
        assert (won["names"], won["rematch"]) == ({"x": "Host", "o": "客人"}, "rematch")
        assert host.state("rematch")["earlier_score"] == {"x": 0, "o": 1}
        with host.connect("timed") as socket:
            state = socket.first["state"]
            assert (state["moves"], state["offer"]) == (
                ["h2e2", "h9g7"],
                {"what": "draw", "by": "black"},
            )
            assert 590_000 < state["clocks"]["red"] <= 600_000
            assert socket.wait_for("chat")["text"] == "你好"
            assert socket.ask("move", id="first", move="a0a1")["move"] == "h2e2"
            assert socket.ask("move", move="h0g2")["type"] == "event"
    with closing(Database(server.database)) as migrated, migrated.reading() as connection:
        assert compare_metadata(MigrationContext.configure(connection), metadata) == []


def restore(name, url):
    """SQLite's dump, in an order that PostgreSQL accepts too."""
    dump = Path(__file__).with_name(name).read_text()
    statements = re.findall(r"^(?:CREATE|INSERT).*?;$", dump, re.M | re.S)
    statements.sort(key=lambda sql: (sql[0], not re.match(r'\w+ (TABLE|INTO) "?games', sql)))
    with closing(Database(url)) as database, database.transaction() as connection:
        for statement in statements:
            if database.shared:
                statement = re.sub(r"X'(\w+)'", r"'\\x\1'", statement.replace(" BLOB", " BYTEA"))
            connection.exec_driver_sql(statement)


def test_format_2_opens_whole_with_its_cookies_and_seat_links(database_url, tmp_path):
    restore("format_2.sql", database_url)
    link = f"INSERT INTO seat_links VALUES ('undone', 'black', '{hashed('old')}', {2**62})"
    with closing(Database(database_url)) as database, database.transaction() as connection:
        connection.exec_driver_sql(link)
    with Server(tmp_path, database=database_url) as server:
        host, phone, friend = (Visitor(server.port, cookie) for cookie in (HOST_COOKIE, "", ""))
        assert host.state("undone")["moves"] == ["h2e2", "h9g7", "c3c4"]
        assert "2. C3-C4" in host.get("/games/download").text
        friend.post("/g/undone/seat/old")
        join(phone, link_of(host))
        assert [who.state("undone")["you"] for who in (phone, friend)] == ["red", "black"]


def test_format_4_opens_whole(tmp_path):
    with closing(sqlite3.connect(tmp_path / "qipan.db")) as db:
        db.executescript(Path(__file__).with_name("format_4.sql").read_text())
    with Server(tmp_path) as server:
        host = Visitor(server.port, HOST_COOKIE)
        assert host.state("undone")["moves"] == ["0,0", "1,1"]
        game, cut = host.get("/api/studies/lesson").json["reports"]
        assert game["variations"][0]["comments"] == [{"ply": 1, "text": "same cannons"}]
        assert cut["faults"][0]["message"].endswith("The horse's leg is blocked at c0.")
        assert "Lesson" in host.get("/studies").text
        assert "1 / 48" in host.get("/practice").text


def test_format_6_opens_whole(database_url, tmp_path):
    restore("format_6.sql", database_url)
    with Server(tmp_path, database=database_url) as server:
        host, phone, guest = (Visitor(server.port, f"qipan_visitor={c * 43}") for c in "hpg")
        recovered = Visitor(server.port)
        assert join(recovered, "H80J-H33Z-900N-BRDW-9BYE-JW4P") == 303
        seats = [who.state("won")["you"] for who in (host, phone, recovered, guest)]
        assert seats == ["x", "x", "x", "o"]
        won, rematch, five = map(host.state, ("won", "rematch", "five"))
        assert (won["winner"], won["rematch"], won["names"]) == ("x", "rematch", {"x": "Host"})
        assert (rematch["you"], rematch["earlier_score"]) == ("o", {"x": 0, "o": 1})
        assert (five["moves"], five["reason"]) == (["7,7", "7,8", "8,8"], "resignation")
        assert re.findall(r">\s*(Won|Lost)\s*</(?!option)", guest.get("/games").text) == [
            "Lost",
            "Lost",
        ]
        with host.connect("undone") as socket:
            state = socket.first["state"]
            assert (state["moves"], state["offer"]["by"]) == (["h2e2", "h9g7", "h0g2"], "black")
            assert socket.wait_for("chat")["text"] == "你好"
            assert socket.ask("accept", what="draw")["result"] == "draw"
        game, cut, grid, capture = phone.get("/api/studies/lesson").json["reports"]
        assert (game["title"], game["variations"][0]["moves"]) == ("Li – Wu", ["h7e7"])
        assert (cut["verdict"], "车一进一" in cut["unplayed"]) == ("impossible", True)
        assert (grid["position"], capture["game"]) == ("X../.O./...", "capture")
        assert "$14 {central}" in phone.get("/s/lesson/download").text
        assert "1 / 48" in phone.get("/practice").text
        assert phone.post("/practice/rated/next", {"game": "xiangqi"}).status == 200


def test_format_9_opens_with_the_pupils_who_share_a_tablet(own_server):
    club = Club(Visitor(own_server.port), "Ann")
    game = (tablet := club.pupils["Ann"]).create()
    club.join(tablet, "Ben", is_another=True)
    own_server.stop()
    with closing(sqlite3.connect(own_server.folder / "qipan.db")) as db:
        db.executescript(
            "ALTER TABLE sign_ins DROP COLUMN former_name;"
            "UPDATE alembic_version SET version_num = '9'"
        )
    own_server.start()
    assert club.names()[1:] == ["Ann", "Ben"]
    club.teacher.request("DELETE", club.api)
    Club(club.teacher).join(tablet, "Ann")
    assert tablet.state(game)["you"] == "x"
