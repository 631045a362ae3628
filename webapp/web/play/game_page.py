"""A game's page, which is also its invitation and its replay."""

import secrets
from contextlib import suppress

import msgspec
import segno
from flask import Blueprint, redirect, render_template, request, url_for
from werkzeug import Response

from webapp.engines.levels import LEVEL_NAMES
from webapp.games import endings
from webapp.live.room import NOT_SEATED, Room
from webapp.match.commands import Abort, Refusal
from webapp.match.state import Match
from webapp.text import msg
from webapp.web.analysis import page as checker_page
from webapp.web.analysis.links import check_link
from webapp.web.http.bodies import download, json_body, json_response, whole_number
from webapp.web.http.callers import caller
from webapp.web.http.errors import Problem
from webapp.web.http.request_bodies import Contents
from webapp.web.http.visitors import hashed, known_visitor, language, nickname, spend, visitor
from webapp.web.play.new_games import require_room
from webapp.web.play.record_job import write_game
from webapp.web.server.addresses import is_loopback, reachable_origin
from webapp.web.services import services

blueprint = Blueprint("game_page", __name__, url_prefix="/g/<game_id>")
SEAT_LINK_LIFE = 15 * 60 * 1000
_SHORT_GAME = 200  # Plies. Its record takes less time than sending it to a worker.
_LONGEST_REDIRECT = 2500  # nginx keeps 4 kB for all of a reply's headers.
_SPENT = msg("This link has been used or has expired. Make a new one on your other device.")


class _LastLink(msgspec.Struct):
    link: str = ""


def _address(game_id: str) -> str:
    """The game's address as another device can open it, if there is such a one."""
    return f"{reachable_origin(request.host_url, services().settings.host)}/g/{game_id}"


@blueprint.app_template_global()
def qr_code(text: str) -> str:
    return str(segno.make(text, micro=False).svg_inline(omitsize=True, light="#fff", border=3))


def _to_game(game_id: str) -> Response:
    return redirect(url_for(".page", game_id=game_id), 303)


def _endings(match: Match) -> dict[str, str]:
    """Every sentence that the game could end with, by winner and reason."""
    name, shown = match.rules.side_name, language()
    said = {f":{reason}": sentence for reason, sentence in endings.DRAWS.items()}
    for side in match.rules.sides:
        for reason in endings.WINS:
            said[f"{side}:{reason}"] = endings.ending(reason, name(side), name(match.other(side)))
    return {key: sentence.render(shown) for key, sentence in said.items()}


@blueprint.get("")
def page(game_id: str) -> str:
    room = require_room(game_id)
    with room.up_to_date():
        state = msgspec.to_builtins(room.state(known_visitor()))
    match, address = room.match, _address(game_id)
    sides = {side: match.rules.side_name(side).render(language()) for side in match.rules.sides}
    return render_template(
        "game.html",
        state=state,
        terms=match.terms,
        game_title=match.rules.title(match.terms.setup),
        sides=sides,
        setup={
            "state": state,
            "sides": list(sides.items()),
            "endings": _endings(match),
            "levels": {level: name.render(language()) for level, name in LEVEL_NAMES.items()},
            "chat_lines": len(room.chat) if state["you"] else 0,
        },
        address=address,
        only_here=is_loopback(address),
    )


@blueprint.post("/join")
def join(game_id: str) -> Response:
    with suppress(Refusal):  # Whoever comes too late watches.
        require_room(game_id).join(visitor(), nickname())
    return _to_game(game_id)


@blueprint.post("/withdraw")
def withdraw(game_id: str) -> Response:
    room = require_room(game_id)
    room.refresh()
    if room.match.status != "waiting":
        return _to_game(game_id)
    room.command(lambda: room.seats.get(visitor()), Abort("withdraw"))
    return redirect(url_for("lobby.page"), 303)


def _record(room: Room) -> str:
    spend("checks")
    with room.up_to_date():
        match = room.match
        game = match.terms, dict(match.names), match.moves[:], match.outcome, language()
    if len(match.moves) <= _SHORT_GAME:
        return write_game(*game)
    return services().pools.checks.run(caller(), write_game, *game)


@blueprint.get("/download")
def record(game_id: str) -> Response:
    return download(_record(require_room(game_id)), f"qipan-{game_id}.pgn")


@blueprint.get("/check")
def to_checker(game_id: str) -> Response:
    """Open the game in the checker, at the move asked for, and perhaps begin its review."""
    room, ply = require_room(game_id), whole_number(request.args, "ply")
    text, match = _record(room), room.match
    words = [str(ply)] * (ply is not None) + ["review"] * ("review" in request.args)
    words += ["flip"] * (request.args.get("side") == match.rules.sides[1])
    fragment = f"#{'&'.join(words)}" if words else ""
    if match.status == "playing" and not match.terms.computer and known_visitor() in room.seats:
        raise Refusal("not_allowed", msg("You can analyse this game once it is over."))
    if link := check_link(text, longest=_LONGEST_REDIRECT):
        return redirect(link + fragment)
    contents = Contents(text.encode(), False, {"fragment": fragment})
    return checker_page.show(contents, checker_page.examine(contents))


@blueprint.post("/seat-link")
def make_seat_link(game_id: str) -> Response:
    room, registry = require_room(game_id), services().registry
    spend("games")
    room.refresh()
    if not (side := room.seats.get(visitor())):
        raise Refusal("not_seated", NOT_SEATED)
    games, now = registry.store.games, registry.now()
    # The page sends back its last link, which is renewed: it may be on its way to the device.
    secret = json_body(_LastLink).link.rpartition("/")[2] if request.is_json else ""
    offered = games.seat_link_hash(game_id, side, now)
    if offered != hashed(secret):
        secret = secrets.token_urlsafe(18)
    games.offer_seat(game_id, side, hashed(secret), now + SEAT_LINK_LIFE)
    link = f"{_address(game_id)}/seat/{secret}"
    return json_response(
        {"link": link, "qr": qr_code(link), "replaced": offered not in (None, hashed(secret))}
    )


@blueprint.get("/seat/<secret>")
def seat_link(game_id: str, secret: str) -> Response | str:
    room, registry = require_room(game_id), services().registry
    if not registry.store.games.is_on_offer(game_id, hashed(secret), registry.now()):
        room.refresh()
        if known_visitor() in room.seats:
            return _to_game(game_id)
        raise Problem(410, "gone", _SPENT)
    match = room.match
    return render_template("game/seat.html", game_title=match.rules.title(match.terms.setup))


@blueprint.post("/seat/<secret>")
def redeem_seat_link(game_id: str, secret: str) -> Response:
    if not services().registry.add_device(require_room(game_id), hashed(secret), visitor()):
        raise Problem(410, "gone", _SPENT)
    return _to_game(game_id)
