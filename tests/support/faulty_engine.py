"""A UCI engine that plays the first legal move, until it fails in the way that it is told to."""

import os
import signal
import sys
from pathlib import Path

from webapp.games.xiangqi.fen import parse_fen
from webapp.games.xiangqi.geometry import move_name

FAULT = sys.argv[1]


def answer_as_pikafish(layout, move, options):
    if not Path(options.get("EvalFile", "missing")).exists():
        print("info string ERROR: The network file was not loaded.")
        sys.exit(1)
    if layout.clock > 119 or layout.number > 100_000:
        sys.exit("The counters are too large.")
    print(f"info depth 3 score cp 30 pv {move}\ninfo depth 4 score cp 900 lowerbound pv {move}")
    print(f"bestmove {move}")


def answer(layout, is_probe, options):
    move = move_name(min(layout.board().legal_moves()))
    if FAULT == "pikafish":
        answer_as_pikafish(layout, move, options)
    elif is_probe or FAULT == "none":
        print(f"info depth 3 score mate 2 pv {move} z9z9\n\ninfo score cp\nbestmove {move}")
    elif FAULT == "crash":
        sys.exit("Out of memory.")
    elif FAULT == "illegal":
        print("bestmove a0a9")
    elif FAULT == "noise":
        sys.stdout.buffer.write(b"\xff\x00info depth pv\nbestmove\n")
    elif FAULT == "hang":
        Path("hung").write_text(f"{os.getpid()} {os.getppid()}")
        signal.pause()
    while FAULT == "flood" and not is_probe:
        print("info string " + "x" * 50_000)


if __name__ == "__main__":
    options = {}
    for line in sys.stdin:
        command, _, rest = line.strip().partition(" ")
        if command == "uci" and FAULT != "mute":
            print("id name Faulty\noption name EvalFile type string default none\nuciok")
        elif command == "setoption":
            options.update([rest.removeprefix("name ").split(" value ")])
        elif command == "isready":
            print("readyok")
        elif command == "position":
            layout = parse_fen(rest.removeprefix("fen "))
        elif command == "go":
            answer(layout, "depth" in rest, options)
        sys.stdout.flush()
