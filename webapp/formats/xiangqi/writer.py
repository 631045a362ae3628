"""Writes a record as PGN."""

from webapp.games.xiangqi.geometry import named_move
from webapp.games.xiangqi.notation.moves import DIALECTS, parse, spellings
from webapp.games.xiangqi.play import start_of
from webapp.records import pgn
from webapp.records.tree import Node, Record

FORMATS = {"iccs": "ICCS", "wxf": "WXF", "zh-Hans": "Chinese", "zh-Hant": "Chinese"}


def spell_tree(record: Record) -> dict[Node, dict[str, str]]:
    """Each move in each notation but ICCS."""
    board, spelt = start_of(record.setup).board(), {}
    undo: list[tuple[int, int]] = []
    for node in record.walk():
        if node is None:
            board.unmake(*undo.pop())
        else:
            move = named_move(node.move)
            spelt[node] = spellings(board, move)
            undo.append((move, board.make(move)))
    return spelt


def write_pgn(record: Record, notation: str = "iccs") -> str:
    layout = start_of(record.setup)
    own = {"Game": "Chinese Chess", "Format": FORMATS[notation], "FEN": layout.fen}
    kept = {name: value for name, value in record.tags.items() if name.title() not in own}
    spelt = {} if notation == "iccs" else spell_tree(record)

    def spell(node: Node) -> str:
        return spelt[node][notation] if spelt else f"{node.move[:2]}-{node.move[2:]}".upper()

    if record.root.unplayed and not record.root.children:
        del own["Format"]  # It would say how ranks are numbered, which is not settled yet.
    first_ply = 2 * (layout.number - 1) + layout.side
    moves = pgn.write_moves(record.root, first_ply, spell, _as_written)
    return pgn.write_tags({"Game": own["Game"]} | kept | own) + moves + pgn.write_result(kept)


def _as_written(text: str) -> str | None:
    return text if text == text.strip() and any(parse(text, each) for each in DIALECTS) else None
