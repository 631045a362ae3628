"""A live lesson: the teacher's board, and the pupils' votes."""

from collections import defaultdict

from cachetools import LRUCache
from flask import Blueprint, render_template, request
from msgspec import Struct
from msgspec.structs import replace
from werkzeug import Response

from webapp.clubs.live_lesson import LiveLesson
from webapp.clubs.members import Member
from webapp.jobs import live_lessons as jobs
from webapp.jobs.replies import CountedVote, ShownLesson, SpeltMove
from webapp.records.flat import Place
from webapp.text import Refusal, msg
from webapp.web.clubs import access
from webapp.web.clubs.access import require_member, require_organiser
from webapp.web.http.bodies import json_body, json_response, whole_number
from webapp.web.http.callers import caller
from webapp.web.http.forms import redirect_or_json
from webapp.web.http.visitors import visitor
from webapp.web.services import services, store
from webapp.web.studies.access import require_study

blueprint = Blueprint("lessons", __name__)
_positions: LRUCache[Place, jobs.LessonPosition] = LRUCache(200)  # A whole class asks about each.


class _Teaching(Struct):
    lesson: LiveLesson | None  # None ends it.


class _Vote(Struct):
    place: Place  # That of the question which it answers.
    move: str


def _position(place: Place) -> jobs.LessonPosition:
    if (found := _positions.get(place)) is None:
        found = _positions[place] = services().pools.checks.run(caller(), jobs.position_at, place)
    return found


def _shown(club_id: str, me: Member, *, is_teacher: bool) -> ShownLesson:
    if not (lesson := store().clubs.lesson(club_id)):
        return ShownLesson()
    to_move, marks, spellings = _position(lesson.place)
    cast = store().clubs.votes(club_id) if lesson.question else {}
    spelt = {member: SpeltMove(move, spellings.get(move, {})) for member, move in cast.items()}
    shown = ShownLesson(to_move=to_move, marks=marks, own_vote=spelt.get(me.id), answered=len(cast))
    shown.lesson = lesson if is_teacher else replace(lesson, study="")
    shown.legal_moves = [*spellings]
    if is_teacher or lesson.question == "revealed":
        voters = defaultdict(list)
        members = access.current_members(club_id) if is_teacher else {}
        shown.pupils = sum(each.is_pupil_with_device for each in members.values())
        for member, move in cast.items():
            voters[move].append(member)
        for ids in sorted(voters.values(), key=len, reverse=True):
            names = [members[each].name for each in ids if each in members]
            shown.votes.append(CountedVote(spelt[ids[0]], names, len(ids)))
    return shown


@blueprint.get("/clubs/<club_id>/lesson")
def page(club_id: str) -> str:
    club, me = require_member(club_id)
    view = "projector" if "projector" in request.args else "teacher" if me.is_organiser else "pupil"
    own = store().studies.owned_by(visitor()) if view == "teacher" else []
    studies = [[each.id, each.title] for each in own]
    setup = {"club": club_id, "title": club.name, "view": view, "studies": studies}
    return render_template("clubs/lesson.html", club=club, setup=setup)


@blueprint.get("/api/clubs/<club_id>/lesson")
def show(club_id: str) -> Response:
    _, me = require_member(club_id)
    return json_response(
        _shown(club_id, me, is_teacher=me.is_organiser and "projector" not in request.args)
    )


@blueprint.post("/api/clubs/<club_id>/lesson")
def teach(club_id: str) -> Response:
    require_organiser(club_id)
    if lesson := json_body(_Teaching).lesson:
        _position(lesson.place)
    store().clubs.set_lesson(club_id, lesson)
    return redirect_or_json("")


@blueprint.get("/api/clubs/<club_id>/lesson/studies/<study_id>")
def study(club_id: str, study_id: str) -> Response:
    require_organiser(club_id)
    stored = require_study(study_id)[1]
    index = whole_number(request.args, "item") or 0
    asking = caller(len(stored))
    return json_response(services().pools.checks.run(asking, jobs.study_item, stored, index))


@blueprint.post("/api/clubs/<club_id>/lesson/vote")
def vote(club_id: str) -> Response:
    me = require_member(club_id)[1]
    asked = json_body(_Vote)
    if asked.move not in _position(asked.place).spellings:
        raise Refusal("illegal_move", msg("That move is not allowed here."))
    store().clubs.vote(club_id, me.id, asked.place, asked.move)
    return redirect_or_json("")
