"""Solutions, analyses and reviews as lines of text for a person."""

from collections.abc import Iterator
from dataclasses import dataclass

from msgspec.structs import astuple

from webapp.analysis.sentences import describe_lead
from webapp.checker.report import JUDGEMENTS, Analysis, Review, Solution
from webapp.engines.scores import DECIDED, MATE
from webapp.games.variant import Spelling
from webapp.records.record import Record
from webapp.text import Message, Notated, msg

_PLIES_SHOWN = 6


@dataclass(frozen=True)
class Wording:
    record: Record
    language: str
    notation: str

    def solution(self, solution: Solution) -> Iterator[str]:
        yield from (*solution.summary, self._moves(solution.line, solution.line_spellings))

    def analysis(self, analysis: Analysis) -> Iterator[str]:
        yield from analysis.summary
        for moves, _, spellings in map(astuple, analysis.lines[:1]):
            best = self._moves(moves[:1], spellings)
            yield msg("Best move found: {move}", move=best).render(self.language)
        for moves, score, spellings in map(astuple, analysis.lines):
            if score is not None or len(moves) > 1 or len(analysis.lines) > 1:
                lead = self._score(score, analysis.to_move or "")
                yield f"{lead}  {self._moves(moves, spellings)}".strip()
        if analysis.depth and analysis.value == "unknown":
            said = msg("{engine}, depth {depth}", engine=analysis.engine, depth=analysis.depth)
            yield f"({said.render(self.language)})"

    def review(self, review: Review) -> Iterator[str]:
        for each in review.moves:
            if not (each.judgement or each.remark):
                continue
            number = self.record.variant.move_number(self.record.start, each.ply)
            move = self._moves([each.move], [each.spelling])
            verdict = JUDGEMENTS[each.judgement].render(self.language) if each.judgement else ""
            change = self._score(each.best_score, each.side), self._score(each.score, each.side)
            parts = move, verdict, " → ".join(filter(None, change)), each.remark
            yield f"{number}. {self._side(each.side)} {'  '.join(filter(None, parts))}"
            yield from (f"    {reason.message}" for reason in each.reasons[:1])
            better = self._moves(each.line[:_PLIES_SHOWN], each.line_spellings)
            yield "    " + msg("Better: {moves}", moves=better).render(self.language)
        yield from review.summary

    def _moves(self, moves: list[str], spellings: list[Spelling]) -> str:
        spelt = zip(moves, spellings or [{}] * len(moves), strict=False)
        return " ".join(str(Notated(*each).spelt(self.notation)) for each in spelt)

    def _side(self, side: str) -> str:
        return self.record.variant.side_name(side).render(self.language)

    def _score(self, score: int | None, mover: str) -> str:
        """It names the side that it favours, so that no sign can be misread."""
        if score is None:
            return ""
        side = self._side(mover if score > 0 else self.record.variant.other(mover))
        size = abs(score)
        in_chances = self.record.variant.shows_chances
        if size >= DECIDED:
            ends = msg("{side} wins in {n}") if in_chances else msg("{side} mates in {n}")
            said = Message(ends.text, {"side": side, "n": (MATE - size + 1) // 2})
            return said.render(self.language)
        return (
            f"{side} {describe_lead(size, in_chances=in_chances)}"
            if size >= 5 or in_chances
            else "0.0"
        )
