"""Finds the games and xiangqi positions in a text: each a header, moves, or both."""

import re
from collections.abc import Iterator
from functools import cache, partial

from webapp.formats import pgn
from webapp.formats.written_record import WrittenRecord
from webapp.formats.xiangqi import fens
from webapp.games.five.variant import USUAL_SIZE
from webapp.games.tictactoe.variant import CELL
from webapp.games.xiangqi.fen import START, parse_fen
from webapp.paste.five import movetext as five
from webapp.paste.headers import HeaderScanner
from webapp.paste.moves.chats import read_log
from webapp.paste.moves.column_order import BLACK, RED, WHITE, is_left_of
from webapp.paste.moves.parser import LooseParser
from webapp.paste.moves.remarks import Found, Remarks
from webapp.paste.moves.syntax import BEFORE, Syntax
from webapp.paste.pasted_text import CLAIMED, PastedText
from webapp.paste.xiangqi import movetext
from webapp.paste.xiangqi.diagrams import read_diagrams
from webapp.paste.xiangqi.links import unwrap_links
from webapp.paste.xiangqi.movetext import SYNTAX
from webapp.records.replay import not_a_move, only_mentioned
from webapp.records.written_tree import MoveText, WrittenMove
from webapp.text import msg

_WORTH_SCANNING = re.compile(r'[0-9进進退平上下]|startpos|\[\w+ "|START')
# A move has a digit or a numeral, in the first word or, if that is mistyped, in the second.
_MOVE_NEAR = r"[\s.…]*+(?:\S{1,12} )?\S{0,7}[0-9一二三四五六七八九{]"
_WORD_BEFORE = re.compile(r"(?<!\S)([^\s,:]++)[ \t,]*+\n?\Z")
_PROSE = re.compile(
    r"(?!(?i:red|black|white|position|fen|moves|br|nbsp|p)\b|[红紅黑]方?\b)\b[^\W\d_]"
)
_TYPO = re.compile(r"\S{0,9}[0-9]")
_BEGIN_MOVES = ("number", "points", "algebraic", "move")
_TICTACTOE = Syntax(
    move_pattern=rf"{CELL}|pass\b",
    mention_pattern=BEFORE + CELL,
    typo_pattern=r"(?=.*[0-9])\S{1,9}",
    boundary_pattern=CLAIMED,
)


