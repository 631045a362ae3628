"""The capture puzzle. It is judged, and never played."""

from webapp.games.capture.drawing import paint
from webapp.games.capture.puzzle import Puzzle, Shot, name
from webapp.games.drawing import Drawing, Marked, View
from webapp.games.judgement import Judgement
from webapp.games.outcome import CONTINUE
from webapp.games.variant import Variant
from webapp.text import Message, msg

_PIECES = {"J": msg("general"), "B": msg("soldier"), "C": msg("chariot"), "P": msg("cannon")}


class CapturePuzzle(Variant):
    key = game = "capture"
    name = msg("Capture puzzle")
    sides = "upper", "lower"
    is_played = False

    def judge_start(self, start: str) -> Judgement:
        puzzle = Puzzle.checked(start.split("/"))
        judged = Judgement(start, "upper", puzzle.faults())
        if judged.faults:
            return judged
        shots = puzzle.shots()
        judged.outcome = CONTINUE
        judged.answer = "Happy" if shots else "Sad"
        judged.winning_moves = [shot.move for shot in shots]
        judged.marks = {
            "check": [name(next(puzzle.find("j"))), *(name(shot.origin) for shot in shots)],
            "screen": [name(shot.screen) for shot in shots if shot.screen],
        }
        judged.summary = [_describe(puzzle, shot) for shot in shots]
        if not shots:
            judged.summary.append(msg("No upper-case piece can take the j in one move."))
        return judged

    def draw(self, judged: Judgement, marked: Marked, view: View) -> Drawing:
        return paint(judged.position, judged.winning_moves, marked)


def _describe(puzzle: Puzzle, shot: Shot) -> Message:
    piece = _PIECES[puzzle.rows[shot.origin[0]][shot.origin[1]]]
    cell = name(shot.origin)
    if shot.screen:
        return msg(
            "The {piece} on {cell} takes the j, jumping over {screen}.",
            piece=piece,
            cell=cell,
            screen=name(shot.screen),
        )
    return msg("The {piece} on {cell} takes the j.", piece=piece, cell=cell)
