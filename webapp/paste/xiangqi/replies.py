"""Tells a record that puts each reply in brackets, as in 炮二平五（马8进7）, from variations."""

import re

from webapp.formats.written_record import WrittenRecord
from webapp.records.written_tree import WrittenLine, WrittenTree

_REDS_MOVE = re.compile(".+[进進退平][一二三四五六七八九]")
_BLACKS_MOVE = re.compile(r".+[进進退平]\d")


def with_replies_played(written: WrittenRecord) -> WrittenTree | None:
    """None unless every move, but perhaps the last, is followed by one bare move in brackets."""
    main, *brackets = written.tree.lines
    if not brackets or len(main.moves) - len(brackets) not in (0, 1):
        return None
    if not all(_is_reply(written, line, index) for index, line in enumerate(brackets)):
        return None
    has_number_for_each = any(note.code == "numbering" for note in written.notes)
    if written.first_number and len(main.moves) > 1 and not has_number_for_each:
        return None
    tree = WrittenTree()
    tree.main.intro = main.intro
    for index, move in enumerate(main.moves):
        tree.add(tree.main, move)
        if index < len(brackets):
            tree.add(tree.main, brackets[index].moves[0])
    return tree


def numerals_alternate(line: WrittenLine) -> bool:
    """In Chinese, Red's moves have Chinese numerals and Black's have digits."""
    sides = _REDS_MOVE, _BLACKS_MOVE
    return all(sides[ply % 2].fullmatch(move.text) for ply, move in enumerate(line.moves))


def _is_reply(written: WrittenRecord, line: WrittenLine, index: int) -> bool:
    if line.parent or line.index != index or len(line.moves) != 1 or line.intro:
        return False
    at = line.moves[0].offset or 0
    before = written.source.raw[max(at - 5, 0) : at] if written.source else ""
    return before.rstrip().endswith(("(", "（"))
