"""Finds the games and xiangqi positions in a text: each a header, moves, or both."""

import re
from collections.abc import Callable, Iterator
from functools import cache

from webapp.formats import pgn
from webapp.formats.source import CLAIMED, Source
from webapp.formats.written import WrittenRecord
from webapp.formats.xiangqi import fens
from webapp.games.tictactoe.variant import CELL
from webapp.games.xiangqi.fen import START, parse_fen
from webapp.paste import gomoku
from webapp.paste.headers import NEAR, Headers
from webapp.paste.moves.chats import read_log
from webapp.paste.moves.parser import MoveTextReader
from webapp.paste.moves.remarks import Found, NextMatch
from webapp.paste.moves.syntax import BEFORE, Syntax
from webapp.paste.xiangqi import movetext
from webapp.paste.xiangqi.columns import has_blacks_column_first
from webapp.paste.xiangqi.diagrams import read_diagrams
from webapp.paste.xiangqi.links import unwrap_links
from webapp.records.replay import not_a_move, only_mentioned
from webapp.records.written import MoveText, WrittenMove
from webapp.text import msg

_WORTH_SCANNING = re.compile(r'[0-9进進退平上下]|startpos|\[\w+ "|START')
# A move has a digit or a numeral, in the first word or, if that is mistyped, in the second.
_MOVE_NEAR = r"[\s.…]*+(?:\S{1,12} )?\S{0,7}[0-9一二三四五六七八九{]"
_WORD_BEFORE = re.compile(r"(?<!\S)([^\s,:]++)[ \t,]*+\n?\Z")
_PROSE = re.compile(
    r"(?!(?i:red|black|white|position|fen|moves|br|nbsp|p)\b|[红紅黑]方?\b)\b[^\W\d_]"
)

_TICTACTOE = Syntax(
    move=CELL, mention=BEFORE + CELL, mistyped=r"(?=.*[0-9])\S{1,9}", boundary=CLAIMED
)


