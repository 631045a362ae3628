"""Addresses that carry a whole paste, so that nothing need be stored."""

from urllib.parse import urlencode

LONGEST_LINK = 7000  # A request line ends at 8 kB.


def check_link(
    text: str,
    game: str | None = None,
    k: int | None = None,
    rule: str | None = None,
    longest: int = LONGEST_LINK,
) -> str | None:
    if len(text) > longest:
        return None
    options = {name: value for name, value in (("game", game), ("k", k), ("rule", rule)) if value}
    link = "/check?" + urlencode({"text": text} | options, safe="/")
    return link if len(link) <= longest else None
