"""RIF, the XML of the Renju International Federation's database."""

import re
from collections.abc import Iterator
from contextlib import suppress
from xml.etree import ElementTree

from webapp.formats.five.boards import new_record
from webapp.formats.source import Source
from webapp.formats.written_record import WrittenRecord
from webapp.records.written_tree import WrittenMove
from webapp.text import msg

HINT = r"<move>\s*+[A-Oa-o][0-9]{1,2}[\s<]"
_GAME = re.compile(r"<game\b(?:(?!</game>|<game\b).)*+(?:</game>)?", re.S)
_DATABASE = re.compile(r"<database\b(?:(?!</database>).)*+", re.S)
_LISTED = re.compile(r"<(?:player|tournament|rule) [^<>]*+>")
_RESULTS = {"1": "1-0", "0": "0-1", "0.5": "1/2-1/2"}  # By Black's points.
_GOMOKU = "2"  # A rule's category.


def read_rif(source: Source) -> Iterator[WrittenRecord]:
    listed: dict[tuple[str, str | None], dict[str, str]] = {}
    for tag in _LISTED.finditer(source.raw):
        with suppress(ElementTree.ParseError):
            element = ElementTree.fromstring(tag[0].rstrip("/>") + "/>")
            listed[element.tag, element.get("id")] = element.attrib
    for found in _GAME.finditer(source.text):
        if "<move" not in found[0] or source.in_comment(found.start()):
            continue
        record = new_record(source, found.span(), "rif")
        try:
            _read_game(ElementTree.fromstring(source.raw[slice(*found.span())]), listed, record)
        except ElementTree.ParseError as error:
            record.refuse(msg("The XML is damaged: {cause}", cause=str(error)), found.start())
        yield record
    # The tables around the games hold nothing that another reader should take for a game.
    source.overwrite((*each.span(), "") for each in _DATABASE.finditer(source.text))


def _read_game(
    game: ElementTree.Element,
    listed: dict[tuple[str, str | None], dict[str, str]],
    record: WrittenRecord,
) -> None:
    def name_of(kind: str, field: str) -> str:
        named = listed.get((kind, game.get(field)), {})
        return f"{named.get('name', '')} {named.get('surname', '')}".strip()

    tags = {"Event": name_of("tournament", "tournament"), "Round": game.get("round", "")}
    tags |= {side.title(): name_of("player", side) for side in ("black", "white")}
    record.tags = {name: value for name, value in tags.items() if value}
    record.title = " – ".join(filter(None, (tags["Black"], tags["White"])))
    record.result = _RESULTS.get(game.get("bresult", ""))
    is_gomoku = listed.get(("rule", game.get("rule")), {}).get("category") == _GOMOKU
    record.rule = "standard" if is_gomoku else "renju"
    record.tree.main.comment(game.findtext("info", ""))
    for word in game.findtext("move", "").split():
        record.tree.add(record.tree.main, WrittenMove(word[:40], record.offset))
