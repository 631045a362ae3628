"""The `qipan` command, without the second that a new interpreter takes to import it."""

import pytest
from click.testing import CliRunner

from tests.support.forking import Server
from webapp.cli import main


def run_here(*arguments):
    """In this process, so not for `serve`. An unexplained error is raised."""
    return CliRunner().invoke(main, [*map(str, arguments)], catch_exceptions=False)


def refusal_to_serve(folder, port=0, **options):
    server = Server(folder, **options)
    server.port = port
    with pytest.raises(RuntimeError):
        server.start()
    said = server.log.read_text()
    assert (server.process.returncode, "Traceback" in said) == (1, False), said
    return said
