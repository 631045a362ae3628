"""The tables' draws against a plain solution of the same game, by the referee's rules."""

from tests.support.xiangqi import random_boards
from webapp.engines.xiangqi.endgames.building import build
from webapp.engines.xiangqi.endgames.ending import LOST, MOVER_HOLDS, WAITER_HOLDS, Ending
from webapp.engines.xiangqi.endgames.probing import Reader
from webapp.games.xiangqi.geometry import origin_of, target_of
from webapp.games.xiangqi.repetition import _pressure


def is_idle(board, move):
    names = {point: point for side in board.occupied for point in side}
    _, before = _pressure(board, names)
    after = board.copy()
    after.make(move)
    checks = after.in_check(after.side)
    after.pass_turn()
    return not (checks or _pressure(after, names | {target_of(move): origin_of(move)})[1] - before)


def graph_from(boards, reader):
    """By key: the position, and its moves that are no loss, as the next key and whether idle."""
    graph, unseen = {}, list(boards)
    while unseen:
        if (board := unseen.pop()).key in graph:
            continue
        graph[board.key] = board, (moves := [])
        for move, entry in reader.entries_after(board).items():
            if entry < LOST:
                unseen.append(after := board.copy())
                is_capture = after.make(move)
                moves.append((after.key, bool(is_capture) or is_idle(board, move)))
    return graph


def held_by(holder, graph):
    """The positions from which the holder can force its way to an idle move, again and again."""
    held = set(graph)
    while True:
        reaches, count = set(), None
        while count != len(reaches):
            count = len(reaches)
            for key, (board, moves) in graph.items():
                if board.side != holder:
                    gets_there = all(after in reaches for after, _ in moves)
                else:
                    gets_there = any(after in (held if idle else reaches) for after, idle in moves)
                reaches |= {key} if gets_there else set()
        if reaches == held:
            return held
        held = reaches


def test_a_side_holds_exactly_where_it_needs_no_perpetual_check_or_chase():
    build(Ending.named("KRkn"))
    with Reader() as reader:
        graph = graph_from(
            (b for b in random_boards("KRkn", 8000) if reader.entry(b) < LOST), reader
        )
        held = held_by(0, graph), held_by(1, graph)
        entries = [reader.entry(board) for board, _ in graph.values()]
    assert entries == [
        MOVER_HOLDS * (key in held[board.side]) + WAITER_HOLDS * (key in held[1 - board.side])
        for key, (board, _) in graph.items()
    ]
    assert set(entries) == {1, 2, 3}
