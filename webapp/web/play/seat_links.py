"""A private link that gives one seat in one game to another browser."""

import secrets

import msgspec
from flask import Blueprint, render_template, request
from werkzeug import Response

from webapp.live.room import NOT_SEATED
from webapp.text import Refusal, msg
from webapp.web.http.bodies import json_body, json_response
from webapp.web.http.errors import HttpError
from webapp.web.http.visitors import hashed, known_visitor, spend, visitor
from webapp.web.play.access import require_room
from webapp.web.play.game_page import to_game
from webapp.web.services import services
from webapp.web.site.links import LINK_LIFE, public_address, qr_code

blueprint = Blueprint("seat_links", __name__, url_prefix="/g/<game_id>")
_SPENT = msg("This link has been used or has expired. Make a new one on your other device.")


class _LastLink(msgspec.Struct):
    link: str = ""


@blueprint.post("/seat-link")
def make_seat_link(game_id: str) -> Response:
    room = require_room(game_id)
    registry = services().registry
    spend("games")
    room.refresh()
    if not (seat := room.seats.get(visitor())):
        raise Refusal("not_seated", NOT_SEATED)
    games = registry.store.games
    now = registry.now()
    # The page sends back its last link, which is renewed: it may be on its way to the device.
    secret = json_body(_LastLink).link.rpartition("/")[2] if request.is_json else ""
    offered = games.seat_link_hash(game_id, seat, now)
    if offered != hashed(secret):
        secret = secrets.token_urlsafe(18)
    games.offer_seat(game_id, seat, hashed(secret), now + LINK_LIFE)
    link = public_address(f"/g/{game_id}/seat/{secret}")
    return json_response(
        {"link": link, "qr": qr_code(link), "replaced": offered not in (None, hashed(secret))}
    )


@blueprint.get("/seat/<secret>")
def seat_link(game_id: str, secret: str) -> Response | str:
    room = require_room(game_id)
    registry = services().registry
    if not registry.store.games.is_on_offer(game_id, hashed(secret), registry.now()):
        room.refresh()
        if known_visitor() in room.seats:
            return to_game(game_id)
        raise HttpError(410, "gone", _SPENT)
    match = room.match
    return render_template("game/seat.html", game_title=match.variant.title)


@blueprint.post("/seat/<secret>")
def redeem_seat_link(game_id: str, secret: str) -> Response:
    if not services().registry.redeem_seat_link(require_room(game_id), hashed(secret), visitor()):
        raise HttpError(410, "gone", _SPENT)
    return to_game(game_id)
