"""Who may see and change a club, and what its routes share."""

from typing import Annotated

import msgspec

from webapp.clubs.members import Club, Member
from webapp.text import msg
from webapp.web.http.errors import HttpError
from webapp.web.http.visitors import known_visitor, spend
from webapp.web.services import services, store

Id = Annotated[str, msgspec.Meta(pattern="^[a-z0-9]{0,32}$")]
NOT_FOUND = msg("This is not there. Its organiser may have deleted it.")
_MEMBERS_ONLY = msg(
    "Only members can see this. Scan the club's QR code. "
    "If you were a member, type the same name and tell your teacher."
)


def require_club(club_id: str) -> Club:
    spend("clubs")
    if not (club_id.isalnum() and (club := store().clubs.find(club_id))):
        raise HttpError(404, "not_found", NOT_FOUND)
    return club


def require_member(club_id: str) -> tuple[Club, Member]:
    club = require_club(club_id)
    visitor = known_visitor()
    if not (visitor and (me := store().clubs.member(club_id, visitor=visitor))):
        raise HttpError(403, "forbidden", _MEMBERS_ONLY)
    return club, me


def require_organiser(club_id: str) -> tuple[Club, Member]:
    club, me = require_member(club_id)
    if not me.is_organiser:
        raise HttpError(403, "forbidden", msg("Only an organiser can do that."))
    return club, me


def current_members(club_id: str) -> dict[str, Member]:
    return {each.id: each for each in store().clubs.members(club_id) if each.role != "former"}


def forget(games: list[str]) -> None:
    for game_id in games:
        services().registry.forget(game_id)
