"""Reads the `position` and `go` commands, of UCI and UCCI alike."""

import re
from dataclasses import replace
from itertools import pairwise

from webapp.engines.limits import Limit
from webapp.games.faults import BadSetup, IllegalMove
from webapp.games.xiangqi.fen import OPENING, parse_fen
from webapp.games.xiangqi.game import MOVE_LIMIT, Game
from webapp.games.xiangqi.geometry import BY_NAME, named_move
from webapp.games.xiangqi.legality import find_faults
from webapp.text import msg

_MOVES_TO_GO, _OVERHEAD = 30, 0.03
_DEPTH_IF_FORCED = 6  # Enough for a score, and a move to ponder on.
_NUMBER = re.compile(r"(-?[0-9]{1,17})(\.[0-9]*)?")


def read_position(words: list[str]) -> Game:
    """Raises ExplainedError."""
    end = words.index("moves") if "moves" in words else len(words)
    layout = OPENING if words[:end] == ["startpos"] else parse_fen(" ".join(words[1:end]))
    for fault in find_faults(layout):
        raise BadSetup(fault.message)
    game = Game(layout)
    for word in words[end + 1 :]:
        if not ({word[:2], word[2:]} <= BY_NAME.keys() and game.board.is_legal(named_move(word))):
            raise IllegalMove(msg("“{move}” is not a legal move here.", move=word[:20]))
        game.push(named_move(word))
    return _with_time_to_play(game) if game.counted_plies() >= MOVE_LIMIT else game


def _with_time_to_play(game: Game) -> Game:
    """The GUI has a later move limit. Past ours every move would draw, and any might be chosen."""
    recent = game.moves[-MOVE_LIMIT // 2 :]
    for _ in recent:
        game.pop()
    renewed = Game(replace(parse_fen(game.fen), clock=0))
    for move in recent:
        renewed.push(move)
    return renewed


def numbers_in(words: list[str]) -> dict[str, int]:
    """By the word before each."""
    pairs = ((name, _NUMBER.fullmatch(value)) for name, value in pairwise(words))
    return {name: int(number[1]) for name, number in pairs if number}


def read_limit(words: list[str], side: int, tick: float, choices: int) -> Limit:
    """`tick` is the unit of UCCI's times, in seconds."""
    asked = numbers_in(words)
    colour = "wb"[side]
    nodes, depth = (max(asked[n], 1) if n in asked else None for n in ("nodes", "depth"))
    if "mate" in asked:  # Reductions hide a mate from a search that is only as deep.
        depth = depth or 4 * max(asked["mate"], 1) + 4
    if "movetime" in asked:
        return Limit(asked["movetime"] / 1000, nodes, depth)
    if "time" in asked:
        left = tick * asked["time"]
        increment = tick * asked.get("increment", 0)
    elif f"{colour}time" in asked:
        left = asked[f"{colour}time"] / 1000
        increment = asked.get(f"{colour}inc", 0) / 1000
    else:
        return Limit(None, nodes, depth)
    share = left / (max(asked.get("movestogo", 0), 0) or _MOVES_TO_GO) + 0.75 * increment
    depth = depth or (_DEPTH_IF_FORCED if choices == 1 else None)
    return Limit(min(share, left / 2) - _OVERHEAD, nodes, depth)
