"""Everything that one thread of a search keeps. The threads share only the table."""

from typing import Annotated

from webapp.engines.compiling import Array, NativeStruct, UInt8, compiled
from webapp.engines.core.line import Line
from webapp.engines.core.table import Known
from webapp.engines.scores import MOST_HEIGHT
from webapp.engines.xiangqi.core.corrections import Corrections
from webapp.engines.xiangqi.core.history import History
from webapp.engines.xiangqi.core.moves import MOST_MOVES, MoveList
from webapp.engines.xiangqi.core.network import Network
from webapp.engines.xiangqi.core.ordering import Merits, Picker
from webapp.engines.xiangqi.core.repetition import Scratch
from webapp.engines.xiangqi.core.tuning import Tuning
from webapp.engines.xiangqi.material import MATERIALS


class Frame(NativeStruct):
    """The search of one position of the present line."""

    known: Known
    raw: int  # The evaluation as the table keeps it.
    static: int  # The evaluation as the search uses it. NO_SCORE in check.
    is_improving: bool  # Whether that is better than on the mover's last turn.
    picker: Picker
    double_extensions: int  # On the way here.
    failed: MoveList  # The moves searched that were not the best.
    line: Line


class RootMove(NativeStruct):
    move: int
    offset: int  # Added to its score, for variety or to play less well.
    score: int
    line: Line


class SearchState(NativeStruct):
    network: Network
    history: History
    root: int  # The ply of the history that is being searched.
    root_depth: int
    root_count: int
    root_moves: Annotated[Array[RootMove], MOST_MOVES]
    nodes: int
    most_nodes: int  # Another thread stops the search by lowering this.
    is_stopped: bool
    stack: Annotated[Array[Frame], MOST_HEIGHT + 4]
    scratch: Scratch
    merits: Merits
    overlooked: Annotated[Array[UInt8], 90 << 7]  # Moves that a weak player fails to foresee.
    advantage_weights: Annotated[Array[Array[UInt8]], MATERIALS, MATERIALS]
    corrections: Corrections
    tuning: Tuning


@compiled
def height_of(s: SearchState) -> int:
    return s.history.ply - s.root
