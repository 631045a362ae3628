"""From an input to the positions and games in it."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from urllib.parse import parse_qs

from webapp.formats.decoding import decode, unwrap_picture
from webapp.formats.grids import capture
from webapp.formats.source import Note, ParsedItem, Source, TooLarge, Unreadable, excerpt
from webapp.formats.tictactoe import calls, columns, gomoku, inline, record, rows
from webapp.formats.tictactoe.entry import Entry
from webapp.formats.xiangqi import dhtmlxq, xqf
from webapp.formats.xiangqi.text import scanner
from webapp.text import Message, msg

GAME_NAMES = {
    "tictactoe": msg("Tic-tac-toe"),
    "xiangqi": msg("Xiangqi"),
    "capture": msg("Capture puzzle"),
}
MAX_BYTES = 16 * 1024 * 1024
MAX_FINDS = 20_000
MAX_WORK = 600_000
TOO_MANY_BYTES = msg("The input is larger than {most} MB.", most=MAX_BYTES >> 20)

# The most particular first: what one reader claims, the later ones do not see.
_READERS: list[tuple[str, Callable[[Source, bool], Iterator[ParsedItem]]]] = [
    ("xiangqi", dhtmlxq.read_dhtmlxq),
    ("tictactoe", record.read_records),
    ("tictactoe", calls.read_calls),
    ("tictactoe", gomoku.read_moves),
    ("xiangqi", scanner.read_records),
    ("tictactoe", columns.read_columns),
    ("capture", capture.read_arrays),
    ("tictactoe", inline.read_arrays),
    ("capture", capture.read_slashed),
    ("tictactoe", inline.read_slashed),
    ("capture", capture.read_rows),
    ("tictactoe", rows.read_rows),
]
_CLAIMED = "\ue001" * 3
_UNCLAIMED = re.compile("[^\ue001 \n]")
_FENCE = re.compile(r"^[ \t]*(?:```|~~~)[a-z0-9+]*[ \t]*$", re.M)
_OWN_LINK = re.compile(r"\s*https?://[^\s/]+/check\?(\S+)\s*")


@dataclass
class Findings:
    finds: list[ParsedItem]
    source: Source


def find_all(data: str | bytes, game: str | None = None, k: int | None = None) -> Findings:
    """Return at least one find, in the order of the input."""
    source = Source("")
    try:
        if len(data) > MAX_BYTES:
            raise TooLarge(TOO_MANY_BYTES)
        if isinstance(data, bytes) and xqf.is_xqf(data) and game in (None, "xiangqi"):
            return Findings([xqf.read_xqf(data)], source)
        text, notes = decode(data) if isinstance(data, bytes) else (_without_surrogates(data), [])
        if link := _OWN_LINK.fullmatch(text):
            query = {name: values[0] for name, values in parse_qs(link[1]).items()}
            text = query.get("text", text)
            k = k or (int(query["k"]) if re.fullmatch("[0-9]{1,3}", query.get("k", "")) else None)
        source = Source(unwrap_picture(text))
        finds = _run_readers(source, game) or [_nothing_found(source, game)]
    except TooLarge as error:
        return Findings([Unreadable(code="too_large", message=error.message)], source)
    return Findings([_with_options(find, source, notes, k) for find in finds], source)


def _without_surrogates(text: str) -> str:
    return text if text.isascii() else text.encode(errors="replace").decode()


def _run_readers(source: Source, game: str | None) -> list[ParsedItem]:
    finds: list[ParsedItem] = []
    work = 0
    source.overwrite((*fence.span(), _CLAIMED) for fence in _FENCE.finditer(source.text))
    for reads, reader in _READERS:
        if game not in (None, reads) or not _UNCLAIMED.search(source.text):
            continue
        first = len(finds)
        for find in reader(source, game is not None):
            finds.append(find)
            work += find.work
            if len(finds) > MAX_FINDS or work > MAX_WORK:
                raise TooLarge(
                    msg(
                        "One input may hold up to {finds} positions or games, with about {moves} "
                        "moves in all. Split it into parts.",
                        finds=MAX_FINDS,
                        moves=MAX_WORK,
                    )
                )
        source.overwrite((find.start, find.end, _CLAIMED) for find in finds[first:])
    finds.sort(key=lambda find: find.start)
    if len(finds) > 1:
        _take_titles(source, finds)
    return finds


def _take_titles(source: Source, finds: list[ParsedItem]) -> None:
    """Name each untitled find by the line of text before it, to tell them apart in a table."""
    done = 0
    for find in finds:
        gap = source.raw[max(done, find.start - 200) : find.start]
        if done:  # What hangs directly below the previous find, before a blank line, is its own.
            gap = re.sub(r"\A.*\n(?:.+\n)*(?=\s*\n)|\A.*\n", "", gap)
        lines = [line for line in gap.split("\n") if re.search(r"[^\W\d_]", line)]
        titles = [line.strip(" \t#*-:：,;\"'`[(") for line in lines]
        if (
            titles
            and not find.title
            and not re.fullmatch(r"(?i)position( fen)?|fen|.*=", titles[-1])
        ):
            find.title = excerpt(titles[-1], 80)
        done = find.end


def _nothing_found(source: Source, game: str | None) -> ParsedItem:
    content = re.search(r"\S.*", _FENCE.sub("", source.raw))
    if not content:
        return Unreadable(code="empty", message=msg("There is nothing to check."))
    text = excerpt(content[0])
    cause: Message
    if game:
        cause = msg(
            "“{text}” does not begin a position of: {game}.", text=text, game=GAME_NAMES[game]
        )
    elif re.match("https?://", text):
        cause = msg(
            "This link holds no position. Links are never opened: paste the FEN or the game."
        )
    else:
        cause = msg("“{text}” is not a board, a FEN or a game that Qipan knows.", text=text)
    return Unreadable(
        code="unrecognised", message=source.at(source.raw.find(content[0][:20]), cause)
    )


def _with_options(find: ParsedItem, source: Source, notes: list[Note], k: int | None) -> ParsedItem:
    find.notes += notes
    if not isinstance(find, Entry):
        return find
    big = find.k is None and find.position.count("/") >= 5
    around = max(find.start - 200, 0), find.end + 200
    if k is None and big and gomoku.NAMED.search(source.raw, *around):
        find.note("k_from_words", msg("The caption says that five in a row wins."))
        k = 5
    return find if k is None else replace(find, k=k)
