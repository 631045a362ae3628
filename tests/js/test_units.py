"""Runs the scripts' unit tests, so that `make test` covers them."""

import shutil
import subprocess
from pathlib import Path

import pytest

from tests.support.waiting import require


@pytest.mark.parametrize(
    "path", sorted(Path(__file__).parent.glob("*.test.js")), ids=lambda path: path.name
)
def test_under_node(path):
    node = require(shutil.which("node"), "Node")
    done = subprocess.run([node, "--test", path], capture_output=True, text=True)
    assert done.returncode == 0, done.stdout


def test_any_run_of_edits_undos_and_exports_keeps_what_no_edit_named(server):
    node, script = require(shutil.which("node"), "Node"), Path(__file__).with_name("edits.check.js")
    done = subprocess.run([node, script, server.url], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
