"""The sockets of games, of the lobby and of clubs."""

from collections.abc import Callable
from functools import partial

import gevent
from flask import Blueprint, Flask, request
from flask_sock import Sock
from simple_websocket import Server

from webapp.live.clients import Client
from webapp.live.dispatch import answer
from webapp.store.errors import Unavailable
from webapp.web.clubs.access import require_member
from webapp.web.http.callers import owner
from webapp.web.http.quotas import Allowance
from webapp.web.http.visitors import known_device, known_visitor, language
from webapp.web.play.access import has_chat, require_room
from webapp.web.server import websocket
from webapp.web.services import services

blueprint = Blueprint("sockets", __name__, url_prefix="/ws")
sock = Sock()
_FLOOD_PAUSE = 0.005
_TRY_AGAIN_LATER = 1013


@blueprint.before_request
def _before_upgrade() -> None:
    """A route runs after the 101, too late to refuse with a status."""
    services().quotas.require_room_for_socket(known_device(), request.remote_addr or "")
    known_visitor()  # Looked up now, as it can fail.
    if game_id := (request.view_args or {}).get("game_id"):
        require_room(game_id)
    if club_id := (request.view_args or {}).get("club_id"):
        require_member(club_id)
    websocket.prepare(request.environ)


def _converse(
    ws: Server,
    enter: Callable[[Client], None],
    hear: Callable[[Client, str | bytes, Callable[[int], bool]], None],
    leave: Callable[[Client], None],
) -> None:
    quotas = services().quotas
    allowance = Allowance(enforced=quotas.enforced)
    with websocket.Channel(ws) as channel:
        reconnect = partial(channel.close, _TRY_AGAIN_LATER)
        client = Client(
            known_visitor(), language(), channel.send, owner().address, reconnect, known_device()
        )

        def receive(text: str | bytes) -> None:
            hear(client, text, allowance.afford)
            if allowance.tokens < 1:
                gevent.sleep(_FLOOD_PAUSE)  # Reading slowly makes TCP hold the flood back.

        with quotas.holding_socket(known_device(), request.remote_addr or ""):
            try:
                enter(client)
                channel.run(receive)
            except Unavailable:
                reconnect()
            finally:
                leave(client)


@sock.route("/games/<game_id>", bp=blueprint)  # type: ignore[untyped-decorator]
def game(ws: Server, game_id: str) -> None:
    registry = services().registry
    room = require_room(game_id)
    _converse(
        ws,
        partial(registry.enter, room),
        partial(answer, room, partial(has_chat, services(), room.match.terms)),
        partial(registry.leave, room),
    )


def _pong(client: Client, text: str | bytes, afford: Callable[[int], bool]) -> None:
    if afford(1):
        client.tell("pong")


@sock.route("/lobby", bp=blueprint)  # type: ignore[untyped-decorator]
def lobby(ws: Server) -> None:
    lists = services().registry.lobby
    _converse(ws, lists.enter, _pong, lists.leave)


@sock.route("/clubs/<club_id>", bp=blueprint)  # type: ignore[untyped-decorator]
def club(ws: Server, club_id: str) -> None:
    clubs = services().registry.clubs
    topics = request.args.get("topics", "").split(",")[:9]
    _converse(ws, partial(clubs.enter, club_id, topics), _pong, partial(clubs.leave, club_id))


def install(app: Flask) -> None:
    app.config["SOCK_SERVER_OPTIONS"] = websocket.OPTIONS
    app.register_blueprint(blueprint)
