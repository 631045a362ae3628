"""A game's page, which is also its invitation and its replay."""

from contextlib import suppress

import msgspec
from flask import Blueprint, redirect, render_template, request, url_for
from werkzeug import Response

from webapp.engines.levels import LEVEL_NAMES
from webapp.games import endings
from webapp.games.drawing import View, svg
from webapp.games.judgement import Judgement
from webapp.jobs.links import check_link
from webapp.jobs.played_games import WRITERS, write_file
from webapp.jobs.request_bodies import Contents
from webapp.live.room import Room
from webapp.match.commands import Abort
from webapp.match.played import PlayedGame
from webapp.match.state import Match
from webapp.match.terms import GUEST
from webapp.text import Refusal, msg
from webapp.web.analysis import page as analysis_page
from webapp.web.http.bodies import download, whole_number
from webapp.web.http.callers import caller
from webapp.web.http.visitors import (
    known_visitor,
    language,
    nickname,
    notation,
    spend,
    visitor,
)
from webapp.web.play.access import has_chat, require_room
from webapp.web.services import services
from webapp.web.site.links import public_address

blueprint = Blueprint("game_page", __name__, url_prefix="/g/<game_id>")
_LARGEST_DRAWN = 20  # In an invitation.
_SHORT_GAME = 200  # Plies. Its record takes less time than sending it to a worker.
_LONGEST_REDIRECT = 2500  # nginx keeps 4 kB for all of a reply's headers.


def to_game(game_id: str) -> Response:
    return redirect(url_for("game_page.page", game_id=game_id), 303)


def _endings(match: Match) -> dict[str, str]:
    """Every sentence that the game could end with, by winner and reason."""
    name = match.variant.side_name
    shown = language()
    said = {f":{reason}": sentence for reason, sentence in endings.DRAWS.items()}
    for side in match.variant.sides:
        for reason in endings.WINS:
            said[f"{side}:{reason}"] = endings.ending(
                reason, name(side), name(match.variant.other(side))
            )
    return {key: sentence.render(shown) for key, sentence in said.items()}


def _start_picture(match: Match, side: str) -> str | None:
    """For an invitation to play from a position that is not the usual one."""
    terms, play = match.terms, match.play
    if (
        match.status != "waiting"
        or not terms.setup.position
        or (terms.setup.size or 0) > _LARGEST_DRAWN
    ):
        return None
    view = View(notation(), side != match.variant.sides[0])
    drawing = match.variant.draw(Judgement(play.start), {}, view)
    return svg(drawing, msg("The starting position").render(language()), None)


@blueprint.get("")
def page(game_id: str) -> str:
    room = require_room(game_id)
    with room.up_to_date():
        state = msgspec.to_builtins(room.state(known_visitor()))
    match = room.match
    address = public_address(f"/g/{game_id}")
    sides = {side: match.variant.side_name(side).render(language()) for side in match.variant.sides}
    # A visitor with no seat is shown the one that an invitation offers.
    my_side = state["you"] or next(side for side in sides if side != state["host"])
    return render_template(
        "game.html",
        state=state,
        terms=match.terms,
        game_title=match.variant.title,
        sides=sides,
        setup={
            "state": state,
            "sides": sides,
            "endings": _endings(match),
            "levels": {level: name.render(language()) for level, name in LEVEL_NAMES.items()},
            "has_chat": has_chat(services(), match.terms),
            "club": match.terms.fixture.club if match.terms.fixture else None,
            "chat_lines": len(room.chat) if state["you"] else 0,
        },
        address=address,
        my_side=my_side,
        picture=_start_picture(match, my_side),
    )


@blueprint.post("/join")
def join(game_id: str) -> Response:
    with suppress(Refusal):  # Whoever comes too late watches.
        require_room(game_id).join(visitor(), nickname())
    return to_game(game_id)


@blueprint.post("/withdraw")
def withdraw(game_id: str) -> Response:
    room = require_room(game_id)
    room.refresh()
    if room.match.status != "waiting":
        return to_game(game_id)
    room.command(lambda: room.seats.get(visitor()), Abort("withdraw"))
    return redirect(url_for("lobby.page"), 303)


def _record(room: Room, kind: str) -> bytes:
    spend("checks")
    with room.up_to_date():
        match = room.match
        players = match.by_side(match.names), match.sides[GUEST]
        game = PlayedGame(match.terms, *players, match.moves[:], match.fixed_moves, match.outcome)
    if len(game.moves) <= _SHORT_GAME:
        body = write_file(game, language(), kind)
    else:
        body = services().pools.checks.run(caller(), write_file, game, language(), kind)
    return body.encode() if isinstance(body, str) else body


@blueprint.get("/download")
def record(game_id: str) -> Response:
    kind = asked if (asked := request.args.get("kind", "")) in WRITERS else "pgn"
    mimetype = "application/octet-stream" if kind == "xqf" else "text/plain"
    return download(_record(require_room(game_id), kind), f"qipan-{game_id}.{kind}", mimetype)


@blueprint.get("/check")
def to_analysis(game_id: str) -> Response:
    """Open the game in Analysis, at the move asked for, and perhaps begin its review."""
    room = require_room(game_id)
    ply = whole_number(request.args, "ply")
    text = _record(room, "pgn").decode()
    match = room.match
    words = [str(ply)] * (ply is not None) + ["review"] * ("review" in request.args)
    words += ["flip"] * (request.args.get("side") == match.variant.sides[1])
    fragment = f"#{'&'.join(words)}" if words else ""
    has_opponent = room.seats.get(known_visitor() or "") in match.sides
    if match.status == "playing" and has_opponent and not match.terms.computer:
        raise Refusal("not_allowed", msg("You can analyse this game once it is over."))
    if link := check_link(text, longest=_LONGEST_REDIRECT):
        return redirect(link + fragment)
    contents = Contents(text.encode(), False, {"fragment": fragment})
    return analysis_page.show(contents, analysis_page.examine(contents))
