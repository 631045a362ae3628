import ast
import re
import sys
from collections import Counter
from importlib.metadata import packages_distributions
from pathlib import Path

import pytest
from hatchling.metadata.core import ProjectMetadata
from hatchling.plugin.manager import PluginManager
from packaging import tags
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

ROOT = Path(__file__).parents[1]


def required():
    core = ProjectMetadata(str(ROOT), PluginManager()).core
    listed = [*core.dependencies, *core.optional_dependencies["postgres"]]
    return {canonicalize_name(Requirement(each).name) for each in listed}


@pytest.mark.parametrize(
    ("platform", "compiles"), [("manylinux_2_28_x86_64", True), ("musllinux_1_2_x86_64", False)]
)
def test_numba_is_required_only_where_it_has_a_wheel(monkeypatch, platform, compiles):
    monkeypatch.setattr(tags, "platform_tags", lambda: [platform, "linux_x86_64"])
    assert required() & {"flask", "numba"} == {"flask", *["numba"] * compiles}


def test_every_package_that_is_imported_is_declared():
    modules = set()
    for file in (ROOT / "webapp").rglob("*.py"):
        for node in ast.walk(ast.parse(file.read_text())):
            if isinstance(node, ast.Import):
                modules |= {alias.name for alias in node.names}
            elif isinstance(node, ast.ImportFrom):
                modules.add(node.module)
    outside = {name.partition(".")[0] for name in modules} - {"webapp", *sys.stdlib_module_names}
    providers = packages_distributions()
    assert {canonicalize_name(providers.get(name, [name])[0]) for name in outside} <= required()


def test_no_class_name_is_used_twice():
    sources = (path.read_text() for path in (ROOT / "webapp").rglob("*.py"))
    names = Counter(
        name for source in sources for name in re.findall(r"(?m)^class _?(\w+)", source)
    )
    assert [name for name, count in names.items() if count > 1] == []
