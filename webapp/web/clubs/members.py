"""Joining a club, taking turns on one device, and what an organiser does with a member."""

import hmac
from typing import Literal

from flask import Blueprint, redirect, render_template, request
from msgspec import Struct
from werkzeug import Response

from webapp.clubs.members import Club, Member, require_name
from webapp.text import ExplainedError, msg
from webapp.text.user_input import MAX_NAME
from webapp.web.clubs import access
from webapp.web.clubs.access import Id, require_organiser
from webapp.web.devices.views import this_device
from webapp.web.http.errors import HttpError
from webapp.web.http.forms import form_or_json, redirect_or_json
from webapp.web.http.visitors import device, spend, spend_storage, visitor
from webapp.web.services import now, services, store

blueprint = Blueprint("members", __name__)


class _Joining(Struct):
    invite: str = ""
    name: str = ""
    is_another: bool = False  # Another pupil than the one who is on this device now.


class _MemberChanges(Struct):
    name: str | None = None
    role: Literal["organiser", "pupil"] | None = None


class _Naming(Struct):
    member: Id


def _invited_to(club_id: str, invite: str) -> Club:
    club = access.require_club(club_id)
    if not hmac.compare_digest(club.invite.encode(), invite.encode(errors="replace")):
        said = msg("This invitation does not work. Ask the organiser for the new one.")
        raise HttpError(403, "forbidden", said)
    return club


def classmates_here(club_id: str) -> list[Member]:
    """The club's other pupils who take turns on this device. No organiser does."""
    if _organises(visitor()):
        return []
    sharers = store().devices.taking_turns(device())
    others = (each for each in sharers if each != visitor() and not _organises(each))
    return [*filter(None, (store().clubs.member(club_id, visitor=each) for each in others))]


def _organises(who: str) -> bool:
    return any(each.is_organiser for each in store().clubs.memberships_of(who))


def require_own_device(who: str) -> None:
    """On a shared one, any pupil could act as the organiser."""
    if store().devices.sharing([who]):
        raise ExplainedError(msg("Someone who shares a device with pupils cannot be an organiser."))


def _pupil_here() -> Member | None:
    """Whose turn it is, in any club. A device that organises one is never shared."""
    held = store().clubs.memberships_of(visitor())
    return None if any(each.is_organiser for each in held) else next(iter(held), None)


def _is_between_pupils() -> bool:
    """Its last pupil has left their club. The next must not be given their games and ratings."""
    is_shared = visitor() in store().devices.taking_turns(device())
    return is_shared and not store().clubs.memberships_of(visitor())


def _known_here(name: str) -> str | None:
    """The visitor of a pupil who has used this device. It is never an organiser's."""
    if any(
        name.casefold() == each.name.casefold() for each in store().clubs.memberships_of(visitor())
    ):
        return visitor()
    known = store().devices.pupil_named(device(), name)
    return known if known and not _organises(known) else None


def _require_unused(club_id: str, name: str) -> str:
    if any(
        name.casefold() == each.name.casefold() for each in access.current_members(club_id).values()
    ):
        raise ExplainedError(msg("There is already a {name}. Add an initial.", name=name))
    return name


def _take_turn(successor: str | None) -> str:
    spend("devices")
    before = visitor()
    store().devices.take_turn(this_device(), successor, now())
    services().registry.visitor_changed(before)
    return store().devices.visitor_of(device())


@blueprint.get("/clubs/<club_id>/join")
def join_page(club_id: str) -> Response | str:
    club = _invited_to(club_id, request.args.get("invite", ""))
    me = store().clubs.member(club_id, visitor=visitor())
    if me and me.is_organiser:
        return redirect(f"/clubs/{club_id}", 303)
    here = {"pupil": _pupil_here(), "classmates": classmates_here(club_id)}
    return render_template("clubs/join.html", club=club, me=me, **here)


