"""Finds the games and xiangqi positions in a text: each a header, moves, or both.

A header is PGN tags, WXF lines, a FEN, a diagram or `startpos`. The moves go to the one grammar.
"""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import cache

from webapp.formats.items import ItemWithMoves, ParsedItem
from webapp.formats.source import Source, excerpt
from webapp.formats.tictactoe import gomoku
from webapp.formats.tictactoe import record as tictactoe
from webapp.formats.tictactoe.item import TicTacToeItem
from webapp.formats.xiangqi import fens, movetext
from webapp.formats.xiangqi.diagrams import read_diagrams
from webapp.formats.xiangqi.item import NOT_A_FEN, XiangqiItem
from webapp.formats.xiangqi.links import unwrap_links
from webapp.games.xiangqi.pieces import SIDES
from webapp.records import pgn
from webapp.records.movetext import MoveTextReader
from webapp.records.remarks import Found, NextMatch
from webapp.records.replay import not_a_move
from webapp.records.syntax import BEFORE, Syntax
from webapp.text import msg

_NEAR = 200  # How far around a token the text is looked at.
_WORTH_SCANNING = re.compile(r'[0-9进進退平上下]|startpos|\[\w+ "|START')
_OUR_VARIANTS = re.compile("xiang|chinese|象棋|^standard$|^$")
# A move has a digit or a numeral, in the first word or, if that is mistyped, in the second.
_MOVE_NEAR = r"[\s.…]*+(?:\S{1,12} )?\S{0,7}[0-9一二三四五六七八九{]"
_PROSE = re.compile(
    r"(?!(?i:red|black|white|position|fen|moves|br|nbsp|p)\b|[红紅黑]方?\b)\b[^\W\d_]"
)


@cache
def _tokens() -> re.Pattern[str]:
    words = {
        "fen": fens.BEGINNING,
        "startpos": "startpos(?![A-Za-z0-9])",
        "keyword": r"START\s*\{|moves(?![A-Za-z0-9])",
        "number": rf"第?[0-9]{{1,7}}+(?:(?: ?\.|[、)]|回合)(?={_MOVE_NEAR})|(?= +..[进進退平]))",
        "points": gomoku.POINTS,
        "cell": "[0-9]{1,3}, ?[0-9]{1,3}(?= [0-9]{1,3},|\\s*+\\*)",
        "algebraic": f"(?=[A-Z]){movetext.DOUBTFUL}(?= [A-Za-z]{{1,3}}[0-9])",
    }
    kinds = {
        "tag": pgn.TAG,
        "field": r"^[ \t]*+(?P<key>FORMAT|GAME|RED|BLACK|RESULT|DATE|EVENT|SITE|AUTHOR)"
        r"(?P<entry>[ \t].*|$)",
        "talk": rf"^[ \t]*+(?:{movetext.ENGINE_TALK}).*",
        "diagram": movetext.DIAGRAM,
        "comment": r"\{",
        "variation": r"\((?=1\.[^()]{1,500}+\)\s*+1\.)",
    }

    def either(patterns: dict[str, str]) -> str:
        return "|".join(f"(?P<{kind}>{pattern})" for kind, pattern in patterns.items())

    fen, others = either({"fen": words.pop("fen")}), either(words)
    return re.compile(
        f"{either(kinds)}|{BEFORE}{fen}|(?P<move>{movetext.MENTION})|{BEFORE}(?:{others})", re.M
    )


def read_games(source: Source, game: str | None) -> Iterator[ParsedItem]:
    diagrams = {} if game == "tictactoe" else {each.start: each for each in read_diagrams(source)}
    source.overwrite((each.start, each.end, movetext.DIAGRAM) for each in diagrams.values())
    if game != "capture" and (diagrams or _WORTH_SCANNING.search(source.text)):
        links = unwrap_links(source)
        found = _Scanner(source, game, diagrams, links).run()
        yield from (item for item in found if game is None or item.game in (game, None))


