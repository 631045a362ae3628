"""The words by which a text names a rule."""

import re

_RENJU = r"renju|(?<!五子)[连連]珠|렌주|рэндзю|рендзю"
_BANS = r"禁手|forbidden (?:move|point)s"
# The whole value, since "禁手：不能下三三" only explains the bans.
_SET_TO_NONE = (
    r"(?:[规規][则則])? ?[:：] ?(?:[无無否]|[关關][闭閉]?|[没沒]有|不[设設用]|off|no|none|false)"
    r"(?![^\W\d]| [a-z]{3})"
)
_NAMES = {
    "freestyle": rf"free[ -]?style|(?<!有)[无無]禁手?的?(?:{_RENJU})?"
    rf"|(?:不是|\b(?:not|without) )(?:{_RENJU})",
    "standard": r"exactly (?:five|5)|standard (?:gomoku|rule)|gomoku standard"
    r"|\bstandard(?= ?[:：)])|[标標][准準](?:五子棋|[规規][则則])|[长長][连連]不[胜勝算]",
    "renju": rf"{_RENJU}|(?<![没沒否])有禁(?!手{_SET_TO_NONE})",
    "caro": r"\bcaro\b",
}
# These only suggest a rule. In a text about renju, "no forbidden points" names no other.
_HINTS = {
    "freestyle": rf"(?:[没沒]有|不[带帶设設用]?|\b(?:no|without) )(?:{_BANS})"
    rf"|(?:{_BANS}){_SET_TO_NONE}",
    "standard": r"overlines? do(?:es)?(?: not|n't) (?:win|count)|\bno overlines?",
    "renju": _BANS,
}
RULE_WORDS = "|".join([*_NAMES.values(), *_HINTS.values()])
_PATTERNS = [
    re.compile("|".join(f"(?P<{rule}>{words})" for rule, words in each.items()), re.I)
    for each in (_NAMES, _HINTS)
]


def rule_in(text: str, earlier: str | None = None) -> str | None:
    """The last that a caption names, or else `earlier`. It may be one that Qipan does not play."""
    named, hinted = (
        [None, *(found.lastgroup for found in each.finditer(text))] for each in _PATTERNS
    )
    return named[-1] or earlier or hinted[-1]
