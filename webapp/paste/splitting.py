"""Cuts a text into games of exact PGN, and the stretches between them that need guessing."""

import re
from collections.abc import Iterable, Iterator
from urllib.parse import parse_qs

from webapp.formats import embedded, pgn
from webapp.formats.written_record import WrittenRecord, unreadable
from webapp.games.registry import RULES
from webapp.paste import calls
from webapp.paste.five import captions as five_captions
from webapp.paste.guessing import find_records, nothing_found
from webapp.paste.options import BLOCK, MAX_BYTES, TOO_MANY_BYTES, Options
from webapp.paste.pasted_text import PastedText
from webapp.records.written_tree import TooLarge

_GAME_ENDS = re.compile(r"(?:1-0|0-1|1/2-1/2|\*)\s*\Z")
_OWN_LINK = re.compile(r"\s*+https?://[^\s/]++/check\?(\S++)\s*")


def read_text(blocks: Iterable[str], options: Options) -> Iterator[WrittenRecord]:
    """A game that is exact PGN is read as that. The text between such games is guessed at."""
    unread = ""
    line = 1
    next_line = 1
    count = 0
    is_in_comment = False
    for piece in pgn.split_games(blocks, MAX_BYTES):
        if len(piece) > MAX_BYTES:
            raise TooLarge(TOO_MANY_BYTES)
        may_cut = not unread or (_GAME_ENDS.search(unread[-100:]) and not is_in_comment)
        source = PastedText(piece, next_line) if may_cut and "]" in piece else None
        game = source and pgn.read_game(source)
        if game and options.game not in (None, game.variant.game):
            game = None
        if unread and (game or len(unread) > (BLOCK if may_cut else 4 * BLOCK)):
            found = _guess(unread, line, options, is_whole=False)
            unread = ""
            line = next_line
            count = count + len(found)
            yield from _drained(found)
        next_line += piece.count("\n")
        opening, closing = piece.rfind("{"), piece.rfind("}")
        is_in_comment = opening > closing or (is_in_comment and closing < 0 and bool(unread))
        if game and source:
            line = next_line
            count = count + 1
            game.title = pgn.title_from(game.tags, game.variant.sides)
            yield from _finished([game], source, options)
        else:
            unread += piece
    unread = unread.rstrip("\0")
    found = _guess(unread, line, options, is_whole=not count) if unread else []
    if not (found or count):
        yield nothing_found(PastedText(unread, game=options.game))
    yield from _drained(found)


def _drained(found: list[WrittenRecord]) -> Iterator[WrittenRecord]:
    """So that each, with the game that is played on it, is freed after use."""
    found.reverse()
    return (found.pop() for _ in range(len(found)))


def _guess(text: str, line: int, options: Options, *, is_whole: bool) -> list[WrittenRecord]:
    if link := _OWN_LINK.fullmatch(text):
        query = {name: values[0] for name, values in parse_qs(link[1]).items()}
        text = query.get("text", text)
        k = int(query["k"]) if re.fullmatch("[0-9]{1,3}", query.get("k", "")) else None
        rule = query["rule"] if query.get("rule") in RULES else None
        options = options._replace(k=options.k or k, rule=options.rule or rule)
    source = PastedText(
        embedded.text_in_svg(text) or text, line, options.game, is_five=bool(options.rule)
    )
    try:
        found = find_records(source, is_whole=is_whole)
    except TooLarge as error:  # The rest of a collection is still read.
        return [unreadable("too_large", error.message if is_whole else source.at(0, error.message))]
    return _finished(found, source, options)


def _finished(
    found: list[WrittenRecord], source: PastedText, options: Options
) -> list[WrittenRecord]:
    if any(record.variant.game == "tictactoe" for record in found):
        five_captions.apply(source, found, options.k, options.rule)
    for record in found:
        if record.format == "calls" and not record.root.fault:
            calls.answer_calls(record)
    return found
