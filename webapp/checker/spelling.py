"""Moves that a search has found, in the game's other notations."""

from webapp.checker.adapters import ADAPTERS
from webapp.games.protocol import Setup
from webapp.records.tree import Record

Spelling = dict[str, str]


def spell_line(game: str, setup: Setup, moves: list[str]) -> list[Spelling]:
    """Empty if the game has no other notation."""
    spelt = ADAPTERS[game].spell(record := Record.of_moves(game, setup, moves))
    return [spelt[node] for node in record.lines()[0].nodes] if spelt else []
