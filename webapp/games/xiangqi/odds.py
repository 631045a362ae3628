"""Odds: Red, the stronger player, starts without some pieces, and still moves first."""

from dataclasses import replace

from webapp.games.xiangqi.fen import OPENING
from webapp.games.xiangqi.geometry import NAMES
from webapp.text import msg

ODDS = {"horse": msg("a horse"), "two_horses": msg("two horses"), "chariot": msg("a chariot")}
_REMOVED = {"horse": ["b0"], "two_horses": ["b0", "h0"], "chariot": ["a0"]}  # By custom, the left.


def position_at_odds(odds: str) -> str:
    points = [0 if NAMES[at] in _REMOVED[odds] else held for at, held in enumerate(OPENING.points)]
    return replace(OPENING, points=tuple(points)).fen
