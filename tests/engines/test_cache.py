import importlib
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import numba
import numpy as np

import webapp
from webapp.engines import code_cache

PACKAGE = Path(webapp.__file__).parent


def printed(code, folder=None, **environment):
    return subprocess.check_output(
        [sys.executable, "-c", code], cwd=folder, env=os.environ | environment, text=True
    ).split()


def test_the_cache_is_named_after_every_module_that_compiled_code_imports():
    named = {file for pattern in code_cache.SOURCES for file in PACKAGE.glob(pattern)}
    compiling = {file for file in PACKAGE.rglob("*.py") if "\n@compiled" in file.read_text()}
    for file in compiling:
        for module in re.findall(r"^from webapp\.(\S+) import", file.read_text(), re.M):
            path = PACKAGE / module.replace(".", "/")
            assert path.is_dir() or path.with_suffix(".py") in named, module
    code = f"""
import sys, {", ".join(code_cache.COMPILED_MODULES)}
print(*(module.__file__ for name, module in sys.modules.items() if name.startswith("webapp.")))
"""
    assert compiling <= named & {Path(file) for file in printed(code)}


def test_an_upgrade_of_a_constant_in_another_file_moves_the_cache(tmp_path):
    shutil.copytree(PACKAGE, tmp_path / "webapp", ignore=shutil.ignore_patterns("__pycache__"))
    code = "from webapp.engines.code_cache import *; print(code_folder(), is_compiled())"
    before, rules = printed(code, tmp_path), tmp_path / "webapp/games/xiangqi/game.py"
    assert printed(code, tmp_path) == before
    stamp = rules.stat()
    rules.write_text(rules.read_text().replace("MOVE_LIMIT = 100", "MOVE_LIMIT = 120"))
    os.utime(rules, ns=(stamp.st_atime_ns, stamp.st_mtime_ns))
    folder, is_compiled = printed(code, tmp_path)
    assert (folder != before[0], is_compiled) == (True, "False")


def test_compiled_code_is_kept_outside_the_install():
    assert list(code_cache.code_folder().rglob("*.nbc"))
    assert not list(PACKAGE.rglob("*.nbc"))


def test_a_cache_that_cannot_be_written_gives_way_to_a_temporary_one():
    code = "from webapp.engines.cache import folder; (folder() / 'x').touch(); print(folder())"
    (folder,) = printed(code, QIPAN_CACHE="/dev/null/qipan")
    assert "qipan-" in folder
    assert not Path(folder).exists()


def test_code_for_another_processor_is_kept_apart():
    code = "from webapp.engines.code_cache import *; print(is_compiled())"
    assert (printed(code), printed(code, NUMBA_CPU_NAME="generic")) == (["True"], ["False"])


def test_damaged_code_is_compiled_again(tmp_path):
    code = """
from webapp.engines import code_cache
code_cache.COMPILED_MODULES = ["webapp.engines.tictactoe.core.board"]
print(code_cache.is_compiled())
code_cache.compile_all()
print(code_cache.is_compiled())
"""
    assert printed(code, QIPAN_CACHE=str(tmp_path)) == ["False", "True"]
    for suffix in ("nbc", "nbi"):
        file = min(tmp_path.rglob(f"*.{suffix}"))
        file.write_bytes(bytes(file.stat().st_size))
        assert printed(code, QIPAN_CACHE=str(tmp_path)) == ["False", "True"]
        assert any(file.read_bytes())


def test_the_compiled_code_of_a_tool_is_not_taken_for_damage(tmp_path, monkeypatch):
    copy = shutil.copytree(code_cache.code_folder(), tmp_path / "code")
    (copy / "tools_0123").mkdir()
    (copy / "tools_0123" / "tune._play.nbi").write_text("index")
    monkeypatch.setattr(code_cache, "code_folder", lambda: copy)
    assert code_cache.is_compiled()


def test_a_program_that_uses_numba_itself_keeps_its_negative_indexes():
    importlib.import_module("webapp.engines.core.table")
    assert numba.njit(lambda items, at: items[at])(np.arange(5), -1) == 4
