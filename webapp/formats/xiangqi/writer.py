"""Writes a game as PGN."""

from webapp.games.xiangqi.fen import Layout
from webapp.games.xiangqi.geometry import NAMES
from webapp.games.xiangqi.notation.moves import spell_line
from webapp.records import pgn

_FORMATS = {"iccs": "ICCS", "wxf": "WXF", "zh-Hans": "Chinese", "zh-Hant": "Chinese"}
_RESULTS = ("1-0", "0-1", "1/2-1/2")


def write_pgn(
    layout: Layout,
    moves: list[int],
    tags: dict[str, str],
    comments: dict[int, str],
    notation: str = "iccs",
) -> str:
    own = {"Game": "Chinese Chess", "Format": _FORMATS[notation], "FEN": layout.fen}
    kept = {name: value for name, value in tags.items() if name.title() not in ("Game", "Format")}
    if notation == "iccs":
        words = [f"{NAMES[move >> 7]}-{NAMES[move & 127]}".upper() for move in moves]
    else:
        words = [spelt[notation] for spelt in spell_line(layout.board(), moves)]
    parts = [pgn.write_tags({"Game": own["Game"]} | kept | own), _comment(comments, 0)]
    for index, word in enumerate(words):
        turn, second = divmod(index + layout.side, 2)
        if not second or index == 0:
            parts.append(f"\n{turn + 1}.{'..' * second}")
        parts += [f" {word}", _comment(comments, index + 1)]
    result = tags.get("Result")
    return f"{''.join(parts)}\n{result if result in _RESULTS else '*'}\n"


def _comment(comments: dict[int, str], ply: int) -> str:
    # PGN has no way to escape a brace.
    return " {" + comments[ply].replace("}", "｝") + "}" if ply in comments else ""