class _Scanner:
    """Each `_on_` method takes a token, and returns where it ends, or None if it is only text."""

    def __init__(
        self, source: Source, game: str | None, diagrams: dict[int, XiangqiItem], links: set[int]
    ) -> None:
        self.source, self.text, self.game = source, source.text, game
        self.diagrams, self.links = diagrams, links
        self.is_wxf = bool(re.search(r"START\s*\{|^FORMAT\s", self.text, re.M))
        self.header: XiangqiItem | None = None  # One that waits for its moves.
        self.done: list[ParsedItem] = []
        self.last_end = 0  # Of the last token that was used.
        self.caption_end = 0  # Of the last caption that named a mover.
        self.last_gomoku: TicTacToeItem | None = None
        self._readers: dict[Syntax, MoveTextReader] = {}
        self._first_move: NextMatch | None = None

    def run(self) -> Iterator[ParsedItem]:
        at = 0
        while token := _tokens().search(self.text, at):
            if (end := getattr(self, f"_on_{token.lastgroup}")(token)) is not None:
                self.last_end = end
                if self.header and token.lastgroup not in ("talk", "keyword"):
                    self.header.end = end
            elif token.lastgroup != "comment":
                self.source.count_false_start()
            at = max(end or 0, token.start() + 1 if token.lastgroup == "fen" else token.end())
            yield from self.done
            self.done.clear()
        self._close()
        yield from self.done

    def _reader(self, syntax: Syntax) -> MoveTextReader:
        if syntax not in self._readers:
            self._readers[syntax] = MoveTextReader(syntax, self.text, self.source.raw)
        return self._readers[syntax]

    def _line_before(self, at: int) -> str:
        return self.text[max(at - _NEAR, self.last_end) : at].rpartition("\n")[2]

    def _line_after(self, at: int) -> str:
        return self.text[at : at + _NEAR].partition("\n")[0]

    # Headers

    def _open(self, start: int, format_: str) -> XiangqiItem:
        self._close()
        self.header = XiangqiItem(start=start, end=start, format=format_)
        return self.header

    def _close(self) -> None:
        """A header with no moves is a position, if it says enough."""
        header, self.header = self.header, None
        if header and (
            item := tictactoe.item_for(self.source, header) or gomoku.item_for_tags(header)
        ):
            self.done.append(item)
        elif header and (header.has_layout or header.fault or {"Game", "Red"} & header.tags.keys()):
            self.done.append(self._named(header))

    def _named(self, item: XiangqiItem) -> XiangqiItem:
        tags = {name.lower(): value.lower() for name, value in item.tags.items()}
        if not _OUR_VARIANTS.search(variant := tags.get("variant", "")):
            cause = msg("This is a game of {name}, not of xiangqi.", name=excerpt(variant))
            item.fault = None
            item.mark_malformed(self.source.at(item.start, cause))
        if tags.get("format") == "iccs":
            item.first_rank = 0
        item.title = pgn.title_from(item.tags, SIDES) or item.title
        return item

    def _header_for(self, name: str, start: int, format_: str) -> XiangqiItem:
        header = self.header
        if (
            not header
            or header.format != format_
            or name in header.tags
            or (name == "FEN" and header.has_layout)
        ):
            return self._open(start, format_)
        return header

    def _on_tag(self, token: Found) -> int:
        name = "FEN" if token["name"].upper() == "FEN" else token["name"]
        header, value = self._header_for(name, token.start(), "pgn"), token["value"]
        if name == "Position":  # A board of 100×100 is longer than any other value may be.
            header.tags[name] = value[: tictactoe.LONGEST_POSITION]
        elif name != "FEN":
            header.tags[name] = pgn.unescape(self.source.raw[slice(*token.span("value"))])
        elif (
            value.strip()
            and fens.read_fen(self.source, token.end("value") - len(value.lstrip()), header) is None
        ):
            header.mark_malformed(self.source.at(token.start(), NOT_A_FEN))
        return token.end()

    def _on_field(self, token: Found) -> int | None:
        if not self.is_wxf:
            return (
                token.end("key")
                if re.search(fens.BEGINNING, token[0][:_NEAR]) or self.header
                else token.end()
            )
        name, entry = token["key"].title(), self.source.raw[slice(*token.span("entry"))]
        self._header_for(name, token.start(), "wxf").tags[name] = entry.split(";")[0].strip()[:500]
        return token.end()

    def _on_talk(self, token: Found) -> int:
        return token.end()

    def _on_startpos(self, token: Found) -> int:
        self._open(token.start(), "engine").has_layout = True
        return token.end()

    def _on_diagram(self, token: Found) -> int | None:
        if not (diagram := self.diagrams.get(token.start())):
            return None
        self._close()
        self.header = diagram
        return diagram.end

    def _on_fen(self, token: Found) -> int | None:
        start, header = token.start(), self.header
        format_ = (
            "link"
            if start in self.links
            else "engine"
            if "position" in self._line_before(start)
            else "fen"
        )
        read = XiangqiItem()
        if (end := fens.read_fen(self.source, start, read)) is None:
            return None
        headed = header and header.tags and not header.has_layout
        pictured = (
            header and header.format == "diagram" and header.layout.points == read.layout.points
        )
        if not header or not (headed or pictured):
            header = self._open(start, format_)
        header.layout, header.side_known, header.fault = read.layout, read.side_known, read.fault
        header.has_layout = True
        self._read_caption(header, start, end)
        return self._read_title(header, end)

    def _read_caption(self, header: XiangqiItem, start: int, end: int) -> None:
        """A mover may be named on the FEN's line, the one above, or else the one below."""
        above = self.text[max(start - _NEAR, self.last_end, self.caption_end) : start].split("\n")[
            -2:
        ]
        rest, below, *_ = [*self.text[end : end + _NEAR].split("\n"), ""]
        side, self.caption_end = fens.side_in_words(" ".join([*above, rest])), end + len(rest)
        if side is None and not header.side_known and below.count("/") < 9:
            side = fens.side_in_words(below)
            self.caption_end += 0 if side is None else len(below) + 1
        if side is not None and not header.side_known:
            header.layout, header.side_known = replace(header.layout, side=side), True
            header.note("side_from_words", msg("The side to move was taken from the caption."))
        elif side not in (None, header.layout.side):
            header.note(
                "caption_differs",
                msg("The caption names the other side to move; the FEN was followed."),
            )

    def _read_title(self, header: XiangqiItem, end: int) -> int:
        """A title may follow a FEN after a semicolon."""
        before, semicolon, rest = self._line_after(end).partition(";")
        if not semicolon or before.strip() or rest.count("/") >= 9:
            return end
        if re.match(rf"\s*(?:1\.|moves|{movetext.MENTION})", rest):
            return end
        start = end + len(before) + 1
        header.title = self.source.raw[start : start + len(rest)].strip(' \t;"')
        return start + len(rest)

    def _on_comment(self, token: Found) -> int | None:
        start, header = token.start(), self.header
        if re.match(r'\{\s*"', self.text[start : start + 40]) and not (header and header.tags):
            return None
        end = self._reader(movetext.SYNTAX).comment_end(start)
        if end is None and header and header.tags:
            header.mark_malformed(
                self.source.at(start, msg("A comment is opened but never closed."))
            )
        if end is None or not (header or re.match(r"\s*1\.", self.text[end : end + 40])):
            return None
        (header or self._open(start, "moves")).tree.main.comment(
            self.source.raw[start + 1 : end - 1]
        )
        return end

    # Where moves begin

    def _on_keyword(self, token: Found) -> int | None:
        if token[0] != "moves":
            self.header = self.header or self._open(token.start(), "wxf")
            return self._read_moves(token.start(), token.end())
        if not self.header or self.text[self.last_end : token.start()].strip():
            return None
        following = movetext.SYNTAX.token.match(self.text, token.end())
        if (
            following
            and following.lastgroup == "prose"
            and re.match(r"\S{0,9}[0-9]", self._line_after(following.end()))
        ):
            self.header.mark_malformed(
                self.source.at(
                    token.end(),
                    not_a_move(self._reader(movetext.SYNTAX).remarks.word_at(token.end())),
                )
            )
        return self._read_moves(token.start(), token.end())

    def _on_variation(self, token: Found) -> int | None:
        return self._read_moves(token.start(), token.start())

    def _on_number(self, token: Found) -> int | None:
        start, header = token.start(), self.header
        if end := self._read_other_game(start):
            return end
        remarks = self._reader(movetext.SYNTAX).remarks
        if not (found := movetext.SYNTAX.numbered.match(self.text, start)):
            return None
        number, has_prose_before = int(found["count"]), _PROSE.search(self._line_before(start))
        if found["one"]:
            is_cited = (
                has_prose_before
                and (number > 1 or found["clean"] is None)
                and self._numbered_game_follows(token.end())
            )
            return None if is_cited else self._read_moves(start, start)
        if (
            number not in (1, header and header.layout.number)
            or remarks.boundary.after(start) <= found.end() + 1
        ):
            return None
        rest = self._line_after(found.end())
        if "{" in rest[:3] or (header and remarks.is_mistyped(found.end())):
            return self._read_moves(start, start) if header else None
        word = remarks.word_at(found.end())
        second = self.text.find(word, found.end()) + len(word)
        if movetext.SYNTAX.only_moves.match(self.text, second) and movetext.SYNTAX.mention.search(
            rest
        ):
            return self._read_moves(start, start)
        return None

    def _on_points(self, token: Found) -> int | None:
        if end := self._read_other_game(token.start()):
            return end
        return (
            self._read_moves(token.start(), token.start())
            if self.header and self.header.tags
            else None
        )

    def _on_cell(self, token: Found) -> int | None:
        return self._read_other_game(token.start()) if self.header else None

    def _on_algebraic(self, token: Found) -> int | None:
        start = token.start()
        if end := self._read_other_game(start):
            return end
        is_list = movetext.SYNTAX.only_moves.match(self.text, start) and (
            self.header or len(token[0]) > 2
        )
        return (
            self._read_moves(start, start)
            if is_list and not _PROSE.search(self._line_before(start))
            else None
        )

    def _on_move(self, token: Found) -> int | None:
        start, syntax = token.start(), movetext.SYNTAX
        if end := self._read_other_game(start):
            return end
        before, after = self._line_before(start), self._line_after(token.end())
        in_sentence = _PROSE.search(before) and not before.rstrip().endswith(":")
        following = syntax.token.match(after)
        kind = following.lastgroup if following else None
        is_run = kind == "move" or (kind == "number" and not re.match(r"\s*1\D", after))
        is_alone = not in_sentence and (
            kind != "prose" or not _PROSE.search(after[:1] + after[1:2].strip())
        )
        is_alone = is_alone or (
            not in_sentence and self._reader(syntax).remarks.is_mistyped(token.end())
        )
        if is_run and not in_sentence and syntax.only_moves.match(self.text, start):
            return self._read_moves(start, start)
        if self._numbered_game_follows(token.end()):
            return None  # It is in a title or an introduction.
        if is_run or is_alone:
            return self._read_moves(start, start)
        if not self.header and syntax.mention.search(after) and after.count("/") < 9:
            return self._read_moves(start, start, narrated=True)
        if self.header:
            said = msg("“{text}” is only mentioned in a remark, and was not played.", text=token[0])
            self.header.note("mentioned_move", said)
        return None

    def _numbered_game_follows(self, at: int) -> bool:
        self._first_move = self._first_move or NextMatch(movetext.SYNTAX.first_move, self.text)
        first = self._first_move.after(at)
        return first < len(self.text) and (
            not self.header or first < self._reader(movetext.SYNTAX).remarks.boundary.after(at)
        )

    def _read_other_game(self, at: int) -> int | None:
        """Read the moves at `at` as tic-tac-toe or five in a row, if that is what they are."""
        header = self.header
        if header and (item := tictactoe.item_for(self.source, header)):
            return self._read_into(item, tictactoe.SYNTAX, at)
        if self.game == "xiangqi" or (header and header.has_layout):
            return None
        before = self.text[max(at - _NEAR, self.last_end) : at]
        if item := gomoku.item_for_moves(self.text, at, before, header, self.last_gomoku):
            self.last_gomoku = item
            return self._read_into(item, gomoku.SYNTAX, at)
        return None

    def _read_moves(self, start: int, at: int, *, narrated: bool = False) -> int:
        header = self.header or self._open(start, "moves")
        if (
            header.end > header.start
            and _PROSE.search(intro := self.text[self.last_end : start])
            and "\n" in intro.strip() + "\n" * bool(header.tags)
        ):
            header.tree.main.comment(self.source.raw[self.last_end : start].replace("&nbsp;", " "))
        self.last_gomoku = None
        return self._read_into(self._named(header), movetext.SYNTAX, at, narrated=narrated)

    def _read_into(
        self, item: ItemWithMoves, syntax: Syntax, at: int, *, narrated: bool = False
    ) -> int:
        found = self._reader(syntax).read(
            at, is_pgn=item.format in ("pgn", "record"), narrated=narrated
        )
        found.tree.main.intro[:0] = self.header.tree.main.intro if self.header else []
        item.tree, item.result, item.first_number, item.end = (
            found.tree,
            found.result,
            found.first_number,
            found.end,
        )
        for code, said in found.notes.items():
            item.note(code, said)
        self.header = None
        self.done.append(item)
        return found.end
