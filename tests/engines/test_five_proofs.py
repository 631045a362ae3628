from random import Random

import pytest

from tests.support.five import RULES, cell_of, cells, composed, crowded, played
from webapp.checker import analyse, review, solve
from webapp.engines.five.analysis import prove
from webapp.engines.limits import Limit
from webapp.engines.resources import Resources


def proved(play, nodes=60_000):
    return prove(play.for_search(), Limit(nodes=nodes), Resources())


def wins_within(play, n):
    """By trying every move, with the plain rules."""
    judged = play.judge()
    return bool(judged.winning_moves) or (
        n > 1 and any(loses_after(play, move, n - 1) for move in judged.legal_moves)
    )


def loses_after(play, move, n):
    play.push(move)
    judged = play.judge()
    is_lost = bool(judged.legal_moves) and not judged.winning_moves
    for reply in judged.legal_moves:
        if is_lost:
            play.push(reply)
            is_lost = wins_within(play, n)
            play.pop()
    play.pop()
    return is_lost


def winner_after(play, line):
    for move in line:
        play.require_in_play(play.read_move(move))
        play.push(move)
    return play.outcome().winner


@pytest.mark.parametrize("rule", RULES)
def test_short_wins_and_their_keys_are_those_of_a_plain_search(rule):
    random, lengths = Random(rule), set()
    for _ in range(25):
        play = crowded(random, rule, size=7, black=0.33, white=0.33)
        if random.random() < 0.5:
            play.push("pass")
        proof = proved(play)
        length = proof.moves if proof.value == "win" and proof.moves <= 2 else None
        assert length == next((n for n in (1, 2) if wins_within(play, n)), None), play.as_start
        if length == 2:
            keys = [move for move in play.judge().legal_moves if loses_after(play, move, 1)]
            assert (proof.keys, proof.keys_complete) == (sorted(keys), True), play.as_start
        lengths.add(length)
    assert lengths == {1, 2, None}


@pytest.mark.parametrize("rule", RULES)
def test_a_long_win_holds_against_replies_that_its_line_does_not_show(rule):
    random, longest = Random(rule), 0
    for _ in range(12):
        play = crowded(random, rule, black=0.14, white=0.1)
        if (proof := proved(play)).value != "win":
            continue
        longest = max(longest, proof.moves)
        while True:
            assert (proof.value, len(proof.line)) == ("win", 2 * proof.moves - 1), play.as_start
            if winner_after(play, proof.line[:1]):
                break
            judged, expected = play.judge(), proof.line[1]
            assert not judged.winning_moves
            play.push(random.choice([expected, expected, random.choice(judged.legal_moves)]))
            proof = proved(play, 300_000)
        assert play.outcome().winner == "x"
    assert longest > 3


def test_a_win_by_a_forbidden_move_is_none_in_renju():
    moves = "h8 h11 h9 h4 h10 b2 h6 n2 h5 b14"
    assert solve(moves)[0].keys == cells("h7")
    assert cell_of("h7") not in proved(played("renju", moves)).keys


def test_white_wins_by_a_four_whose_block_is_forbidden():
    play = composed("renju", "f8 g8 h9 h10 m3 g9", "i7 j6 l4", mover="o")
    proof = proved(play)
    assert (proof.value, proof.moves, proof.keys) == ("win", 2, cells("k5"))
    assert winner_after(play, proof.line) == "o"


def test_black_has_a_move_where_its_only_block_is_forbidden():
    (analysis,) = analyse("h8g6f6g5f7g4h7g3g2a1", rule="renju", seconds=0.1)
    assert analysis.best in played("renju", "h8 g6 f6 g5 f7 g4 h7 g3 g2 a1").judge().legal_moves


@pytest.mark.parametrize(
    ("black", "white", "method"),
    [("f8 g8 h8 i9 i10", "e8", "vcf"), ("f8 g8 h9 h10", "a1", "vct")],
)
def test_a_proof_says_what_it_needs(black, white, method):
    proof = proved(composed("freestyle", black, white))
    assert (proof.value, proof.moves, proof.method, proof.shortest) == ("win", 3, method, True)


def test_a_loss_is_proved_with_its_line():
    proof = proved(play := composed("freestyle", "f8 g8 h8 h9 h10", "a1", mover="o"))
    assert (proof.value, proof.moves) == ("loss", 2)
    assert winner_after(play, proof.line) == "x"


def test_a_board_too_full_for_a_five_is_a_draw():
    board = "XXOOXXO/OOXXOOX/XXOOXXO/OOX.OOX/XXOOXXO/OOXX.O./XXOOXXO"
    assert solve(board, rule="renju")[0].value == "draw"


def test_an_open_game_has_scores_and_no_value():
    (analysis,) = analyse("h8 i9 j7", seconds=0.1, lines=3, rule="renju")
    scores = [line.score for line in analysis.lines]
    assert (analysis.value, analysis.rule, scores) == ("unknown", "renju", sorted(scores)[::-1])
    assert len({line.moves[0] for line in analysis.lines}) == 3
    assert analysis.summary[0].startswith("Estimate")


def test_a_review_marks_the_move_that_lost_and_not_the_last():
    (reviewed,) = review("c3 h8 m13 h9 m3 i8 a1 g8 f8 g10 j7 f11 e12 a15", seconds=0.05)
    marked = [each.ply for each in reviewed.moves if each.judgement and each.side == "x"]
    assert marked
    assert max(marked) <= 7
    assert all(each.score is not None for each in reviewed.moves)


def test_a_review_carries_no_win_back_through_a_forbidden_move():
    game = "a4 b5 b4 c3 c4 b2 e1 f2 e2 o15 e3 m15 e4 d4 e5"
    moves = review(game, rule="renju", seconds=0.03)[0].moves
    assert (moves[12].best != cell_of("e4"), moves[12].score < -29_000) == (True, True)


def test_a_review_does_not_judge_a_swap2_opening():
    record = '[Game "Gomoku"]\n%s\n1. h8 i9 2. a1 *'
    marked = [
        review(record % tag, seconds=0.02)[0].moves[2].judgement for tag in ("", '[Swap2 "3"]')
    ]
    assert marked == ["blunder", None]
