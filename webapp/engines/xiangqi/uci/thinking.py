"""One `go` command, which runs in a thread while more commands are read."""

import threading
import time
from collections.abc import Callable
from dataclasses import replace
from typing import TYPE_CHECKING

from webapp.engines.evaluation import Evaluation
from webapp.engines.limits import Limit, ShouldStop, never
from webapp.engines.xiangqi.searching import with_tables
from webapp.engines.xiangqi.uci.dialects import Uci
from webapp.games.xiangqi.game import Game

if TYPE_CHECKING:
    from webapp.engines.xiangqi.engine import Engine


class Thinking:
    def __init__(self, limit: Limit, is_pondering: bool, is_infinite: bool) -> None:
        self._limit, self._is_pondering = limit, is_pondering
        self._is_infinite = is_infinite or (limit.seconds, limit.nodes, limit.depth) == (None,) * 3
        self._is_up: ShouldStop = never if is_pondering else limit.start()
        self._may_answer = threading.Event()
        if not (is_pondering or self._is_infinite):
            self._may_answer.set()

    @property
    def ends_by_itself(self) -> bool:
        return self._may_answer.is_set()

    def stop(self) -> None:
        self._is_pondering, self._is_up = False, lambda: True
        self._may_answer.set()

    def hit(self) -> None:
        """The move that it pondered on was played, so its clock runs from now."""
        if self._is_pondering and not self._is_infinite:
            self._is_pondering, self._is_up = False, self._limit.start()
            self._may_answer.set()

    def run(
        self,
        engine: "Engine",
        game: Game,
        lines: int,
        among: list[str],
        dialect: Uci,
        say: Callable[[str], None],
    ) -> None:
        began = time.monotonic()

        def report(info: Evaluation) -> None:
            milliseconds = round(1000 * (time.monotonic() - began))
            speed = 1000 * info.nodes // max(milliseconds, 1)
            pace = f"time {milliseconds} nodes {info.nodes} nps {speed}"
            for place, line in enumerate(info.lines, 1):
                say(dialect.line(info.depth, place, line, pace))

        limit = replace(self._limit, seconds=None, should_stop=lambda: self._is_up())
        info = with_tables(game, engine.search(game, limit, lines, report, among=among), among)
        self._may_answer.wait()
        report(info)
        say("bestmove " + " ponder ".join(info.lines[0].moves[:2]))
