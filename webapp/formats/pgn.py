"""Portable Game Notation, which every variant's downloads use."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress

from webapp.formats.five.rule_field import rule_of
from webapp.formats.source import Source, excerpt
from webapp.formats.written_record import WrittenRecord, record_at
from webapp.games.faults import BadSetup, IllegalMove
from webapp.games.five.rules import PASS
from webapp.games.outcome import Outcome
from webapp.games.registry import GAMES
from webapp.games.tictactoe.grid import BAD_SIZE, MAX_SIZE, empty_position
from webapp.games.tictactoe.variant import CELL
from webapp.games.xiangqi.fen import OPENING, parse_fen
from webapp.games.xiangqi.notation.moves import parse, resolve
from webapp.records.movetext import RESULTS, read_moves, write_moves
from webapp.records.record import Record
from webapp.records.references import read_references, write_references
from webapp.records.tree import Node
from webapp.records.written_tree import TooLarge
from webapp.text import msg

TAG_START = r'\[[ \t]?[A-Za-z]\w{0,40}+[ \t]+"'
# Real files also leave quotes, and a last backslash, unescaped.
# A value never runs past the next tag's start, or a line of unclosed tags would be quadratic.
_VALUE = (
    r'(?:[^"\\\[\n]++|\\(?="\][ \t]*$|\[)|\\.|"(?![ \t]*\])'
    r'|\[(?![ \t]?\w++[ \t]++"(?!\])))*+'
)
TAG = rf'\[[ \t]?(?P<name>[A-Za-z]\w{{0,40}})[ \t]+"(?P<value>{_VALUE})"[ \t]*\]'
TAG_NAME = re.compile(r"[A-Za-z]\w{0,40}")
# Quotes that the readers fold into ASCII ones need the same care.
_QUOTE = r'[\\"“”„＂＼]'
_XIANGQI = re.compile("xiang|chinese|象棋|^standard$|^$")
_TAG_LINE = re.compile(rf"\s*+{TAG}")
_LINE_WITH_TAG = re.compile(rf"\n(?=[ \t]*+{TAG_START})")
_LONGEST_TAG_START = 100
_is_cell = re.compile(f"{CELL}|{PASS}").fullmatch


def as_tag_name(text: str) -> str:
    name = re.sub(r"\W", "_", text)
    return (name if TAG_NAME.match(name) else f"Tag_{name}")[:41]


def write_tags(tags: dict[str, str]) -> str:
    return "".join(f'[{name} "{_escape(value)}"]\n' for name, value in tags.items())


def _escape(value: str) -> str:
    return re.sub(_QUOTE, r"\\\g<0>", write_references(value, "\t\n"))


def unescape(value: str) -> str:
    plain = re.sub(rf"\\({_QUOTE})", r"\1", value) if "\\" in value else value
    return read_references(plain.strip())


def result_tag(outcome: Outcome, first_side: str) -> str:
    if outcome.winner:
        return "1-0" if outcome.winner == first_side else "0-1"
    return "1/2-1/2" if outcome.over and outcome.reason != "aborted" else "*"


def title_from(tags: dict[str, str], sides: tuple[str, str]) -> str:
    if not tags:
        return ""
    known = {name.lower(): value for name, value in tags.items() if value.strip("?-")}
    players = " – ".join(known.get(side, "?") for side in sides) if known.keys() & sides else ""
    is_classified = known.keys() & {variant.opening_tag.lower() for variant in GAMES.values()}
    event = known.get("event") or (None if is_classified else known.get("opening"))
    return known.get("title") or " · ".join(filter(None, (players, event)))


def changes_reading(game: str, name: str, value: str) -> bool:
    """Whether a reader would take the tag for more than a remark, in a record of that game."""
    if game == "tictactoe":
        return name in ("Size", "K", "Position") or name.upper() == "FEN"
    is_other_variant = name.lower() == "variant" and not _XIANGQI.search(value.lower())
    return is_other_variant or name.upper() == "FEN" or (name == "GameType" and value[:2] == "61")


def begin_tictactoe(header: WrittenRecord) -> bool:
    """Set up Qipan's own record of tic-tac-toe, if that is what the tags name."""
    if header.tags.get("Game", "").lower() != "tic-tac-toe":
        return False
    _, size, k, position = (header.tags.pop(name, "") for name in ("Game", "Size", "K", "Position"))
    header.variant = GAMES["tictactoe"]
    header.format = "record"
    header.root.fault = None
    size, k = size or "3", k or "3"
    if not re.fullmatch("[0-9]{1,3} [0-9]{1,3}", f"{size} {k}") or not 2 <= int(size) <= MAX_SIZE:
        header.refuse(BAD_SIZE, header.offset)
    else:
        header.start = position or empty_position(int(size))
        header.k = int(k)
        header.rule = rule_of(header.tags.get("Rule", ""))
    return True


