"""What the words around a board say: that it is five in a row, its rule, and who is to move."""

import re

from webapp.formats.five.boards import name_mover
from webapp.formats.five.rule_field import rule_of
from webapp.formats.written_record import WrittenRecord
from webapp.games.five.play import RUN
from webapp.games.five.rules import natural_mover
from webapp.games.five.variant import SMALLEST_SIZE
from webapp.paste.captions import split_gap
from webapp.paste.five.movetext import NAMED
from webapp.paste.five.rule_words import rule_in
from webapp.paste.pasted_text import PastedText
from webapp.records.record import BOARD_FORMATS
from webapp.text import msg

_NEAR = 200  # Characters.
_SIDE = r"(?i)\b(black|white|x|o)"
_MOVER = re.compile(
    rf"{_SIDE}(?: (?:is )?to (?:move|play|win)| (?:moves|plays) (?:next|and)|'s turn)"
    r"|([黑白])[方棋子]?(?:先(?![手后後])|[走行]棋)|[轮輪该該]到?([黑白])"
)
# This may only tell the rules, so it counts where the stones imply no mover.
_STARTER = re.compile(
    rf"{_SIDE}(?: moves| plays| goes)? first|([黑白])[方棋子]?(?:先手|[走下](?![了在]))"
)
_NUMBER_WORDS = {"three": 3, "four": 4, "six": 6, "三": 3, "四": 4, "六": 6}
_COUNT = f"([0-9]{{1,2}}|{'|'.join(_NUMBER_WORDS)})"
_RUN_LENGTH = re.compile(
    rf"(?i)\b{_COUNT}[ -]in[ -]a[ -]row (?:wins|to win)"
    rf"|{_COUNT}[子个個]?[连連][成一线線]*[即获獲为為者][胜勝]"
    r'|\bk"? ?[=:] ?([0-9]{1,2})\b'
)


def apply(
    source: PastedText, records: list[WrittenRecord], k: int | None, rule: str | None
) -> None:
    """`k` and `rule` were asked for. A rule named above holds until another is named."""
    done = 0
    named = None
    is_five = False
    heading = source.raw[: records[0].offset] if records else ""
    raw = source.raw
    for record, following in zip(records, [*records[1:], None], strict=False):
        above = raw[done : record.offset]
        # Words on its last line are its own, and so are those below the last record.
        rest = raw[record.end_offset : following.offset if following else None][:_NEAR]
        below = rest.partition("\n")[0] if following and "\n" in rest else "" if following else rest
        done = record.end_offset + len(below)
        gap = raw[record.end_offset : following.offset if following else None]
        footing, next_heading = split_gap(gap) if following else (gap, "")
        caption = f"{heading[-_NEAR:]}\n{footing[:_NEAR] or below}"
        heading = next_heading
        if record.variant.game != "tictactoe":
            continue
        named = rule_in(above, named) if above.strip() else named
        is_five = is_five or bool(NAMED.search(above[-_NEAR:]))
        # A small board after large ones is tic-tac-toe.
        is_named = bool(named) or (is_five and record.start.count("/") + 1 >= SMALLEST_SIZE)
        asked = k or _stated_run_length(record, caption)
        _set_run_length(record, asked, f"{above[-_NEAR:]}\n{rest}", is_named=is_named)
        if record.k == RUN and record.start.count("/") >= RUN:
            own = _own_rule(record) or (named if rule_in(above) else rule_in(below, named))
            record.rule = rule or own or _rule_in_last_words(record)
            record.is_rule_asked = bool(rule)
            _set_mover(record, caption)
        elif record.rule or record.tags:  # For the note that the rule is not applied.
            record.rule = _own_rule(record)


def _stated_run_length(record: WrittenRecord, caption: str) -> int | None:
    found = record.format in BOARD_FORMATS and not record.k and _RUN_LENGTH.search(caption)
    if not found:
        return None
    word = found[found.lastindex or 0].lower()
    k = _NUMBER_WORDS.get(word) or int(word)
    if not 2 < k <= record.start.count("/"):
        return None
    record.note("k_from_words", msg("The caption says that {n} in a row wins.", n=k))
    return k


def _set_run_length(record: WrittenRecord, k: int | None, words: str, *, is_named: bool) -> None:
    is_open = k is None and record.start.count("/") >= RUN and record.format in BOARD_FORMATS
    if is_open and (is_named or NAMED.search(words)):
        record.note("k_from_words", msg("The caption says that five in a row wins."))
        k = RUN
    record.k = k or record.k


def _own_rule(record: WrittenRecord) -> str | None:
    """From its fields, which may hold words such as "Standard Gomoku"."""
    tags = {name.lower(): value for name, value in record.tags.items()}
    kinds = " ".join(tags.get(name, "") for name in ("game", "variant"))
    is_playok = tags.get("gametype", "").startswith("61")  # That site plays exactly five.
    if field := record.rule or rule_of(tags.get("rule") or tags.get("rules") or ""):
        return rule_in(field) or field
    return rule_in(kinds) or ("standard" if is_playok else None)


def _rule_in_last_words(record: WrittenRecord) -> str | None:
    """As in `h8 i9 h9 (renju)`. A comment that was written as one chooses no rule."""
    if not (record.source and record.format == "gomoku" and record.tree.main.moves):
        return None
    words = record.source.raw[record.tree.main.moves[-1].offset : record.end_offset]
    return rule_in(words) if len(words) < _NEAR // 4 and "{" not in words else None


def _set_mover(record: WrittenRecord, words: str) -> None:
    is_board = record.format in BOARD_FORMATS and record.start.count("/") + 1 >= SMALLEST_SIZE
    found = [*_MOVER.finditer(words)]
    found = found or ([] if natural_mover(record.start) else [*_STARTER.finditer(words)])
    if is_board and found:
        name = found[-1][found[-1].lastindex or 0].lower()
        name_mover(record, "x" if name in ("black", "x", "黑") else "o")
