import doctest
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from tools.client import PATIENCE
from webapp.checker import analyse, check, review, solve
from webapp.checker.exporting import as_file
from webapp.games.registry import VARIANTS
from webapp.paste.options import Options
from webapp.paste.reading import read_records
from webapp.records.flat import flatten, restore

ROOT = Path(__file__).parents[1]
README = (ROOT / "README.md").read_text()


def test_the_readmes_python_runs():
    (block,) = re.findall(r"```pycon\n(.*?)```", README, re.S)
    results = doctest.DocTestRunner().run(
        doctest.DocTestParser().get_doctest(block, {}, "README", None, 0)
    )
    assert (results.failed, results.attempted > 0) == (0, True)


@pytest.mark.parametrize(
    ("command", "output"), re.findall(r"^\$ (.*)\n((?:[^$`].*\n)+)", README, re.M)
)
def test_the_readmes_commands_print_what_it_shows(command, output):
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    done = subprocess.run(
        command, shell=True, capture_output=True, text=True, env=os.environ | {"PATH": path}
    )
    assert done.stdout == output


@pytest.mark.parametrize(
    ("format_", "example"),
    re.findall(r"^\| `(\w+)` \| `([^`]+)`", (ROOT / "docs/formats.md").read_text(), re.M),
)
def test_each_formats_example_is_read_as_that_format(format_, example):
    assert [(report.format, report.verdict) for report in check(example)] == [(format_, "valid")]


@pytest.mark.parametrize(
    "page", [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")], ids=lambda page: page.name
)
def test_links_lead_somewhere(page):
    targets = re.findall(r'(?:\]\(|src=")([^)"#]+)', page.read_text())
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_the_protocols_bot_plays_a_game(server, alice):
    (bot,) = re.findall(r"```python\n(.*?)```", (ROOT / "docs/protocol.md").read_text(), re.S)
    game = alice.create("xiangqi", side="black")
    command = [sys.executable, "-c", bot, f"{server.url}/g/{game}"]
    options = {"stdout": subprocess.PIPE, "text": True, "env": os.environ | {"no_proxy": "*"}}
    with alice.connect(game) as socket, subprocess.Popen(command, **options) as process:
        reply = socket.wait_for("event", kind="move", side="red")["legal_moves"][0]
        socket.send("move", move=reply)
        socket.wait_for("event", kind="move", side="red")
        socket.send("resign")
        assert process.communicate(timeout=PATIENCE)[0] == "red resignation\n"


def test_the_variant_that_the_manual_adds_is_read_stored_and_written(monkeypatch):
    page, names = (ROOT / "docs/adding-a-variant.md").read_text(), {}
    exec(re.findall(r"```python\n(.*?)```", page, re.S)[0], names)
    monkeypatch.setitem(VARIANTS, "centre", names["CentreFirst"]())
    tags = '[Game "Tic-tac-toe"]\n[Size "15"]\n[K "5"]\n'
    assert check(f"{tags}1. 0,0 *")[0].verdict == "valid"
    (fault,) = check(f'{tags}[Rule "Centre"]\n1. 0,0 *')[0].faults
    assert "The first stone goes on the centre point." in fault.message
    (record,) = read_records(f'{tags}[Rule "centre"]\n1. 7,7 0,0 *', Options())
    stored = flatten(record)
    assert stored.place.up_to(0).record().judgement.legal_moves == ["7,7"]
    stored.tags = {}
    assert '[Rule "centre"]' in as_file([restore(stored)])
    for text in ('[Game "Gomoku"][Rule "centre"] 1. g7 h9 2. g8', "(;GM[4]RU[centre];B[aa])"):
        assert check(text)[0].verdict == "impossible"
    for text, k in ((f'{tags}[Rule "center"]\n1. 0,0 *', None), (as_file([record]), 4)):
        assert "rule_not_applied" in [note.code for note in check(text, k=k)[0].notes]
    text = as_file([record])
    assert (solve(text)[0].value, analyse(text)[0].best) == ("unknown", None)
    assert review(text)[0].summary == ["Qipan has no engine for this game."]
