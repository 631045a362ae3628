"""A tic-tac-toe board or game as it was found."""

from dataclasses import dataclass

from webapp.formats.items import Document, ItemWithMoves
from webapp.formats.source import Source
from webapp.games.faults import BadSetup, Fault, IllegalMove
from webapp.games.protocol import Setup
from webapp.games.tictactoe import validity
from webapp.games.tictactoe.game import Game
from webapp.games.tictactoe.grid import Grid
from webapp.records.replay import play_line
from webapp.records.written import WrittenMove
from webapp.text import Message, Notated, msg

BOARD_FORMATS = ("rows", "grid", "array")  # These give a board, and no order of play.


class _MoveReader(Game):
    @property
    def second_to_move(self) -> bool:
        return self.to_move == "o"

    def options(self, written: WrittenMove) -> list[str]:
        move = self.read_move(written.text, typed=True)
        if written.side not in (None, self.to_move):
            raise IllegalMove(
                msg("It is {side}'s turn.", side=self.names.side(self.to_move)), [move]
            )
        return [move]

    def name(self, move: str) -> Notated:
        return self.names.cell(move)

    def respell(self, text: str) -> str:
        return text


@dataclass(kw_only=True)
class TicTacToeItem(ItemWithMoves):
    game: str | None = "tictactoe"
    position: str = ""
    k: int | None = None

    @property
    def size(self) -> int:
        return self.position.count("/") + 1

    @property
    def work(self) -> int:
        return 1 + len(self.position) // 4 + self.tree.size

    def load(self, source: Source) -> Document:
        if self.fault:
            return self
        try:
            grid = Grid.parse(self.position, self.k)
        except BadSetup as error:
            self.fault = Fault("malformed", error.message)
            return self
        if self.k is None and grid.size > 5:
            said = msg("No run length was given, so a win takes a whole line of {n}.", n=grid.size)
            self.note("k_assumed", said)
        setup = Setup(grid.position, grid.size, grid.k)
        if self.format in BOARD_FORMATS or validity.find_faults(grid):
            self.keep_unplayed(setup)
        else:
            reader = _MoveReader(grid)
            self.finish(source, setup, reader, play_line(reader, self.tree.main), _name)
        return self


def _name(ply: int, text: str) -> Message:
    return msg("Move {n} ({move})", n=ply, move=text)


def empty_position(size: int) -> str:
    return "/".join(["." * size] * size)
