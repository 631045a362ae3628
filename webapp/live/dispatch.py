"""Answers one socket's messages."""

from collections.abc import Callable

from webapp.live.clients import Client
from webapp.live.room import Room
from webapp.match import commands
from webapp.store.errors import Unavailable
from webapp.text import Refusal, msg

TOO_FAST = msg("That is too much at once. Wait a moment, and try again.")
UNAVAILABLE = msg("The server cannot reach its database just now. Nothing is lost; try again.")
CHAT_COST = 15  # In ordinary messages.


def answer(
    room: Room,
    has_chat: Callable[[], bool],
    client: Client,
    text: str | bytes,
    afford: Callable[[int], bool],
) -> None:
    """`afford` charges the socket's allowance, and tells whether it covered the cost."""
    message = None
    try:
        allowed = afford(1)
        message = commands.parse(text)
        if not allowed or (isinstance(message, commands.Chat) and not afford(CHAT_COST)):
            raise Refusal("rate_limited", TOO_FAST)
        if isinstance(message, commands.Command):
            if original := room.command(lambda: room.audience.seat_of(client), message):
                client.send(original)
        elif isinstance(message, commands.Chat):
            if not has_chat():
                raise Refusal("not_allowed", msg("Chat is switched off here."))
            room.say(client, message)
        elif isinstance(message, commands.Sync):
            room.send_snapshot(client)
        else:
            client.tell("pong", version=room.match.version)
    except Refusal as refusal:
        _refuse(room, client, message, refusal)
    except Unavailable:
        _refuse(room, client, message, Refusal("unavailable", UNAVAILABLE))


def _refuse(room: Room, client: Client, message: object, refusal: Refusal) -> None:
    client.tell(
        "refused",
        id=refusal.command_id or getattr(message, "id", None),
        code=refusal.code,
        message=refusal.message.render(client.language, getattr(message, "notation", "iccs")),
        blockers=refusal.blockers,
        version=room.match.version,
    )