@blueprint.post("/api/clubs/<club_id>/join")
def join(club_id: str) -> Response:
    asked = form_or_json(_Joining)
    _invited_to(club_id, asked.invite)
    name = require_name(asked.name, MAX_NAME)
    who = visitor()
    spend_storage()
    if (asked.is_another and _pupil_here()) or _is_between_pupils():
        who = _take_turn(_known_here(name))
    member = store().clubs.join(club_id, who, name, now())
    return redirect_or_json(f"/clubs/{club_id}", {"member": member.id})


@blueprint.post("/api/clubs/<club_id>/turn")
def take_turn(club_id: str) -> Response:
    access.require_club(club_id)
    me = store().clubs.member(club_id, visitor=visitor())
    wanted = form_or_json(_Naming).member
    found = next((each for each in classmates_here(club_id) if each.id == wanted), None)
    if found:
        _take_turn(found.visitor)
    elif not (me and me.id == wanted):
        raise HttpError(403, "forbidden", msg("That pupil has not joined on this device."))
    return redirect_or_json(f"/clubs/{club_id}")


@blueprint.post("/api/clubs/<club_id>/members")
def add(club_id: str) -> Response:
    """One who has no device."""
    require_organiser(club_id)
    name = _require_unused(club_id, require_name(form_or_json(_MemberChanges).name or "", MAX_NAME))
    spend_storage()
    member = store().clubs.join(club_id, None, name, now())
    return redirect_or_json(f"/clubs/{club_id}", {"member": member.id}, 201)


def _managed(club_id: str, member_id: str) -> tuple[Club, Member]:
    club, _ = require_organiser(club_id)
    if not (member_id.isalnum() and (member := store().clubs.member(club_id, id=member_id))):
        raise HttpError(404, "not_found", access.NOT_FOUND)
    return club, member


@blueprint.get("/clubs/<club_id>/members/<member_id>")
def page(club_id: str, member_id: str) -> str:
    club, member = _managed(club_id, member_id)
    everyone = access.current_members(club_id).values()
    others = [each for each in everyone if each != member and not each.is_organiser]
    return render_template("clubs/member.html", club=club, member=member, others=others)


@blueprint.post("/api/clubs/<club_id>/members/<member_id>")
def change(club_id: str, member_id: str) -> Response:
    member = _managed(club_id, member_id)[1]
    asked = form_or_json(_MemberChanges)
    if asked.role == "organiser" and not member.visitor:
        raise ExplainedError(msg("{name} has no device.", name=member.name))
    if asked.role == "organiser" and member.visitor:
        require_own_device(member.visitor)
    name = member.name if asked.name is None else require_name(asked.name, MAX_NAME)
    if name.casefold() != member.name.casefold():
        _require_unused(club_id, name)
    store().clubs.change_member(club_id, member_id, name, asked.role or member.role)
    return redirect_or_json(f"/clubs/{club_id}")


@blueprint.post("/api/clubs/<club_id>/members/<member_id>/place")
def restore_member(club_id: str, member_id: str) -> Response:
    """This member is the named one, who has lost their cookie."""
    _managed(club_id, member_id)
    old = _managed(club_id, form_or_json(_Naming).member)[1]
    store().clubs.restore_member(club_id, member_id, old.id)
    if old.visitor:
        services().registry.visitor_changed(old.visitor)
    return redirect_or_json(f"/clubs/{club_id}")


def _resign_for(club_id: str, removed: str) -> None:
    registry = services().registry
    playing = store().tournaments.games_to_play(club_id, removed)
    for room in filter(None, (registry.room(game.id) for game in playing)):
        room.refresh()
        room.forfeit(removed)
    registry.visitor_changed(removed)


@blueprint.delete("/api/clubs/<club_id>/members/<member_id>")
@blueprint.post("/api/clubs/<club_id>/members/<member_id>/delete")
def remove(club_id: str, member_id: str) -> Response:
    member = _managed(club_id, member_id)[1]
    store().clubs.remove_member(club_id, member)
    if member.visitor:
        _resign_for(club_id, member.visitor)
    return redirect_or_json(
        "/clubs" if member.visitor == visitor() else f"/clubs/{club_id}", status=204
    )
