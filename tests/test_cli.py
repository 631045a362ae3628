import json
import os
import pty
import sqlite3
import subprocess
import sys
from contextlib import closing, suppress

import pytest

from tests.support.commands import refusal_to_serve, run_here
from tests.support.xiangqi import CHARIOT_FOR_NOTHING
from tools.client import PATIENCE
from tools.server import QIPAN


def qipan(*arguments, text=""):
    return subprocess.run(
        [*QIPAN, *map(str, arguments)], input=text, capture_output=True, text=True, timeout=PATIENCE
    )


@pytest.mark.parametrize(("text", "status"), [("X./..", 0), ("X./..\nO./..", 1), ("hello", 2)])
def test_check_exits_by_the_worst_verdict(text, status):
    assert qipan("check", text=text).returncode == status


def test_json_names_each_source_in_order(tmp_path):
    (tmp_path / "a").write_text("X./..\nXO/..")
    done = qipan("check", "--json", tmp_path / "a", "-", tmp_path / "missing", text="Jj.")
    lines = [json.loads(line) for line in done.stdout.splitlines()]
    assert [line["source"].split("/")[-1] for line in lines] == ["a", "a", "-", "missing"]
    assert "No such file" in lines[-1]["faults"][0]["message"]


def test_analyse_and_review_for_people(tmp_path):
    (game := tmp_path / "game").write_text(CHARIOT_FOR_NOTHING)
    analysed = run_here("analyse", game, "--seconds", 0.05, "--lines", 2, "--threads", 2).stdout
    assert "Estimate: Black is" in analysed
    assert "Best move found: h7h1" in analysed
    reviewed = run_here("review", game, "--seconds", 0.05, "--language", "zh-Hans")
    assert (reviewed.exit_code, "2. 红方 车一平二  败着" in reviewed.stdout) == (0, True)
    game.write_text("position startpos moves h2e2 h2e2")
    assert run_here("review", game).exit_code == 1


@pytest.mark.parametrize(
    ("command", "text"),
    [
        ("check", f'[Red "Li"]\n1. C2=5 {{{"word " * 2000}}} *\n' * 120),
        ("review --seconds 0.01", CHARIOT_FOR_NOTHING),
    ],
    ids=["check", "review"],
)
def test_long_work_shows_progress_at_a_terminal(tmp_path, command, text):
    (tmp_path / "book").write_text(text)
    screen, terminal = pty.openpty()
    with subprocess.Popen(
        [*QIPAN, *command.split(), tmp_path / "book"], stdout=subprocess.DEVNULL, stderr=terminal
    ):
        os.close(terminal)
        shown = b""
        with suppress(OSError):
            while more := os.read(screen, 4096):
                shown += more
    os.close(screen)
    assert b"100%" in shown


def test_checking_loads_no_server_and_no_engine():
    heavy = {"flask", "gevent", "numba", "numpy", "webapp.engines.resources"}
    code = f"import sys, webapp.cli.checking, webapp.cli.serving; print({heavy} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "set()\n"


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        ("check --k 1", "--k"),
        ("solve --seconds nan", "above 0"),
        ("analyse --lines 11", "--lines"),
        ("review --engine 'fish", "No closing quotation"),
        ("prepare KRRRk", "is no ending"),
        ("prepare KRNCkrnc", "the limit is"),
        ("backup --database sqlite:////dev/null/none.db out.db", "no database"),
    ],
)
def test_bad_options(arguments, said):
    done = run_here(*arguments.split())
    assert done.exit_code != 0
    assert said in done.stderr


@pytest.mark.parametrize(
    ("database", "said"),
    [
        ("nonsense", "must be a URL"),
        ("mysql://x/y", "SQLite or PostgreSQL"),
        ("sqlite://data/qipan.db", "three slashes"),
        ("sqlite:////dev/null/qipan.db", "cannot be used"),
        ("postgresql://@/x?host=/dev/null", "cannot be used"),
    ],
)
def test_a_database_that_cannot_be_served(tmp_path, database, said):
    assert said in refusal_to_serve(tmp_path, database=database)


def test_a_port_or_a_file_in_use(server, tmp_path):
    assert "already in use" in refusal_to_serve(tmp_path, server.port)
    assert "Another server" in refusal_to_serve(tmp_path, database=server.database)


def test_a_database_from_a_newer_release_is_left_untouched(tmp_path):
    path = tmp_path / "newer.db"
    with closing(sqlite3.connect(path)) as db:
        db.executescript(
            "CREATE TABLE alembic_version (version_num); INSERT INTO alembic_version VALUES ('99')"
        )
    before = path.read_bytes()
    done = qipan("serve", "--port", 0, "--database", f"sqlite:///{path}")
    assert (done.returncode, "Traceback" in done.stderr) == (1, False)
    assert "newer release" in done.stderr
    assert path.read_bytes() == before
