"""One `go` command. It waits for its turn, and runs while more commands are read."""

import threading
import time
from collections.abc import Callable
from dataclasses import replace
from typing import TYPE_CHECKING, NamedTuple

from webapp.engines.evaluation import Evaluation
from webapp.engines.limits import Limit, ShouldStop, never, time_limit
from webapp.engines.xiangqi.endgames.probing import probe
from webapp.engines.xiangqi.searching import corrected
from webapp.engines.xiangqi.uci.dialects import Uci
from webapp.games.xiangqi.game import Game

if TYPE_CHECKING:
    from webapp.engines.xiangqi.engine import Engine

_TABLE_SHARE = 0.5  # Of the time.


class Question(NamedTuple):
    game: Game | None  # None after a bad position.
    moves: list[str]  # To choose from.
    limit: Limit
    lines: int


def _deadline(limit: Limit) -> ShouldStop:
    """Unlike `Limit.start`, it waits for no CPU time: a GUI's clock would not."""
    return never if limit.seconds is None else time_limit(limit.seconds)


class Thinking:
    def __init__(self, question: Question, *, is_pondering: bool, is_infinite: bool) -> None:
        self.question = question
        limit = question.limit
        self._is_infinite = is_infinite or (limit.seconds, limit.nodes, limit.depth) == (None,) * 3
        self._is_up: ShouldStop | None = None
        self.is_stopped, self.is_answered = False, False
        self._may_answer = threading.Event()
        if not (is_pondering or self._is_infinite):
            self._may_answer.set()

    @property
    def ends_by_itself(self) -> bool:
        return self._may_answer.is_set()

    def stop(self) -> None:
        self.is_stopped = True
        self._may_answer.set()

    def hit(self) -> None:
        """The move that it pondered on was played."""
        if not self._is_infinite:
            self._may_answer.set()

    def _should_stop(self) -> bool:
        """The clock starts once the search has begun, and is no longer pondering."""
        if self._is_up is None and self.ends_by_itself:
            self._is_up = _deadline(self.question.limit)
        return self.is_stopped or bool(self._is_up and self._is_up())

    def search(self, engine: "Engine", dialect: Uci, say: Callable[[str], None]) -> list[str]:
        """The best line. There must be a move to choose."""
        game, moves, limit, lines = self.question
        began = time.monotonic()
        assert game

        def report(info: Evaluation) -> None:
            milliseconds = round(1000 * (time.monotonic() - began))
            speed = 1000 * info.nodes // max(milliseconds, 1)
            pace = f"time {milliseconds} nodes {info.nodes} nps {speed}"
            for place, line in enumerate(info.lines, 1):
                say(dialect.line(info.depth, place, line, pace))

        self._should_stop()
        is_slow = _deadline(limit.share(_TABLE_SHARE))
        proof = probe(game, lines, should_stop=lambda: is_slow() or self._should_stop())
        limit = replace(limit, seconds=None, should_stop=self._should_stop)
        among = moves if len(moves) < len(game.board.legal_moves()) else []
        info = corrected(engine.search(game, limit, lines, report, among=among), proof, among)
        report(info)
        return info.lines[0].moves

    def answer(self, line: list[str], dialect: Uci, say: Callable[[str], None]) -> None:
        self._may_answer.wait()
        self.is_answered = True
        say("bestmove " + " ponder ".join(line[:2]) if line else dialect.no_move)
