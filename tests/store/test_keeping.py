"""What is stored opens whole from a backup, and in another database."""

import re
import sqlite3
import subprocess
from contextlib import closing
from pathlib import Path

import pytest

from tests.support.clubs import Club
from tests.support.commands import run_here
from tests.support.devices import join, link_of
from tests.support.forking import Server
from tests.support.practice import solve_mate_in_one
from tests.support.tables import seated
from tools.client import Visitor, play
from webapp.store.database import Database

MANUAL = Path(__file__).parents[2] / "docs" / "operating.md"


def back_up(source, target):
    return run_here("backup", "--database", source, target)


def copy(source, target):
    return run_here("copy", "--database", source, target)


def test_a_backup_is_one_whole_file_or_nothing(own_server, tmp_path):
    Visitor(own_server.port).create()
    own_server.stop()
    shelf, source = tmp_path / "shelf", tmp_path / "qipan.db"
    assert "a folder that exists" in back_up(own_server.database, shelf / "a.db").stderr
    shelf.mkdir()
    assert back_up(own_server.database, shelf / "a.db").exit_code == 0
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
        solve_mate_in_one(table.host, 0)
        club = Club(table.host, "Ann", "Ben")
        event = club.tournament(over_the_board=True)
        puzzle = table.host.post("/practice/rated/next", {"game": "xiangqi"}).json
        rated = table.host.post("/practice/rated/solution", {"key": puzzle["key"]}).json["standing"]
        code = table.host.post("/devices/recovery-code").json["code"]
        assert back_up(own_server.database, backup).exit_code == 0
    assert copy(f"sqlite:///{backup}", database_url).stdout == "Copied 1 games and 1 studies.\n"
    assert "holds games already" in copy(f"sqlite:///{backup}", database_url).stderr
    with Server(tmp_path, database=database_url) as moved:
        with Visitor(moved.port, table.host.cookie).connect(table.id) as socket:
            assert socket.ask("move", move="0,2")["winner"] == "x"
        host = Visitor(moved.port)
        assert join(host, code) == 303
        assert host.get(f"/api/studies/{study['id']}").json == study
        assert len(host.get(event).json["standings"]) == 2
        again = host.post("/practice/rated/next", {"game": "xiangqi", "key": puzzle["key"]}).json
        assert again["standing"] == rated | {"change": None}
        assert (
            study["id"] in host.get("/studies").text,
            "1 / 48" in host.get("/practice").text,
        ) == (True, True)
        assert "1 games" in back_up(database_url, tmp_path / "again.db").stdout


@pytest.mark.parametrize("what", ["progress in practice", "devices"])
def test_a_copy_wipes_nothing(database_url, tmp_path, what):
    source = f"sqlite:///{tmp_path / 'source.db'}"
    with closing(Database(source)) as empty:
        empty.prepare()
    with Server(tmp_path, database=database_url) as target:
        visitor = Visitor(target.port)
        link_of(visitor) if what == "devices" else solve_mate_in_one(visitor, 0)
    assert f"holds {what} already" in copy(source, database_url).stderr


def test_only_the_servers_account_can_read_the_database_and_its_backups(own_server, tmp_path):
    def modes():
        files = (file for file in tmp_path.glob("*.db*") if file.suffix != ".lock")
        return {file.name: file.stat().st_mode & 0o777 for file in files}

    Visitor(own_server.port).create()
    back_up(own_server.database, tmp_path / "backup.db")
    assert {"qipan.db-wal", "backup.db"} < modes().keys()
    assert set(modes().values()) == {0o600}
    own_server.kill()
    for file in tmp_path.glob("qipan.db*"):
        file.chmod(0o644)
    own_server.start()
    assert set(modes().values()) == {0o600}
