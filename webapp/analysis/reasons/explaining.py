"""The reason for a mistake, for a hint and for a threat. Each is one or two sentences."""

from collections.abc import Callable
from typing import Any, NamedTuple

from webapp.analysis.reasons import rows, xiangqi
from webapp.analysis.reasons.tactic import Tactic
from webapp.engines.evaluation import Evaluation, Value
from webapp.engines.scores import DECIDED
from webapp.games.variant import Play, Variant
from webapp.text import Message, msg

PLIES_OF_AN_IDEA = 4
_SHORT_WIN = 9  # Plies. A longer one is harder to follow than the piece that it wins on the way.
_SCORE_A_PAWN = 400  # The most that a pawn's worth of material is taken to explain.
_LARGEST_SWING = 1600


class Reason(NamedTuple):
    code: str
    theme: str
    message: Message
    cells: list[str]
    line: list[str]  # It begins with the move explained, or with the one that was missed.


class _Finder(NamedTuple):
    # What the mover's line wins, after a move that leads up to it, or after none.
    tactics_in: Callable[[Any, list[str], Evaluation], list[Tactic]] = lambda *_: []
    material_after: Callable[[Any, list[str]], int] = lambda *_: 0


_FINDERS = {
    "xiangqi": _Finder(xiangqi.tactics_in, xiangqi.material_after),
    "five": _Finder(rows.tactics_in),
    "tictactoe": _Finder(rows.tactics_in),
}