@cache
def _tokens() -> re.Pattern[str]:
    words = {
        "fen": fens.BEGINNING,
        "startpos": "startpos(?![A-Za-z0-9])",
        "keyword": r"START\s*\{|moves(?![A-Za-z0-9])",
        "number": rf"第?[0-9]{{1,7}}+(?:(?: ?\.|[、)]|回合)(?={_MOVE_NEAR})|(?= +..[进進退平])"
        rf"|(?<=1)(?<![0-9=+.-]1)(?=(?:\.0)?[ \t|,;\"]++(?:{movetext.MENTION})))",
        "points": five.POINTS,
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


def read_games(source: PastedText) -> Iterator[WrittenRecord]:
    game = source.game
    diagrams = {} if game == "tictactoe" else {each.offset: each for each in read_diagrams(source)}
    source.overwrite((each.offset, each.end_offset, movetext.DIAGRAM) for each in diagrams.values())
    if game != "capture" and (diagrams or _WORTH_SCANNING.search(source.text)):
        found = _Scanner(source, diagrams).run()
        yield from (item for item in found if game is None or item.variant.game in (game, ""))


class _Scanner(HeaderScanner):
    """Finds where moves begin, and hands them to the reader for their game."""

    def __init__(self, source: PastedText, diagrams: dict[int, WrittenRecord]) -> None:
        super().__init__(source, diagrams, unwrap_links(source))
        self.last_size: int | None = None  # Of five in a row, while a list of such games goes on.
        self.remarks_in = cache(partial(Remarks, source=source))
        self.remarks = self.remarks_in(SYNTAX)

    def run(self) -> Iterator[WrittenRecord]:
        at = 0
        while token := _tokens().search(self.text, at):
            kind = token.lastgroup
            may_be_other = kind in _BEGIN_MOVES or (kind == "cell" and self.waiting)
            end = self._read_other_game(token.start()) if may_be_other else None
            if end := end or (kind != "cell" and getattr(self, f"_on_{kind}")(token)):
                self.last_end = end
                if self.waiting and kind not in ("talk", "keyword"):
                    self.waiting.end_offset = end
            elif kind != "comment":
                self.source.count_false_start()
            at = max(end or 0, token.start() + 1 if kind == "fen" else token.end())
            yield from self.done
            self.done.clear()
        self.close()
        yield from self.done

    def _on_talk(self, token: Found) -> int:
        return token.end()

    def _on_variation(self, token: Found) -> int:
        return self._read_moves(token.start())

    def _on_comment(self, token: Found) -> int | None:
        start = token.start()
        header = self.waiting
        if re.match(r'\{\s*"', self.text[start : start + 40]) and not (header and header.tags):
            return None
        if (end := self.remarks.comment_end(start)) is None and header and header.tags:
            header.refuse(msg("A comment is opened but never closed."), start)
        if end is None or not (header or re.match(r"\s*1\.", self.text[end : end + 40])):
            return None
        header = header or self.open(start, "moves")
        header.tree.main.comment(self.source.raw[start + 1 : end - 1])
        return end

    def _on_keyword(self, token: Found) -> int | None:
        if token[0] != "moves":
            self.waiting = self.waiting or self.open(token.start(), "wxf")
        elif not self.waiting or self.text[self.last_end : token.start()].strip():
            return None
        else:
            first = SYNTAX.token_at(self.text, token.end())
            if first.lastgroup == "prose" and _TYPO.match(self.line_after(first.end())):
                self.waiting.refuse(not_a_move(self.remarks.word_at(token.end())), token.end())
        return self._read_moves(token.start(), token.end())

    def _on_number(self, token: Found) -> int | None:
        start = token.start()
        header = self.waiting
        remarks = self.remarks
        if not (found := SYNTAX.numbered.match(self.text, start)):
            return None
        number = int(found["count"])
        end = found.end()
        if found["one"] and _PROSE.search(self.line_before(start)):
            move = SYNTAX.mention.search(self.text, end, found.end("one"))
            if move and (log := read_log(remarks, move.start(), self.last_end)):
                return self._finish(self._xiangqi_item(start), log)
            if (number > 1 or found["clean"] is None) and self._numbered_game_follows(token.end()):
                return None  # It is cited in an introduction.
        if found["one"]:
            return self._read_moves(start)
        is_first = number in (1, header and parse_fen(header.start or START).number)
        if not is_first or remarks.boundary.after(start) <= end + 1:
            return None
        rest = self.line_after(end)
        word = remarks.word_at(end)
        if "{" in rest[:3] or (header and remarks.is_mistyped(end)):
            return self._read_moves(start) if header else None
        moves_follow = SYNTAX.only_moves.match(self.text, self.text.find(word, end) + len(word))
        return self._read_moves(start) if moves_follow and SYNTAX.mention.search(rest) else None

    def _on_points(self, token: Found) -> int | None:
        return self._read_moves(token.start()) if self.waiting and self.waiting.tags else None

    def _on_algebraic(self, token: Found) -> int | None:
        start = token.start()
        is_due = self.waiting or len(token[0]) > 2
        is_list = is_due and SYNTAX.only_moves.match(self.text, start)
        in_sentence = _PROSE.search(self.line_before(start))
        return self._read_moves(start) if is_list and not in_sentence else None

    def _on_move(self, token: Found) -> int | None:
        if log := read_log(self.remarks, start := token.start(), self.last_end):
            return self._finish(self._xiangqi_item(start), log)
        before = self.line_before(start)
        after = self.line_after(token.end())
        in_sentence = _PROSE.search(before) and not before.rstrip().endswith(":")
        kind = SYNTAX.token_at(after, 0).lastgroup
        is_run = kind == "move" or (kind == "number" and not re.match(r"\s*1\D", after))
        has_words_after = kind == "prose" and _PROSE.search(after[:1] + after[1:2].strip())
        is_alone = not has_words_after or self.remarks.is_mistyped(token.end())
        word = _WORD_BEFORE.search(self.text, max(start - 12, self.last_end), start)
        if word and (is_run or not after.strip()) and movetext.is_nearly_a_move(word[1]):
            return self._read_moves(word.start(), word.start() + len(word[1]), typo=word[1])
        if is_run and not in_sentence and SYNTAX.only_moves.match(self.text, start):
            return self._read_moves(start)
        if self._numbered_game_follows(token.end()):
            return None  # It is in a title or an introduction.
        if is_run or (is_alone and not in_sentence):
            return self._read_moves(start)
        if self.waiting:
            self.waiting.note("mentioned_move", only_mentioned(token[0]))
        return None

    def _numbered_game_follows(self, at: int) -> bool:
        limit = self.remarks.boundary.after(at) if self.waiting else len(self.text)
        return self.remarks.first_move.after(at) < limit

    def _read_other_game(self, at: int) -> int | None:
        """Read the moves at `at` as tic-tac-toe or five in a row, if that is what they are."""
        header = self.waiting
        before = self.unread_before(at)
        if header and pgn.begin_tictactoe(header):
            return self._read_into(header, _TICTACTOE, at)
        if header and header.start:  # Below a position, points may as well be pawns' moves.
            is_apart = re.search(r"\n\s*\n", before) or five.opens_in_centre(self.text, at)
            if header.tags or not is_apart:
                return None
            header = None
        if self.source.game == "xiangqi":
            return None
        if not (header and five.begin_from_tags(header)):
            size = five.size_for_moves(self.source, at, before, self.last_size)
            if not size or (header and "象棋" in str(header.tags)):
                return None
            five.begin(header := header or self.open(at, "gomoku"), size)
            self.last_size = five.size_in(before) or self.last_size or USUAL_SIZE
        else:
            self.last_size = header.start.count("/") + 1
        above, _, beginning = before.rpartition("\n")
        first_row = beginning + self.line_after(at)
        end = self._read_into(header, five.SYNTAX, at)
        is_headed = is_left_of(WHITE, BLACK, above=above, first_row=first_row, syntax=five.SYNTAX)
        if is_headed and five.right_column_starts(self.text, header.tree.main.moves, above):
            header.tree.swap_pairs()
            header.note("columns", msg("White's column is on the left, so Black's was read first."))
        return end

    def _read_moves(self, start: int, at: int | None = None, *, typo: str = "") -> int:
        above, _, beginning = self.unread_before(start).rpartition("\n")
        item = self._xiangqi_item(start)
        first_row = beginning + self.line_after(start)
        end = self._read_into(item, SYNTAX, at or start)
        if typo:
            item.tree.main.moves.insert(0, WrittenMove(typo, start, not_a_move(typo)))
        # Black on the left is the order of play only if Black may start.
        red_starts = item.side_known and item.variant.first_to_move(item.start or START) == "red"
        if red_starts and is_left_of(BLACK, RED, above=above, first_row=first_row, syntax=SYNTAX):
            item.tree.swap_pairs()
            item.note("columns", msg("Black's column is on the left, so Red's was read first."))
        return end

    def _xiangqi_item(self, start: int) -> WrittenRecord:
        """For moves that begin here, with any words between their header and them."""
        header = self.waiting or self.open(start, "moves")
        intro = self.text[self.last_end : start]
        has_intro = header.end_offset > header.offset and (header.tags or "\n" in intro.strip())
        if has_intro and _PROSE.search(intro):
            header.tree.main.comment(self.source.raw[self.last_end : start].replace("&nbsp;", " "))
        self.last_size = None
        pgn.begin_xiangqi(header)
        return header

    def _read_into(self, item: WrittenRecord, syntax: Syntax, at: int) -> int:
        parser = LooseParser(self.remarks_in(syntax), is_pgn=item.format in ("pgn", "record"))
        return self._finish(item, parser.read(at))

    def _finish(self, item: WrittenRecord, found: MoveText) -> int:
        item.take_moves(found)
        self.waiting = None
        self.done.append(item)
        return found.end
