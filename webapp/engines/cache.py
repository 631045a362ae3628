"""The folder that keeps compiled code and endgame tables. It can be deleted at any time."""

import os
import tempfile
from functools import cache
from pathlib import Path

from platformdirs import user_cache_path


@cache
def folder() -> Path:
    """Where the usual folder cannot be written, one that lasts as long as this process."""
    usual = Path(os.environ.get("QIPAN_CACHE") or user_cache_path("qipan", appauthor=False))
    try:
        usual.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=usual).close()
    except OSError:
        os.environ["QIPAN_CACHE"] = _temporary().name  # Workers inherit it.
        return Path(_temporary().name)
    return usual.absolute()


@cache
def _temporary() -> tempfile.TemporaryDirectory[str]:
    return tempfile.TemporaryDirectory(prefix="qipan-")
