import os
import time

import pytest

from tools.client import PATIENCE


def eventually(condition):
    """Return the condition's first true value, for what no message announces."""
    give_up = time.monotonic() + PATIENCE
    while not (value := condition()):
        assert time.monotonic() < give_up, "it never happened"
        time.sleep(0.02)
    return value


def require(found, what):
    """Skip where a program is missing, but never in CI."""
    if not found and os.environ.get("CI"):
        pytest.fail(f"CI needs {what}")
    if not found:
        pytest.skip(f"{what} is not installed", allow_module_level=True)
    return found
