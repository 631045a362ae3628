"""Offers the built-in engine to a GUI, by UCI or UCCI."""

import subprocess
import sys
import threading
import traceback
from collections.abc import Callable, Iterable
from concurrent.futures import Future, ThreadPoolExecutor
from copy import deepcopy
from dataclasses import replace
from typing import TYPE_CHECKING

from webapp.engines import code_cache
from webapp.engines.resources import WARMING_UP, Resources
from webapp.engines.xiangqi.endgames import files
from webapp.engines.xiangqi.endgames.probing import ending_of
from webapp.engines.xiangqi.searching import built_in
from webapp.engines.xiangqi.uci.dialects import SPINS, Ucci, Uci
from webapp.engines.xiangqi.uci.requests import numbers_in, read_limit, read_position
from webapp.engines.xiangqi.uci.thinking import Question, Thinking
from webapp.games.xiangqi.fen import OPENING
from webapp.games.xiangqi.game import Game
from webapp.games.xiangqi.geometry import move_name
from webapp.text import ExplainedError

if TYPE_CHECKING:
    from webapp.engines.xiangqi.engine import Engine

_TINY_TABLE = 1_000_000  # Entries. It takes about a second.
_COMPILE = (
    sys.executable,
    "-c",
    "from webapp.engines.code_cache import compile_all; compile_all()",
)


