"""Reads the `position` and `go` commands, of UCI and UCCI alike."""

from itertools import pairwise

from webapp.engines.limits import Limit
from webapp.games.faults import BadSetup, IllegalMove
from webapp.games.xiangqi.fen import OPENING, parse_fen
from webapp.games.xiangqi.game import Game
from webapp.games.xiangqi.geometry import BY_NAME, named_move
from webapp.games.xiangqi.legality import find_faults
from webapp.text import msg

_MOVES_TO_GO, _OVERHEAD = 30, 0.03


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
    return game


def numbers_in(words: list[str]) -> dict[str, int]:
    """By the word before each."""
    return {
        name: int(value)
        for name, value in pairwise(words)
        if value.removeprefix("-").isdecimal() and len(value) < 18
    }


def read_limit(words: list[str], side: int, tick: float) -> Limit:
    """`tick` is the unit of UCCI's times, in seconds."""
    asked, colour = numbers_in(words), "wb"[side]
    nodes, depth = (max(asked[n], 1) if n in asked else None for n in ("nodes", "depth"))
    if "movetime" in asked:
        return Limit(asked["movetime"] / 1000, nodes, depth)
    if "time" in asked:
        left, increment = tick * asked["time"], tick * asked.get("increment", 0)
    elif f"{colour}time" in asked:
        left, increment = asked[f"{colour}time"] / 1000, asked.get(f"{colour}inc", 0) / 1000
    else:
        return Limit(None, nodes, depth)
    share = left / (max(asked.get("movestogo", 0), 0) or _MOVES_TO_GO) + 0.75 * increment
    return Limit(min(share, left / 2) - _OVERHEAD, nodes, depth)
