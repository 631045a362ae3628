"""Tables on disk. Each is there whole or not at all, and the least lately used make room."""

import os
from contextlib import AbstractContextManager, suppress
from pathlib import Path

from webapp.engines.cache import folder
from webapp.engines.code_cache import can_compile
from webapp.engines.xiangqi.endgames.ending import Ending

MOST_BYTES = 1_000_000_000
MOST_ENTRIES = 100_000_000 if can_compile() else 10_000
QUICK_ENTRIES = 10_000_000  # Such a table is built in seconds.
_FORMAT = 1  # Raise it when the entries' order or meaning changes.


def path(ending: Ending) -> Path:
    """Some file systems ignore case, so a hyphen parts the sides."""
    return folder() / "tables" / f"{ending.name.replace('k', '-k').upper()}.{_FORMAT}.table"


def exists(ending: Ending) -> bool:
    try:
        return path(ending).stat().st_size == ending.entries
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
