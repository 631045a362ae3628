"""The words above an item, which give it a title and perhaps its players."""

import re

from webapp.formats import pgn
from webapp.formats.source import excerpt
from webapp.formats.written_record import WrittenRecord
from webapp.paste.pasted_text import PastedText

_LABELS = {
    "Red": "red|[红紅][方棋]",
    "Black": "black|黑[方棋]",
    "Title": "title|标题|標題",
    "Event": "event|赛事|賽事|比赛|比賽",
    "Date": "date|日期",
}
_LABEL = re.compile(
    rf"(?i)(?<![^\s,，;；])(?:{'|'.join(f'(?P<{tag}>{words})' for tag, words in _LABELS.items())})"
    r" ?[:：]"
)
_FIRST_NUMBER = re.compile(r"[1１] ?[.．、]")
_SENTENCE_END = re.compile(r"[.。?？!！:：]\s*\Z|```")
_BELOW_AN_ITEM = re.compile(r".*\n(?:.+\n)*(?=\s*\n)|.*\n")
_NO_TITLE = re.compile(r"(?i)position( fen)?|fen|.*[=>]")


def split_gap(gap: str) -> tuple[str, str]:
    """The text between two items, as the part of each.

    The first has the rest of its line, and what hangs directly below it before a blank line.
    """
    end = found.end() if (found := _BELOW_AN_ITEM.match(gap)) else 0
    return gap[:end], gap[end:]


def read_captions(source: PastedText, items: list[WrittenRecord], *, is_alone: bool) -> None:
    """Several items need titles to tell them apart. A lone game takes only a heading."""
    done = 0
    for item in items:
        item.title = item.title or pgn.title_from(item.tags, item.variant.sides)
        gap = source.raw[max(done, item.offset - 200) : item.offset]
        if done:
            gap = split_gap(gap)[1]
        lines = [line for line in gap.split("\n") if re.search(r"[^\W\d_]", line)]
        is_game = _FIRST_NUMBER.match(source.raw, item.offset)
        if is_game and item.variant.game == "xiangqi" and not item.tags:
            item.tags.update(field for line in lines for field in _fields(line))
            lines = [line for line in lines if not _fields(line)]
        if is_alone:
            is_headed = is_game and gap.rstrip(" \t").endswith("\n")
            lines = [line for line in lines if is_headed and not _SENTENCE_END.search(line)]
        title = lines[-1].strip(" \t#*-:：,;\"'`[(") if lines else ""
        if not item.title:
            title = item.tags.get("Title") or ("" if _NO_TITLE.fullmatch(title) else title)
            item.title = excerpt(title, 80) or pgn.title_from(item.tags, item.variant.sides)
        done = item.end_offset


def _fields(line: str) -> list[tuple[str, str]]:
    """Such as "红方：王小明 黑方：李老师"."""
    labels = [*_LABEL.finditer(line)]
    if not labels or line[: labels[0].start()].strip():
        return []
    ends = [*(label.start() for label in labels[1:]), len(line)]
    pairs = zip(labels, ends, strict=True)
    fields = (
        (label.lastgroup, line[label.end() : end].strip(" \t　,，;；")) for label, end in pairs
    )
    return [(name, value) for name, value in fields if name and value]
