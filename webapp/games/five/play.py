"""A game of five in a row in progress, in which a record may have passes and unclaimed bans."""

import re
from dataclasses import replace

from webapp.games.faults import Fault, IllegalMove
from webapp.games.five.bans import Ban, Bans
from webapp.games.five.rules import PASS, SIDE_NAMES, Position, Rule, natural_mover, split_start
from webapp.games.judgement import Judgement
from webapp.games.outcome import Outcome, draw, win
from webapp.games.tictactoe.grid import COLUMNS, Grid, read_point
from webapp.games.tictactoe.judge import CONTINUE
from webapp.games.tictactoe.play import SIDES, TYPED_CELL, GridPlay
from webapp.games.variant import Shown, Spelling
from webapp.text import ANY_NOTATION, msg

RUN = 5
PASS_WORDS = "(?i:pass)|停一手|[虚虛][着著]|[弃棄][权權]"


class StonePlay(GridPlay):
    def __init__(self, start: str, rule: Rule = Rule.FREESTYLE) -> None:
        rows, mover = split_start(start)
        self.rule = rule
        super().__init__(grid := replace(Grid.parse(rows, RUN), exact=rule.exact), SIDE_NAMES)
        self.start = start
        self._turn = SIDES.index(mover) if mover else self._turn
        if rule.exact and self._verdict > 0:  # An overline may have been a five on the way.
            winners = (player for player, mark in enumerate("XO", 1) if grid.runs(mark))
            self._verdict = next(winners, CONTINUE if self._free else 0)

    @property
    def grid(self) -> Grid:
        return replace(super().grid, exact=self.rule.exact)

    @property
    def as_start(self) -> str:
        rows = self.position
        return rows if natural_mover(rows) == self.to_move else f"{rows} {self.to_move}"

    def for_search(self) -> Position:
        last = [] if PASS in self.moves[-2:] else self.moves[-2:]
        latest = tuple(int(r) * self.n + int(c) for r, c in (move.split(",") for move in last))
        return Position(self.rule, self.n, self.grid.cells, self._turn, latest)

    def _is_win(self, length: int, player: int) -> bool:
        return length == RUN or (length > RUN and "XO"[player - 1] not in self.rule.exact)

    def spell(self, move: str) -> Spelling:
        if move == PASS:
            return {ANY_NOTATION: PASS}
        row, column = map(int, move.split(","))
        return {ANY_NOTATION: f"{COLUMNS[column]}{self.n - row}"}

    def read_move(self, text: str, *, typed: bool = False) -> str:
        if re.fullmatch(PASS_WORDS, text.strip(" ()")) and self._verdict == CONTINUE:
            return PASS
        return super().read_move(text, typed=typed)

    def _typed(self, text: str) -> tuple[int, int]:
        if not (read_point(text, self.n) or TYPED_CELL.fullmatch(text)):
            raise IllegalMove(msg("A move is a letter and a number, such as h8."))
        return super()._typed(text)

    def require_in_play(self, move: str) -> None:
        if move == PASS:
            raise IllegalMove(msg("A record may have a pass, but none can be played here."))

    def push(self, move: str) -> None:
        if move != PASS:
            return super().push(move)
        self.moves.append(move)
        self._turn ^= 1
        return None

    def pop(self) -> None:
        if self.moves[-1] != PASS:
            return super().pop()
        self.moves.pop()
        self._turn ^= 1
        return None

    def judge(self) -> Judgement:
        judged = super().judge()
        if not self.moves and self.as_start != judged.position:
            said = msg(
                "No game reaches this: Black has {x} stones, White has {o}, and {side} is to move. "
                "It is taken as a composed problem.",
                x=judged.position.count("X"),
                o=judged.position.count("O"),
                side=SIDE_NAMES[self._turn],
            )
            judged.faults.append(Fault("no_last_move", said))
        return judged

    def shown_after_move(self) -> Shown:
        return {"forbidden": self.forbidden(), **super().shown_after_move()}

    def forbidden(self) -> list[str]:
        return []


class RenjuPlay(StonePlay):
    def __init__(self, start: str) -> None:
        super().__init__(start, Rule.RENJU)

    def forbidden(self) -> list[str]:
        is_due = self.to_move == "x" and self._verdict == CONTINUE
        return Bans(self.position).cells() if is_due else []

    def require_in_play(self, move: str) -> None:
        super().require_in_play(move)
        if self.to_move == "x" and (ban := Bans(self.position).at(move)):
            point = self.notated(move)
            said = msg("Black may not play {point}: {cause}.", point=point, cause=ban.cause)
            raise IllegalMove(said, [move], ban.stones)

    def broken_ban(self) -> Ban | None:
        """By the last move."""
        is_blacks = self.to_move == "o" and self.moves and self.moves[-1] != PASS
        return Bans(self.position).at(self.moves[-1]) if is_blacks else None

    def outcome(self) -> Outcome:
        if self.broken_ban():
            return win("o", "forbidden_move")
        outcome = super().outcome()
        is_crowded = not outcome.over and 2 * self._free < self.n**2
        return draw("board_full") if is_crowded and len(self.forbidden()) == self._free else outcome

    def judge(self) -> Judgement:
        judged = super().judge()
        judged.forbidden = self.forbidden()
        judged.legal_moves = [move for move in judged.legal_moves if move not in judged.forbidden]
        if judged.forbidden:
            judged.marks["forbidden"] = judged.forbidden
        if ban := self.broken_ban():
            point = self.notated(self.moves[-1])
            said = msg("Black may not play {point}: {cause}.", point=point, cause=ban.cause)
            judged.summary.append(said)
            judged.marks = {"forbidden": [point.plain], "cause": ban.stones}
        return judged
