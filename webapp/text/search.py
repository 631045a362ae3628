"""Searching a list by what is typed."""

import unicodedata
from collections.abc import Iterable

LONGEST_QUERY = 100
_AS_TYPED = str.maketrans("–⁄", "-/")  # Results are shown as 1–0 and ½–½.


def _folded(text: str) -> str:
    return unicodedata.normalize("NFKC", text).casefold().translate(_AS_TYPED)


def matches(query: str, texts: Iterable[str]) -> bool:
    """Whether each word is somewhere in the texts, in any letter case or width."""
    searched = _folded(" ".join(texts))
    return all(word in searched for word in _folded(query[:LONGEST_QUERY]).split())
