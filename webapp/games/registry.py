"""The variants that Qipan knows."""

from webapp.games.capture.variant import CapturePuzzle
from webapp.games.five.variant import ExactlyFive, FiveInARow, Renju
from webapp.games.tictactoe.variant import InARow
from webapp.games.variant import Setup, Variant
from webapp.games.xiangqi.variant import Xiangqi

# In a family, the general variant comes first, and a later one that fits takes its place.
_ALL = [
    InARow(),
    FiveInARow(),
    ExactlyFive(),
    Renju(),
    Xiangqi(),
    CapturePuzzle(),
]
VARIANTS: dict[str, Variant] = {variant.key: variant for variant in _ALL}
GAMES = {key: variant for key, variant in VARIANTS.items() if key == variant.game}
RULES = {rule: variant for variant in _ALL if (rule := variant.rule_name)}
USUAL_RULE = next(iter(RULES))
UNKNOWN = Variant()


def variant_of(game: str | None, setup: Setup) -> Variant:
    family = (each for each in VARIANTS.values() if each.game == game)
    named = (each for each in family if setup.rule in (each.rule, each.rule_name))
    return [UNKNOWN, *filter(None, (each.fitted(setup) for each in named))][-1]
