"""Users' own words: names and chat."""

import unicodedata

MAX_NAME = 24
# They reorder the text around them, so a name could disguise what follows it.
_DIRECTION_CONTROLS = set("\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069")


def one_line(text: str, most: int) -> str:
    """Keep the text as it is, but on one line, bounded, and without control characters."""
    kept = (
        " " if unicodedata.category(char) in ("Cc", "Cs") or char in _DIRECTION_CONTROLS else char
        for char in text[: 4 * most]
    )
    return " ".join("".join(kept).split())[:most]
