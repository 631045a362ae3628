"""Everything that a search keeps."""

from typing import Annotated

from webapp.engines.compiling import Array, Int8, Int16, Int32, NativeStruct, compiled
from webapp.engines.core.line import Line
from webapp.engines.core.table import USUAL_ENTRIES, Entry, Known
from webapp.engines.five.core.board import CELLS, MOST_POINTS, Cells, StoneBoard
from webapp.engines.five.core.network import StoneNetwork
from webapp.engines.scores import MOST_HEIGHT

PLY = 4  # Depth is counted in quarters of a ply.


class StonePicker(NativeStruct):
    hint: int  # The move to try first.
    stage: int
    found: Cells
    ranks: Annotated[Array[Int32], MOST_POINTS + 4]  # A move's merit, above its cell.
    first: int  # The highest rank.
    last: int  # The rank of the move given last.


class StoneFrame(NativeStruct):
    """The search of one position of the present line."""

    known: Known
    static: int
    is_improving: bool  # Whether that is better than on the mover's last turn.
    picker: StonePicker
    failed: Cells  # The moves searched that were not the best.
    line: Line


class StoneSearch(NativeStruct):
    board: StoneBoard
    network: StoneNetwork
    root: int  # The ply of the board that is being searched.
    is_skipped: Annotated[Array[Int8], CELLS]  # At the root.
    best: Line  # At the root, even if the search is stopped.
    best_score: int
    nodes: int
    most_nodes: int  # Another thread stops the search by lowering this.
    pause_at: int  # So many nodes end one part of a longer job.
    is_stopped: bool
    noise: int  # How far a weak player's scores are out.
    history: Annotated[Array[Array[Int16]], 2, CELLS]  # How well each side's move has done.
    stack: Annotated[Array[StoneFrame], MOST_HEIGHT + 4]
    table: Annotated[Array[Entry], USUAL_ENTRIES]  # Passed on as `table[:]`, a plain array.


@compiled
def height_of(s: StoneSearch) -> int:
    return s.board.ply - s.root


@compiled
def count_node(s: StoneSearch) -> None:
    s.nodes += 1
    s.is_stopped = s.nodes > min(s.most_nodes, s.pause_at)
