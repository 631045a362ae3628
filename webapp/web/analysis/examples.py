"""Inputs that the Analysis page offers to try."""

from webapp.games.xiangqi.notation.chinese import traditional
from webapp.text import Message, msg

_EXAMPLES = [
    (msg("Who wins this 3×3?"), "X..\n...\n..O"),
    (msg("Both won?"), 'board = ["XXX", "   ", "OOO"]'),
    (msg("A xiangqi mate"), "2bak4/4a4/9/5N3/9/9/6RC1/9/3p2r2/4K4 w"),
    (msg("An impossible position"), "4k4/9/9/9/2B6/6P2/6P2/9/9/R3K4 w"),
    (msg("A game in Chinese"), "1. 炮二平五 马８进７\n2. 马二进三 车９平８\n3. 车一平二 卒７进１"),
    (
        msg("Perpetual check"),
        "3k5/9/9/9/9/r8/9/9/9/4K3R w\n1. R1+9 K4+1 2. R1-1 K4-1 3. R1+1 K4+1 4. R1-1 K4-1 5. R1+1",
    ),
    (msg("A win in renju"), "Renju: h8 i9 j8 k10 i7 l12"),
    (msg("The capture puzzle"), "......\n..B...\nP.C.j.\n......\n..b...\n...J.."),
    (
        msg("LeetCode 348"),
        '["TicTacToe","move","move","move","move","move"]\n'
        "[[3],[1,1,1],[0,1,2],[0,0,1],[2,1,2],[2,2,1]]",
    ),
]


def examples(language: str) -> list[tuple[Message, str]]:
    """Each label and text, with any Chinese in the reader's script."""
    if language != "zh-Hant":
        return _EXAMPLES
    return [(label, traditional(text)) for label, text in _EXAMPLES]
