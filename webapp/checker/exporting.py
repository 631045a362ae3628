"""A record or a book as a text, a file or a picture. Each reads back."""

import re
from dataclasses import replace

from webapp.formats.pgn import TAG_START, title_from, write_game, write_tags
from webapp.games.drawing import View, svg
from webapp.paste.options import Options
from webapp.paste.reading import read_records
from webapp.records.movetext import RESULTS, write_moves
from webapp.records.record import Record
from webapp.records.tree import NO_MOVE, Node


def as_text(record: Record) -> str:
    """The shortest text that reads back. A bare position leaves out the run length."""
    root = record.root
    says_more = record.variant.rule or (record.variant.k and " " in record.start)
    is_bare = not (root.children or root.unplayed or root.comment or record.tags or says_more)
    return record.start if is_bare and record.variant.is_played else write_game(record)


def for_writing(record: Record) -> Record:
    """With its title among its tags. It stops at the same fault when it is read."""
    whole = record
    if record.variant.is_played and record.title != title_from(record.tags, record.variant.sides):
        tags = {name: value for name, value in record.tags.items() if name.lower() != "title"}
        whole = replace(record, tags=tags | ({"Title": record.title} if record.title else {}))
    end = record.end
    if end.fault and not reads_back(as_text(whole), [record]):
        # Its fault was not in the move itself, but in who made it or how it came to be read.
        faulty = next(iter(end.unplayed), Node(NO_MOVE, comment=str(end.fault.message)))
        said = "\n".join(filter(None, [faulty.move * (faulty.move != NO_MOVE), faulty.comment]))
        end.unplayed = [replace(faulty, move=NO_MOVE, comment=said), *end.unplayed[1:]]
    return whole


def _unreadable(record: Record) -> str:
    """It keeps its text, and its place, so that the others keep their numbers."""
    if re.match(TAG_START, record.text) and record.text.endswith((*RESULTS, "*")):
        again, *others = read_records(record.text, Options())
        if not (again.start or others) and again.title == record.title:
            return record.text + "\n"
    tags = write_tags(({"Title": record.title} if record.title else {}) | {"FEN": "?"})
    return f"{tags}{write_moves(Node(comment=record.text), 0, str, str)} *\n"


def as_file(records: list[Record], notation: str = "iccs") -> str:
    def write(record: Record) -> str:
        if not record.start:
            return _unreadable(record)
        needs_heading = record.title and not record.variant.is_played
        heading = f"# {' '.join(record.title.split())}\n" if needs_heading else ""
        return heading + write_game(for_writing(record), notation)

    return "\n".join(map(write, records))


def reads_back(text: str, records: list[Record], k: int | None = None) -> bool:
    """Whether the text gives the same games, positions and verdicts."""

    def gist(record: Record) -> tuple[str, str, str]:
        return record.variant.key, record.verdict, record.judgement.position

    return [*map(gist, read_records(text, Options(k=k)))] == [*map(gist, records)]


def as_picture(record: Record, language: str, view: View, *, as_file: bool = False) -> str:
    variant, judged = record.variant, record.judgement
    if not record.start:
        return ""
    marked = {cell: kind for kind, cells in judged.marks.items() for cell in cells}
    marked |= {cell: "fault" for fault in judged.faults for cell in fault.cells}
    text = write_game(Record(variant, judged.position)) if variant.k else judged.position
    label = variant.name.render(language)
    return svg(variant.draw(judged, marked, view), label, text if as_file else None)
