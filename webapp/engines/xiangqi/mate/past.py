"""A search proves facts about a position. The moves that led to it may still spoil a win."""

from collections.abc import Callable

from webapp.engines.limits import StepBudget
from webapp.games.xiangqi.board import Board
from webapp.games.xiangqi.game import MOVE_LIMIT, Game


def history_allows(
    game: Game,
    winning_move: Callable[[Board], int],
    first: int | None,
    plies: int,
    pace: StepBudget,
) -> bool:
    """Whether the game's past lets a proof run its course: no branch of it may reach the move
    limit, or a position for the third time. `first` is its first move, or None if the defender's.
    """
    past = [*game.earlier_keys(), game.board.key]
    twice = {key for key in past if past.count(key) > 1}
    if not twice and game.counted_plies() + plies <= MOVE_LIMIT:
        return True
    board = game.board.copy()
    seen: set[tuple[int, int]] = set()

    def survives(move: int, clock: int, by_attacker: bool) -> bool:
        pace.step()
        taken = board.make(move)
        clock = 0 if taken else clock + 1
        sound = (board.key, clock) in seen or not board.can_move()
        if not sound and clock < MOVE_LIMIT and board.key not in twice:
            seen.add((board.key, clock))
            following = board.legal_moves() if by_attacker else [winning_move(board)]
            sound = all(survives(each, clock, not by_attacker) for each in following)
        board.unmake(move, taken)
        return sound

    moves = board.legal_moves() if first is None else [first]
    return all(survives(move, game.counted_plies(), first is not None) for move in moves)
