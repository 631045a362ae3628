"""Mistakes of the machine and its operator get a sentence, and no traceback."""

import json
import socket
import sqlite3
import subprocess
import time
from types import SimpleNamespace

import psycopg
import pytest

from tests.support.commands import run_here
from tests.support.forking import Server
from tools.client import Visitor
from tools.server import QIPAN
from webapp.live.timekeeper import steady_clock
from webapp.store.database import Database
from webapp.store.errors import OperatorError
from webapp.web.server import addresses


def run(folder, *arguments, text=""):
    return subprocess.run(
        [*QIPAN, *arguments], input=text, capture_output=True, text=True, cwd=folder
    )


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (["backup", "--database", "sqlite:///a.db?timeout=x", "b.db"], "no options"),
        (["backup", "--database", "sqlite:///~nosuchuser/a.db", "b.db"], "No such user"),
        (["backup", "--database", f"sqlite:///{'a' * 300}", "b.db"], "too long"),
        (["backup", "--database", "sqlite:///a.db", "b" * 300], "too long"),
        (["copy", "--database", "sqlite:///a.db", "sqlite:///a.db"], "both the source"),
    ],
)
def test_a_bad_name_for_a_database(tmp_path, monkeypatch, arguments, said):
    monkeypatch.chdir(tmp_path)
    assert said in run_here(*arguments).stderr


def test_a_database_that_is_served_is_not_copied(server, tmp_path):
    done = run_here("copy", "--database", server.database, f"sqlite:///{tmp_path}/copy.db")
    assert ("Stop it first" in done.stderr, (tmp_path / "copy.db").exists()) == (True, False)


def test_an_old_sqlite_is_named(monkeypatch, tmp_path):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 31, 1))
    with pytest.raises(OperatorError, match=r"needs SQLite 3\.35"):
        Database(f"sqlite:///{tmp_path}/a.db")


def test_postgresql_made_under_the_c_locale(postgres, tmp_path):
    with psycopg.connect(
        host=postgres.folder, user="qipan", dbname="postgres", autocommit=True
    ) as db:
        db.execute("CREATE DATABASE ascii ENCODING 'SQL_ASCII' TEMPLATE template0")
    with Server(tmp_path, database=f"postgresql://qipan@/ascii?host={postgres.folder}") as server:
        visitor = Visitor(server.port)
        assert visitor.state(visitor.create(name="客人"))["names"] == {"x": "客人"}
        assert (
            "Stop it first"
            in run(tmp_path, "copy", "--database", server.database, "sqlite:///a").stderr
        )


def test_odd_host_names(alice):
    for host in ("xn--", "a:99999", "[:::]", "[1.2]", "a..b"):
        assert alice.get("/", Host=host).status == 400, host
    own = {"Host": "my_pc.local:8000", "Origin": "http://my_pc.local:8000"}
    game = alice.post("/api/games", {"game": "xiangqi"}, **own).json["id"]
    assert f"http://my_pc.local:8000/g/{game}" in alice.get(f"/g/{game}", **own).text
    assert alice.post("/api/games", {}, **own | {"Origin": "http://"}).status == 403


@pytest.mark.skipif(not socket.has_dualstack_ipv6(), reason="needs IPv6")
def test_every_ipv6_address_includes_those_of_ipv4(tmp_path):
    with Server(tmp_path, "--host", "::") as server:
        assert Visitor(server.port).get("/healthz").status == 200


def test_a_virtual_adapter_on_windows_is_not_offered_to_phones(monkeypatch):
    named = {"VirtualBox Host-Only Ethernet Adapter": "192.168.56.1", "Intel Wi-Fi 6": "10.0.0.7"}
    adapters = [
        SimpleNamespace(nice_name=n, ips=[SimpleNamespace(ip=ip)]) for n, ip in named.items()
    ]
    monkeypatch.setattr(addresses.ifaddr, "get_adapters", lambda: adapters)
    assert addresses.home_network_address() == "10.0.0.7"
    monkeypatch.setenv("QIPAN_IN_CONTAINER", "1")
    assert addresses.home_network_address() is None


def test_json_output_cannot_steer_a_terminal(tmp_path):
    printed = run(tmp_path, "check", "--json", text="1. h2e2 {a\x9b2J\u202eb}").stdout
    assert printed.isascii()
    assert json.loads(printed)["comments"][0]["text"] == "a\x9b2J\u202eb"


def test_a_step_in_the_system_clock_is_ignored(monkeypatch):
    now, real = steady_clock(), time.time()
    monkeypatch.setattr(time, "time", lambda: real + 3600)
    monkeypatch.setattr(time, "time_ns", lambda: int((real + 3600) * 1e9))
    assert abs(now() / 1000 - real) < 1800
