"""Where compiled code is kept, and whether it is there yet. This module loads no Numba."""

import hashlib
import importlib
import os
import shutil
import sys
from functools import cache
from importlib.util import find_spec
from pathlib import Path

from webapp.engines.cache import folder

COMPILED_MODULES = (
    "webapp.engines.xiangqi.core.root",
    "webapp.engines.xiangqi.endgames.core.draws",
    "webapp.engines.xiangqi.mate.core.search",
    "webapp.engines.tictactoe.core.search",
)
# Those modules, and all that they take constants from.
SOURCES = (
    "engines/compiling.py",
    "engines/**/core/*.py",
    "engines/xiangqi/material.py",
    "engines/xiangqi/scores.py",
    "engines/xiangqi/endgames/ending.py",
    "engines/xiangqi/mate/search.py",
    "engines/proof.py",
    "games/xiangqi/*.py",
    "games/tictactoe/grid.py",
)
_PACKAGE = Path(__file__).parents[1]
_KEPT_VERSIONS = 4  # Several installs may share the cache.


@cache
def can_compile() -> bool:
    return find_spec("numba") is not None


@cache
def code_folder() -> Path:
    """Named after all the sources, since Numba notices a change only in a function's own file."""
    numba = find_spec("numba")
    assert numba
    digest = hashlib.sha256(sys.version.encode())
    ours = sorted(source for pattern in SOURCES for source in _PACKAGE.glob(pattern))
    for source in (Path(numba.origin or ""), *ours):
        digest.update(f"{source} {source.stat().st_mtime_ns}".encode() + source.read_bytes())
    return folder() / "code" / digest.hexdigest()[:16]


def is_compiled() -> bool:
    return not can_compile() or (code_folder() / "ready").exists()


def compile_all() -> None:
    """One process compiles, and any other waits for it."""
    from filelock import FileLock  # Slow to import, for a command that compiles nothing.

    if is_compiled():
        return
    code_folder().mkdir(parents=True, exist_ok=True)
    with FileLock(code_folder() / "lock"):
        if not is_compiled():
            for module in COMPILED_MODULES:
                importlib.import_module(module)
            (code_folder() / "ready").touch()
            for old in sorted(code_folder().parent.iterdir(), key=os.path.getmtime)[
                :-_KEPT_VERSIONS
            ]:
                shutil.rmtree(old, ignore_errors=True)
