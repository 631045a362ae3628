"""Follows a game's first moves down the tree of openings in `rules.txt`."""

from collections import defaultdict
from functools import cache
from pathlib import Path
from typing import NamedTuple

from webapp.games.xiangqi.fen import OPENING
from webapp.games.xiangqi.geometry import (
    FILE_OF,
    file_number,
    named_move,
    origin_of,
    own_rank,
    target_of,
)

NAMED_PLIES = 20  # Later moves change no opening's name.
UNUSUAL = "A00"
_NEVER = NAMED_PLIES
Played = dict[str, int]  # The ply of each move, from 0.


class _Condition(NamedTuple):
    moves: list[str]
    plies: int
    before: str
    is_negated: bool

    @classmethod
    def parse(cls, text: str) -> "_Condition":
        text, _, number = text.partition("@")
        moves, _, before = text.lstrip("!").partition("<")
        plies = 2 * int(number) if number else NAMED_PLIES
        return cls(moves.split("/"), plies, before, text.startswith("!"))

    def met_at(self, played: Played) -> int:
        ply = min([played.get(move, _NEVER) for move in self.moves])
        is_played = ply < self.plies and ply < played.get(self.before, _NEVER)
        if self.is_negated:
            return _NEVER if is_played else 0
        return ply if is_played else _NEVER


class _Branch(NamedTuple):
    code: str
    is_fallback: bool
    conditions: list[_Condition]


@cache
def branches() -> dict[str, list[_Branch]]:
    """By the code that they branch from."""
    found = defaultdict(list)
    path = list[str]()
    for line in Path(__file__).with_name("rules.txt").read_text(encoding="utf-8").splitlines():
        if not line.startswith("#"):
            code, *words = line.split()
            path[line.index(code) // 2 :] = [code]
            conditions = [_Condition.parse(word) for word in words if word != "else"]
            if conditions:
                found[path[-2]].append(_Branch(code, "else" in words, conditions))
    return dict(found)


@cache
def _spelt(piece: int, move: int, is_mirrored: bool) -> str:
    """Unlike WXF, it names a file even where two pieces share it."""
    side = piece >> 3
    origin = origin_of(move)
    target = target_of(move)
    first, last = (abs(10 * is_mirrored - file_number(side, at)) for at in (origin, target))
    advance = own_rank(side, target) - own_rank(side, origin)
    way = "+" if advance > 0 else "-" if advance else "="
    number = abs(advance) if FILE_OF[origin] == FILE_OF[target] else last
    return f"{'.KAEHRCP.kaehrcp'[piece]}{first}{way}{number}"


def _played(moves: list[str], is_mirrored: bool) -> Played:
    points = [*OPENING.points]
    played = Played()
    for ply, move in enumerate(map(named_move, moves[:NAMED_PLIES])):
        piece = points[target_of(move)] = points[origin_of(move)]
        name = _spelt(piece, move, is_mirrored)
        played.setdefault(name + "+" if name in played else name, ply)
    return played


def _follow(played: Played) -> str:
    code = UNUSUAL
    while True:
        taken = [
            (branch.is_fallback, ply, index, branch.code)
            for index, branch in enumerate(branches().get(code, ()))
            if (ply := max([each.met_at(played) for each in branch.conditions])) < _NEVER
        ]
        if not taken:
            return code
        code = min(taken)[-1]


@cache
def _is_mirrored(first_move: str) -> bool:
    return _follow(_played([first_move], is_mirrored=False)) == UNUSUAL


def code_of(moves: list[str]) -> str:
    """Of a game from the usual start."""
    return _follow(_played(moves, _is_mirrored(moves[0]))) if moves else UNUSUAL
