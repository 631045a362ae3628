"""Mates, gains of material and only defences in a game of xiangqi."""

from collections.abc import Collection, Iterator
from random import Random

from tools.mine.games import NO_TABLES, choose, play_on
from webapp.analysis.reasons.exchanges import balance, steps_of, worth
from webapp.analysis.reasons.searching import threat_in
from webapp.analysis.reasons.xiangqi import tactics_in
from webapp.engines.evaluation import Continuation, Evaluation, Value
from webapp.engines.limits import Limit
from webapp.engines.scores import DECIDED
from webapp.engines.xiangqi.proving import prove
from webapp.engines.xiangqi.searching import built_in, forget, search
from webapp.games.registry import VARIANTS
from webapp.games.xiangqi.board import Board
from webapp.games.xiangqi.geometry import named_move, target_of
from webapp.games.xiangqi.pieces import CANNON, HORSE
from webapp.games.xiangqi.play import XiangqiPlay
from webapp.games.xiangqi.tactics import checking_moves
from webapp.problems.problem import ProblemGoal, RatedProblem

# The most problems for each first theme.
QUOTAS = {
    "mate_1": 380,
    "mate_2": 560,
    "mate_3": 400,
    "mate_4": 200,
    "hanging": 200,
    "fork": 250,
    "double_attack": 200,
    "pin": 100,
    "trapped": 120,
    "combination": 300,
    "defence": 200,
}
WANTED = 2020
_XIANGQI = VARIANTS["xiangqi"]
_GLANCE, _SCAN = Limit(nodes=500), Limit(depth=4)
_TRIAL, _DEEP = Limit(nodes=10_000), Limit(nodes=150_000)
_PROOF = Limit.work(0.2)
# Scores. The first move must be better than any other by more than a later move need be.
_WINNING = 280
_NOT_WINNING = 220
_HOLDING = -220
_FIRST_GAP = 260
_LATER_GAP = 160
_AS_GOOD = 70
_LEAST_GAIN, _LARGEST_LEAD = 3, 9  # Pawns. With a larger lead any move would do.
_LONGEST_MATE, _LONGEST_GAIN = 5, 4  # Moves.
_ENDGAME_PIECES = 4  # Chariots, horses and cannons, of both sides.
_FEWEST_CHOICES, _MOST_KEYS = 8, 2
_OPENING_PLIES = 12
_LAST_PLY = 140
_SAMPLED_EVERY = 3
_TEMPTING = 160
_BLUNDERS_TRIED = 4
_DECISIVE = 1500
_A_MOVE, _A_FORCING_MOVE = 110, 14  # What each adds to a rating.


def _scores(found: Evaluation) -> list[int]:
    return [line.score or 0 for line in found.lines]


def _lead(play: XiangqiPlay) -> int:
    side = play.board.side
    return sum(worth(piece) * (1 if piece >> 3 == side else -1) for piece in play.board.points)


def _forcing_moves(board: Board) -> int:
    """The checks and captures, each of which a person has to look at."""
    captures = (move for move in board.legal_moves() if board.points[target_of(move)])
    return len({*checking_moves(board), *captures})


