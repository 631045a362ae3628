"""Tells a record that puts each reply in brackets, as in 炮二平五（马8进7）, from variations."""

from webapp.formats.written_record import WrittenRecord
from webapp.records.written_tree import WrittenLine, WrittenMove, WrittenTree

_RED_NUMERALS = "一二三四五六七八九"


def with_replies_played(written: WrittenRecord) -> WrittenTree | None:
    """None unless every move, but perhaps the last, is followed by one bare move in brackets."""
    main, *brackets = written.tree.lines
    if not brackets or len(main.moves) - len(brackets) not in (0, 1):
        return None
    if not all(_is_reply(written, line, index) for index, line in enumerate(brackets)):
        return None
    first, reply = main.moves[0].text, brackets[0].moves[0].text
    has_other_numerals = first[-1] in _RED_NUMERALS and reply[-1].isdigit()
    has_number_for_each = any(note.code == "numbering" for note in written.notes)
    is_bare_list = written.first_number is None and len(main.moves) > 1
    if first[-1] in _RED_NUMERALS and reply[-1] in _RED_NUMERALS and not has_number_for_each:
        return None
    if not (has_number_for_each or is_bare_list or has_other_numerals):
        return None
    tree = WrittenTree()
    tree.main.intro = main.intro
    for index, move in enumerate(main.moves):
        replies: list[WrittenMove] = [line.moves[0] for line in brackets[index : index + 1]]
        for each in (move, *replies):
            tree.add(tree.main, each)
    return tree


def _is_reply(written: WrittenRecord, line: WrittenLine, index: int) -> bool:
    if line.parent or line.index != index or len(line.moves) != 1 or line.intro:
        return False
    at = line.moves[0].offset
    return bool(
        written.source
        and at
        and written.source.raw[max(at - 5, 0) : at].rstrip().endswith(("(", "（"))
    )
