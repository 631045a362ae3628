"""The prover and the analysis of each game. A position must be possible, and have a move."""

from collections.abc import Callable
from typing import Any, Generic, NamedTuple, TypeVar

from webapp.engines import capture
from webapp.engines.estimates import Findings
from webapp.engines.limits import Limit
from webapp.engines.proof import Proof
from webapp.engines.resources import Resources
from webapp.engines.tictactoe import analysis as tictactoe
from webapp.engines.xiangqi import analysis as xiangqi
from webapp.engines.xiangqi import proving
from webapp.games.protocol import Setup
from webapp.games.tictactoe.play import grid_after
from webapp.games.xiangqi.play import game_after

Position = TypeVar("Position")


class Analyst(NamedTuple, Generic[Position]):
    position_after: Callable[[Setup, list[str]], Position]
    prove: Callable[[Position, Limit, Resources], Proof]
    analyse: Callable[[Position, Limit, int, Resources], Findings]  # With so many lines.
    prove_loss: Callable[[Position, Limit, Resources], Proof]  # Where a loss is expected.
    ask_for_table: Callable[[Position, Resources], bool] = lambda _position, _resources: False


ANALYSTS: dict[str, Analyst[Any]] = {
    "tictactoe": Analyst(grid_after, tictactoe.prove, tictactoe.analyse, tictactoe.prove_loss),
    "xiangqi": Analyst(
        game_after, proving.prove, xiangqi.analyse, proving.prove_loss, proving.ask_for_table
    ),
    "capture": Analyst(capture.puzzle_after, capture.prove, capture.analyse, capture.prove),
}
