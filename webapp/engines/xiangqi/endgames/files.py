"""Tables on disk. Each is there whole or not at all, and the least lately used make room.

A file holds the entries, and then a checksum for each block of them. Every read is checked.
"""

import logging
import os
import zlib
from contextlib import AbstractContextManager, suppress
from pathlib import Path
from typing import IO

from webapp.engines.cache import folder
from webapp.engines.code_cache import can_compile
from webapp.engines.xiangqi.endgames.ending import Ending

log = logging.getLogger(__name__)

MOST_BYTES = 1_000_000_000
MOST_ENTRIES = 100_000_000 if can_compile() else 10_000
QUICK_ENTRIES = 10_000_000  # Such a table is built in seconds.
_FORMAT = 2  # Raise it when the entries' order or meaning changes.
_BLOCK, _CHECKSUM = 4096, 4  # Bytes.


class Damaged(Exception):
    """A table differs from what was written."""


def path(ending: Ending) -> Path:
    """Some file systems ignore case, so a hyphen parts the sides."""
    return folder() / "tables" / f"{ending.name.replace('k', '-k').upper()}.{_FORMAT}.table"


def _blocks(ending: Ending) -> range:
    return range(-(-ending.entries // _BLOCK))


def _checksum(ending: Ending, number: int, block: bytes | memoryview) -> bytes:
    """It covers the block's place too, so that no other table or block passes for this one."""
    return zlib.crc32(block, zlib.crc32(f"{ending.name} {number}".encode())).to_bytes(_CHECKSUM)


def _read_block(file: IO[bytes], ending: Ending, number: int) -> bytes:
    file.seek(number * _BLOCK)
    block = file.read(min(_BLOCK, ending.entries - number * _BLOCK))
    file.seek(ending.entries + number * _CHECKSUM)
    if file.read(_CHECKSUM) != _checksum(ending, number, block):
        raise Damaged
    return block


def read_entry(file: IO[bytes], ending: Ending, index: int) -> int:
    """Raises Damaged."""
    return _read_block(file, ending, index // _BLOCK)[index % _BLOCK]


def delete_damaged(ending: Ending) -> None:
    """Check the whole table, and all that it leads to."""
    for member in ending.family():
        try:
            with suppress(FileNotFoundError), path(member).open("rb") as file:
                for number in _blocks(member):
                    _read_block(file, member, number)
        except Damaged:
            log.warning("the endgame table %s is damaged, and will be built again", member.name)
            path(member).unlink(missing_ok=True)


def exists(ending: Ending) -> bool:
    try:
        return path(ending).stat().st_size == ending.entries + _CHECKSUM * len(_blocks(ending))
    except OSError:
        return False


def is_ready(ending: Ending) -> bool:
    """Whether it can be read, with all that it leads to."""
    return exists(ending) and all(map(exists, ending.family()))


def mark_used(ending: Ending) -> None:
    for member in ending.family():
        with suppress(OSError):
            os.utime(path(member))


def lock(ending: Ending) -> AbstractContextManager[object]:
    from filelock import FileLock  # Slow to import, for a command that builds nothing.

    return FileLock(path(ending).with_suffix(".lock"))


def save(ending: Ending, entries: memoryview, keep: list[Ending]) -> None:
    _make_room(len(entries), {path(member) for member in keep})
    unfinished = path(ending).with_suffix(".unfinished")
    try:
        with unfinished.open("wb") as file:
            file.write(entries)
            for number in _blocks(ending):
                file.write(_checksum(ending, number, entries[number * _BLOCK :][:_BLOCK]))
            file.flush()
            os.fsync(file.fileno())
        unfinished.replace(path(ending))
    finally:
        unfinished.unlink(missing_ok=True)


def _make_room(wanted: int, keep: set[Path]) -> None:
    found = []
    for file in (folder() / "tables").iterdir():
        with suppress(FileNotFoundError):  # Another process is making room too.
            found.append((file.stat().st_mtime, file.stat().st_size, file))
    excess = wanted + sum(size for _, size, _ in found) - MOST_BYTES
    for _, size, file in sorted(found):
        if excess > 0 and size and file not in keep:
            file.unlink(missing_ok=True)
            excess -= size
