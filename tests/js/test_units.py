"""Runs the scripts' tests in Node, so that `make test` covers them."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest

from tests.support.waiting import require
from tools import reply_types


@pytest.mark.parametrize(
    "path", sorted(Path(__file__).parent.glob("*.test.js")), ids=lambda path: path.name
)
def test_under_node(path, server):
    node, settings = require(shutil.which("node"), "Node"), os.environ | {"QIPAN_URL": server.url}
    done = subprocess.run([node, path], capture_output=True, text=True, env=settings)
    assert done.returncode == 0, done.stdout + done.stderr


def test_the_scripts_types_are_the_servers():
    assert reply_types.TARGET.read_text() == reply_types.declarations(), "run tools.reply_types"
