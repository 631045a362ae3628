"""Asks the best source there is for a move: a table, the operator's engine, or the built-in one."""

from collections.abc import Collection
from dataclasses import replace
from typing import TYPE_CHECKING

from webapp.engines.evaluation import Continuation, Evaluation, Value
from webapp.engines.limits import Limit
from webapp.engines.resources import Resources
from webapp.engines.scores import LARGEST_ESTIMATE, mate_score
from webapp.engines.threads import import_whole
from webapp.engines.xiangqi.endgames.probing import ending_of, probe
from webapp.engines.xiangqi.uci.outside import outside_engine
from webapp.games.xiangqi.game import Game

if TYPE_CHECKING:
    from webapp.engines.xiangqi.engine import Engine

MOST_LINES = 10


def built_in(resources: Resources) -> "Engine":
    """This is what loads Numba. Raises WarmingUp."""
    resources.require_compiled()
    import_whole("webapp.engines.xiangqi.engine")
    from webapp.engines.xiangqi.engine import shared

    return shared()


def load(resources: Resources) -> None:
    """So that the time for a search is not spent on that. Raises WarmingUp."""
    import_whole("webapp.engines.xiangqi.material")
    if not (resources.engine.outside and outside_engine(resources.engine.outside).start()):
        built_in(resources)


def search(game: Game, limit: Limit, resources: Resources, lines: int = 1) -> Evaluation:
    """The side to move must have a move. Raises WarmingUp."""
    command, threads = resources.engine
    limit = replace(limit, threads=threads)
    info = outside_engine(command).search(game, limit, lines) if command else None
    info = info or built_in(resources).search(game, limit, lines)
    return with_tables(game, info) if ending_of(game.board, resources.largest_table) else info


def forget(resources: Resources) -> None:
    """Raises WarmingUp."""
    if not resources.engine.outside:
        built_in(resources).forget()


def with_tables(game: Game, info: Evaluation) -> Evaluation:
    return corrected(info, probe(game, len(info.lines)))


def corrected(
    info: Evaluation, proof: Evaluation | None, among: Collection[str] = ()
) -> Evaluation:
    """Put right whatever a table knows better. Among drawn moves the engine's choice stands."""
    if not proof:
        return info
    lines = {line.moves[0]: line for line in info.lines}
    least = max(min(line.score or 0 for line in info.lines), -LARGEST_ESTIMATE)
    for move, value in proof.move_values.items():
        if among and move not in among:
            continue
        moves, score = lines.get(move, Continuation([move], min(least, 0)))
        if distance := proof.move_distances.get(move):
            moves = proof.move_lines.get(move, [move])
            score = mate_score(distance if value == Value.WIN else -distance)
        lines[move] = Continuation(moves, 0 if value == Value.DRAW else score)

    def merit(line: Continuation) -> tuple[bool, bool, int, int]:
        value = proof.move_values[line.moves[0]]
        keeps_value = proof.is_proved and value == proof.value
        return keeps_value, value != Value.LOSS, line.score or 0, line.moves[0] in proof.move_lines

    return replace(info, lines=sorted(lines.values(), key=merit, reverse=True)[: len(info.lines)])
