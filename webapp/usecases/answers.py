"""The answers to problems. One that is proved is kept with its study."""

from collections.abc import Callable, Iterator
from functools import cache

import msgspec

from webapp.jobs import practice
from webapp.records.flat import Place
from webapp.studies.answers import Answer, answer_key
from webapp.usecases.context import RequestContext


def find_answer(
    context: RequestContext,
    problem: Place,
    study_id: str | None,
    is_in_study: Callable[[str], bool] = lambda _key: True,
) -> Answer:
    key = answer_key(problem)
    studies = context.store.studies
    if study_id and (kept := studies.answers(study_id, [key])):
        return msgspec.json.decode(kept[key], type=Answer)
    answer = context.pools.solves.run(context.caller, practice.answer, problem)
    if study_id and answer.is_proved and is_in_study(key):
        studies.add_answer(study_id, key, msgspec.json.encode(answer).decode())
    return answer


def find_answers(
    context: RequestContext, problems: list[Place], study_id: str | None
) -> Iterator[Answer]:
    """A page names the study, so nothing is kept for a problem that the study does not have."""
    study = context.store.studies.load(study_id) if study_id and study_id.isalnum() else None

    @cache
    def own_keys() -> set[str]:
        assert study
        return context.pools.checks.run(context.caller, practice.answer_keys, study[1])

    for problem in problems:
        yield find_answer(context, problem, study and study[0].id, lambda key: key in own_keys())
