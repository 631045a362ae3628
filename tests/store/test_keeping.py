"""What is stored opens whole: in later releases, from a backup, and in another database."""

import re
import sqlite3
import subprocess
from contextlib import closing
from pathlib import Path

from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext
from sqlalchemy import insert

from tests.support.devices import join, link_of
from tests.support.tables import seated
from tools.client import Visitor, play
from tools.server import QIPAN, Server
from webapp.store.database import Database
from webapp.store.tables import metadata, seat_links
from webapp.web.http.visitors import hashed

MANUAL = Path(__file__).parents[2] / "docs" / "operating.md"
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
            connection.exec_driver_sql(statement)


def test_format_2_opens_whole_with_its_cookies_and_seat_links(database_url, tmp_path):
    restore("format_2.sql", database_url)
    link = {"game_id": "undone", "side": "black", "secret": hashed("old"), "expires": 2**62}
    with closing(Database(database_url)) as database, database.transaction() as connection:
        connection.execute(insert(seat_links), link)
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


def back_up(source, target):
    command = [*QIPAN, "backup", "--database", source, target]
    return subprocess.run(command, capture_output=True, text=True)


def test_a_backup_is_one_whole_file_or_nothing(own_server, tmp_path):
    Visitor(own_server.port).create()
    own_server.stop()
    shelf, source = tmp_path / "shelf", tmp_path / "qipan.db"
    assert "a folder that exists" in back_up(own_server.database, shelf / "a.db").stderr
    shelf.mkdir()
    assert back_up(own_server.database, shelf / "a.db").returncode == 0
    with closing(sqlite3.connect(source)) as db:
        db.execute("DROP TABLE seats")
    assert f"{source} cannot be used" in back_up(own_server.database, shelf / "b.db").stderr
    assert [file.name for file in shelf.iterdir()] == ["a.db"]


def test_the_manuals_restore_works_after_a_crash(own_server, tmp_path):
    visitor = Visitor(own_server.port)
    kept = visitor.create()
    back_up(own_server.database, tmp_path / "monday.db")
    later = visitor.create()
    own_server.kill()
    (recipe,) = re.findall(r"```sh\n(mkdir .*?)```", MANUAL.read_text(), re.S)
    subprocess.run(re.sub(r"/var/\w+/qipan", str(tmp_path), recipe), shell=True, check=True)
    own_server.start()
    assert [visitor.get(f"/api/games/{game}").status for game in (kept, later)] == [200, 404]


def test_a_databases_name_is_whole_and_holds_no_password(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert Database("sqlite:///here.db").name == str(tmp_path / "here.db")
    assert "secret" not in Database("postgresql://me:secret@host/db?password=secret").name


def test_a_backup_taken_while_serving_is_copied_and_played_on(own_server, database_url, tmp_path):
    backup = tmp_path / "backup.db"
    with seated(own_server) as table:
        play(table.first, table.second, "0,0 1,0 0,1 1,1")
        study = table.host.post("/api/studies", {"text": "1. C2=5 {中炮}"}).json
        table.host.post("/practice/solved", {"problem_set": "mate-1", "key": "0" * 12})
        code = table.host.post("/devices/recovery-code").json["code"]
        subprocess.run([*QIPAN, "backup", "--database", own_server.database, backup], check=True)
    copy = [*QIPAN, "copy", "--database", f"sqlite:///{backup}", database_url]
    assert subprocess.check_output(copy, text=True) == "Copied 1 games and 1 studies.\n"
    assert "holds games already" in subprocess.run(copy, capture_output=True, text=True).stderr
    with Server(tmp_path, database=database_url) as moved:
        with Visitor(moved.port, table.host.cookie).connect(table.id) as socket:
            assert socket.ask("move", move="0,2")["winner"] == "x"
        assert join(host := Visitor(moved.port), code) == 303
        assert host.get(f"/api/studies/{study['id']}").json == study
        assert (
            study["id"] in host.get("/studies").text,
            "1 / 48" in host.get("/practice").text,
        ) == (True, True)
        again = [*QIPAN, "backup", "--database", database_url, tmp_path / "again.db"]
        assert "1 games" in subprocess.check_output(again, text=True)
