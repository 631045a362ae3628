"""Reads a proved win out of a search's table."""

from webapp.games.xiangqi.board import Board
from webapp.games.xiangqi.game import MOVE_LIMIT, Game

Wins = dict[int, tuple[int, int]]


def longest_line(board: Board, wins: Wins, *, defender_first: bool = False) -> list[int]:
    """The branch of the proof in which the defender holds out longest."""
    lines: dict[int, list[int]] = {}

    def attack() -> list[int]:
        if (key := board.key) not in lines:
            needed, move = wins[key]
            taken = board.make(move)
            lines[key] = [move, *(defend() if needed > 1 else ())]
            board.unmake(move, taken)
        return lines[key]

    def defend() -> list[int]:
        best: list[int] = []
        for reply in board.legal_moves():
            taken = board.make(reply)
            if len(rest := attack()) >= len(best):
                best = [reply, *rest]
            board.unmake(reply, taken)
        return best

    return defend() if defender_first else attack()


def history_allows(game: Game, wins: Wins, first: int | None, plies: int) -> bool:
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
        taken = board.make(move)
        clock = 0 if taken else clock + 1
        sound = (board.key, clock) in seen or not board.can_move()
        if not sound and clock < MOVE_LIMIT and board.key not in twice:
            seen.add((board.key, clock))
            following = board.legal_moves() if by_attacker else [wins[board.key][1]]
            sound = all(survives(each, clock, not by_attacker) for each in following)
        board.unmake(move, taken)
        return sound

    moves = board.legal_moves() if first is None else [first]
    return all(survives(move, game.counted_plies(), first is not None) for move in moves)
