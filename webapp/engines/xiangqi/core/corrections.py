"""Learns how far the network is out in positions that share a part with this one."""

from typing import Annotated

from webapp.engines.compiling import Array, Int16, NativeStruct, compiled
from webapp.engines.xiangqi.core.history import PARTS, History, now

_SLOTS = 1 << 14
_MOST = 1024


class Corrections(NativeStruct):
    errors: Annotated[Array[Array[Array[Int16]]], PARTS, _SLOTS, 2]  # The last index is the mover.


@compiled
def correction(corrections: Corrections, history: History) -> int:
    total = 0
    for part in range(PARTS):
        total += int(
            corrections.errors[part][now(history).part_keys[part] % _SLOTS][history.board.side]
        )
    return total


@compiled
def note_error(corrections: Corrections, history: History, error: int, depth: int) -> None:
    step = min(max(int(error * depth / 8), -_MOST // 4), _MOST // 4)
    mover = history.board.side
    for part in range(PARTS):
        errors = corrections.errors[part][now(history).part_keys[part] % _SLOTS]
        errors[mover] += step - int(int(errors[mover]) * abs(step) / _MOST)
