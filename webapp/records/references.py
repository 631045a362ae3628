"""Characters that PGN cannot hold, or that readers change, are written as in HTML: `&#125;`."""

import re

_UNWRITABLE = (
    r"[\x00-\x08\x0b-\x1f\x7f-\x9f\xad\u0300-\u036f\u200b-\u200f\u2028\u2029\u2060\ue000\ue001"
    r"\ufe0e\ufe0f\ufeff]|&(?=#)|(?<=\\)/|\A\s|\s\Z"
)
_REFERENCE = re.compile("&#([0-9]{1,5});")


def write_references(text: str, others: str) -> str:
    """`others` are characters that cannot stand in this place either."""
    return re.sub(f"{_UNWRITABLE}|[{others}]", lambda found: f"&#{ord(found[0])};", text)


def read_references(text: str) -> str:
    def character(found: re.Match[str]) -> str:
        return found[0] if 0xD800 <= (code := int(found[1])) < 0xE000 else chr(code)

    return _REFERENCE.sub(character, text) if "&#" in text else text
