"""Plays one game against an installed `qipan`, from another folder.

Usage: python -m tools.try_installed PATH_TO_QIPAN
"""

import re
import sys
import tempfile
import time
from pathlib import Path

from tools.client import Visitor, play
from tools.server import Server


def main(command: str) -> None:
    with tempfile.TemporaryDirectory() as folder, Server(Path(folder), command=[command]) as server:
        host, guest = Visitor(server.port), Visitor(server.port)
        game = host.create()
        guest.join(game)
        with host.connect(game) as x, guest.connect(game) as o:
            assert play(x, o, "0,0 1,0 0,1 1,1 0,2")["winner"] == "x"
        page = host.get(f"/g/{game}", Accept_Language="zh-CN").text
        assert "井字棋" in page
        assert {host.get(path).status for path in re.findall('"(/static/[^"#]+)', page)} == {200}
        assert 'data-verdict="valid"' in host.get("/check?text=position+startpos").text
        asked = {"text": "position startpos moves i0i1 b9c7 i1h1", "seconds": 0.1}
        give_up = time.monotonic() + 600
        while (
            reply := host.post("/api/analyse", asked)
        ).status == 503 and time.monotonic() < give_up:
            time.sleep(int(reply.headers["Retry-After"]))
        assert reply.json["best"] == "h7h1", reply.text
    print("The installed wheel played a game, and analysed a position.")


if __name__ == "__main__":
    main(sys.argv[1])
