from random import Random

import pytest

from tools import sprt


def verdict_on(chance, seed):
    """Of a match without draws, in which the first engine wins each game with that chance."""
    random, shares = Random(seed), []
    while not (verdict := sprt.verdict(shares, 50)):
        shares += [sum(random.random() < chance for _ in range(2)) / 2 for _ in range(5)]
    return verdict


@pytest.mark.parametrize(("chance", "right"), [(0.5, "not stronger"), (0.571, "stronger")])
def test_it_is_wrong_at_most_once_in_twenty(chance, right):
    wrong = sum(verdict_on(chance, seed) != right for seed in range(60))
    assert wrong <= 3


def test_a_few_lucky_games_settle_nothing():
    assert sprt.verdict([1] * 5, 10) is None
