"""Finds the positions and games in a text that is not exact PGN."""

import re
from collections.abc import Callable, Iterator

from webapp.formats.five import c5, gomocup, psq, rif, sgf
from webapp.formats.source import excerpt
from webapp.formats.written_record import WrittenRecord, unreadable
from webapp.formats.xiangqi import dhtmlxq, xml_records
from webapp.games.registry import GAMES
from webapp.paste import calls, scanner
from webapp.paste.captions import read_captions
from webapp.paste.collection import Collection
from webapp.paste.five import links
from webapp.paste.grids import capture, columns, inline, rows
from webapp.paste.pasted_text import CLAIMED, PastedText
from webapp.paste.xiangqi import json_records
from webapp.text import msg

Reader = Callable[[PastedText], Iterator[WrittenRecord]]
# The most particular first: what one reader claims, the later ones do not see. Each has the game
# that it reads, unless that may be any, and something that the text must hold.
_READERS: list[tuple[str | None, str, Reader]] = [
    ("xiangqi", '"', json_records.read_json),
    ("xiangqi", "<", xml_records.read_xml),
    ("xiangqi", r"(?i)\[DhtmlXQ", dhtmlxq.read_dhtmlxq),
    ("tictactoe", r"\(\s*+;", sgf.read_sgf),
    ("tictactoe", rif.HINT, rif.read_rif),
    ("tictactoe", "Piskvork", psq.read_psq),
    ("tictactoe", r"[Cc]5\]", c5.read_c5),
    ("tictactoe", "oard|OARD", gomocup.read_boards),
    ("tictactoe", "omocalc", links.read_links),
    (None, "", scanner.read_games),
    ("tictactoe", r"TicTacToe|\[\s*+\[", calls.read_calls),
    ("tictactoe", r"\[\s*+\[", calls.read_move_pairs),
    ("tictactoe", columns.HINT, columns.read_columns),
    ("capture", r"[\[{(]", capture.read_arrays),
    ("tictactoe", r"[\[{(]", inline.read_arrays),
    ("capture", "/", capture.read_slashed),
    ("tictactoe", "/", inline.read_slashed),
    ("capture", "", capture.read_rows),
    ("tictactoe", "", rows.read_rows),
]
_UNCLAIMED = re.compile(rf"[^{CLAIMED}\s]")
_FENCE = re.compile(r"^[ \t]*+(?:```|~~~)[a-z0-9+]*+[ \t]*$", re.M)


def find_records(source: PastedText, *, is_whole: bool) -> list[WrittenRecord]:
    """In order. `is_whole` tells that the text is all of the input. Raises TooLarge."""
    found = Collection()
    source.overwrite((*fence.span(), CLAIMED * 3) for fence in _FENCE.finditer(source.text))
    for reads, hint, reader in _READERS:
        if not _UNCLAIMED.search(source.text):
            break
        is_wanted = source.game is None or reads in (None, source.game)
        if is_wanted and re.search(hint, source.text):
            first = len(found.records)
            for record in reader(source):
                found.add(record)
                source.count_item()
            source.overwrite((r.offset, r.end_offset, CLAIMED * 3) for r in found.records[first:])
    found.records.sort(key=lambda record: record.offset)
    read_captions(source, found.records, is_alone=is_whole and len(found.records) == 1)
    return found.records


def nothing_found(source: PastedText) -> WrittenRecord:
    content = re.search(r"\S.*", _FENCE.sub("", source.raw))
    if not content:
        return unreadable("empty", msg("There is nothing to check."))
    text = excerpt(content[0])
    if game := source.game:
        name = GAMES[game].name
        cause = msg("“{text}” does not begin a position of: {game}.", text=text, game=name)
    elif re.match("https?://", text):
        cause = msg(
            "This link holds no position. Links are never opened: paste the FEN or the game."
        )
    else:
        cause = msg("“{text}” is not a board, a FEN or a game that Qipan knows.", text=text)
    return unreadable("unrecognised", source.at(source.raw.find(content[0][:20]), cause))
