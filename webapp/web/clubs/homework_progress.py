"""Tells homework what the server's judges have made of a pupil's move."""

from webapp.clubs.homework import AttemptResult
from webapp.web.http.visitors import known_visitor
from webapp.web.services import store

RATED = "rated"  # The problem set of all rated problems.


def note(
    problem_set: str | None, task: str, step: AttemptResult, moves: list[str] | None = None
) -> None:
    if problem_set and (visitor := known_visitor()):
        store().homework.note(visitor, problem_set, task, step, moves or [])