def begin_xiangqi(header: WrittenRecord) -> None:
    header.variant = GAMES["xiangqi"]
    tags = {name.lower(): value.lower() for name, value in header.tags.items()}
    if not _XIANGQI.search(variant := tags.get("variant", "")):
        header.root.fault = None
        cause = msg("This is a game of {name}, not of xiangqi.", name=excerpt(variant))
        header.refuse(cause, header.offset)
    if tags.get("format") == "iccs":
        header.first_rank = 0
    header.title = title_from(header.tags, header.variant.sides) or header.title


def split_games(blocks: Iterable[str], longest: int) -> Iterator[str]:
    """Cut a text before each run of tags. It gives up after a piece that is too long."""
    rest = ""
    for block in blocks:
        searched = max(len(rest) - _LONGEST_TAG_START, 0)
        rest = rest + block
        done = 0
        for line in _LINE_WITH_TAG.finditer(rest, searched):
            if not rest[max(done, (at := line.end()) - 20) : at].rstrip().endswith("]"):
                yield rest[done:at]
                done = at
        if len(rest := rest[done:]) > longest:
            break
    yield rest


def read_game(source: Source) -> WrittenRecord | None:
    """A text that is one game in PGN's export format, and nothing else. None for any other."""
    text = source.raw
    at = 0
    record = record_at(source, (0, 0), format="pgn")
    while tag := _TAG_LINE.match(text, at):
        if (name := "FEN" if tag["name"].upper() == "FEN" else tag["name"]) in record.tags:
            return None
        record.tags[name] = unescape(tag["value"])
        at = tag.end()
    if not at:
        return None
    fen = record.tags.pop("FEN", "")
    is_grid = not fen and begin_tictactoe(record)
    try:
        found = read_moves(text, at, _is_cell if is_grid else parse)
    except TooLarge as error:
        return record.refuse(error.message, 0, "too_large")
    if not (found and (moves := found.tree.main.moves)):
        return None
    record.take_moves(found)
    if is_grid:
        return record
    try:
        record.start = fen and parse_fen(fen).fen
        record.side_known = not fen or " " in fen
    except BadSetup:
        return None
    begin_xiangqi(record)
    return record if fen or _is_xiangqi(record.tags.get("Game", ""), moves[0].text) else None


def _is_xiangqi(game: str, first_move: str) -> bool:
    """Where no tag says so, points such as `h8` or `e4` may be another game's."""
    if game:
        return bool(_XIANGQI.search(game.lower()))
    with suppress(IllegalMove):
        return len(first_move) > 3 and bool(resolve(OPENING.board(), parse(first_move)))
    return False


def write_game(record: Record, notation: str = "iccs") -> str:
    """It reads back as the same record. A puzzle has no tags or moves, and so is only its rows."""
    variant, root = record.variant, record.root
    if not variant.is_played:
        return record.start.replace("/", "\n") + "\n"
    own = variant.tags(record.start, notation)
    kept = {
        name: value
        for name, value in record.tags.items()
        if name.title() not in {*map(str.title, own)}
    }
    if "Rule" in own and (stated := record.tags.get("Rule")):
        kept["StatedRule"] = stated  # One that was not applied.
    if root.unplayed and not root.children:
        own.pop("Format", None)  # It would say how ranks are numbered, which is not settled yet.
    spelt = record.spellings() if notation != "iccs" else {}

    def spell(node: Node) -> str:
        return spelt.get(node, {}).get(notation) or variant.write_move(node.move)

    moves = write_moves(root, variant.first_ply(record.start), spell, variant.write_unplayed)
    result = kept["Result"] if kept.get("Result") in RESULTS else "*"
    return f"{write_tags({'Game': own['Game']} | kept | own)}{moves}\n{result}\n"
