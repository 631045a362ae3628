"""python -m tools.make_ladder: remakes the practice ladder from the engine's own games.

Searches are limited by steps and not by time, so every run makes the same file.
"""

from collections.abc import Iterator
from itertools import count, islice
from random import Random

from webapp.engines.evaluation import Evaluation
from webapp.engines.limits import Limit
from webapp.engines.resources import Resources, prepare_now
from webapp.engines.xiangqi.computer import choose
from webapp.engines.xiangqi.endgames.ending import Ending
from webapp.engines.xiangqi.endgames.probing import probe
from webapp.engines.xiangqi.mate.solver import solve
from webapp.games.xiangqi.fen import OPENING, Layout, parse_fen
from webapp.games.xiangqi.game import Game
from webapp.games.xiangqi.geometry import named_move
from webapp.games.xiangqi.legality import ALLOWED_POINTS, find_faults, last_move_fault
from webapp.games.xiangqi.pieces import BY_LETTER
from webapp.studies.ladder import PATH, RUNGS

MATES = {"mate-1": (1,), "mate-2": (2,), "mate-3": (3,), "mate-4": (4,), "mate-5": (5, 6, 7)}
# Each ending, and the longest win taken from it.
ENDINGS = {
    "first-endgames": {"KPk": 5, "KNk": 5, "KCAk": 6, "KRkaa": 6, "KRkbb": 6, "KRkab": 7},
    "harder-endgames": {
        "KNka": 9,
        "KCAkaa": 9,
        "KPPkaa": 10,
        "KPPkbb": 10,
        "KRkaab": 10,
        "KRkn": 8,
    },
}
MATES_A_RUNG, PER_ENDING = 48, 5
_LOOKS = 100  # At the prover's `should_stop`.
_LONGEST_GAME, _FEWEST_PIECES = 140, 14

Problem = tuple[int, str]  # The moves that the win takes, and a FEN.


def _positions(start: Layout, levels: list[int], random: Random) -> list[Game]:
    """Those of one game, each with no past."""
    game = Game(start)
    seen = []
    while not game.outcome().over and len(game.moves) < _LONGEST_GAME:
        seen.append(Game(Layout(tuple(game.board.points), game.board.side)))
        level = levels[game.board.side]
        game.push(named_move(choose(game, level, Limit(), Resources(), random)))
    return seen


def _prove(game: Game) -> Evaluation:
    from webapp.engines.xiangqi.mate.compiled_search import CompiledMateSearch

    looks = count()
    return solve(game, Limit(should_stop=lambda: next(looks) > _LOOKS), CompiledMateSearch)


def _mates_in_a_game(seed: int) -> Iterator[Problem]:
    """From the end backwards, each with one key and no faster win."""
    random = Random(seed)
    for game in _positions(OPENING, random.sample([3, 5], 2), random)[::-2]:
        if sum(map(bool, game.board.points)) < _FEWEST_PIECES:
            return
        if (proof := _prove(game)).value != "win":
            return
        if proof.moves and proof.shortest and len(proof.keys) == 1 and not game.in_check:
            yield proof.moves, game.fen


def mates() -> dict[str, list[Problem]]:
    """A game gives one problem at most, so none shows the answer to another."""
    found: dict[str, list[Problem]] = {rung: [] for rung in MATES}
    for seed in count():
        wanted = {n: rung for rung in MATES for n in MATES[rung] if len(found[rung]) < MATES_A_RUNG}
        if not wanted:
            break
        if fitting := [each for each in _mates_in_a_game(seed) if each[0] in wanted]:
            found[wanted[max(fitting)[0]]].append(max(fitting))
            print(seed, *map(len, found.values()), flush=True)
    return found


def _endgames(name: str, longest: int) -> Iterator[Problem]:
    """The engine plays the ending out from a random start. The problem is its first short win."""
    prepare_now(Ending.named(name))
    random = Random(name)
    taken = set()
    while True:
        points = [0] * 90
        for piece in map(BY_LETTER.__getitem__, name):
            points[random.choice([p for p in sorted(ALLOWED_POINTS[piece]) if not points[p]])] = (
                piece
            )
        if find_faults(start := Layout(tuple(points))):
            continue
        for game in _positions(start, [6, 6], random)[2::2]:
            proof = probe(game)
            is_whole = sum(map(bool, game.board.points)) == len(name)
            if is_whole and proof and proof.value == "win" and 3 <= (proof.moves or 0) <= longest:
                if game.fen not in taken:
                    taken.add(game.fen)
                    yield proof.moves or 0, game.fen
                break


def main() -> None:
    prepare_now(None)
    ladder = mates()
    for rung, endings in ENDINGS.items():
        ladder[rung] = [
            problem
            for name, longest in endings.items()
            for problem in sorted(islice(_endgames(name, longest), PER_ENDING))
        ]
    for rung in MATES:
        ladder[rung].sort(key=lambda problem: problem[0])
    rows = [(rung, moves, fen) for rung in RUNGS for moves, fen in ladder[rung]]
    assert not any(last_move_fault(parse_fen(fen).board()) for _, _, fen in rows)
    PATH.write_text("".join("\t".join(map(str, row)) + "\n" for row in rows), encoding="utf-8")


if __name__ == "__main__":
    main()
