"""Reviews games between the lower levels: how many mistakes get a reason, and whether it is true.

The check shares no code with the reasons. It replays xiangqi with pyffish, and reads the sentences.
"""

import re
from collections import Counter
from random import Random

import pyffish

from bench.measuring import report
from webapp.checker.report import ReportedReason, Review
from webapp.checker.reviewing import USUAL_SECONDS, review_of
from webapp.engines.limits import Limit
from webapp.engines.registry import searches_for
from webapp.engines.resources import Resources
from webapp.games.registry import VARIANTS
from webapp.games.variant import Variant
from webapp.records.record import Record

GAMES = {"xiangqi": 100, "five": 15, "renju": 15, "tictactoe": 50}
_LONGEST_GAME, _HIGHEST_LEVEL = 120, 4
_WORTH = {"r": 9, "c": 4.5, "n": 4, "a": 2, "b": 2, "p": 1, "k": 0}
_LETTERS = {
    "chariot": "r",
    "cannon": "c",
    "horse": "n",
    "advisor": "a",
    "elephant": "b",
    "pawn": "p",
}
_PIECE = rf"(red|black) ({'|'.join(_LETTERS)})"


def casual_record(variant: Variant, seed: int) -> Record:
    random = Random(seed)
    play = variant.begin(variant.usual_start)
    levels = [random.randint(1, _HIGHEST_LEVEL) for _ in variant.sides]
    searches_for(variant, play)[0].forget(Resources())
    while not play.outcome().over and len(play.moves) < _LONGEST_GAME:
        searches, position = searches_for(variant, play)
        level = levels[len(play.moves) % 2]
        play.push(searches.choose(position, level, Limit.work(0.3), Resources(), random))
    return Record.of_moves(variant, variant.usual_start, play.moves)


def _fen_after(fen: str, moves: list[str]) -> str:
    """Raises ValueError for an illegal move."""
    from_one = [re.sub("[0-9]", lambda rank: str(int(rank[0]) + 1), move) for move in moves]
    return str(pyffish.get_fen("xiangqi", fen, from_one))


def _pieces(fen: str) -> Counter[str]:
    return Counter(filter(str.isalpha, fen.split()[0]))


def _lead(fen: str, side: str) -> float:
    red = sum(_WORTH[p.lower()] * (n if p.isupper() else -n) for p, n in _pieces(fen).items())
    return red if side == "red" else -red


def _best_lead(fen: str, depth: int) -> float:
    """For the mover, who may take or stand still."""
    side = "red" if " w " in fen else "black"
    moves = pyffish.legal_moves("xiangqi", fen, []) if depth else []
    takes = (move for move in moves if pyffish.is_capture("xiangqi", fen, [], move))
    after = (pyffish.get_fen("xiangqi", fen, [move]) for move in takes)
    return max([_lead(fen, side), *(-_best_lead(each, depth - 1) for each in after)])


def _holds_in_xiangqi(reason: ReportedReason, fen: str, gainer: str) -> bool:
    end = _fen_after(fen, reason.line)
    is_gainers_turn = (" w " in end) == (gainer == "red")
    if reason.code.endswith("_win"):
        return not is_gainers_turn and not pyffish.legal_moves("xiangqi", end, [])
    if not reason.code.endswith("_material"):
        return True
    said = re.findall(rf"(?:leaves the|takes the|wins a|wins \d) {_PIECE}", reason.message)
    named = {_LETTERS[kind].upper() if side == "red" else _LETTERS[kind] for side, kind in said}
    kept = _lead(end, gainer) if is_gainers_turn else -_best_lead(end, 2)
    return bool(named) and named <= {*_pieces(fen) - _pieces(end)} and kept > _lead(fen, gainer)


def _ends_in_a_row(reason: ReportedReason, played: list[str], k: int) -> bool:
    moves = [*played, *reason.line]
    own = {tuple(map(int, move.split(","))) for move in moves[::-2]}
    has_row = any(
        all((row + n * down, column + n * right) in own for n in range(k))
        for row, column in own
        for down, right in ((0, 1), (1, 0), (1, 1), (1, -1))
    )
    is_by_mover = len(reason.line) % 2 == 1
    is_sound = len({*moves}) == len(moves) and is_by_mover == reason.code.startswith("misses")
    return has_row and is_sound


def false_reasons(variant: Variant, review: Review) -> list[ReportedReason]:
    found = []
    played = list[str]()
    for each in review.moves:
        for reason in each.reasons:
            if variant.k:
                holds = not reason.code.endswith("_win") or _ends_in_a_row(
                    reason, played, variant.k
                )
            else:
                gainer = each.side if reason.code.startswith("misses") else variant.other(each.side)
                holds = _holds_in_xiangqi(reason, _fen_after(variant.usual_start, played), gainer)
            found += [] if holds else [reason]
        played.append(each.move)
    return found


def tally(variant: Variant, reviews: list[Review]) -> list[str]:
    moves = [each for review in reviews for each in review.moves]
    codes = Counter(m.reasons[0].code for m in moves if m.judgement in ("mistake", "blunder"))
    wrong = [reason for review in reviews for reason in false_reasons(variant, review)]
    return [
        f"{1 - codes['positional'] / codes.total():.1%} of {codes.total()} have a concrete reason",
        str(dict(codes.most_common())),
        f"{len(wrong)} of all {sum(len(each.reasons) for each in moves)} reasons are false",
        *map(str, wrong),
    ]


def main() -> None:
    for key, count in GAMES.items():
        records = (casual_record(VARIANTS[key], seed) for seed in range(count))
        reviews = [review_of(each, USUAL_SECONDS, "en", Resources()) for each in records]
        report(f"Mistakes and blunders in {count} games of {key}", *tally(VARIANTS[key], reviews))
