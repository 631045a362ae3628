"""From an input to its records. A PGN collection is read a game at a time."""

from collections.abc import Iterator
from typing import BinaryIO

from webapp.formats.written_record import unreadable
from webapp.paste.collection import Collection
from webapp.paste.file_types import read_input
from webapp.paste.loading import load
from webapp.paste.options import Options
from webapp.records.record import Record
from webapp.records.written_tree import TooLarge


class WholeInput:
    """A whole input in memory, as a server takes it: at least one record, within the limits."""

    def __init__(self, data: str | bytes, options: Options) -> None:
        found = Collection()
        texts = list[str]()
        try:
            for record in read_input(data, options, texts.append):
                found.add(record)
        except TooLarge as error:
            found.records = [unreadable("too_large", error.message)]
        self._written = found.records
        self._loaded: dict[int, Record] = {}
        self.text = "".join(texts).rstrip("\0") if texts else None  # A binary file has none.

    def __len__(self) -> int:
        return len(self._written)

    def __getitem__(self, index: int) -> Record:
        if index not in self._loaded:
            self._loaded[index] = load(self._written[index])
        return self._loaded[index]

    def __iter__(self) -> Iterator[Record]:
        return map(self.__getitem__, range(len(self)))

    def one_at_a_time(self) -> Iterator[Record]:
        """None is kept, which spares the memory and the garbage collector."""
        return map(load, self._written)


def read_records(data: str | bytes | BinaryIO, options: Options) -> Iterator[Record]:
    """At least one. Only those of the part that is being read are held in memory."""
    try:
        yield from map(load, read_input(data, options, lambda _: None))
    except TooLarge as error:
        yield unreadable("too_large", error.message)
