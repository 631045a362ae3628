import pytest

from tests.support.xiangqi import LOOSE, MANY_PAWNS, played, random_game
from webapp.games.xiangqi.fen import START
from webapp.games.xiangqi.geometry import move_name, named_move
from webapp.games.xiangqi.notation.moves import parse, resolve, spellings

TWO_FILES = "5k3/9/2P3P2/2P3P2/9/9/9/9/9/4K4 w"
TANDEM = "3k5/9/9/9/C8/9/9/C8/9/4K4 w"


@pytest.mark.parametrize("start", [START, LOOSE, MANY_PAWNS])
def test_every_spelling_reads_back_as_its_move(start):
    for seed in range(4):
        for game in random_game(seed, 60, start):
            for move in game.board.legal_moves():
                for text in spellings(game.board, move).values():
                    assert resolve(game.board, parse(text)) == move, (game.fen, text)


@pytest.mark.parametrize(
    ("fen", "move", "written", "also_read"),
    [
        (START, "h2e2", "C2=5 炮二平五 炮二平五", "c2.5 Ｃ２＝５ 砲2平5 H2-E2 Che2 炮贰平伍"),
        (START.replace(" w", " b"), "h9g7", "H8+7 马８进７ 馬８進７", "n8+7 馬八上七 Hg7"),
        (TANDEM, "a5e5", "+C=5 前炮平五 前炮平五", "C+.5 炮前平五"),
        (TANDEM, "a2a1", "-C-1 后炮退一 後炮退一", "C--1"),
        (TANDEM, "a5a8", "+C+3 前炮进三 前炮進三", "炮九进三"),
        (TWO_FILES, "g6f6", "23=4 二兵平四 二兵平四", "后三平四 Pb.4"),
        (TWO_FILES, "c7d7", "17=6 三兵平六 三兵平六", "前七平六 Pc.6"),
        ("5k3/9/2P6/2P6/2P6/9/9/9/9/4K4 w", "c6b6", "27=8 中兵平八 中兵平八", "P..8"),
    ],
)
def test_known_spellings(fen, move, written, also_read):
    board = played(fen).board
    assert list(spellings(board, named_move(move)).values()) == written.split()
    assert {move_name(resolve(board, parse(text))) for text in also_read.split()} == {move}
