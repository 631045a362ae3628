"""A checked position as a text, a file or a picture. Each reads back."""

from webapp.checker.adapters import ADAPTERS
from webapp.checker.checking import Checked
from webapp.formats.pictures.shapes import svg
from webapp.games.protocol import Setup
from webapp.games.registry import GAME_NAMES, GAMES
from webapp.records.tree import Record


def as_text(record: Record) -> str:
    """The shortest text that reads back. A bare position leaves out the run length."""
    is_bare = not record.root.children and not record.root.comment and record.game in GAMES
    return (is_bare and record.setup.position) or ADAPTERS[record.game].write(record)


def as_picture(checked: Checked, language: str, notation: str, *, as_file: bool = False) -> str:
    record, judged = checked.document.record, checked.judgement
    if not (record and judged):
        return ""
    marked = {cell: kind for kind, cells in judged.marks.items() for cell in cells}
    marked |= {cell: "fault" for fault in checked.faults for cell in fault.cells}
    adapter, position = (
        ADAPTERS[record.game],
        Record(record.game, Setup(judged.position, k=record.setup.k)),
    )
    text = adapter.write(position) if record.setup.k else judged.position
    label = GAME_NAMES[record.game].render(language)
    return svg(adapter.draw(judged, marked, notation), label, text if as_file else None)
