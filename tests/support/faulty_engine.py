"""A UCI engine that plays the first legal move, until it fails in the way that it is told to."""

import sys

from webapp.games.xiangqi.fen import parse_fen
from webapp.games.xiangqi.geometry import move_name

FAULT = sys.argv[1]


def answer(fen, is_probe):
    move = move_name(min(parse_fen(fen).board().legal_moves()))
    if is_probe or FAULT == "none":
        print(f"info depth 3 score mate 2 pv {move} z9z9\n\ninfo score cp\nbestmove {move}")
    elif FAULT == "crash":
        sys.exit(3)
    elif FAULT == "illegal":
        print("bestmove a0a9")
    elif FAULT == "noise":
        sys.stdout.buffer.write(b"\xff\x00info depth pv\nbestmove\n")
    while FAULT == "flood" and not is_probe:
        print("info string " + "x" * 50_000)


if __name__ == "__main__":
    for line in sys.stdin:
        command, _, rest = line.strip().partition(" ")
        if command == "uci" and FAULT != "mute":
            print("id name Faulty\nuciok")
        elif command == "isready":
            print("readyok")
        elif command == "position":
            fen = rest.removeprefix("fen ")
        elif command == "go":
            answer(fen, is_probe="depth" in rest)
        sys.stdout.flush()
