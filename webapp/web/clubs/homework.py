"""Setting homework, and its table."""

from datetime import date
from typing import Annotated

from flask import Blueprint, render_template
from msgspec import Meta, Struct
from werkzeug import Response

from webapp.clubs.homework import MOST_TASKS, Homework, Work, as_csv, common_mistakes
from webapp.clubs.members import Club, Member
from webapp.course.lessons import stages
from webapp.jobs import homework as tasks
from webapp.live.pacing import paced
from webapp.problems.catalogue import GAME_NAMES, themes
from webapp.store.homework import StoredHomework
from webapp.text import LANGUAGES, ExplainedError, msg, render_all
from webapp.web.clubs import access
from webapp.web.clubs.access import Id, require_member, require_organiser
from webapp.web.clubs.homework_progress import RATED
from webapp.web.course.views import set_of
from webapp.web.http.bodies import download, json_response
from webapp.web.http.callers import caller
from webapp.web.http.errors import HttpError
from webapp.web.http.forms import form_or_json, redirect_or_json
from webapp.web.http.visitors import COST_OF_A_ROW, language, spend_storage, visitor
from webapp.web.services import now, services, store
from webapp.web.studies.access import require_study

blueprint = Blueprint("homework", __name__)
Row = tuple[Member, list[Work]]


class _NewHomework(Struct):
    """One of a study, a stage and a theme."""

    study: Id = ""
    stage: str = ""
    theme: str = ""  # Its game and its code, such as "xiangqi/mate_1".
    count: Annotated[int, Meta(ge=1, le=20)] = 10
    rating: Annotated[int, Meta(ge=0, le=3000)] = 600
    due: date | None = None


def _homework_for(asked: _NewHomework) -> Homework:
    if sum(map(bool, (asked.study, asked.stage, asked.theme))) != 1:
        raise ExplainedError(msg("Choose one study, stage or theme."))
    if asked.study:
        heading, stored = require_study(asked.study)
        asking = caller(len(stored))
        practice_id = heading.practice_id
        found = services().pools.checks.run(asking, tasks.of_study, stored, practice_id)
        if not 0 < len(found) <= MOST_TASKS:
            said = msg(
                "Homework has 1 to {most} puzzles, and this study has {n}.",
                most=MOST_TASKS,
                n=len(found),
            )
            raise ExplainedError(said)
        titles = (
            dict.fromkeys(LANGUAGES, heading.title)
            if heading.title
            else render_all(msg("Untitled"))
        )
        return Homework(titles, practice_id, found, asked.due)
    if stage := stages().get(asked.stage):
        return Homework(stage.titles, set_of(asked.stage), tasks.of_stage(asked.stage), asked.due)
    for game, code, name, _ in themes():
        if asked.theme == f"{game}/{code}":
            found = tasks.of_theme(game, code, asked.count, asked.rating)
            return Homework(render_all(name), RATED, found, asked.due)
    raise ExplainedError(msg("There is no such stage or theme."))


@blueprint.get("/clubs/<club_id>/homework")
def form(club_id: str) -> str:
    return render_template(
        "clubs/new_homework.html",
        club=require_organiser(club_id)[0],
        studies=store().studies.owned_by(visitor()),
        stages=stages(),
        themes=themes(),
        game_names=GAME_NAMES,
    )


@blueprint.post("/api/clubs/<club_id>/homework")
def create(club_id: str) -> Response:
    require_organiser(club_id)
    made = _homework_for(form_or_json(_NewHomework))
    spend_storage(COST_OF_A_ROW * len(made.tasks))
    homework_id = store().homework.create(club_id, made, now())
    return redirect_or_json(f"/homework/{homework_id}", {"id": homework_id}, 201)


def _require(homework_id: str) -> StoredHomework:
    if not (homework_id.isalnum() and (found := store().homework.listed(id=homework_id))):
        raise HttpError(404, "not_found", access.NOT_FOUND)
    return found[0]


def _table(found: StoredHomework) -> tuple[Club, Member, list[Row]]:
    """A pupil gets their own row alone. A player with no device has none, unless they did some."""
    club, me = require_member(found.club_id)
    everyone = access.current_members(club.id).values() if me.is_organiser else [me]
    own = {} if me.is_organiser else {"member_id": me.id}
    works = store().homework.works(homework_id=found.id, **own)
    untried = Work()
    rows = [
        (member, [works.get((member.id, task.key), untried) for task in found.homework.tasks])
        for member in everyone
        if not member.is_organiser
    ]
    return (
        club,
        me,
        [row for row in rows if row[0].visitor or any(each != untried for each in row[1])],
    )


@blueprint.get("/api/homework/<homework_id>")
def show(homework_id: str) -> Response:
    results = [
        {
            "member": member.id,
            "problems": [
                {"solved": each.solved, "tries": each.tries, "helped": each.helped}
                for each in works
            ],
        }
        for member, works in _table(_require(homework_id))[2]
    ]
    return json_response({"results": results})


@blueprint.get("/homework/<homework_id>")
def page(homework_id: str) -> str:
    club, me, rows = _table(found := _require(homework_id))
    homework = found.homework
    mistakes = []
    if homework.problem_set == RATED and not me.is_organiser:
        store().training.assign(visitor(), [task.key for task in homework.tasks])
    for at, task in enumerate(homework.tasks if me.is_organiser else []):
        with paced():
            mistakes.append(common_mistakes(task, (works[at] for _, works in rows)))
    shown = {"club": club, "me": me, "rows": rows, "mistakes": mistakes}
    return render_template("clubs/homework.html", id=found.id, homework=homework, **shown)


def _in_words(work: Work) -> str:
    if not (work.tries or work.helped):
        return ""
    said = (
        msg("Solved at try {n}", n=work.tries)
        if work.solved
        else msg("Not solved, tries: {n}", n=work.tries)
    )
    return (msg("{result}, with help", result=said) if work.helped else said).render(language())


blueprint.add_app_template_filter(_in_words, "work_in_words")


@blueprint.get("/homework/<homework_id>/download")
def table(homework_id: str) -> Response:
    require_organiser((found := _require(homework_id)).club_id)
    numbers = range(1, len(found.homework.tasks) + 1)
    rows: list[list[str | int]] = [
        [msg("Pupil").render(language()), msg("Solved").render(language()), *numbers]
    ]
    for member, works in _table(found)[2]:
        rows.append([member.name, sum(each.solved for each in works), *map(_in_words, works)])
    return download(as_csv(rows), f"qipan-homework-{found.id}.csv", "text/csv")


@blueprint.delete("/api/homework/<homework_id>")
@blueprint.post("/api/homework/<homework_id>/delete")
def delete(homework_id: str) -> Response:
    require_organiser((found := _require(homework_id)).club_id)
    store().homework.delete(found)
    return redirect_or_json(f"/clubs/{found.club_id}", status=204)