class UciServer:
    """One thread reads the commands. Another does all that needs the engine, in their order."""

    def __init__(self, resources: Resources, say: Callable[[str], None]) -> None:
        self._resources = resources
        self._say = say
        self._dialect = Uci()
        self._game: Game | None = Game(OPENING)
        self._banned: list[str] = []
        self._spins = {name: usual for name, (_, usual, _) in SPINS.items()}
        self._tick, self._has_quit = 0.001, False
        self._worker = ThreadPoolExecutor(1)
        self._searches: list[Thinking] = []
        self._compiler: subprocess.Popen[bytes] | None = None

    def run(self, commands: Iterable[str]) -> None:
        handlers: dict[str, Callable[[list[str]], object]] = {
            "uci": lambda _: self._introduce(Uci()),
            "ucci": lambda _: self._introduce(Ucci()),
            "isready": self._get_ready,
            "setoption": self._set_option,
            "ucinewgame": lambda _: self._start_afresh(),
            "position": self._set_position,
            "banmoves": lambda words: self._banned.extend(words),
            "go": self._go,
            "ponderhit": self._hit,
            "stop": self._stop,
            "probe": lambda _: self._say("pophash"),  # UCCI lets it show nothing of the table.
        }
        try:
            for name, *words in filter(None, map(str.split, commands)):
                if name == "quit":
                    break
                try:
                    handlers[name](words) if name in handlers else self._refuse(name)
                except ExplainedError as error:
                    self._remark(str(error))
            else:
                self._stop_endless_searches()
                if self._unanswered():
                    self._worker.shutdown()
        finally:
            self._close()
        if self._dialect.farewell:
            self._say(self._dialect.farewell)

    def _remark(self, text: str) -> None:
        self._say(f"{self._dialect.remark} {text}")

    def _refuse(self, name: str) -> None:
        self._remark(f"There is no command {name[:40]!a}.")

    def _close(self) -> None:
        self._has_quit = True
        if self._compiler:
            self._compiler.kill()
            self._compiler.wait()
        for thinking in self._unanswered():
            thinking.stop()
        self._worker.shutdown()

    def _unanswered(self) -> list[Thinking]:
        self._searches = [each for each in self._searches if not each.is_answered]
        return self._searches

    def _stop_endless_searches(self) -> None:
        """A script sends its commands without waiting, so a search with a limit may run out."""
        for thinking in self._unanswered():
            if not thinking.ends_by_itself:
                thinking.stop()

    def _is_compiling(self) -> bool:
        """Another process compiles, so that this one can answer and quit meanwhile."""
        if not (self._compiler or code_cache.is_compiled()):
            self._remark(WARMING_UP.render("en"))
            quiet = subprocess.DEVNULL
            self._compiler = subprocess.Popen(_COMPILE, stdin=quiet, stdout=quiet, stderr=quiet)
        return bool(self._compiler and self._compiler.poll() is None)

    def _is_abandoned(self) -> bool:
        """Wait for the compiler. True if `quit` ended it."""
        return bool(self._compiler and self._compiler.wait() and self._has_quit)

    def _prepare(self, step: Callable[["Engine"], None] = lambda _: None) -> Future[None]:
        """Load the engine now, as that takes a second which should not come off a clock."""

        def run() -> None:
            try:
                if not (self._is_abandoned() or (self._has_quit and not self._searches)):
                    step(built_in(self._resources))
            except MemoryError:
                self._remark("There is not enough memory for so large a hash table.")
            except Exception as error:
                self._remark(f"The engine could not be loaded: {error!a}")

        self._is_compiling()
        return self._worker.submit(run)

    def _introduce(self, dialect: Uci) -> None:
        self._dialect = dialect
        self._say("\n".join(dialect.introduction()))
        self._is_compiling()
        if isinstance(dialect, Ucci):  # Such a GUI need not send `isready`.
            self._prepare()

    def _start_afresh(self) -> None:
        megabytes, threads = self._spins["Hash"], self._spins["Threads"]
        self._prepare(lambda engine: engine.forget(megabytes, threads))

    def _get_ready(self, _: list[str]) -> None:
        if not self._is_compiling() and all(each.is_stopped for each in self._unanswered()):
            self._prepare().result()
        self._say("readyok")

    def _set_option(self, words: list[str]) -> None:
        name, value = self._dialect.option_in(words)
        number = numbers_in([name, value]).get(name)
        for spin, (least, usual, most) in SPINS.items():
            if name == spin.lower() and number is not None:
                self._spins[spin] = max(least, min(number or usual, most))  # UCCI's 0 is "any".
        if name in ("hash", "threads", "newgame"):
            self._start_afresh()
        if name == "usemillisec":
            self._tick = 1 if value in ("false", "off") else 0.001

    def _set_position(self, words: list[str]) -> None:
        # A bad position must not leave the last one to be searched.
        self._game, self._banned = None, []
        self._game = read_position(words)

    def _go(self, words: list[str]) -> None:
        self._stop_endless_searches()
        game = deepcopy(self._game)  # Listing its moves changes its board for a moment.
        legal = [move_name(move) for move in game.board.legal_moves()] if game else []
        asked = words if "searchmoves" in words else legal
        moves = [move for move in legal if move in asked and move not in self._banned]
        limit = read_limit(words, game.board.side if game else 0, self._tick, len(moves))
        limit = replace(limit, threads=self._spins["Threads"])
        thinking = Thinking(
            Question(game, moves, limit, self._spins["MultiPV"]),
            is_pondering="ponder" in words,
            is_infinite="infinite" in words,
        )
        self._searches.append(thinking)
        self._is_compiling()
        self._worker.submit(self._think, thinking)

    def _hit(self, _: list[str]) -> None:
        for thinking in self._unanswered():
            thinking.hit()

    def _stop(self, _: list[str]) -> None:
        searches = self._unanswered()
        for thinking in searches:
            thinking.stop()
        if not searches and isinstance(self._dialect, Ucci):
            self._say(self._dialect.no_move)

    def _think(self, thinking: Thinking) -> None:
        if self._is_abandoned():
            return
        game = thinking.question.game
        line = thinking.question.moves[:1]
        try:
            if game and line:
                self._build_table_for(game)
                line = thinking.search(built_in(self._resources), self._dialect, self._say)
        except Exception as error:  # A GUI would wait for ever for its move.
            traceback.print_exc()
            self._remark(f"The search failed, so this move is only legal: {error!a}")
        thinking.answer(line, self._dialect, self._say)

    def _build_table_for(self, game: Game) -> None:
        """Beside the search, so that no clock waits for it."""
        ending = ending_of(game.board)
        if ending and ending.entries <= _TINY_TABLE and not files.is_ready(ending):
            threading.Thread(target=self._resources.prepare, args=(ending,)).start()