class Explainer:
    """Of the position that `play` stands at. `before` is its evaluation, and `after` a move's."""

    def __init__(self, variant: Variant, play: Play) -> None:
        self.variant, self.play = variant, play
        self.finder = _FINDERS.get(variant.engine, _Finder())
        self.opponent = variant.side_name(variant.other(play.to_move))

    def _tactics(self, lead_in: list[str], found: Evaluation) -> list[Tactic]:
        tactics = self.finder.tactics_in(self.play, lead_in, found) if found.lines else []
        return sorted(tactics, key=lambda each: -_weight(each))

    def _plain_tactics(self, lead_in: list[str], found: Evaluation) -> list[Tactic]:
        """With no better move to compare with, a small gain far down a line may be chance."""
        if (found.score or 0) <= -DECIDED:
            return []
        return [
            each
            for each in self._tactics(lead_in, found)
            if each.prize != "material" or len(each.line) <= 2 * each.worth
        ]

    def mistake(self, move: str, before: Evaluation, after: Evaluation) -> list[Reason]:
        """The most telling first. There is always one."""
        played = [move, *(after.lines[0].moves if after.lines else [])]
        best = before.lines[0].moves
        kept, got = (self.finder.material_after(self.play, line) for line in (best, played))
        # Material is a reason only if the better move ends with more, and that explains the score.
        swing = min((before.score or 0) + (after.score or 0), _LARGEST_SWING)
        least = max(swing / _SCORE_A_PAWN, 1)
        weighed = [
            (_weight(each), self._allowed(move, each, before))
            for each in self._tactics([move], after)
            if each.prize != "material" or each.worth + kept >= least
        ]
        weighed += [
            # What a move allows comes first, unless the game could have been won at once.
            (_weight(each) + (0.5 if _wins_at_once(each) else -0.5), self._missed(each, after))
            for each in self._tactics([], before)
            if each.prize != "material" or each.worth - got >= least
        ]
        reasons = [reason for _, reason in sorted(weighed, key=lambda each: -each[0])]
        return self._ending(move) + reasons or [self._positional(played, best)]

    def refutation(self, move: str, after: Evaluation) -> Reason | None:
        """What is wrong with a move, without a word of the better one."""
        if not after.lines:
            return next(iter(self._ending(move)), None)
        for tactic in self._plain_tactics([move], after):
            return self._allowed(move, tactic, Evaluation())
        with self.play.after([move]):
            reply = self.play.notated(after.best)
        said = msg("{side} answers with {move}.", side=self.opponent, move=reply)
        return Reason("positional", "positional", said, [], [move, after.best])

    def hint(self, before: Evaluation, threat: Reason | None, *, is_met: bool) -> Reason:
        """`is_met` if the opponent has no threat left after the best move."""
        move = before.best
        name = self.play.notated(before.best)
        for tactic in self._plain_tactics([], before):
            said = msg("{move} {does}.", move=name, does=tactic.does)
            return Reason(f"gains_{tactic.prize}", tactic.theme, said, tactic.cells, tactic.line)
        if threat and (move == threat.line[0] or (is_met and self._is_quiet(move))):
            said = (
                msg("{threat} Play there first.", threat=threat.message)
                if move == threat.line[0]
                else msg("{threat} {move} stops that.", threat=threat.message, move=name)
            )
            return Reason("defends", threat.theme, said, threat.cells, [move])
        said = (
            msg("{move} is the best way out of check.", move=name)
            if self.play.judge().check
            else msg("Try {move}. No quick gain was found.", move=name)
        )
        return Reason("positional", "positional", said, [], [move])

    def threat(self, found: Evaluation) -> Reason | None:
        """What the mover would win. For a threat, `play` is the game after a pass."""
        for tactic in self._plain_tactics([], found):
            said = msg(
                "{side} threatens {move}, which {does}.",
                side=self.variant.side_name(self.play.to_move),
                move=self.play.notated(tactic.line[0]),
                does=tactic.does,
            )
            code = f"threatens_{tactic.prize}"
            return Reason(code, tactic.theme, said, tactic.cells, tactic.line)
        return None

    def _is_quiet(self, move: str) -> bool:
        """A check or a four may only put a threat off."""
        with self.play.after([move]):
            passed = self.play.passed()
            return bool(passed and not (self.variant.has_stones and passed.judge().winning_moves))

    def _ending(self, move: str) -> list[Reason]:
        with self.play.after([move]):
            outcome = self.play.outcome()
            if not outcome.over:
                return []
            said = msg(
                "By the rules the game ends here. {ending}", ending=self.play.judge().summary[0]
            )
        code = "allows_win" if outcome.winner else "allows_draw"
        return [Reason(code, outcome.reason or "", said, [], [move])]

    def _allowed(self, move: str, tactic: Tactic, before: Evaluation) -> Reason:
        with self.play.after([move]):
            reply = self.play.notated(tactic.line[0])
        words = {"side": self.opponent, "move": reply, "does": tactic.does}
        theme = tactic.theme
        said = tactic.blame or msg("This lets {side} play {move}, which {does}.", **words)
        if tactic.prize == "win" and before.value == Value.DRAW and before.from_table:
            theme = "drawn_ending"
            said = msg(
                "This throws away a drawn ending. {side} plays {move}, which {does}.", **words
            )
        code = "loses_material" if tactic.prize == "material" else f"allows_{tactic.prize}"
        return Reason(code, theme, said, tactic.cells, [move, *tactic.line])

    def _missed(self, tactic: Tactic, after: Evaluation) -> Reason:
        words = {"move": self.play.notated(tactic.line[0]), "does": tactic.does}
        said = (
            msg("This still wins. It misses {move}, which {does}.", **words)
            if after.value == Value.LOSS
            else msg("This misses {move}, which {does}.", **words)
        )
        return Reason(f"misses_{tactic.prize}", tactic.theme, said, tactic.cells, tactic.line)

    def _positional(self, played: list[str], best: list[str]) -> Reason:
        said = msg(
            "No quick loss was found, but the engine likes the position after {move} better.",
            move=self.play.notated(best[0]),
        )
        return Reason("positional", "positional", said, [], played[: PLIES_OF_AN_IDEA + 1])


def _wins_at_once(tactic: Tactic) -> bool:
    return tactic.prize == "win" and len(tactic.line) == 1


def _weight(tactic: Tactic) -> float:
    """How well it explains a move: a quick win best, and then the most material for its length."""
    plies = len(tactic.line)
    if tactic.prize == "win":
        return 100 - plies if plies <= _SHORT_WIN else 3
    if tactic.prize == "attack":
        return 2.5 if tactic.theme == "unproved_win" else 1
    return tactic.worth - plies / 10
