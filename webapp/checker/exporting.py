"""A record or a book as a text, a file or a picture. Each reads back."""

from dataclasses import replace

from webapp.checker.adapters import ADAPTERS
from webapp.checker.checking import Checked
from webapp.formats.items import Document
from webapp.games.drawing import View, svg
from webapp.games.registry import GAMES, game_name
from webapp.paste.reading import Options, read_input
from webapp.records.pgn import title_from, write_tags
from webapp.records.tree import NO_MOVE, Node, Record

# An item that could not be read keeps its place, so that the others keep their numbers.
_UNREADABLE = '[FEN "?"]\n*\n'


def as_text(record: Record) -> str:
    """The shortest text that reads back. A bare position leaves out the run length."""
    root = record.root
    is_bare = not (root.children or root.unplayed or root.comment or record.tags)
    position = record.setup.position if is_bare and record.game in GAMES else None
    return position or ADAPTERS[record.game].write(record)


def whole_record(document: Document) -> Record | None:
    """With its title among its tags. It stops at the same fault when it is read."""
    if not (record := document.record):
        return None
    rules = GAMES.get(record.game)
    if rules and document.title != title_from(record.tags, rules.sides):
        tags = {name: value for name, value in record.tags.items() if name.lower() != "title"}
        record = replace(record, tags=tags | ({"Title": document.title} if document.title else {}))
    end = record.end
    if document.fault and not reads_back(as_text(record), [document]):
        # Its fault was not in the move itself, but in who made it or how it came to be read.
        faulty = next(iter(end.unplayed), Node(NO_MOVE, comment=str(document.fault.message)))
        said = "\n".join(filter(None, [faulty.move * (faulty.move != NO_MOVE), faulty.comment]))
        end.unplayed = [replace(faulty, move=NO_MOVE, comment=said), *end.unplayed[1:]]
    return record


def as_file(documents: list[Document], notation: str = "iccs") -> str:
    def write(document: Document) -> str:
        if not (record := whole_record(document)):
            return write_tags({"Title": document.title} if document.title else {}) + _UNREADABLE
        has_tags = record.game in GAMES
        heading = (
            f"# {' '.join(document.title.split())}\n" if document.title and not has_tags else ""
        )
        return heading + ADAPTERS[record.game].write(record, notation)

    return "\n".join(map(write, documents))


def reads_back(text: str, documents: list[Document], k: int | None = None) -> bool:
    """Whether the text gives the same games, positions and verdicts."""

    def gist(document: Document) -> tuple[object, ...]:
        checked = Checked.of(document)
        return document.game, checked.verdict, checked.judgement and checked.judgement.position

    read = read_input(text, Options(k=k)).documents()
    return [*map(gist, read)] == [*map(gist, documents)]


def as_picture(checked: Checked, language: str, view: View, *, as_file: bool = False) -> str:
    record, judged = checked.document.record, checked.judgement
    if not (record and judged):
        return ""
    marked = {cell: kind for kind, cells in judged.marks.items() for cell in cells}
    marked |= {cell: "fault" for fault in checked.faults for cell in fault.cells}
    adapter = ADAPTERS[record.game]
    text = adapter.write(Record(record.game, judged.setup)) if judged.k else judged.position
    label = game_name(record.game, judged.k).render(language)
    return svg(adapter.draw(judged, marked, view), label, text if as_file else None)
