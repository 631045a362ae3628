"""A try at a rated problem or at one's own mistake."""

from abc import ABC, abstractmethod

import msgspec

from webapp.analysis.chart import ShownReason
from webapp.checker.exporting import as_text
from webapp.games.names import describe_patterns
from webapp.games.variant import Play
from webapp.jobs import problems as jobs
from webapp.jobs.practice import NO_WAY_ON
from webapp.jobs.replies import AssignedProblem, AttemptReply, Goal, RatingStatus, SpeltMove
from webapp.problems.catalogue import THEME_NAMES, problems
from webapp.problems.judging import by_its_line
from webapp.problems.problem import RatedProblem
from webapp.problems.tries import Try
from webapp.records.flat import Place
from webapp.records.record import Record
from webapp.studies.practice import CHANGED, Feedback
from webapp.text import ExplainedError, msg
from webapp.usecases.context import RequestContext


def _spelt(play: Play, moves: list[str]) -> list[SpeltMove]:
    return SpeltMove.line(moves, play.spell_line(moves))


class PosedTry(ABC):
    """Its methods raise ExplainedError for replies that the server did not make."""

    def __init__(self, context: RequestContext, tried: Try, place: Place) -> None:
        self.tried = tried
        self.place = place
        self.context = context
        self.store = context.store.training
        self.visitor = context.visitor()
        self.now = context.now
        self.change: int | None = None

    @abstractmethod
    def _has_come_by(self, moves: list[str]) -> bool: ...

    @abstractmethod
    def _judge(self, moves: list[str]) -> Feedback: ...

    @abstractmethod
    def _way_on(self, moves: list[str]) -> list[str]: ...

    def _play(self, moves: list[str]) -> Play:
        if len(moves) % 2 or not self._has_come_by(moves):
            raise ExplainedError(CHANGED)
        return msgspec.structs.replace(self.place, moves=(*self.place.moves, *moves)).record().play

    def shown(self) -> AssignedProblem:
        record = self.place.record()
        place = self.place
        return AssignedProblem(
            key=self.tried.problem,
            game=place.game,
            start=place.start,
            k=place.k,
            rule=place.rule,
            past=_spelt(record.variant.begin(place.start), record.moves),
            goal=Goal("improve", [], None),
            mistake=None,
            is_repeat=self.tried.is_solved is not None and self.tried.is_open(self.now),
            text=as_text(Record(record.variant, record.play.as_start)),
            standing=self._standing(),
        )

    def _standing(self) -> RatingStatus:
        rating = self.store.rating(self.visitor, self.place.game)
        told = RatingStatus(round(rating.rating), rating.is_provisional, self.change)
        if not self.tried.is_open(self.now):
            told.is_settled = True
            told.comes_back = self.tried.due is not None
        return told

    def _settle(self, *, is_solved: bool) -> None:
        if self.tried.is_open(self.now):
            key = self.tried.problem
            self.change = self.store.settle(self.visitor, key, self.now, is_solved=is_solved)
            self.tried = self.store.find(self.visitor, key) or self.tried

    def attempt(self, moves: list[str]) -> AttemptReply:
        play = self._play(moves[:-1])
        if not moves or play.read_move(moves[-1]) != moves[-1]:
            raise ExplainedError(CHANGED)
        play.require_in_play(moves[-1])
        feedback = self._judge(moves)
        if feedback.is_done or feedback.verdict == "wrong":
            self._settle(is_solved=feedback.is_done)
        reason = feedback.reason and ShownReason.of(
            feedback.reason, play.spell_line(feedback.reason.line)
        )
        play.push(moves[-1])
        said = [*filter(None, [feedback.message]), *describe_patterns(play.patterns())]
        return AttemptReply(
            feedback.verdict,
            " ".join(each.render(self.context.language, self.context.notation) for each in said),
            _spelt(play, [feedback.reply] if feedback.reply else []),
            reason,
            feedback.is_done,
            standing=self._standing(),
        )

    def answer(self, moves: list[str]) -> AttemptReply:
        """Asking for it is a miss."""
        play = self._play(moves)
        if not (line := self._way_on(moves)):
            raise ExplainedError(NO_WAY_ON)
        self._settle(is_solved=False)
        with play.after(line):
            said = " ".join(
                each.render(self.context.language) for each in describe_patterns(play.patterns())
            )
        return AttemptReply(message=said, line=_spelt(play, line), standing=self._standing())


