"""Drives an outside engine, such as Pikafish or Fairy-Stockfish, and checks all that it says."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from webapp.engines import interrupts
from webapp.engines.evaluation import Continuation, Evaluation
from webapp.engines.limits import Limit, ShouldStop, never, time_limit
from webapp.engines.scores import CHARIOT_SCORE, LARGEST_ESTIMATE, mate_score
from webapp.engines.xiangqi.uci.command import EngineCommand
from webapp.engines.xiangqi.uci.process import EngineError, Process
from webapp.games.xiangqi.fen import OPENING, START, parse_fen
from webapp.games.xiangqi.game import Game
from webapp.games.xiangqi.geometry import BY_NAME, move_between, move_name

_START_SECONDS = 10  # It may have a large network to load.
_GRACE_SECONDS = 2
_POLL_SECONDS = 0.02
_MOVE = re.compile("([a-i])(10|[0-9])([a-i])(10|[0-9])")
_BOUNDS = {"lowerbound", "upperbound"}  # A report with one of these has no exact score.
_CHARIOT_UP = parse_fen("1" + START[1:])
_MOST_CLOCK, _MOST_NUMBER = 119, 90_000  # Pikafish exits on a FEN with larger counters.
_PROBE = Limit(0.2, depth=6)


class UciClient:
    """Every method raises EngineError, after which only `close` is of use."""

    def __init__(self, engine: EngineCommand) -> None:
        self._process = Process(engine.command)
        self.name = "UCI engine"
        self._first_rank, self._scale, self._lines = 0, 1.0, 1
        try:
            self._greet(dict(engine.options))
            self._calibrate()
        except BaseException:
            self.close()
            raise

    def close(self) -> None:
        self._process.close()

    def new_game(self) -> None:
        self._process.send("ucinewgame")
        self._synchronise()

    def _until(
        self, last: str, seconds: float | None, should_stop: ShouldStop = never
    ) -> Iterator[list[str]]:
        """Its lines, up to the one that begins with `last`."""
        is_late = never if seconds is None else time_limit(seconds)
        is_stopping = False
        while not is_late():
            if not is_stopping and should_stop():
                self._process.send("stop")
                is_late = time_limit(_GRACE_SECONDS)
                is_stopping = True
            if words := self._process.receive(_POLL_SECONDS):
                yield words
                if words[0] == last:
                    return
        raise self._process.failure(f"it did not say “{last}” in time")

    def _synchronise(self) -> None:
        self._process.send("isready")
        for _ in self._until("readyok", _START_SECONDS):
            pass

    def _greet(self, options: dict[str, str]) -> None:
        self._process.send("uci")
        known = []
        for words in self._until("uciok", _START_SECONDS):
            if words[:2] == ["id", "name"]:
                self.name = "".join(filter(str.isprintable, " ".join(words[2:])))[:60] or self.name
            elif words[:2] == ["option", "name"]:
                known.append(" ".join(words[2:]).partition(" type ")[0])
        if "UCI_Variant" in known:
            self._process.send("setoption name UCI_Variant value xiangqi")
        for name, value in options.items():
            if name.lower() not in map(str.lower, known):
                raise EngineError(f"it has no option {name!r}, only: {', '.join(known) or 'none'}")
            self._process.send(f"setoption name {name} value {value}")
        self._synchronise()

    def _calibrate(self) -> None:
        """Learn how it numbers ranks, and what it gives for a chariot.

        No first move is legal both with ranks from 0 and with ranks from 1.
        """
        best, _ = self._go(Game(OPENING), _PROBE)
        self._first_rank = 0 if self._read_line(Game(OPENING), [best]) else 1
        level, ahead = (
            self.search(Game(layout), _PROBE).lines[0].score for layout in (OPENING, _CHARIOT_UP)
        )
        if level is not None and ahead is not None and 200 <= ahead - level <= 5000:
            self._scale = CHARIOT_SCORE / (ahead - level)

    def search(self, game: Game, limit: Limit, lines: int = 1) -> Evaluation:
        """The side to move must have a move."""
        if lines != self._lines:
            self._process.send(f"setoption name MultiPV value {lines}")
            self._lines = lines
        best, reports = self._go(game, limit)
        if not (first := self._read_line(game, [best])):
            raise self._process.failure(f"its move {best[:20]!r} is not legal in {game.fen}")
        found: dict[str, Continuation] = {}
        for words in reports:
            if moves := self._read_line(game, words[words.index("pv") + 1 :]):
                found.setdefault(moves[0], Continuation(moves, self._score_in(words)))
        # It may choose a move on a bound alone, and that is no worse than its last exact line.
        floor = next((line.score for line in found.values()), None)
        top = found.pop(first[0], Continuation(first, floor))
        depth, nodes = (
            _number_after(word, reports[0] if reports else []) for word in ("depth", "nodes")
        )
        return Evaluation(
            engine=self.name,
            depth=depth or 0,
            lines=[top, *found.values()][:lines],
            nodes=nodes or 0,
        )

    def _go(self, game: Game, limit: Limit) -> tuple[str, list[list[str]]]:
        """Its move, and its last exact report on each line."""
        earlier, moves = game.split_at_last_capture()
        layout = parse_fen(earlier.fen)
        clock = min(layout.clock, _MOST_CLOCK)
        number = min(layout.number, _MOST_NUMBER)
        fen = replace(layout, clock=clock, number=number).fen
        played = " ".join(["", "moves", *map(self._spell, moves)]) if moves else ""
        self._process.send(f"position fen {fen}{played}")
        milliseconds = limit.seconds and max(round(1000 * limit.seconds), 1)
        bounds = {"movetime": milliseconds, "nodes": limit.nodes, "depth": limit.depth}
        self._process.send(" ".join(["go", *(f"{name} {n}" for name, n in bounds.items() if n)]))
        is_overdue = time_limit(limit.seconds + 0.5) if limit.seconds else never
        reports: dict[int, list[str]] = {}

        def should_stop() -> bool:
            return limit.should_stop() or is_overdue() or interrupts.is_due()

        for words in self._until("bestmove", None, should_stop):
            place = _number_after("multipv", words) or 1
            if words[0] != "info" or "pv" not in words or not 1 <= place <= self._lines:
                continue
            if _BOUNDS.isdisjoint(words):
                reports[place] = words
        return "".join(words[1:2]), [reports[place] for place in sorted(reports)]

    def _spell(self, move: int) -> str:
        return re.sub(r"\d", lambda rank: str(int(rank[0]) + self._first_rank), move_name(move))

    def _read_line(self, game: Game, words: list[str]) -> list[str]:
        """As far as its moves are legal."""
        board = game.board.copy()
        moves = []
        for word in words:
            if not (found := _MOVE.fullmatch(word)):
                break
            origin, target = (
                BY_NAME.get(f"{found[n]}{int(found[n + 1]) - self._first_rank}") for n in (1, 3)
            )
            if origin is None or target is None or not board.is_legal(move_between(origin, target)):
                break
            board.make(move_between(origin, target))
            moves.append(move_name(move_between(origin, target)))
        return moves

    def _score_in(self, words: list[str]) -> int | None:
        if (moves := _number_after("mate", words)) is not None:
            return mate_score(moves)
        if (score := _number_after("cp", words)) is None:
            return None
        return max(-LARGEST_ESTIMATE, min(round(self._scale * score), LARGEST_ESTIMATE))


def _number_after(name: str, words: list[str]) -> int | None:
    with suppress(ValueError, IndexError):
        return int(words[words.index(name) + 1][:18])
    return None
