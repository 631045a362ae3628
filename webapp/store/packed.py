"""A book as it is stored. Apart, so that a worker can make one and import no database."""

from typing import NamedTuple


class PackedBook(NamedTuple):
    title: str
    length: int
    book: bytes
    problems: frozenset[str]  # The keys under which its answers are kept.
