from random import Random

from webapp.engines.limits import Limit
from webapp.games.xiangqi.board import Board
from webapp.games.xiangqi.fen import START, parse_fen
from webapp.games.xiangqi.game import Game
from webapp.games.xiangqi.geometry import named_move
from webapp.games.xiangqi.legality import ALLOWED_POINTS
from webapp.games.xiangqi.pieces import BY_LETTER

ENDING = "3k5/4a4/9/9/9/9/9/9/9/R3K4 w - - 0 1"
MATE_IN_THREE = "2bak4/4a4/9/5N3/9/9/6RC1/9/3p2r2/4K4 w - - 0 1"
MANY_PAWNS = "3k5/9/2P3P2/2P3P2/2P6/2p3p2/2p3p2/6p2/9/4K4 w - - 0 1"
LOOSE = "3akab2/9/2n1b1N2/1C2P3r/2R6/5p1c1/3n5/4BN3/2r1A2C1/3K1AR2 w - - 0 1"
# Red's last move leaves a chariot to Black's cannon, with nothing to take back.
CHARIOT_FOR_NOTHING = "position startpos moves i0i1 b9c7 i1h1"
MATE_IN_ONE = "4k4/7R1/9/9/9/9/9/9/R8/3K5 w - - 0 1"
ILLEGAL_AT_PLY_3 = "1. 炮二平五 马８进７ 2. 马八进六"
ANNOTATED = """[Red "Li"] [Black "Wu"] [Result "1-0"]
{Two ways} 1. C2=5 {central} H8+7 (1... C8=5!? {same cannons} 2. H2+3) 2. P7+1 R9=8 1-0"""
HORSE_AGAINST_ADVISOR = "3k5/4a4/9/9/9/9/9/9/9/1N2K4 w - - 0 1"


def turned(fen):
    """The same position with the colours swapped."""
    rows, side = fen.split()[:2]
    return f"{rows[::-1].swapcase()} {'b' if side == 'w' else 'w'}"


def played(fen, moves=""):
    game = Game(parse_fen(fen))
    for move in moves.split():
        assert game.board.is_legal(named_move(move)), move
        game.push(named_move(move))
    return game


def random_game(seed, plies, fen=START):
    """Yield the game at its start, and after each random move."""
    random, game = Random(seed), Game(parse_fen(fen))
    yield game
    while len(game.moves) < plies and (moves := sorted(game.board.legal_moves())):
        game.push(random.choice(moves))
        yield game


def steps(count):
    """A limit that does not depend on the machine's speed."""
    left = iter(range(count))
    return Limit(should_stop=lambda: next(left, None) is None)


def random_boards(name, count):
    """With either colour as the stronger side."""
    random = Random(name)
    for _ in range(count):
        points = [0] * 90
        for piece in map(BY_LETTER.get, random.choice([name, name.swapcase()])):
            points[random.choice([p for p in sorted(ALLOWED_POINTS[piece]) if not points[p]])] = (
                piece
            )
        board = Board(points, random.randrange(2))
        if not board.in_check(1 - board.side):
            yield board
