"""The tokens of move text. A game supplies only what its moves look like."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property

from webapp.formats import pgn
from webapp.records.tree import NO_MOVE
from webapp.records.written_tree import WrittenMove

BEFORE = "(?<![A-Za-z0-9])"
RESULT = r"(?:1-0|0-1|1/2-1/2|½-½|0\.5-0\.5)(?![\w/-])|\*(?=\s|$)|\}\s*END"
DOTS = r"\.{2,}+|…++"
WORD = re.compile(r"[^\s,;:、。!?\"'`*|(){}\[\]<>]+|\S")
_MARKS = r"(?:[+#]{1,2}(?![A-Za-z0-9]))?[!?]{0,2}"
_FORUM_TAG = r"\[/?(?:[biu]|color|size|font|align|backcolor)(?:=[^\]\n]{0,40}+)?\]"
_PUNCTUATION = (
    rf"{_FORUM_TAG}|"
    r"[\s,:、。|\"'`\]→]|\[(?! ?\w+ +\"|[0-9]{1,2}\])"
    r"|\*\*|[-.](?=\s|$)|&nbsp;|<[/A-Za-z][^<>]{0,200}+>"
)
_LABEL = r"(?:(?i:red|black|white)|[红紅黑白][方棋]?(?:[0-9]{1,3}:)?)[ \t]?:?[ \t]?"
_NUMERAL = "[0-9一二三四五六七八九十百]{1,5}+"
# A clock's reading, the time taken, an engine's score, or the mark of a footnote.
_ASIDE = (
    r"(?:[0-9]{1,2}(?::[0-9]{2}){1,2}(?:\.[0-9]+)?|[0-9]{1,5}(?:\.[0-9]+)?(?:秒|m?s)"
    r"|[+-][0-9]{1,3}\.[0-9]+(?:/[0-9]{1,3})?|\[[0-9]{1,2}\])(?![^\s,;|\"])"
)
_HEADING = r"^[ #*]*+(?:第\w{1,4}?[局盘盤]|(?i:game|ván) ?#?[0-9]{1,5}+)(?=[\s:*]|\Z)"


@dataclass(eq=False, kw_only=True)
class Syntax:
    """Patterns are compiled when first used: most inputs need those of one game, or none."""

    move_pattern: str
    mention_pattern: str  # A move that can be told even in a sentence.
    typo_pattern: str  # A word that nearly is a move.
    boundary_pattern: str  # What begins another record.
    separator: str = "(?!)"
    placeholder: str = ""  # It has a move's place, but is none.
    # From a bare list's moves, and whether a blank line follows them: does a line begin another?
    starts_game: Callable[[list[WrittenMove], str, bool], bool] = lambda *_: False
    results: dict[str, str] = field(default_factory=dict)  # A pattern for each one's words.
    sides: dict[str, str] = field(default_factory=dict)

    def __post_init__(self) -> None:
        move = self.move_pattern
        boundary = self.boundary_pattern
        separator = self.separator
        self._move = f"(?:{NO_MOVE}|{move})"
        self._boundary = f"{pgn.TAG_START}|{boundary}"
        self._dots = DOTS if self.placeholder else rf"{DOTS}|--(?!\S)"
        self._gap = rf"(?:(?!{boundary})(?:{_PUNCTUATION}|{separator})|{_LABEL}(?={move}))*+"
        self._space = rf"(?:[ \t,:、|\"]|&nbsp;|{_FORUM_TAG}|{separator})*+(?:{_LABEL})?"
        self._number = (
            rf"第?(?P<count>[0-9]{{1,7}}+)"
            rf'(?:(?:\.0)?(?=(?:[ \t|]++|(?:"?[,;] ?"?){{1,2}}){self._move})'
            r"| ?\.(?![0-9](?![0-9+=,-]))|、|回合|[):](?=\s))"
        )

    def result_in(self, text: str) -> str | None:
        """One that is in words, alone on the last line."""
        for result, words in self.results.items():
            if re.search(rf"(?:\A|\n)\W*(?:{words})\W*\Z", text[-40:]):
                return result
        return None

    def side_in(self, label: str) -> str | None:
        return next((side for side, words in self.sides.items() if re.search(words, label)), None)

    def token_at(self, text: str, at: int) -> re.Match[str]:
        """The next token, after any punctuation. Anything else is `prose`."""
        token = self._token.match(text, at)
        assert token, "any text has one"
        return token

    @cached_property
    def _token(self) -> re.Pattern[str]:
        kinds = {
            "boundary": rf"(?={self._boundary})|\Z",
            "result": RESULT,
            "move": rf"(?P<text>{self._move})(?P<marks>{_MARKS})",
            "aside": _ASIDE,
            "number": rf"{self._number}(?P<second>\.++|[ \t]*+(?:{self._dots}))?",
            "dots": self._dots,
            "placeholder": rf"(?:{self.placeholder or '(?!)'})(?!\S)",
            "mark": r"\$[0-9]{1,3}|(?<=\S )[!?]{1,2}(?!\S)",
            "comment": r"\{",
            "opening": r"\(",
            "closing": r"\)",
            "semicolon": ";",
            "prose": "",
        }
        either = "|".join(f"(?P<{kind}>{pattern})" for kind, pattern in kinds.items())
        return re.compile(f"{self._gap}(?:{either})", re.M)

    @cached_property
    def numbered(self) -> re.Pattern[str]:
        """A move number and what follows it. It is `clean` if no prose does."""
        move = f"{self._space}{self._move}{_MARKS}"
        return re.compile(
            rf"(?=[第0-9]){BEFORE}(?<![0-9A-Za-z][+=-])(?<![0-9]\.)(?<![进進退平,]){self._number}(?P<second>\.++|\s*+(?:{DOTS}|--))?"
            rf"(?=\s*+(?P<one>{move})?(?P<two>{move})?(?P<clean>{self._line_end})?)",
            re.M,
        )

    @property
    def _line_end(self) -> str:
        return rf"[ \t,;.。|]*+(?:$|[{{()$]|[0-9]{{1,7}}[.、]|{self._dots}|{RESULT})"

    @cached_property
    def only_moves(self) -> re.Pattern[str]:
        """Moves up to the end of the line, or to a number, a bracket or a result."""
        moves = rf"(?:{self._space}{self._move}{_MARKS}){{1,8}}+"
        return re.compile(rf"{moves}(?:{self._line_end}|{self._space}{self._move})", re.M)

    @cached_property
    def mention(self) -> re.Pattern[str]:
        return re.compile(self.mention_pattern)

    @cached_property
    def standalone(self) -> re.Pattern[str]:
        """A move with space on both sides."""
        return re.compile(rf"(?<!\S)(?:{self.mention_pattern}){_MARKS}(?!\S)")

    @cached_property
    def line_of_moves(self) -> re.Pattern[str]:
        move = f"{self._space}(?:{self.mention_pattern})"
        return re.compile(rf"^(?={move}{_MARKS}(?:[,;。]?$|[ \t]|{move}))", re.M)

    @cached_property
    def cell_of_a_move(self) -> re.Pattern[str]:
        """A move with space, or a table's separator, on both sides."""
        return re.compile(rf"(?<![^\s,;|])(?:{self.mention_pattern}){_MARKS}(?![^\s,;|])")

    @cached_property
    def labelled_row(self) -> re.Pattern[str]:
        """A bullet, or a number in some unusual form, before a line's one or two moves."""
        signs = r"(?:<[/a-z]{1,6}>|[^\w\n<>(){}]){0,12}?"
        word = "(?:第|回合|[步手]|(?i:move|round|turn))?"
        label = f"{signs}(?:{word} ?{_NUMERAL} ?{word}{signs})?"
        move = f"(?:</?t[dh]>)*+{self._space}(?:{self.mention_pattern}){_MARKS}"
        return re.compile(rf"{label}(?=(?:{move}){{1,2}}(?:[ \t,;.。|]|</t[dr]>)*+$)", re.M)

    @cached_property
    def first_move(self) -> re.Pattern[str]:
        """A line that begins a numbered game, perhaps after a title and a colon."""
        move = f"{self._space}{self._move}{_MARKS}"
        return re.compile(rf"(?:^|:)[ \t]*+1 ?[.、]\.*+{move}(?:{move}|{self._line_end})", re.M)

    @cached_property
    def titled_list(self) -> re.Pattern[str]:
        """A heading such as "Game 2"; or a colon, and three moves or more to the line's end."""
        # No colon may stand between them, or each would begin a search of the whole line.
        gap = rf'(?:[ \t,、|"]|&nbsp;|{self.separator})*+(?:[红紅黑白][方棋]?)?'
        moves = rf":(?:{gap}(?:{self.mention_pattern})){{3,}}+[ \t,;.。]*+$"
        return re.compile(rf"{_HEADING}|{moves}", re.M)

    @cached_property
    def mistyped(self) -> re.Pattern[str]:
        return re.compile(self.typo_pattern)

    @cached_property
    def boundary(self) -> re.Pattern[str]:
        return re.compile(self._boundary, re.M)