class _OwnMistake(PosedTry):
    def __init__(self, context: RequestContext, tried: Try, mistake: Place) -> None:
        super().__init__(context, tried, mistake.up_to(-1))
        self.mistake = mistake

    def _has_come_by(self, moves: list[str]) -> bool:
        return not moves

    def _judge(self, moves: list[str]) -> Feedback:
        return self.context.pools.solves.run(
            self.context.caller, jobs.judge_again, self.mistake, moves[-1]
        )

    def _way_on(self, moves: list[str]) -> list[str]:
        return self.context.pools.solves.run(self.context.caller, jobs.better_move, self.mistake)

    def shown(self) -> AssignedProblem:
        shown = super().shown()
        (shown.mistake,) = _spelt(self.place.record().play, [self.mistake.moves[-1]])
        return shown


class _Rated(PosedTry):
    def __init__(self, context: RequestContext, tried: Try, problem: RatedProblem) -> None:
        super().__init__(context, tried, problem.place)
        self.problem = problem

    def _has_come_by(self, moves: list[str]) -> bool:
        """While the try is rated, a guess at its line must not be confirmed for nothing."""
        lines = self.tried.played.split(), self.problem.line * (self.tried.is_solved is not None)
        return any(moves == line[: len(moves)] for line in lines)

    def _keep(self, line: list[str]) -> None:
        if line != self.tried.played.split()[: len(line)]:
            self.tried = self.tried._replace(played=" ".join(line))
            self.store.keep_line(self.visitor, self.tried.problem, line)

    def _search(self, moves: list[str]) -> Feedback:
        return self.context.pools.solves.run(self.context.caller, jobs.judge, self.problem, moves)

    def _judge(self, moves: list[str]) -> Feedback:
        # A move counts even if its verdict was not waited for.
        played = self.tried.played.split()
        is_open = self.tried.is_open(self.now)
        if is_open and len(played) % 2 and self._search(played).verdict == "wrong":
            self._settle(is_solved=False)
        feedback = by_its_line(self.problem, moves)
        if not feedback:
            self._keep(moves)
        elif feedback.verdict == "wrong":
            self._settle(is_solved=False)
        if not (feedback and feedback.verdict == "right"):
            feedback = self._search(moves)
        if feedback.reply:
            self._keep([*moves, feedback.reply])
        elif self.tried.played.split() == moves:
            self.store.keep_line(self.visitor, self.tried.problem, moves[:-1])
        return feedback

    def _way_on(self, moves: list[str]) -> list[str]:
        return self.context.pools.solves.run(self.context.caller, jobs.way_on, self.problem, moves)

    def shown(self) -> AssignedProblem:
        shown = super().shown()
        problem = self.problem
        is_mate = problem.goal == "win" and not problem.variant.has_stones
        shown.goal = Goal(problem.goal, [], len(problem.steps) // 2 + 1 if is_mate else None)
        return shown

    def _standing(self) -> RatingStatus:
        told = super()._standing()
        if told.is_settled:
            told.problem_rating = round(self.store.problem_rating(self.tried.problem).rating)
            told.themes = [
                THEME_NAMES[each].render(self.context.language) for each in self.problem.themes
            ]
        return told


def pose(context: RequestContext, tried: Try) -> PosedTry:
    if tried.mistake:
        return _OwnMistake(context, tried, msgspec.json.decode(tried.mistake, type=Place))
    if problem := problems().get(tried.problem):
        return _Rated(context, tried, problem)
    raise ExplainedError(msg("This puzzle is no longer in Qipan."))
