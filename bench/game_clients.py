"""A game of 3×3 between two sockets, on Qipan or on its peer, driven by the same client."""

import asyncio
import json
import os
import secrets
import subprocess
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Protocol

from websockets.asyncio.client import ClientConnection, connect

from tools.client import Visitor

DRAWN_GAME = (0, 4, 1, 2, 6, 3, 5, 7, 8)


async def _open(url: str, cookie: str = "") -> ClientConnection:
    headers = {"Cookie": cookie}
    return await connect(
        url,
        additional_headers=headers,
        proxy=None,
        compression=None,
        ping_interval=None,
        open_timeout=60,
    )


class Table(Protocol):
    sockets: list[ClientConnection]

    async def sit(self, port: int) -> None: ...

    def command(self, ply: int) -> str: ...

    async def confirmation(self, socket: ClientConnection) -> None: ...


async def make_move(table: Table, ply: int) -> float:
    """Seconds from sending a move until both players have it."""
    began = time.perf_counter()
    async with asyncio.timeout(60):
        await table.sockets[ply % 2].send(table.command(ply))
        for socket in table.sockets:
            await table.confirmation(socket)
    return time.perf_counter() - began


class QipanTable:
    sockets: list[ClientConnection]
    version = 0  # Before the first move.

    async def sit(self, port: int) -> None:
        host, guest = Visitor(port), Visitor(port)
        game = await asyncio.to_thread(host.create)
        await asyncio.to_thread(guest.join, game)
        self.version = 1
        await self.enter(port, game, host, guest)

    async def enter(self, port: int, game: str, host: Visitor, guest: Visitor) -> None:
        url = f"ws://127.0.0.1:{port}/ws/games/{game}"
        self.sockets = [await _open(url, visitor.cookie) for visitor in (host, guest)]
        for socket in self.sockets:
            while '"present":["o","x"]' not in str(await socket.recv()):
                pass

    def command(self, ply: int) -> str:
        cell = "{},{}".format(*divmod(DRAWN_GAME[ply], 3))
        version = self.version + ply
        return json.dumps({"type": "move", "id": str(ply), "version": version, "move": cell})

    async def confirmation(self, socket: ClientConnection) -> None:
        while '"type":"event"' not in (text := str(await socket.recv())):
            assert "refused" not in text, text


class PeerTable:
    """Speaks socket.io's framing directly, so that the client costs the same for both."""

    sockets: list[ClientConnection]

    async def sit(self, port: int) -> None:
        self.match = secrets.token_hex(8)
        self.sockets = []
        for player in "01":
            socket = await _open(f"ws://127.0.0.1:{port}/socket.io/?EIO=4&transport=websocket")
            await socket.recv()
            await socket.send("40/ttt,")
            await self._expect(socket, "40/ttt")
            await socket.send("42/ttt," + json.dumps(["sync", self.match, player, None, 2]))
            await self._expect(socket, '42/ttt,["sync"')
            self.sockets.append(socket)

    def command(self, ply: int) -> str:
        payload = {"type": "mark", "args": [DRAWN_GAME[ply]], "playerID": str(ply % 2)}
        update = [
            "update",
            {"type": "MAKE_MOVE", "payload": payload},
            ply,
            self.match,
            str(ply % 2),
        ]
        return "42/ttt," + json.dumps(update)

    async def confirmation(self, socket: ClientConnection) -> None:
        await self._expect(socket, '42/ttt,["update"')

    async def _expect(self, socket: ClientConnection, start: str) -> None:
        while not (text := str(await socket.recv())).startswith(start):
            if text == "2":
                await socket.send("3")

    async def keep_alive(self, socket: ClientConnection) -> None:
        await self._expect(socket, "never")


@contextmanager
def peer_server(folder: Path) -> Iterator[tuple[int, int]]:
    """Install boardgame.io from npm, start it, and yield its port and process id."""
    install = ["npm", "install", "--silent", "--prefix", str(folder), "boardgame.io@0.50.2"]
    subprocess.run(install, check=True)
    environment = os.environ | {"NODE_PATH": str(folder / "node_modules"), "NODE_ENV": "production"}
    command = ["node", str(Path(__file__).with_name("boardgame-server.cjs"))]
    with subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, text=True) as process:
        try:
            assert process.stdout
            ready = next(line for line in process.stdout if line.startswith("ready"))
            yield int(ready.split()[1]), process.pid
        finally:
            process.terminate()
