"""The words and numbers by which texts and files name a rule."""

import re

from webapp.games.five.rules import GOMOCUP_NUMBERS

_RENJU = r"renju|(?<!五子)[连連]珠|禁手|렌주|рэндзю|рендзю|forbidden (?:move|point)s"
_WITHOUT = r"[无無]|[没沒]有|不是|不[带帶]|\b(?:no|not|without) "
_NAMES = {
    "freestyle": rf"free[ -]?style|(?:{_WITHOUT})(?:{_RENJU})|[无無]禁",
    "standard": r"exactly (?:five|5)|standard (?:gomoku|rule)|gomoku standard"
    r"|[长長][连連]不[胜勝算]|overlines? do(?:es)?(?: not|n't) (?:win|count)|\bno overlines?",
    "renju": rf"{_RENJU}|有禁",
    "caro": r"\bcaro\b",
}
RULE_WORDS = re.compile("|".join(f"(?P<{rule}>{words})" for rule, words in _NAMES.items()), re.I)
_VALUES = {str(number): rule.value for rule, number in GOMOCUP_NUMBERS.items()}
_VALUES |= {"standard": "standard", "rif": "renju", "2": "renju", "5": "renju"}


def rule_in(text: str) -> str | None:
    """The last that a caption names. It may be one that Qipan does not play."""
    return next((found.lastgroup for found in reversed([*RULE_WORDS.finditer(text)])), None)


def rule_of(value: str) -> str | None:
    """From a file's field for it. A value that is not known stays as it is."""
    value = value.strip().lower()
    return _VALUES.get(value) or rule_in(value) or value or None
