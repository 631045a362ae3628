"""Making, showing, changing and deleting a club."""

from flask import Blueprint, render_template
from msgspec import Struct
from werkzeug import Response

from webapp.clubs.members import LONGEST_TITLE, duplicate_joins, require_name
from webapp.store.ids import new_id
from webapp.text import msg
from webapp.text.user_input import MAX_NAME, one_line
from webapp.web.clubs import access
from webapp.web.clubs.access import require_member, require_organiser
from webapp.web.clubs.members import classmates_here, require_own_device
from webapp.web.http.bodies import json_response
from webapp.web.http.forms import form_or_json, redirect_or_json
from webapp.web.http.visitors import language, spend, spend_storage, visitor
from webapp.web.services import now, store
from webapp.web.site.links import public_address

blueprint = Blueprint("clubs", __name__)


class _NewClub(Struct):
    name: str = ""
    organiser: str = ""  # The caller's own name.


class _ClubChanges(Struct):
    name: str | None = None
    chat: bool | None = None


@blueprint.get("/clubs")
def mine() -> str:
    spend("clubs")
    return render_template("clubs/mine.html", clubs=store().clubs.of_visitor(visitor()))


@blueprint.post("/api/clubs")
def create() -> Response:
    spend("studies")
    asked = form_or_json(_NewClub)
    name = require_name(asked.name, LONGEST_TITLE)
    own = one_line(asked.organiser, MAX_NAME) or msg("Organiser").render(language())
    require_own_device(visitor())
    spend_storage()
    club = store().clubs.create(name, visitor(), own, now())
    return redirect_or_json(f"/clubs/{club.id}", {"id": club.id, "invite": club.invite}, 201)


@blueprint.get("/api/clubs/<club_id>")
def show(club_id: str) -> Response:
    club, _ = require_member(club_id)
    members = access.current_members(club_id).values()
    listed = [{"id": each.id, "name": each.name, "role": each.role} for each in members]
    return json_response({"name": club.name, "members": listed})


@blueprint.get("/clubs/<club_id>")
def page(club_id: str) -> str:
    club, me = require_member(club_id)
    members = [*access.current_members(club_id).values()] if me.is_organiser else []
    return render_template(
        "clubs/club.html",
        club=club,
        me=me,
        members=members,
        duplicate_joins=duplicate_joins(members),
        address=public_address(f"/clubs/{club_id}/join?invite={club.invite}"),
        homework=store().homework.listed(club_id=club_id),
        solved=store().homework.solved_by(me.id),
        tournaments=store().tournaments.names(club_id),
        games=store().tournaments.games_to_play(club_id, visitor()),
        has_lesson=store().clubs.lesson(club_id) is not None,
        classmates=classmates_here(club_id),
    )


@blueprint.get("/clubs/<club_id>/calls")
def calls(club_id: str) -> Response:
    """Where a member should be now, with a key that names the occasion."""
    _, me = require_member(club_id)
    games = store().tournaments.games_to_play(club_id, visitor())
    lesson = None if me.is_organiser else store().clubs.lesson(club_id)
    for game in sorted(games, key=lambda each: each.is_slow):
        if not (lesson and game.is_slow):  # A slow game can wait.
            return json_response({"key": game.id, "address": f"/g/{game.id}"})
    if lesson:
        return json_response({"key": lesson.id, "address": f"/clubs/{club_id}/lesson"})
    return json_response({})


@blueprint.post("/api/clubs/<club_id>")
def change(club_id: str) -> Response:
    require_organiser(club_id)
    asked = form_or_json(_ClubChanges)
    if asked.name is not None:
        store().clubs.change(club_id, name=require_name(asked.name, LONGEST_TITLE))
    if asked.chat is not None:
        store().clubs.change(club_id, has_chat=int(asked.chat))
    return redirect_or_json(f"/clubs/{club_id}")


@blueprint.post("/api/clubs/<club_id>/invite")
def renew_invitation(club_id: str) -> Response:
    require_organiser(club_id)
    store().clubs.change(club_id, invite=(invite := new_id()))
    return redirect_or_json(f"/clubs/{club_id}", {"invite": invite})


@blueprint.delete("/api/clubs/<club_id>")
@blueprint.post("/api/clubs/<club_id>/delete")
def delete(club_id: str) -> Response:
    require_organiser(club_id)
    access.forget(store().clubs.delete(club_id))
    return redirect_or_json("/clubs", status=204)
