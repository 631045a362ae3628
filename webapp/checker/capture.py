"""The report on a capture puzzle."""

from webapp.checker.report import Report, Reporter
from webapp.games.capture.puzzle import Puzzle, Shot, name
from webapp.text import Message, msg

_PIECES = {"J": msg("general"), "B": msg("soldier"), "C": msg("chariot"), "P": msg("cannon")}


def report_on(puzzle: Puzzle, reporter: Reporter) -> Report:
    report = reporter.report
    report.position, report.to_move = puzzle.position, "upper"
    reporter.fault(*puzzle.faults())
    if report.faults:
        return report
    shots = puzzle.shots()
    report.result, report.answer = "continue", "Happy" if shots else "Sad"
    report.winning_moves = [shot.move for shot in shots]
    report.marks = {
        "check": [name(next(puzzle.find("j"))), *(name(shot.origin) for shot in shots)],
        "screen": [name(shot.screen) for shot in shots if shot.screen],
    }
    for shot in shots:
        reporter.say(_describe(puzzle, shot))
    if not shots:
        reporter.say(msg("No upper-case piece can take the j in one move."))
    return report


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
