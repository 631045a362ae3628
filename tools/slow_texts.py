"""Looks for texts that are slow to check, by repeating short strings after a few beginnings.

python -m tools.slow_texts [SECONDS] [SEED]
"""

import sys
import time
from random import Random

from webapp.checker import check

SIZE, SHOWN = 100_000, 15
PROSE = "Move 1 (or 2) was a blunder, I think; 真的吗？\n"
PIECES = [
    *"XO./|,;[]{}()\"' \t\n-+=0129JjCk车炮平进红┼─…<>&#$!*\\:_a",
    *("1. ", "2. ", "h2e2 ", "h8 ", "e4 ", "C2=5 ", "炮二平五", "moves ", "1-0 ", "1,1 ", "9/"),
    *('[a "', "\n\n", "%2F", "(;B[aa]", "<n m=", "[DhtmlXQ_a]", "www.", "RED ", "[["),
    *("A: C2=5\n", "B: H8+7\n", "A: ", "Black,Red\n"),
]
BEGINNINGS = [
    *("", "", "", "X\n", "h2e2 ", "h8 i9 h9 ", "1. 炮二平五 马8进7 ", "1. h2e2 (1. b2e2 "),
    *('[Game "Chinese Chess"]\n1. h2e2 ', "3k5/9/9/9/9/9/9/9/9/R3K4 w "),
]


def seconds_a_megabyte(beginning: str, unit: str, size: int) -> float:
    """Zero for a text of many items, each of which has its own cost."""
    text = beginning + unit * (size // len(unit.encode()))
    start = time.process_time()
    return 0 if len(check(text)) > 50 else (time.process_time() - start) * 1e6 / size


def main(seconds: int = 60, seed: int = 0) -> None:
    for beginning in BEGINNINGS:
        check(beginning)  # Patterns are compiled when first used.
    prose = seconds_a_megabyte("", PROSE, SIZE)
    random = Random(seed)
    costs = {}
    end = time.monotonic() + seconds
    while time.monotonic() < end:
        text = random.choice(BEGINNINGS), "".join(random.choices(PIECES, k=random.randint(1, 4)))
        cost = seconds_a_megabyte(*text, SIZE // 20)
        costs[text] = seconds_a_megabyte(*text, SIZE) if cost > 2 * prose else cost
    print(f"{len(costs)} texts. Seconds a megabyte: prose {prose:.1f}, and the slowest:")
    for text in sorted(costs, key=costs.__getitem__, reverse=True)[:SHOWN]:
        print(f"{costs[text]:6.1f} {text}")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
