"""The operator's engine, kept running between searches, and rested after a failure."""

import atexit
import logging
from collections.abc import Callable
from dataclasses import replace
from functools import cache
from typing import TypeVar

from webapp.engines import interrupts
from webapp.engines.evaluation import Evaluation
from webapp.engines.limits import Limit, ShouldStop, time_limit
from webapp.engines.xiangqi.uci.client import UciClient
from webapp.engines.xiangqi.uci.command import EngineCommand
from webapp.engines.xiangqi.uci.process import EngineError
from webapp.games.xiangqi.game import Game

log = logging.getLogger(__name__)
Answer = TypeVar("Answer")
_REST_SECONDS = 300


class OutsideEngine:
    def __init__(self, command: EngineCommand) -> None:
        self._command = command
        self._client: UciClient | None = None
        self._is_rested: ShouldStop = lambda: True
        atexit.register(self._close)

    def start(self) -> bool:
        return bool(self._ask(lambda client: client))

    def search(self, game: Game, limit: Limit, lines: int) -> Evaluation | None:
        """None if the built-in engine must do instead."""
        timed = replace(limit, seconds=limit.usual_seconds, nodes=None)  # Its nodes are not ours.
        return self._ask(lambda client: client.search(game, timed, lines))

    def _ask(self, question: Callable[[UciClient], Answer]) -> Answer | None:
        with interrupts.shield:
            if not self._is_rested():
                return None
            try:
                self._client = self._client or UciClient(self._command)
                return question(self._client)
            except EngineError as error:
                said = "the engine %r failed, so the built-in one is used: %s"
                log.warning(said, self._command.command, error)
                self._is_rested = time_limit(_REST_SECONDS)
                self._close()
                return None
            except BaseException:
                self._close()  # It is in the middle of a search that nobody will read.
                raise

    def _close(self) -> None:
        if client := self._client:
            self._client = None
            client.close()


@cache
def outside_engine(command: EngineCommand) -> OutsideEngine:
    return OutsideEngine(command)
