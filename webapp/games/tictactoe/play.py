"""Tic-tac-toe as a game that can be played online."""

from webapp.games.faults import BadSetup
from webapp.games.protocol import Setup, Shown
from webapp.games.tictactoe import validity
from webapp.games.tictactoe.game import SIDES, Game
from webapp.games.tictactoe.grid import Grid
from webapp.games.tictactoe.names import Names
from webapp.text import Message, msg


class TicTacToePlay(Game):
    def shown(self) -> Shown:
        shown: Shown = {"size": self.n, "k": self.k, "line": self.winning_line()}
        if self.names.has_stones:
            shown["spellings"] = [self.names.spelling(f"{r},{c}") for r, c in self._played]
        return shown

    def shown_after_move(self) -> Shown:
        row, col = self._played[-1]
        shown: Shown = {
            "line": self.winning_line(),
            "spelling": self.names.spelling(f"{row},{col}"),
        }
        return {key: value for key, value in shown.items() if value}


def start_of(setup: Setup) -> Grid:
    if setup.position:
        return Grid.parse(setup.position, setup.k)
    return Grid.empty(setup.size or 0, setup.k or 0)


def grid_after(setup: Setup, moves: list[str]) -> Grid:
    if not moves:
        return start_of(setup)
    game = Game(start_of(setup))
    for move in moves:
        game.push(move)
    return game.grid


class TicTacToeRules:
    sides = SIDES

    def prepare(self, asked: Setup) -> Setup:
        size = 3 if asked.size is None else asked.size
        if asked.position is not None:
            size = Grid.parse(asked.position).size
            if asked.size not in (None, size):
                raise BadSetup(msg("The position is not of the size asked for."))
        setup = Setup(asked.position, size, min(size, 5) if asked.k is None else asked.k)
        grid = start_of(setup)
        if setup.position and (faults := validity.find_faults(grid)):
            raise BadSetup(faults[0].message)
        if setup.position and validity.outcome(grid).over:
            raise BadSetup(msg("The game is already over."))
        return setup

    def begin(self, setup: Setup) -> TicTacToePlay:
        return TicTacToePlay(start_of(setup))

    def first_to_move(self, setup: Setup) -> str:
        return start_of(setup).mover.lower()

    def is_opening(self, position: str) -> bool:
        return not position.strip("./")

    def title(self, setup: Setup) -> Message:
        if setup.size == setup.k == 3:
            return msg("Tic-tac-toe")
        if setup.k == 5:
            return msg("Five in a row, {size}×{size}", size=setup.size)
        return msg("{k} in a row, {size}×{size}", k=setup.k, size=setup.size)

    def side_name(self, side: str, setup: Setup) -> Message:
        return Names.of(setup).side(side)
