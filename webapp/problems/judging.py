"""Judges a move in a rated problem. Its own line needs no search, so most answers are immediate."""

from webapp.analysis.reasons.explaining import Explainer
from webapp.engines.evaluation import Evaluation, Value
from webapp.engines.limits import Limit
from webapp.engines.registry import searches_for, searches_of
from webapp.engines.resources import Resources
from webapp.games.variant import Play
from webapp.problems.problem import RatedProblem
from webapp.studies.practice import Feedback
from webapp.text import msg, msgn

_GLANCE, _PROOF = Limit.work(0.04), Limit.work(0.6)
_WRONG = {
    "win": msg("No forced win was found after that move."),
    "gain": msg("There is a better move."),
    "defend": msg("There is a better defence."),
}


def by_its_line(problem: RatedProblem, moves: list[str]) -> Feedback | None:
    """None if it takes a search. The last move is the solver's, and is legal."""
    play = problem.play(moves)
    ply = len(moves) - 1
    if play.outcome().winner == problem.variant.other(play.to_move):
        return Feedback("right", is_done=True)
    if moves[:-1] != problem.line[:ply] or ply >= len(problem.steps):
        return None
    if moves[-1] not in problem.steps[ply]:
        return None if problem.goal == "win" else Feedback("wrong", _WRONG[problem.goal])
    if ply == len(problem.steps) - 1:
        return Feedback("right", is_done=True)
    return (
        Feedback("right", reply=problem.line[ply + 1]) if moves[-1] == problem.line[ply] else None
    )


def _search(problem: RatedProblem, play: Play, resources: Resources) -> Evaluation:
    searches, position = searches_for(problem.variant, play)
    return searches.analyse(position, _GLANCE, 1, resources)


def by_search(problem: RatedProblem, moves: list[str], resources: Resources) -> Feedback:
    """Of a move off the line. Any move that is proved to win is right. Raises WarmingUp."""
    resources = resources.building_up_to(0)
    play = problem.play(moves)
    ply = len(moves) - 1
    if play.outcome().over:
        return Feedback("wrong", play.judge().summary[0])
    found = _search(problem, play, resources)
    is_likely = moves[:-1] != problem.line[:ply] or any(
        moves[-1] in s for s in problem.steps[ply:][:1]
    )
    seems_won = -(found.score or 0) >= searches_of(problem.variant).seems_won
    if problem.goal == "win" and not found.is_proved and (is_likely or seems_won):
        searches, position = searches_for(problem.variant, play)
        found = searches.prove_loss(position, _PROOF, resources).with_estimate(found)
    if problem.goal == "win" and found.value == Value.LOSS:
        n = found.moves or 0
        said = msgn("It wins within {n} more move.", "It wins within {n} more moves.", n)
        return Feedback("right", said, reply=found.line[0])
    reason = Explainer(problem.variant, problem.play(moves[:-1])).refutation(moves[-1], found)
    if not reason or reason.code == "positional":
        return Feedback(
            "wrong", _WRONG[problem.goal], reason=reason if problem.goal == "win" else None
        )
    return Feedback("wrong", reason=reason)


def way_on(problem: RatedProblem, moves: list[str], resources: Resources) -> list[str]:
    """The rest of the answer, after some right moves."""
    if moves == problem.line[: len(moves)]:
        return problem.line[len(moves) :]
    searches, position = searches_for(problem.variant, problem.play(moves))
    return searches.prove(position, _PROOF, resources.building_up_to(0)).line
