"""python -m bench.problems FILE: how many problems `solve` settles in a second each.

Each line is JSON with a `text`, and an `expect` with its `value`, or null, and perhaps a `win_in`
and a `no_win_within`. It may have `options` for `solve`.
"""

import json
import sys
from collections import Counter
from pathlib import Path
from typing import Any

from webapp.checker import Solution, solve


def _result(found: Solution, expect: dict[str, Any]) -> str:
    value = expect["value"]
    too_few = expect.get("no_win_within", 0)
    is_too_fast = found.win_in is not None and found.win_in <= too_few
    if is_too_fast or (value and found.value not in (value, "unknown")):
        return "false claim"
    if not value:
        return "settled" if found.win_in or found.ruled_out >= too_few else "open"
    is_fast_enough = (found.win_in or 0) <= (expect.get("win_in") or 0)
    return "settled" if found.value == value and is_fast_enough else "open"


if __name__ == "__main__":
    results = Counter[str]()
    for case in map(json.loads, Path(sys.argv[1]).read_text(encoding="utf-8").splitlines()):
        (solution,) = solve(case["text"], seconds=1, **case.get("options", {}))
        results[_result(solution, case["expect"])] += 1
    print(dict(results))
