"""Links from other sites. The position is in the address, so nothing is fetched."""

import re
from urllib.parse import unquote

from webapp.paste.pasted_text import PastedText

_LINK = re.compile(r"""(?:https?://|www\.|\bfen=)[!#-&*-;=?-~]+|(?<!\S)[!-~]{1,14}%2[Ff][!-~]+""")
_ROWS = re.compile(r"(?<![A-Za-z0-9])(?:[KABNRCPEHkabnrcpeh0-9]{1,10}/){4}")


def unwrap_links(source: PastedText) -> set[int]:
    """Replace each link by the FEN and moves in it, or by nothing; return where those begin."""
    if not re.search("://|www\\.|fen=|%2[Ff]", source.text):
        return set()
    changes = [(*link.span(), _position_in(link[0])) for link in _LINK.finditer(source.text)]
    source.overwrite(changes)
    return {start for start, _, text in changes if text}


def _position_in(link: str) -> str:
    text = re.sub("[_+\n]", " ", unquote(unquote(link)))
    if not (found := _ROWS.search(text)):
        return ""
    position, *parameters = re.split("[&#?]", text[found.start() :])
    rows = position.split(" ")[0].strip("/").count("/") + 1
    position = position.split("/", max(rows - 10, 0))[-1]  # A path before it may look like rows.
    moves = [value[6:].replace(",", " ") for value in parameters if value.startswith("moves=")]
    return " ".join([position, *moves])
