"""The `qipan` command."""

import click

from webapp.cli.checking import check
from webapp.cli.engine import prepare, uci
from webapp.cli.searching import analyse, review, solve
from webapp.cli.serving import backup, copy, serve


@click.group(commands=[serve, check, solve, analyse, review, uci, prepare, backup, copy])
@click.version_option(package_name="qipan")
def main() -> None:
    """Play tic-tac-toe and xiangqi with a friend, and check any position."""
