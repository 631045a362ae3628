"""Speaks the Gomocup protocol, in which a point is `column,row` from 0 at the top left."""

import time
from collections.abc import Callable, Iterator
from importlib.metadata import version
from random import Random

from webapp.engines.five import computer, swap2
from webapp.engines.five.analysis import built_in
from webapp.engines.levels import TOP_LEVEL
from webapp.engines.limits import NODES_A_SECOND, Limit
from webapp.engines.resources import Resources
from webapp.games.five.rules import GOMOCUP_NUMBERS, LARGEST_SEARCHED, Position, Rule

_RULES = {number: rule for rule, number in GOMOCUP_NUMBERS.items()} | {5: Rule.RENJU}
_FIRST_STONES = 3
_SMALLEST = 5
_OWN = 1
_FOE = 2
_MOVES_AHEAD = 20  # A match's time is shared as if so many were still to come.
_MARGIN, _MARGIN_SHARE = 0.01, 0.03  # For the pipes, and for stopping the search.


class _BadCommand(Exception):
    pass


class GomocupServer:
    def __init__(self, resources: Resources, write: Callable[[str], None]) -> None:
        self._resources = resources
        self._write = write
        self._random = Random()
        self._size, self._stones = 0, dict[int, int]()  # Whose each is, in the order of play.
        self._info = {"rule": 0, "timeout_turn": 5000, "timeout_match": 0}
        self._asked_at = 0.0
        self._lines = iter(list[str]())

    def run(self, lines: Iterator[str]) -> None:
        self._lines = lines
        for line in lines:
            self._asked_at = time.monotonic()
            command, *rest = [*line.split(maxsplit=1), ""]
            if command.upper() == "END":
                return
            try:
                if answer := getattr(self, f"_on_{command.lower()}", None):
                    answer(rest[0].strip())
                elif command:
                    self._write(f"UNKNOWN {command[:40]}")
            except _BadCommand as refusal:
                self._write(f"ERROR {refusal}")

    def _on_about(self, _: str) -> None:
        self._write(f'name="Qipan", version="{version("qipan")}"')

    def _on_start(self, size: str) -> None:
        """All is loaded here, where no clock runs."""
        if size not in map(str, range(_SMALLEST, LARGEST_SEARCHED + 1)):
            raise _BadCommand(f"the board's size must be from {_SMALLEST} to {LARGEST_SEARCHED}")
        for rule in Rule:
            built_in(self._resources).search(Position(rule, 9, "." * 81, 0), Limit(nodes=1))
        self._size = int(size)
        self._on_restart("")

    def _on_rectstart(self, sizes: str) -> None:
        width, _, height = sizes.replace(" ", "").partition(",")
        if width != height:
            raise _BadCommand("the board must be square")
        self._on_start(width)

    def _on_restart(self, _: str) -> None:
        self._stones.clear()
        self._write("OK")

    def _on_info(self, setting: str) -> None:
        name, _, value = setting.partition(" ")
        if value.strip().removeprefix("-").isdecimal():
            self._info[name.lower()] = int(value)

    def _on_begin(self, _: str) -> None:
        self._move()

    def _on_turn(self, point: str) -> None:
        self._place(self._stones, point, _FOE)
        self._move()

    def _on_takeback(self, point: str) -> None:
        if not self._stones.pop(self._point(point), None):
            raise _BadCommand(f"there is no stone on {point}")
        self._write("OK")

    def _on_board(self, _: str) -> None:
        stones: dict[int, int] = {}
        for line in self._until_done():
            point, _, who = line.rpartition(",")
            if who.strip() not in ("1", "2"):
                raise _BadCommand("a stone is x,y,1 or x,y,2")
            self._place(stones, point, int(who))
        self._stones = stones
        self._move()

    def _on_swap2board(self, _: str) -> None:
        """It opens, or else takes a side: Black by SWAP, and White by a move."""
        stones = dict[int, int]()
        points = self._until_done()
        for number, point in enumerate(points):
            self._place(stones, point, _OWN if number % 2 else _FOE)
        if len(stones) not in (0, 3, 5):
            raise _BadCommand("a swap2 opening has 0, 3 or 5 stones")
        self._stones = stones
        if not stones:
            limit = Limit(
                nodes=round(self._seconds() * NODES_A_SECOND / 2) + 100,
                should_stop=self._limit().should_stop,
            )
            while len(self._stones) < _FIRST_STONES:
                self._add(
                    swap2.balanced_move(self._position(), limit, self._resources, self._random)
                )
                self._change_sides()
            self._change_sides()
            self._write(" ".join(map(self._name, self._stones)))
        elif swap2.better_side(self._position(), self._limit(0.5), self._resources) == "x":
            self._change_sides()
            self._write("SWAP")
        else:
            self._move()

    def _change_sides(self) -> None:
        self._stones = {point: _OWN + _FOE - who for point, who in self._stones.items()}

    def _until_done(self) -> list[str]:
        lines = iter(lambda: next(self._lines, "DONE").strip().upper(), "DONE")
        return [line for line in lines if line]

    def _point(self, text: str) -> int:
        numbers = [each.strip() for each in text.split(",")]
        if len(numbers) != 2 or not {*numbers} <= {*map(str, range(self._size))}:
            raise _BadCommand(f"{text[:40]} is not a point of the board")
        return int(numbers[1]) * self._size + int(numbers[0])

    def _name(self, point: int) -> str:
        return f"{point % self._size},{point // self._size}"

    def _place(self, stones: dict[int, int], text: str, who: int) -> None:
        if (point := self._point(text)) in stones:
            raise _BadCommand(f"{text} is taken")
        stones[point] = who

    def _add(self, move: str) -> int:
        row, column = map(int, move.split(","))
        self._stones[row * self._size + column] = _OWN
        return row * self._size + column

    def _position(self) -> Position:
        """With itself to move, as White if it has the fewer stones."""
        if not self._size:
            raise _BadCommand("START comes first")
        if not (rule := _RULES.get(self._info["rule"])):
            raise _BadCommand("the rule must be 0, 1 or 4")
        owners = [*self._stones.values()]
        mover = int(owners.count(_OWN) < owners.count(_FOE))
        marks = {_OWN: "XO"[mover], _FOE: "OX"[mover], None: "."}
        cells = "".join(marks[self._stones.get(point)] for point in range(self._size**2))
        return Position(rule, self._size, cells, mover, tuple(self._stones)[-2:])

    def _seconds(self) -> float:
        info = self._info
        left = info.get("time_left", info["timeout_match"]) if info["timeout_match"] else None
        allowed = min(
            info["timeout_turn"], info["timeout_turn"] if left is None else left / _MOVES_AHEAD
        )
        return max(allowed / 1000 * (1 - _MARGIN_SHARE) - _MARGIN, 0)

    def _limit(self, share: float = 1) -> Limit:
        """By the wall clock alone, as the manager judges."""
        deadline = self._asked_at + share * self._seconds()
        return Limit(should_stop=lambda: time.monotonic() >= deadline)

    def _move(self) -> None:
        position = self._position()
        engine = built_in(self._resources)
        if not engine.run(position, Limit(), engine.guesses):
            raise _BadCommand("there is no move to make")
        move = computer.choose(position, TOP_LEVEL, self._limit(), self._resources, self._random)
        self._write(self._name(self._add(move)))