def _problem(
    play: XiangqiPlay, goal: ProblemGoal, themes: list[str], steps: list[list[str]]
) -> RatedProblem:
    line = steps_of(play.board, [named_move(step[0]) for step in steps])
    if any(balance(line[:n], play.board.side) <= -2 for n in range(2, len(line), 2)):
        themes.append("sacrifice")
    if sum(HORSE <= piece & 7 <= CANNON for piece in play.board.points) <= _ENDGAME_PIECES:
        themes.append("endgame")
    rating = _A_MOVE * (len(steps) // 2) + _A_FORCING_MOVE * _forcing_moves(play.board)
    return RatedProblem(_XIANGQI.key, rating, goal, themes, play.start, play.moves[:], steps)


def _mate(play: XiangqiPlay, wanted: Collection[str]) -> RatedProblem | None:
    """It is proved to be the shortest, and has one first move."""
    proof = prove(play.game, _PROOF, NO_TABLES)
    n = proof.moves or 0
    theme = f"mate_{min(n, 4)}"
    if proof.value != Value.WIN or n > _LONGEST_MATE or theme not in wanted:
        return None
    if len(proof.keys) > 1 or not (proof.shortest and proof.keys_complete):
        return None
    steps = [[move] for move in proof.line]
    for ply in range(2, len(steps), 2):
        with play.after(proof.line[:ply]):
            later = prove(play.game, _PROOF, NO_TABLES)
        if not (later.keys_complete and later.moves == n - ply // 2):
            return None
        if len(later.keys) > _MOST_KEYS and ply < len(steps) - 1:
            return None
        steps[ply] += [key for key in later.keys if key != proof.line[ply]]
    with play.after(proof.line):
        patterns = [each.code for each in play.patterns()]
    return _problem(play, "win", [theme, *patterns], steps)


def _wins_alone(scores: list[int]) -> bool:
    best, second = scores[:2]
    return _WINNING <= best < DECIDED and second <= min(_NOT_WINNING, best - _FIRST_GAP)


def _gain(play: XiangqiPlay, wanted: Collection[str]) -> RatedProblem | None:
    least = _LEAST_GAIN + worth(play.game.last_move[1])
    for limit in (_TRIAL, _DEEP):
        found = search(play.game, limit, NO_TABLES, 2)
        gains = [each for each in tactics_in(play, [], found) if each.worth >= least]
        if not (_wins_alone(_scores(found)) and gains):
            return None
        line = gains[0].line if len(gains[0].line) % 2 else gains[0].line[:-1]
        theme = gains[0].theme if gains[0].theme in QUOTAS else "combination"
        theme = "combination" if theme == "hanging" and len(line) > 1 else theme
        if theme not in wanted or len(line) > 2 * _LONGEST_GAIN:
            return None
    steps = [[move] for move in line]
    for ply in range(2, len(line), 2):
        with play.after(line[:ply]):
            found = search(play.game, _DEEP, NO_TABLES, 3)
        scores = _scores(found)
        good = [each.moves[0] for each in found.lines if (each.score or 0) >= scores[0] - _AS_GOOD]
        is_clear = len(good) < len(scores) and scores[len(good)] <= scores[0] - _LATER_GAP
        # Only the last move may have an equal, as nothing has to follow it.
        is_only = len(good) == 1 or ply == len(line) - 1
        if not (line[ply] in good and is_clear and is_only and _WINNING <= scores[0] < DECIDED):
            return None
        steps[ply] += [move for move in good if move != line[ply]]
    return _problem(play, "gain", [theme], steps)


def _defence(play: XiangqiPlay) -> RatedProblem | None:
    """A quiet move, against a threat that can be named."""
    for limit in (_TRIAL, _DEEP):
        found = search(play.game, limit, NO_TABLES, 2)
        best, second = _scores(found)
        is_capture = play.board.points[target_of(named_move(found.best))]
        holds_alone = _HOLDING <= best < _WINNING and second <= min(best - 300, -330)
        if is_capture or not holds_alone:
            return None
    threat = threat_in(_XIANGQI, play, NO_TABLES)
    if not threat or threat.code == "threatens_attack":
        return None
    return _problem(play, "defend", ["defence"], [[found.best]])


def _posed(game: XiangqiPlay) -> XiangqiPlay:
    """The position, with its last move as all its past."""
    move = game.moves[-1]
    game.pop()
    (play := XiangqiPlay(game.position)).push(move)
    game.push(move)
    return play


def _has_choice(play: XiangqiPlay) -> bool:
    return len(play.board.legal_moves()) >= _FEWEST_CHOICES and _lead(play) <= _LARGEST_LEAD


def _punishment(
    play: XiangqiPlay, found: Evaluation, wanted: Collection[str]
) -> RatedProblem | None:
    """Of the last move, which was a blunder. Simply taking back is no problem."""
    if (found.score or 0) >= DECIDED:
        return _mate(play, wanted)
    takes_back = play.game.last_move[1] and found.best[2:] == play.moves[-1][2:]
    return None if takes_back else _gain(play, wanted)


def _blunders(game: XiangqiPlay, also: list[str]) -> dict[str, Evaluation]:
    """Of `also` and the moves that look sound to level 2, those that fail, with their answers."""
    count = len(game.board.legal_moves())
    glance = search(game.game, Limit(depth=1), NO_TABLES, count).lines
    least = (glance[0].score or 0) - _TEMPTING
    among = {line.moves[0] for line in glance if (line.score or 0) >= least} | {*also}
    lines = built_in(NO_TABLES).search(game.game, _SCAN, len(among), among=among).lines
    best = lines[0].score or 0
    # A side that is losing anyway can only blunder into a mate.
    most = min(-_WINNING, best - _FIRST_GAP) if best >= -_NOT_WINNING else -DECIDED
    return {
        move: Evaluation(lines=[Continuation(answer, -(score or 0))])
        for (move, *answer), score in lines
        if answer and (score or 0) <= most
    }


def _punishments(
    game: XiangqiPlay, random: Random, wanted: Collection[str]
) -> Iterator[RatedProblem | None]:
    careless = [choose(_XIANGQI, game, 1, random)] if "hanging" in wanted else []
    blunders = [*_blunders(game, careless).items()]
    for move, found in random.sample(blunders, min(len(blunders), _BLUNDERS_TRIED)):
        with game.after([move]):
            play = _posed(game)
        yield _punishment(play, found, wanted) if _has_choice(play) else None


def _along_a_game(
    game: XiangqiPlay, random: Random, wanted: Collection[str]
) -> Iterator[RatedProblem | None]:
    levels = [random.randint(3, 4) for _ in range(2)]
    while len(game.moves) < _LAST_PLY and not game.outcome().over:
        game.push(choose(_XIANGQI, game, levels[len(game.moves) % 2], random))
        if len(game.moves) < _OPENING_PLIES or game.outcome().over:
            continue
        if "defence" in wanted and _has_choice(play := _posed(game)) and _is_threatened(play):
            yield _defence(play)
        if len(game.moves) % _SAMPLED_EVERY == 0:
            if abs(search(game.game, _GLANCE, NO_TABLES).score or 0) >= _DECISIVE:
                return
            yield next(filter(None, _punishments(game, random, wanted)), None)


def _final_mate(game: XiangqiPlay, wanted: Collection[str]) -> RatedProblem | None:
    """The longest that the game's last moves hold."""
    if game.outcome().reason not in ("checkmate", "stalemate"):
        return None
    plays = []
    for back in range(2 * _LONGEST_MATE - 1):
        game.pop()
        plays += [_posed(game)] if back % 2 == 0 and game.moves else []
    likely = (
        play
        for play in reversed(plays)
        if _has_choice(play) and (search(play.game, _TRIAL, NO_TABLES).score or 0) >= DECIDED
    )
    return next(filter(None, (_mate(play, wanted) for play in likely)), None)


def problems_in(seed: int, wanted: Collection[str]) -> Iterator[RatedProblem]:
    """No two of a game's problems end alike."""
    random = Random(seed)
    game = XiangqiPlay(_XIANGQI.usual_start)
    forget(NO_TABLES)
    found = [*_along_a_game(game, random, wanted)]
    if any(theme.startswith("mate") for theme in wanted):
        play_on(_XIANGQI, game, random.sample([2, 4], 2), random)
        found.append(_final_mate(game, wanted))
    yield from {each.line[-1][2:]: each for each in found if each}.values()


def _is_threatened(play: XiangqiPlay) -> bool:
    passed = play.passed()
    return bool(passed and (search(passed.game, _GLANCE, NO_TABLES).score or 0) > 400)
