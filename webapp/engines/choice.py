"""The operator's choice of an engine for xiangqi."""

from typing import NamedTuple

from webapp.engines.xiangqi.uci.command import EngineCommand


class EngineChoice(NamedTuple):
    outside: EngineCommand | None = None
    threads: int = 1  # Of the built-in engine.


BUILT_IN_ALONE = EngineChoice()
