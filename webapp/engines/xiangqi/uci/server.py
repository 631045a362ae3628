"""Offers the built-in engine to a GUI."""

import threading
import time
from collections.abc import Callable, Iterable
from importlib.metadata import version
from itertools import pairwise
from typing import TYPE_CHECKING

from webapp.engines.evaluation import BUILT_IN, Evaluation
from webapp.engines.limits import Limit
from webapp.engines.resources import Resources
from webapp.engines.scores import DECIDED, MATE
from webapp.engines.xiangqi.endgames import files
from webapp.engines.xiangqi.endgames.probing import ending_of
from webapp.engines.xiangqi.searching import MOST_LINES, built_in, with_tables
from webapp.games.faults import BadSetup, IllegalMove
from webapp.games.xiangqi.fen import OPENING, parse_fen
from webapp.games.xiangqi.game import Game
from webapp.games.xiangqi.geometry import BY_NAME, named_move
from webapp.games.xiangqi.legality import find_faults
from webapp.text import ExplainedError, msg

if TYPE_CHECKING:
    from webapp.engines.xiangqi.engine import Engine

_TINY_TABLE = 1_000_000  # Entries. It takes about a second.
_MOVES_TO_GO, _OVERHEAD = 30, 0.03


class UciServer:
    def __init__(self, resources: Resources, say: Callable[[str], None]) -> None:
        self._resources, self._say = resources, say
        self._game: Game | None = Game(OPENING)
        self._lines = 1
        self._thread: threading.Thread | None = None
        self._stop, self._is_infinite = threading.Event(), False

    def run(self, commands: Iterable[str]) -> None:
        handlers: dict[str, Callable[[list[str]], object]] = {
            "uci": self._introduce,
            "isready": self._get_ready,
            "setoption": self._set_option,
            "ucinewgame": self._start_afresh,
            "position": self._set_position,
            "go": self._go,
            "stop": lambda _: self._finish(at_once=True),
        }
        try:
            for name, *words in filter(None, map(str.split, commands)):
                if name == "quit":
                    return
                try:
                    handlers[name](words) if name in handlers else self._refuse(name)
                except ExplainedError as error:
                    self._say(f"info string {error}")
            self._finish()
        finally:
            self._finish(at_once=True)

    def _refuse(self, name: str) -> None:
        self._say(f"info string There is no command {name[:40]!a}.")

    def _engine(self) -> "Engine":
        return built_in(self._resources)

    def _finish(self, *, at_once: bool = False) -> None:
        """A script sends its commands without waiting, so a search with a limit may run out."""
        if at_once or self._is_infinite:
            self._stop.set()
        if self._thread:
            self._thread.join()

    def _introduce(self, _: list[str]) -> None:
        self._say(f"id name {BUILT_IN} {version('qipan')}\nid author the Qipan project")
        self._say(f"option name MultiPV type spin default 1 min 1 max {MOST_LINES}\nuciok")

    def _get_ready(self, _: list[str]) -> None:
        self._engine()
        self._say("readyok")

    def _set_option(self, words: list[str]) -> None:
        if lines := _numbers(words).get("value") if "multipv" in map(str.lower, words) else None:
            self._lines = max(1, min(lines, MOST_LINES))

    def _start_afresh(self, _: list[str]) -> None:
        self._finish()
        self._engine().forget()

    def _set_position(self, words: list[str]) -> None:
        self._game = None  # A bad position must not leave the last one to be searched.
        end = words.index("moves") if "moves" in words else len(words)
        layout = OPENING if words[:end] == ["startpos"] else parse_fen(" ".join(words[1:end]))
        for fault in find_faults(layout):
            raise BadSetup(fault.message)
        game = Game(layout)
        for word in words[end + 1 :]:
            if not (
                {word[:2], word[2:]} <= BY_NAME.keys() and game.board.is_legal(named_move(word))
            ):
                raise IllegalMove(msg("“{move}” is not a legal move here.", move=word[:20]))
            game.push(named_move(word))
        self._game = game

    def _go(self, words: list[str]) -> None:
        self._finish()
        if not (self._game and self._game.board.can_move()):
            self._say("bestmove (none)")
            return
        asked, engine = _numbers(words), self._engine()
        nodes, depth = (max(asked[n], 1) if n in asked else None for n in ("nodes", "depth"))
        seconds = _seconds(asked, "wb"[self._game.board.side])
        self._is_infinite = "infinite" in words or (seconds, nodes, depth) == (None, None, None)
        self._stop.clear()
        limit = Limit(seconds, nodes, depth, self._stop.is_set)
        self._thread = threading.Thread(target=self._search, args=(engine, self._game, limit))
        self._thread.start()
        self._build_tiny_table(self._game)

    def _build_tiny_table(self, game: Game) -> None:
        """Beside the search, so that no clock waits for it."""
        ending = ending_of(game.board)
        if ending and ending.entries <= _TINY_TABLE and not files.is_ready(ending):
            threading.Thread(target=self._resources.prepare, args=(ending,)).start()

    def _search(self, engine: "Engine", game: Game, limit: Limit) -> None:
        began = time.monotonic()

        def report(info: Evaluation) -> None:
            milliseconds = round(1000 * (time.monotonic() - began))
            pace = f"nodes {info.nodes} nps {1000 * info.nodes // max(milliseconds, 1)}"
            for place, (moves, score) in enumerate(info.lines, 1):
                found = f"depth {info.depth} multipv {place} score {_written(score or 0)}"
                self._say(f"info {found} {pace} time {milliseconds} pv {' '.join(moves)}")

        info = with_tables(game, engine.search(game, limit, self._lines, report))
        if self._is_infinite:
            self._stop.wait()
        report(info)
        self._say(f"bestmove {info.best}")


def _numbers(words: list[str]) -> dict[str, int]:
    return {
        name: int(value)
        for name, value in pairwise(words)
        if value.removeprefix("-").isdecimal() and len(value) < 18
    }


def _seconds(asked: dict[str, int], side: str) -> float | None:
    if "movetime" in asked:
        return asked["movetime"] / 1000
    if (left := asked.get(f"{side}time")) is None:
        return None
    share = left / max(asked.get("movestogo", _MOVES_TO_GO), 1) + 0.75 * asked.get(f"{side}inc", 0)
    return min(share, left / 2) / 1000 - _OVERHEAD


def _written(score: int) -> str:
    if abs(score) < DECIDED:
        return f"cp {score}"
    return f"mate {(MATE - score + 1) // 2 if score > 0 else -((MATE + score) // 2)}"
