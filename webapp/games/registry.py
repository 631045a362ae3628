"""The variants that Qipan knows."""

from webapp.games.capture.variant import CapturePuzzle
from webapp.games.five.variant import FiveInARow
from webapp.games.tictactoe.variant import InARow
from webapp.games.variant import Setup, Variant
from webapp.games.xiangqi.variant import Xiangqi

# In a family, the general variant comes first, and a later one that fits takes its place.
_ALL = [
    InARow(),
    FiveInARow(),
    Xiangqi(),
    CapturePuzzle(),
]
VARIANTS: dict[str, Variant] = {variant.key: variant for variant in _ALL}
GAMES = {key: variant for key, variant in VARIANTS.items() if key == variant.game}
UNKNOWN = Variant()


def variant_of(game: str | None, setup: Setup) -> Variant:
    named = (each for each in VARIANTS.values() if (each.game, each.rule) == (game, setup.rule))
    return [UNKNOWN, *filter(None, (each.fitted(setup) for each in named))][-1]
