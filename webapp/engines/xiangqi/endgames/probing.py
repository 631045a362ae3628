"""What the tables prove about a game's position. It loads no Numba."""

from collections import Counter
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import IO

from webapp.engines.evaluation import Evaluation, Value
from webapp.engines.limits import ShouldStop, never
from webapp.engines.xiangqi.endgames import files
from webapp.engines.xiangqi.endgames.ending import DRAWN, LOST, Ending, locate
from webapp.games.xiangqi.board import Board
from webapp.games.xiangqi.game import MOVE_LIMIT, Game
from webapp.games.xiangqi.geometry import move_name

_MOST_STEPS = 2000  # To show that the game's past does not cut a win short.


def ending_of(board: Board, most_entries: int = files.MOST_ENTRIES) -> Ending | None:
    """None if its table would be too large."""
    ending, _ = Ending.of(board.points)
    return ending if ending.entries <= most_entries else None


class Reader(ExitStack):
    def __init__(self) -> None:
        super().__init__()
        self._open: dict[Ending, IO[bytes]] = {}

    def entry(self, board: Board) -> int:
        ending, index = locate(board)
        if ending not in self._open:
            self._open[ending] = self.enter_context(files.path(ending).open("rb", buffering=0))
        return files.read_entry(self._open[ending], ending, index)

    def entries_after(self, board: Board) -> dict[int, int]:
        """By move."""
        entries = {}
        for move in sorted(board.legal_moves()):
            with _after(board, move):
                entries[move] = self.entry(board)
        return entries


@contextmanager
def _after(board: Board, move: int) -> Iterator[int]:
    taken = board.make(move)
    try:
        yield taken
    finally:
        board.unmake(move, taken)


def probe(
    game: Game,
    lines: int = 0,
    most_entries: int = files.MOST_ENTRIES,
    should_stop: ShouldStop = never,
) -> Evaluation | None:
    """None if there is no sound table. It gives the lines after up to `lines` decisive moves.

    Near the move limit this takes a search. If that is stopped, the moves left are unknown.
    """
    ending = ending_of(game.board, most_entries)
    if not ending or not files.is_ready(ending):
        return None
    files.mark_used(ending)
    try:
        with Reader() as reader:
            return _Prober(game, reader, should_stop).proof(lines)
    except FileNotFoundError:  # It has just made room for another.
        return None
    except files.Damaged:
        files.delete_damaged(ending)
        return None


class _Prober:
    def __init__(self, game: Game, reader: Reader, should_stop: ShouldStop) -> None:
        self.board = game.board.copy()
        self.reader = reader
        self.clock = game.counted_plies()
        past = Counter([*game.earlier_keys(), game.board.key])
        self.twice = {key for key, count in past.items() if count > 1}
        self.lowest_twice = self._lowest_entry_seen_twice(game)
        self.survivors: dict[tuple[int, int], bool] = {}
        self.should_stop = should_stop

    def _lowest_entry_seen_twice(self, game: Game) -> float:
        """Entries fall along a win, so below this one it can meet no such position."""
        board = game.board.copy()
        entries = []
        for move in game.moves[::-1][: len(game.earlier_keys()) if self.twice else 0]:
            if board.key in self.twice:
                entries.append(self.reader.entry(board))
            board.unmake(move, 0)
        return min((entry for entry in entries if entry >= LOST), default=float("inf"))

    def proof(self, lines: int) -> Evaluation:
        entry = self.reader.entry(self.board)
        after = self.reader.entries_after(self.board)
        plies = entry - LOST
        proof = Evaluation(from_table=True)
        best = [move for move in after if after[move] == entry - 1] if plies > 0 else []
        values = {move: self._value(move, after[move]) for move in [*best, *after]}
        for move, value in sorted(values.items()):
            proof.move_values[move_name(move)] = value
            if value in (Value.WIN, Value.LOSS):
                proof.move_distances[move_name(move)] = (after[move] - LOST) // 2 + 1
        wins = sorted((move for move in after if values[move] == Value.WIN), key=after.__getitem__)
        losses = sorted(
            (move for move in after if values[move] == Value.LOSS),
            key=after.__getitem__,
            reverse=True,
        )
        for move in [*wins, *losses][:lines]:
            proof.move_lines[move_name(move)] = self._line(move, after[move], self.clock)
        if entry == DRAWN and not self.twice:
            proof.value = Value.DRAW
        elif keys := [move for move in best if values[move] == Value.WIN]:
            proof.value = Value.WIN
            proof.moves = (plies + 1) // 2
            proof.shortest = True
            proof.keys = sorted(map(move_name, keys))
            proof.keys_complete = keys == best
            proof.line = self._line(keys[0], after[keys[0]], self.clock)
            proof.ruled_out = plies // 2
        elif set(values.values()) == {Value.LOSS}:
            proof.value = Value.LOSS
            proof.moves = plies // 2
            proof.line = self._line(best[0], after[best[0]], self.clock)
        return proof

    def _value(self, move: int, entry: int) -> Value:
        if entry < LOST:
            # A position that has stood twice may be ruled on by moves that are already played.
            return Value.DRAW if entry == DRAWN and not self.twice else Value.UNKNOWN
        if not self._survives(move, entry, self.clock):
            return Value.UNKNOWN
        return Value.LOSS if (entry - LOST) % 2 else Value.WIN

    def _survives(self, move: int, entry: int, clock: int) -> bool:
        """Whether the mate after a move comes before the move limit, and any third occurrence."""
        board = self.board
        plies = entry - LOST
        with _after(board, move) as taken:
            clock = 0 if taken else clock + 1
            if not plies or (clock + plies <= MOVE_LIMIT and entry < self.lowest_twice):
                return True
            if clock >= MOVE_LIMIT or board.key in self.twice:
                return False
            may_go_on = len(self.survivors) < _MOST_STEPS and not self.should_stop()
            if (board.key, clock) not in self.survivors and may_go_on:
                self.survivors[board.key, clock] = False
                after = self.reader.entries_after(board).items()
                if plies % 2:
                    wins = (each for each, next_entry in after if next_entry == entry - 1)
                    survives = any(self._survives(each, entry - 1, clock) for each in wins)
                else:
                    survives = all(self._survives(*each, clock) for each in after)
                self.survivors[board.key, clock] = survives
            return self.survivors.get((board.key, clock), False)

    def _line(self, move: int, entry: int, clock: int) -> list[str]:
        """The fastest win against the longest defence."""
        with _after(self.board, move) as taken:
            clock = 0 if taken else clock + 1
            rest = []
            for each, next_entry in self.reader.entries_after(self.board).items():
                if next_entry == entry - 1 and self._survives(each, next_entry, clock):
                    rest = self._line(each, next_entry, clock)
                    break
        return [move_name(move), *rest]
