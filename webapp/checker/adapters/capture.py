"""The capture puzzle, for the checker."""

from webapp.checker.adapters.base import Judgement
from webapp.formats.items import Document
from webapp.games.capture import drawing as picture
from webapp.games.capture.puzzle import Puzzle, Shot, name
from webapp.games.drawing import Drawing, Marked, View
from webapp.games.faults import IllegalMove
from webapp.games.outcome import CONTINUE
from webapp.games.protocol import Setup
from webapp.records.tree import Node, Path, Record
from webapp.text import Message, msg

_PIECES = {"J": msg("general"), "B": msg("soldier"), "C": msg("chariot"), "P": msg("cannon")}


def _puzzle(setup: Setup) -> Puzzle:
    return Puzzle((setup.position or "").split("/"))


class CaptureAdapter:
    file_suffix = "txt"

    def judge(self, record: Record, path: Path, document: Document) -> Judgement:
        puzzle = _puzzle(record.setup)
        judged = Judgement(puzzle.position, "upper", puzzle.faults())
        if judged.faults:
            return judged
        shots = puzzle.shots()
        judged.outcome, judged.answer = CONTINUE, "Happy" if shots else "Sad"
        judged.winning_moves = [shot.move for shot in shots]
        judged.marks = {
            "check": [name(next(puzzle.find("j"))), *(name(shot.origin) for shot in shots)],
            "screen": [name(shot.screen) for shot in shots if shot.screen],
        }
        judged.summary = [_describe(puzzle, shot) for shot in shots]
        if not shots:
            judged.summary.append(msg("No upper-case piece can take the j in one move."))
        return judged

    def require_legal(self, record: Record) -> None:
        Puzzle.checked(_puzzle(record.setup).rows)
        if record.root.children:
            raise IllegalMove(msg("A capture puzzle has no moves."))

    def move_number(self, setup: Setup, ply: int) -> int:
        return ply

    def spell(self, record: Record) -> dict[Node, dict[str, str]]:
        return {}

    def write(self, record: Record, notation: str = "iccs") -> str:
        return "\n".join(_puzzle(record.setup).rows) + "\n"

    def draw(self, judgement: Judgement, marked: Marked, view: View) -> Drawing:
        return picture.paint(judgement.position, judgement.winning_moves, marked)


def _describe(puzzle: Puzzle, shot: Shot) -> Message:
    piece, cell = _PIECES[puzzle.rows[shot.origin[0]][shot.origin[1]]], name(shot.origin)
    if shot.screen:
        return msg(
            "The {piece} on {cell} takes the j, jumping over {screen}.",
            piece=piece,
            cell=cell,
            screen=name(shot.screen),
        )
    return msg("The {piece} on {cell} takes the j.", piece=piece, cell=cell)
