"""Offers the built-in engine to a GUI, by UCI or UCCI."""

import subprocess
import sys
import threading
from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import TYPE_CHECKING

from webapp.engines import code_cache
from webapp.engines.resources import WARMING_UP, Resources
from webapp.engines.xiangqi.endgames import files
from webapp.engines.xiangqi.endgames.probing import ending_of
from webapp.engines.xiangqi.searching import built_in
from webapp.engines.xiangqi.uci.dialects import SPINS, Ucci, Uci
from webapp.engines.xiangqi.uci.requests import numbers_in, read_limit, read_position
from webapp.engines.xiangqi.uci.thinking import Thinking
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
    def __init__(self, resources: Resources, say: Callable[[str], None]) -> None:
        self._resources, self._say, self._dialect = resources, say, Uci()
        self._game: Game | None = Game(OPENING)
        self._banned: list[str] = []
        self._spins = {name: usual for name, (_, usual, _) in SPINS.items()}
        self._tick, self._is_new_game, self._has_quit = 0.001, False, False
        self._thread = threading.Thread()
        self._thinking: Thinking | None = None
        self._compiler: subprocess.Popen[bytes] | None = None

    def run(self, commands: Iterable[str]) -> None:
        handlers: dict[str, Callable[[list[str]], object]] = {
            "uci": lambda _: self._introduce(Uci()),
            "ucci": lambda _: self._introduce(Ucci()),
            "isready": self._get_ready,
            "setoption": self._set_option,
            "ucinewgame": self._start_afresh,
            "position": self._set_position,
            "banmoves": lambda words: self._banned.extend(words),
            "go": self._go,
            "ponderhit": lambda _: self._thinking.hit() if self._thinking else None,
            "stop": self._stop,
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
                self._finish()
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
        if self._thinking:
            self._thinking.stop()
        self._finish()

    def _finish(self) -> None:
        """A script sends its commands without waiting, so a search with a limit may run out."""
        if self._thinking:
            if not self._thinking.ends_by_itself:
                self._thinking.stop()
            self._thread.join()
            self._thinking = None

    def _is_compiling(self) -> bool:
        """Another process compiles, so that this one can answer and quit meanwhile."""
        if not (self._compiler or code_cache.is_compiled()):
            self._remark(WARMING_UP.render("en"))
            quiet = subprocess.DEVNULL
            self._compiler = subprocess.Popen(_COMPILE, stdin=quiet, stdout=quiet, stderr=quiet)
        return bool(self._compiler and self._compiler.poll() is None)

    def _engine(self) -> "Engine":
        engine = built_in(self._resources)
        if self._is_new_game:
            self._is_new_game = False
            try:
                engine.forget(self._spins["Hash"])
            except MemoryError:
                self._remark("There is not enough memory for so large a hash table.")
        return engine

    def _introduce(self, dialect: Uci) -> None:
        self._dialect = dialect
        self._say("\n".join(dialect.introduction()))
        self._is_compiling()

    def _get_ready(self, _: list[str]) -> None:
        """Loading takes a second, which should not come off a clock."""
        if not (self._is_compiling() or self._thread.is_alive()):
            self._engine()
        self._say("readyok")

    def _set_option(self, words: list[str]) -> None:
        name, value = self._dialect.option_in(words)
        number = numbers_in([name, value]).get(name)
        for spin, (least, _, most) in SPINS.items():
            if name == spin.lower() and number is not None:
                self._spins[spin] = max(least, min(number, most))
        if name in ("hash", "newgame"):
            self._is_new_game = True
        if name == "usemillisec":
            self._tick = 1 if value in ("false", "off") else 0.001

    def _start_afresh(self, _: list[str]) -> None:
        self._is_new_game = True

    def _set_position(self, words: list[str]) -> None:
        self._game, self._banned = (
            None,
            [],
        )  # A bad position must not leave the last to be searched.
        self._game = read_position(words)

    def _go(self, words: list[str]) -> None:
        self._finish()
        legal = [move_name(move) for move in self._game.board.legal_moves()] if self._game else []
        asked = words if "searchmoves" in words else legal
        among = [move for move in legal if move in asked and move not in self._banned]
        if not (self._game and among):
            self._say(self._dialect.no_move)
            return
        if not self._is_compiling():
            self._engine()  # Before the search's time begins.
        limit = read_limit(words, self._game.board.side, self._tick)
        limit = replace(limit, threads=self._spins["Threads"])
        self._thinking = Thinking(limit, "ponder" in words, "infinite" in words)
        job = self._thinking, self._game, [] if among == legal else among
        self._thread = threading.Thread(target=self._think, args=job)
        self._thread.start()

    def _stop(self, _: list[str]) -> None:
        if self._thinking and self._thread.is_alive():
            self._thinking.stop()
        elif isinstance(self._dialect, Ucci):
            self._say(self._dialect.no_move)

    def _think(self, thinking: Thinking, game: Game, among: list[str]) -> None:
        if self._compiler and self._compiler.wait() and self._has_quit:
            return
        # Beside the search, so that no clock waits for it.
        ending = ending_of(game.board)
        if ending and ending.entries <= _TINY_TABLE and not files.is_ready(ending):
            threading.Thread(target=self._resources.prepare, args=(ending,)).start()
        thinking.run(self._engine(), game, self._spins["MultiPV"], among, self._dialect, self._say)
