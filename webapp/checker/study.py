"""One report, with what it takes to step through it, play on from it and write it out."""

from msgspec import Struct

from webapp.checker.checking import report_on
from webapp.checker.report import Report
from webapp.formats.detection import find_all
from webapp.formats.tictactoe.record import write_record
from webapp.formats.xiangqi.writer import write_pgn
from webapp.games.faults import IllegalMove
from webapp.games.protocol import Setup
from webapp.games.registry import GAMES
from webapp.games.tictactoe.grid import Grid
from webapp.games.tictactoe.play import start_of as tictactoe_start
from webapp.games.xiangqi.fen import parse_fen
from webapp.games.xiangqi.geometry import named_move
from webapp.games.xiangqi.notation.moves import spell_line
from webapp.games.xiangqi.play import start_of as xiangqi_start
from webapp.text import msg

RECORD_FORMATS = ("calls", "record", "gomoku")  # Tic-tac-toe's others give only a board.


class Line(Struct):
    """A position reached on the checker's board, and perhaps a move to try from it."""

    game: str
    start: str
    k: int | None = None
    moves: list[str] = []
    attempt: str | None = None


def is_record(report: Report) -> bool:
    if report.game == "tictactoe":
        return report.format in RECORD_FORMATS and report.start is not None
    return bool(report.moves or report.comments)


def write(report: Report, notation: str = "iccs", *, as_file: bool = False) -> str:
    """A text that reads back as the same position and moves. Needs the report's `k` beside it,
    unless it is written `as_file`."""
    position = report.position or ""
    if report.game == "capture":
        return position.replace("/", "\n") + "\n"
    if report.game == "tictactoe":
        if is_record(report):
            return write_record(Grid.parse(report.start or "", report.k), report.moves, report.tags)
        grid = Grid.parse(position, report.k)
        return write_record(grid, [], {}) if as_file and grid.k != grid.size else position
    if not is_record(report) and not as_file:
        return position
    moves = [named_move(move) for move in report.moves]
    comments = {comment.ply: comment.text for comment in report.comments}
    return write_pgn(parse_fen(report.start or position), moves, report.tags, comments, notation)


def spell_moves(report: Report) -> list[dict[str, str]]:
    if report.game != "xiangqi" or not report.start:
        return []
    return spell_line(parse_fen(report.start).board(), [named_move(m) for m in report.moves])


def follow(line: Line, language: str, notation: str) -> Report:
    """Report on the end of a line. Raises IllegalMove."""

    def first_report(text: str, k: int | None) -> Report:
        found = find_all(text, line.game, k)
        return report_on(found.finds[0], found.source, language, notation)

    first = first_report(line.start, line.k)
    moves = line.moves if line.attempt is None else [*line.moves, line.attempt]
    if not moves:
        return first
    if first.start is None or line.game not in GAMES:
        raise IllegalMove(msg("No move can be played in an impossible position."))
    rules, setup = GAMES[line.game], Setup(first.position, k=first.k)
    play, played = rules.begin(setup), []
    for move in moves:
        played.append(play.read_move(move, typed=True))
        play.push(played[-1])
    return first_report(write_game(line.game, setup, played, {}), None)


def write_game(game: str, setup: Setup, moves: list[str], tags: dict[str, str]) -> str:
    if game == "tictactoe":
        return write_record(tictactoe_start(setup), moves, tags)
    return write_pgn(xiangqi_start(setup), [named_move(move) for move in moves], tags, {})
