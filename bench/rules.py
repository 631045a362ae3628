"""The rules' speed, each beside its peer."""

import os
import subprocess
import sys
import tempfile
from collections.abc import Callable

import cchess
import pyffish

from bench.measuring import in_turns, random_fens, report
from tools.server import QIPAN
from webapp.games.tictactoe import TicTacToe
from webapp.games.xiangqi.fen import parse_fen
from webapp.games.xiangqi.geometry import move_name

_RUNS, _MOVES = 7, 90_000
_PYFFISH_COMMAND = """import sys, pyffish
for fen in sys.stdin: print(pyffish.legal_moves("xiangqi", fen.strip(), []))"""


class RunningSums:
    """The published solution: no checks, and no draw."""

    def __init__(self, n: int) -> None:
        self.n = n
        self.rows = [0] * n
        self.columns = [0] * n
        self.falling = 0
        self.rising = 0

    def move(self, row: int, col: int, player: int) -> int:
        step = 1 if player == 1 else -1
        self.rows[row] += step
        self.columns[col] += step
        self.falling += step * (row == col)
        self.rising += step * (row + col == self.n - 1)
        sums = self.rows[row], self.columns[col], self.falling, self.rising
        return player if self.n * step in sums else 0


def _judging(judge: Callable[[int], TicTacToe | RunningSums], n: int) -> Callable[[], object]:
    """Work of _MOVES moves, on fresh boards each time."""
    moves = [(r, c, 1 + (c // 2 + r) % 2) for r in range(n) for c in range(n)]  # Nobody wins.
    runs = [[judge(n) for _ in range(_MOVES // len(moves))] for _ in range(_RUNS)]
    return lambda: [board.move(*move) for board in runs.pop() for move in moves]


def _qipan_moves(fen: str) -> list[str]:
    return [move_name(move) for move in parse_fen(fen).board().legal_moves()]


def _pyffish_moves(fen: str) -> object:
    return pyffish.legal_moves("xiangqi", fen, [])


def _cchess_moves(fen: str) -> object:
    board = cchess.ChessBoard(fen)
    moves = (move for move in board.create_moves() if board.is_valid_move_t(move))
    return [move for move in moves if not board.is_checked_move(*move)]


def _judges() -> None:
    for name, judge in (("Qipan", TicTacToe), ("running sums", RunningSums)):
        small, large = (
            t / _MOVES * 1e9 for t in in_turns(_RUNS, *(_judging(judge, n) for n in (3, 100)))
        )
        report(f"The judge, {name}", f"n=3 {small:.0f} ns", f"n=100 {large:.0f} ns")


def _move_lists(fens: list[str]) -> None:
    def listing(lister: Callable[[str], object]) -> Callable[[], object]:
        return lambda: [lister(fen) for fen in fens]

    ours, *peers = in_turns(_RUNS, *map(listing, (_qipan_moves, _pyffish_moves, _cchess_moves)))
    slower = [
        f"{name} {t / ours:.0f} times" for name, t in zip(("pyffish", "cchess"), peers, strict=True)
    ]
    report("FEN to legal moves", f"Qipan {ours / len(fens) * 1e6:.0f} µs", *slower)


def _commands(fens: list[str]) -> None:
    with tempfile.TemporaryDirectory() as cache:
        # With compiled modules, as pip installs them.
        environment = os.environ | {"PYTHONPYCACHEPREFIX": cache, "PYTHONDONTWRITEBYTECODE": ""}

        def run(*command: str) -> None:
            text = "\n".join(fens).encode()
            subprocess.run(command, input=text, env=environment, capture_output=True, check=True)

        ours, theirs = in_turns(
            _RUNS,
            lambda: run(*QIPAN, "check", "--json"),
            lambda: run(sys.executable, "-c", _PYFFISH_COMMAND),
        )
    report("1,000 FENs", f"qipan check {ours:.2f} s", f"pyffish {theirs / ours:.1f} times")


def main() -> None:
    fens = random_fens(1000)
    _judges()
    _move_lists(fens[:300])
    _commands(fens)
