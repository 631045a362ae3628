"""The rules' speed, each beside its peer."""

import subprocess
import sys
from collections.abc import Callable
from functools import partial

import cchess
import pyffish

from bench.measuring import best_of, random_fens, report
from tools.server import QIPAN
from webapp.games.tictactoe import TicTacToe
from webapp.games.xiangqi.fen import parse_fen
from webapp.games.xiangqi.geometry import move_name

_PYFFISH_COMMAND = """import sys, pyffish
for fen in sys.stdin: print(pyffish.legal_moves("xiangqi", fen.strip(), []))"""


class RunningSums:
    """The published solution: no checks, and no draw."""

    def __init__(self, n: int) -> None:
        self.n, self.rows, self.columns, self.falling, self.rising = n, [0] * n, [0] * n, 0, 0

    def move(self, row: int, col: int, player: int) -> int:
        step = 1 if player == 1 else -1
        self.rows[row] += step
        self.columns[col] += step
        self.falling += step * (row == col)
        self.rising += step * (row + col == self.n - 1)
        sums = self.rows[row], self.columns[col], self.falling, self.rising
        return player if self.n * step in sums else 0


def _per_move(judge: Callable[[int], TicTacToe | RunningSums], n: int) -> float:
    moves = [(r, c, 1 + (c // 2 + r) % 2) for r in range(n) for c in range(n)]  # Nobody wins.
    times = []
    for _ in range(7):
        judges = [judge(n) for _ in range(90_000 // len(moves))]
        times.append(best_of(1, lambda js=judges: [j.move(*m) for j in js for m in moves]))  # type: ignore[misc]
    return min(times) / 90_000


def _qipan_moves(fen: str) -> list[str]:
    return [move_name(move) for move in parse_fen(fen).board().legal_moves()]


def _pyffish_moves(fen: str) -> object:
    return pyffish.legal_moves("xiangqi", fen, [])


def _cchess_moves(fen: str) -> object:
    board = cchess.ChessBoard(fen)
    moves = (move for move in board.create_moves() if board.is_valid_move_t(move))
    return [move for move in moves if not board.is_checked_move(*move)]


def _per_fen(lister: Callable[[str], object], fens: list[str]) -> float:
    return best_of(3, lambda: [lister(fen) for fen in fens]) / len(fens)


def main() -> None:
    for name, judge in (("Qipan", TicTacToe), ("running sums", RunningSums)):
        report(
            f"The judge, {name}", *(f"n={n} {_per_move(judge, n) * 1e9:.0f} ns" for n in (3, 100))
        )
    fens = random_fens(1000)
    ours = _per_fen(_qipan_moves, fens[:300])
    report("FEN to legal moves, Qipan", f"{ours * 1e6:.0f} µs")
    for name, lister in (("pyffish", _pyffish_moves), ("cchess", _cchess_moves)):
        theirs = _per_fen(lister, fens[:300])
        report(
            f"FEN to legal moves, {name}",
            f"{theirs * 1e6:.0f} µs",
            f"{theirs / ours:.0f} times as long",
        )
    run = partial(subprocess.run, input="\n".join(fens), text=True, capture_output=True, check=True)
    ours = best_of(3, lambda: run([*QIPAN, "check", "--json"]))
    theirs = best_of(3, lambda: run([sys.executable, "-c", _PYFFISH_COMMAND]))
    report(
        "1,000 FENs",
        f"qipan check {ours:.2f} s",
        f"pyffish {theirs:.2f} s",
        f"{theirs / ours:.1f} times",
    )
