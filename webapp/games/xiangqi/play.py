"""Xiangqi as a game that can be played online."""

from webapp.games.faults import BadSetup, IllegalMove
from webapp.games.outcome import Outcome
from webapp.games.protocol import Setup, Shown
from webapp.games.xiangqi.fen import OPENING, START, Layout, parse_fen
from webapp.games.xiangqi.game import Game
from webapp.games.xiangqi.geometry import BY_NAME, NAMES, move_name, named_move
from webapp.games.xiangqi.legality import find_faults, last_move_fault
from webapp.games.xiangqi.notation.moves import parse, resolve, spellings
from webapp.games.xiangqi.pieces import SIDES, side_name
from webapp.text import Message, msg


class XiangqiPlay:
    def __init__(self, layout: Layout) -> None:
        self.start = layout.fen
        self._game = Game(layout)
        self._spellings: list[dict[str, str]] = []

    @property
    def position(self) -> str:
        return self._game.fen

    @property
    def to_move(self) -> str:
        return SIDES[self._game.board.side]

    def read_move(self, text: str, *, typed: bool = False) -> str:
        if not typed and not (text[:2] in BY_NAME and text[2:] in BY_NAME):
            raise IllegalMove(msg("A move is two points of the board, such as h2e2."))
        return move_name(resolve(self._game.board, parse(text)))

    def push(self, move: str) -> None:
        self._spellings.append(spellings(self._game.board, named_move(move)))
        self._game.push(named_move(move))

    def pop(self) -> None:
        self._spellings.pop()
        self._game.pop()

    def outcome(self) -> Outcome:
        return self._game.outcome()

    def shown(self) -> Shown:
        return self._prospects() | {"spellings": self._spellings[:]}

    def shown_after_move(self) -> Shown:
        return self._prospects() | {"position": self.position, "spelling": self._spellings[-1]}

    def _prospects(self) -> Shown:
        game, board, warning = self._game, self._game.board, None
        checkers = (
            board.attackers(board.generals[board.side], 1 - board.side) if game.in_check else []
        )
        repetition = game.repetition(occurrences=2)
        if repetition and repetition.ruling.loser is not None:
            warning = {"side": SIDES[repetition.ruling.loser], "reason": repetition.ruling.reason}
        return {
            "legal_moves": sorted(map(move_name, board.legal_moves())),
            "check": bool(checkers),
            "checkers": [NAMES[point] for point in checkers],
            "warning": warning,
        }


def start_of(setup: Setup) -> Layout:
    return OPENING if setup.position is None else parse_fen(setup.position)


def game_after(setup: Setup, moves: list[str]) -> Game:
    game = Game(start_of(setup))
    for move in moves:
        game.push(named_move(move))
    return game


class XiangqiRules:
    sides = SIDES

    def prepare(self, asked: Setup) -> Setup:
        if asked.position is None:
            return Setup()
        layout = start_of(asked)
        if fault := next(iter(find_faults(layout)), None) or last_move_fault(layout.board()):
            raise BadSetup(fault.message)
        if Game(layout).outcome().over:
            raise BadSetup(msg("The game is already over."))
        return Setup(layout.fen)

    def begin(self, setup: Setup) -> XiangqiPlay:
        return XiangqiPlay(start_of(setup))

    def first_to_move(self, setup: Setup) -> str:
        return SIDES[start_of(setup).side]

    def is_opening(self, position: str) -> bool:
        return position.split()[0] == START.split()[0]

    def title(self, setup: Setup) -> Message:
        return msg("Xiangqi")

    def side_name(self, side: str, setup: Setup) -> Message:
        return side_name(SIDES.index(side))
