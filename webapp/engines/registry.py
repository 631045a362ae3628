"""The searches of each engine, by the name that a variant gives it."""

from collections.abc import Callable
from math import inf
from random import Random
from typing import Any, NamedTuple, NoReturn

from webapp.engines.evaluation import Evaluation
from webapp.engines.five import analysis as five_analysis
from webapp.engines.five import computer as five_computer
from webapp.engines.five import swap2
from webapp.engines.limits import Limit
from webapp.engines.resources import Resources
from webapp.engines.tictactoe import analysis as grid_analysis
from webapp.engines.tictactoe import computer as grid_computer
from webapp.engines.xiangqi import analysis, computer, proving, searching
from webapp.games.variant import Play, Variant
from webapp.text import ExplainedError, msg

NO_ENGINE = msg("Qipan has no engine for this game.")


class Swap2Player(NamedTuple):
    balanced_move: Callable[[Any, Limit, Resources, Random], str]
    better_side: Callable[[Any, Limit, Resources], str]


class Searches(NamedTuple):
    """Each search takes what `position_of` makes of a game in progress, which must have a move."""

    position_of: Callable[[Any], Any]
    prove: Callable[[Any, Limit, Resources], Evaluation]
    prove_loss: Callable[[Any, Limit, Resources], Evaluation]  # Where a loss is expected.
    analyse: Callable[[Any, Limit, int, Resources], Evaluation]  # With so many lines.
    choose: Callable[[Any, int, Limit, Resources, Random], str]  # At a level.
    accepts_draw: Callable[[Any, bool, Limit, Resources], bool]
    forget: Callable[[Resources], None] = lambda _resources: None  # What earlier searches learned.
    ask_for_table: Callable[[Any, Resources], bool] = lambda _position, _resources: False
    swap2: Swap2Player | None = None
    seems_won: float = inf  # A score from which a proof is worth looking for.


_ENGINES = {
    "tictactoe": Searches(
        lambda play: play.grid,
        grid_analysis.prove,
        grid_analysis.prove_loss,
        grid_analysis.analyse,
        grid_computer.choose,
        grid_computer.accepts_draw,
    ),
    "five": Searches(
        lambda play: play.for_search(),
        five_analysis.prove,
        five_analysis.prove,
        five_analysis.analyse,
        five_computer.choose,
        five_computer.accepts_draw,
        five_analysis.forget,
        swap2=Swap2Player(swap2.balanced_move, swap2.better_side),
        seems_won=900,
    ),
    "xiangqi": Searches(
        lambda play: play.game,
        proving.prove,
        proving.prove_loss,
        analysis.analyse,
        computer.choose,
        computer.accepts_draw,
        searching.forget,
        proving.ask_for_table,
        seems_won=20_000,
    ),
}


def _no_engine(*_: object) -> NoReturn:
    raise ExplainedError(NO_ENGINE)


def _nothing(*_: object) -> Evaluation:
    return Evaluation()


_NO_SEARCHES = Searches(lambda play: play, _nothing, _nothing, _nothing, _no_engine, _no_engine)


def searches_of(variant: Variant) -> Searches:
    return _ENGINES.get(variant.engine, _NO_SEARCHES)


def searches_for(variant: Variant, play: Play) -> tuple[Searches, Any]:
    """With the position to give them."""
    searches = searches_of(variant)
    return searches, searches.position_of(play)