@cache
def _tokens() -> re.Pattern[str]:
    words = {
        "fen": fens.BEGINNING,
        "startpos": "startpos(?![A-Za-z0-9])",
        "keyword": r"START\s*\{|moves(?![A-Za-z0-9])",
        "number": rf"第?[0-9]{{1,7}}+(?:(?: ?\.|[、)]|回合)(?={_MOVE_NEAR})|(?= +..[进進退平])"
        rf"|(?<=1)(?<![0-9=+.-]1)(?=(?:\.0)?[ \t|,;\"]++(?:{movetext.MENTION})))",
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


def read_games(source: Source, game: str | None) -> Iterator[WrittenRecord]:
    diagrams = {} if game == "tictactoe" else {each.offset: each for each in read_diagrams(source)}
    source.overwrite((each.offset, each.end_offset, movetext.DIAGRAM) for each in diagrams.values())
    if game != "capture" and (diagrams or _WORTH_SCANNING.search(source.text)):
        links = unwrap_links(source)
        found = _Scanner(Headers(source, diagrams, links), game).run()
        yield from (item for item in found if game is None or item.variant.game in (game, ""))


class _Scanner:
    """Each `_on_` method takes a token, and returns where it ends, or None if it is only text."""

    def __init__(self, headers: Headers, game: str | None) -> None:
        self.headers, self.game = headers, game
        self.source, self.text = headers.source, headers.text
        self.last_size: int | None = None  # Of five in a row, while a list of such games goes on.
        self._readers: dict[Syntax, MoveTextReader] = {}
        self._first_move: NextMatch | None = None

    def run(self) -> Iterator[WrittenRecord]:
        handlers: dict[str | None, Callable[[Found], int | None]] = {
            "tag": self.headers.read_tag,
            "field": self.headers.read_field,
            "fen": self.headers.read_fen,
            "diagram": self.headers.read_diagram,
            "startpos": self.headers.read_startpos,
            "talk": lambda token: token.end(),
            "comment": self._on_comment,
            "keyword": self._on_keyword,
            "variation": lambda token: self._read_moves(token.start(), token.start()),
            "number": self._on_number,
            "points": self._on_points,
            "cell": self._on_cell,
            "algebraic": self._on_algebraic,
            "move": self._on_move,
        }
        at = 0
        while token := _tokens().search(self.text, at):
            if (end := handlers[token.lastgroup](token)) is not None:
                self.headers.last_end = end
                if self.headers.waiting and token.lastgroup not in ("talk", "keyword"):
                    self.headers.waiting.end_offset = end
            elif token.lastgroup != "comment":
                self.source.count_false_start()
            at = max(end or 0, token.start() + 1 if token.lastgroup == "fen" else token.end())
            yield from self.headers.done
            self.headers.done.clear()
        self.headers.close()
        yield from self.headers.done

    def _reader(self, syntax: Syntax) -> MoveTextReader:
        if syntax not in self._readers:
            self._readers[syntax] = MoveTextReader(syntax, self.text, self.source.raw)
        return self._readers[syntax]

    def _on_comment(self, token: Found) -> int | None:
        start, header = token.start(), self.headers.waiting
        if re.match(r'\{\s*"', self.text[start : start + 40]) and not (header and header.tags):
            return None
        end = self._reader(movetext.SYNTAX).comment_end(start)
        if end is None and header and header.tags:
            header.refuse(msg("A comment is opened but never closed."), start)
        if end is None or not (header or re.match(r"\s*1\.", self.text[end : end + 40])):
            return None
        (header or self.headers.open(start, "moves")).tree.main.comment(
            self.source.raw[start + 1 : end - 1]
        )
        return end

    def _on_keyword(self, token: Found) -> int | None:
        if token[0] != "moves":
            self.headers.waiting = self.headers.waiting or self.headers.open(token.start(), "wxf")
            return self._read_moves(token.start(), token.end())
        if not self.headers.waiting or self.text[self.headers.last_end : token.start()].strip():
            return None
        following = movetext.SYNTAX.token.match(self.text, token.end())
        if (
            following
            and following.lastgroup == "prose"
            and re.match(r"\S{0,9}[0-9]", self.headers.line_after(following.end()))
        ):
            word = self._reader(movetext.SYNTAX).remarks.word_at(token.end())
            self.headers.waiting.refuse(not_a_move(word), token.end())
        return self._read_moves(token.start(), token.end())

    def _on_number(self, token: Found) -> int | None:
        start, header = token.start(), self.headers.waiting
        if end := self._read_other_game(start):
            return end
        remarks = self._reader(movetext.SYNTAX).remarks
        if not (found := movetext.SYNTAX.numbered.match(self.text, start)):
            return None
        number = int(found["count"])
        has_prose_before = _PROSE.search(self.headers.line_before(start))
        if found["one"]:
            move = has_prose_before and movetext.SYNTAX.mention.search(
                self.text, found.end(), found.end("one")
            )
            if move and (
                log := read_log(remarks, self.source.raw, move.start(), self.headers.last_end)
            ):
                return self._finish(self._xiangqi_item(start), log)
            is_cited = (
                has_prose_before
                and (number > 1 or found["clean"] is None)
                and self._numbered_game_follows(token.end())
            )
            return None if is_cited else self._read_moves(start, start)
        if (
            number not in (1, header and parse_fen(header.start or START).number)
            or remarks.boundary.after(start) <= found.end() + 1
        ):
            return None
        rest = self.headers.line_after(found.end())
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
        header = self.headers.waiting
        return self._read_moves(token.start(), token.start()) if header and header.tags else None

    def _on_cell(self, token: Found) -> int | None:
        return self._read_other_game(token.start()) if self.headers.waiting else None

    def _on_algebraic(self, token: Found) -> int | None:
        start = token.start()
        if end := self._read_other_game(start):
            return end
        is_list = movetext.SYNTAX.only_moves.match(self.text, start) and (
            self.headers.waiting or len(token[0]) > 2
        )
        in_sentence = _PROSE.search(self.headers.line_before(start))
        return self._read_moves(start, start) if is_list and not in_sentence else None

    def _on_move(self, token: Found) -> int | None:
        start, syntax = token.start(), movetext.SYNTAX
        if end := self._read_other_game(start):
            return end
        remarks = self._reader(syntax).remarks
        if log := read_log(remarks, self.source.raw, start, self.headers.last_end):
            return self._finish(self._xiangqi_item(start), log)
        before, after = self.headers.line_before(start), self.headers.line_after(token.end())
        in_sentence = _PROSE.search(before) and not before.rstrip().endswith(":")
        following = syntax.token.match(after)
        kind = following.lastgroup if following else None
        is_run = kind == "move" or (kind == "number" and not re.match(r"\s*1\D", after))
        is_alone = not in_sentence and (
            kind != "prose" or not _PROSE.search(after[:1] + after[1:2].strip())
        )
        is_alone = is_alone or (not in_sentence and remarks.is_mistyped(token.end()))
        word = _WORD_BEFORE.search(self.text, max(start - 12, self.headers.last_end), start)
        if word and (is_run or not after.strip()) and movetext.is_nearly_a_move(word[1]):
            return self._read_moves(word.start(), word.start(), typo=word[1])
        if is_run and not in_sentence and syntax.only_moves.match(self.text, start):
            return self._read_moves(start, start)
        if self._numbered_game_follows(token.end()):
            return None  # It is in a title or an introduction.
        if is_run or is_alone:
            return self._read_moves(start, start)
        if self.headers.waiting:
            self.headers.waiting.note("mentioned_move", only_mentioned(token[0]))
        return None

    def _numbered_game_follows(self, at: int) -> bool:
        self._first_move = self._first_move or NextMatch(movetext.SYNTAX.first_move, self.text)
        first = self._first_move.after(at)
        return first < len(self.text) and (
            not self.headers.waiting
            or first < self._reader(movetext.SYNTAX).remarks.boundary.after(at)
        )

    def _read_other_game(self, at: int) -> int | None:
        """Read the moves at `at` as tic-tac-toe or five in a row, if that is what they are."""
        header = self.headers.waiting
        if header and pgn.begin_tictactoe(header):
            return self._read_into(header, _TICTACTOE, at)
        before = self.text[max(at - NEAR, self.headers.last_end) : at]
        is_position = header and header.start
        if self.game == "xiangqi" or (header and is_position and header.tags):
            return None
        # Below a position, points may as well be pawns' moves.
        if is_position and not (
            re.search(r"\n\s*\n", before) or gomoku.opens_in_centre(self.text, at)
        ):
            return None
        heading = None if is_position else header
        if not (heading and gomoku.begin_from_tags(heading)):
            size = gomoku.size_for_moves(self.text, at, before, self.last_size)
            if not size or (heading and "象棋" in str(heading.tags)):
                return None
            gomoku.begin(heading := heading or self.headers.open(at, "gomoku"), size)
        self.last_size = heading.start.count("/") + 1
        return self._read_into(heading, gomoku.SYNTAX, at)

    def _read_moves(self, start: int, at: int, *, typo: str = "") -> int:
        before = self.text[max(start - NEAR, self.headers.last_end) : start]
        above, _, beginning = before.rpartition("\n")
        item = self._xiangqi_item(start)
        end = self._read_into(item, movetext.SYNTAX, at + len(typo))
        if typo:
            item.tree.main.moves.insert(0, WrittenMove(typo, at, not_a_move(typo)))
        # Black on the left is the order of play only if Black may start.
        red_starts = item.side_known and item.variant.first_to_move(item.start or START) == "red"
        if red_starts and has_blacks_column_first(
            above, beginning + self.headers.line_after(start)
        ):
            item.tree.swap_pairs()
            item.note("columns", msg("Black's column is on the left, so Red's was read first."))
        return end

    def _xiangqi_item(self, start: int) -> WrittenRecord:
        """For moves that begin here, with any words between their header and them."""
        header = self.headers.waiting or self.headers.open(start, "moves")
        if (
            header.end_offset > header.offset
            and _PROSE.search(intro := self.text[self.headers.last_end : start])
            and "\n" in intro.strip() + "\n" * bool(header.tags)
        ):
            header.tree.main.comment(
                self.source.raw[self.headers.last_end : start].replace("&nbsp;", " ")
            )
        self.last_size = None
        pgn.begin_xiangqi(header)
        return header

    def _read_into(self, item: WrittenRecord, syntax: Syntax, at: int) -> int:
        is_pgn = item.format in ("pgn", "record")
        return self._finish(item, self._reader(syntax).read(at, is_pgn=is_pgn))

    def _finish(self, item: WrittenRecord, found: MoveText) -> int:
        item.take_moves(found)
        self.headers.waiting = None
        self.headers.done.append(item)
        return found.end
