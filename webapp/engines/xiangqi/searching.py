"""Asks the best source there is for a move: a table, the operator's engine, or the built-in one."""

from typing import TYPE_CHECKING

from webapp.engines.estimates import Continuation, Info, Limit
from webapp.engines.resources import Resources
from webapp.engines.threads import import_whole
from webapp.engines.xiangqi.endgames.probing import probe
from webapp.engines.xiangqi.scores import MATE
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
    if not (resources.outside_engine and outside_engine(resources.outside_engine).start()):
        built_in(resources)


def search(game: Game, limit: Limit, resources: Resources, lines: int = 1) -> Info:
    """The side to move must have a move. Raises WarmingUp."""
    command = resources.outside_engine
    info = outside_engine(command).search(game, limit, lines) if command else None
    return with_tables(game, info or built_in(resources).search(game, limit, lines))


def with_tables(game: Game, info: Info) -> Info:
    """Put right whatever a table knows better. Among drawn moves the engine's choice stands."""
    if not (proof := probe(game)):
        return info
    exact = {move: 0 for move, value in proof.move_values.items() if value == "draw"}
    for move, moves in proof.move_distances.items():
        exact[move] = MATE - 2 * moves + 1 if proof.move_values[move] == "win" else 2 * moves - MATE
    lines = {line.moves[0]: line.moves for line in info.lines}
    lines |= {move: [move] for move in exact if move not in lines}
    if proof.line:
        lines = {proof.line[0]: proof.line} | {m: lines[m] for m in lines if m != proof.line[0]}
    scores = {line.moves[0]: line.score or 0 for line in info.lines} | exact
    ranked = sorted(lines, key=lambda move: -scores[move])[: len(info.lines)]
    return info._replace(lines=[Continuation(lines[move], scores[move]) for move in ranked])
