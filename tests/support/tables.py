from contextlib import contextmanager
from typing import NamedTuple

from tools.client import Socket, Visitor


class Table(NamedTuple):
    id: str
    first: Socket
    second: Socket
    host: Visitor
    guest: Visitor


@contextmanager
def seated(server, game="tictactoe", *, guest_server=None, **options):
    """Two visitors in a game that has begun; the host moves first."""
    host, guest = Visitor(server.port), Visitor((guest_server or server).port)
    game_id = host.create(game, **options)
    assert guest.join(game_id).status == 200
    with host.connect(game_id) as first, guest.connect(game_id) as second:
        yield Table(game_id, first, second, host, guest)
