"""Where compiled code is kept, and whether it is there and undamaged. It loads no Numba."""

import hashlib
import importlib
import os
import shutil
import sys
import zlib
from functools import cache
from importlib.util import find_spec
from pathlib import Path

from webapp.engines.cache import folder

COMPILED_MODULES = (
    "webapp.engines.xiangqi.core.root",
    "webapp.engines.xiangqi.endgames.core.draws",
    "webapp.engines.xiangqi.mate.core.search",
    "webapp.engines.tictactoe.core.search",
    "webapp.engines.five.core.prover",
    "webapp.engines.five.core.loading",
)
# Those modules, and all that they take constants from.
SOURCES = (
    "engines/compiling.py",
    "engines/**/core/*.py",
    "engines/xiangqi/material.py",
    "engines/scores.py",
    "engines/xiangqi/endgames/ending.py",
    "engines/xiangqi/mate/search.py",
    "engines/evaluation.py",
    "games/xiangqi/*.py",
    "games/tictactoe/grid.py",
    "games/five/rules.py",
)
_TARGET_SETTINGS = ("NUMBA_CPU_NAME", "NUMBA_CPU_FEATURES", "NUMBA_ENABLE_AVX")
_PACKAGE = Path(__file__).parents[1]
_KEPT_VERSIONS = 4  # Several installs may share the cache.
_verified: set[Path] = set()


@cache
def can_compile() -> bool:
    return find_spec("numba") is not None


def _target() -> str:
    """The processor that Numba compiles for. Code made for another is of no use."""
    from llvmlite import binding

    settings = [os.environ.get(name) for name in _TARGET_SETTINGS]
    return f"{binding.get_host_cpu_name()} {binding.get_host_cpu_features().flatten()} {settings}"


@cache
def _sources() -> list[Path]:
    return sorted(source for pattern in SOURCES for source in _PACKAGE.glob(pattern))


@cache
def _version() -> str:
    """Of all the sources, since Numba notices a change only in a function's own file."""
    numba = find_spec("numba")
    assert numba
    digest = hashlib.sha256(sys.version.encode())
    for source in (Path(numba.origin or ""), *_sources()):
        digest.update(bytes(source) + source.read_bytes())
    return digest.hexdigest()[:16]


@cache
def code_folder() -> Path:
    return folder() / "code" / f"{_version()}-{zlib.crc32(_target().encode()):08x}"


def was_never_compiled() -> bool:
    """Unlike `is_compiled`, it keeps LLVM out of the server's memory."""
    return can_compile() and not any((folder() / "code").glob(f"{_version()}-*/ready"))


def _checksum() -> bytes:
    """Numba names each folder after its source's. The training tools add others later."""
    checksum = 0
    ours = {source.parent.name for source in _sources()}
    for file in sorted(code_folder().glob("*/*.nb[ci]")):
        if file.parent.name.rpartition("_")[0] in ours:
            checksum = zlib.crc32(file.name.encode() + file.read_bytes(), checksum)
    return b"%08x" % checksum


def is_compiled() -> bool:
    """Damaged machine code could crash, or answer wrongly, so each process checks it once."""
    if not can_compile() or code_folder() in _verified:
        return True
    try:
        if (code_folder() / "ready").read_bytes() != _checksum():
            return False
    except OSError:
        return False
    _verified.add(code_folder())
    return True


def compile_all() -> None:
    """One process compiles, and any other waits for it."""
    from filelock import FileLock  # Slow to import, for a command that compiles nothing.

    if is_compiled():
        return
    code_folder().mkdir(parents=True, exist_ok=True)
    with FileLock(code_folder() / "lock"):
        if is_compiled():
            return
        (code_folder() / "ready").unlink(missing_ok=True)
        for damaged_or_unfinished in code_folder().glob("*/*.nb[ci]"):
            damaged_or_unfinished.unlink()
        for module in COMPILED_MODULES:
            importlib.import_module(module)
        (code_folder() / "ready").write_bytes(_checksum())
        versions = sorted(code_folder().parent.iterdir(), key=os.path.getmtime)
        for old in versions[:-_KEPT_VERSIONS]:
            shutil.rmtree(old, ignore_errors=True)
