"""The report on a tic-tac-toe board or game."""

import json
from contextlib import suppress

from webapp.checker.report import Report, Reporter
from webapp.formats.source import Note
from webapp.formats.tictactoe.entry import Entry, empty_position
from webapp.games.faults import BadSetup, IllegalMove
from webapp.games.tictactoe import validity
from webapp.games.tictactoe.game import SIDES, Game
from webapp.games.tictactoe.grid import EMPTY, Grid
from webapp.games.tictactoe.judge import TicTacToe
from webapp.text import Notated, msg


def report_on(entry: Entry, reporter: Reporter) -> Report:
    report = reporter.report
    try:
        grid = Grid.parse(entry.position, entry.k)
    except BadSetup as error:
        return reporter.unreadable("malformed", error.message)
    if entry.k is None and grid.size > 5:
        said = msg("No run length was given, so a win takes a whole line of {n}.", n=grid.size)
        reporter.note(Note("k_assumed", said))
    faults = validity.find_faults(grid)
    reporter.fault(*faults)
    report.k, report.position = grid.k, grid.position
    if entry.format == "calls":
        report.returns = _leetcode_returns(entry, grid)
    elif entry.moves is None:
        report.returns = json.dumps(not faults)
    if faults:
        return report
    if entry.moves is None:
        report.start, report.moves = empty_position(grid.size), validity.order_of_play(grid)
    else:
        grid = _replay(entry, grid, reporter)
    _analyse(grid, reporter)
    return report


def _replay(entry: Entry, start: Grid, reporter: Reporter) -> Grid:
    game, report = Game(start), reporter.report
    report.start = start.position
    for index, written in enumerate(entry.moves or ()):
        try:
            move = game.read_move(written, typed=True)
            if entry.players and entry.players[index] != SIDES.index(game.to_move) + 1:
                raise IllegalMove(msg("It is {side}'s turn.", side=game.to_move.upper()), [move])
        except IllegalMove as error:
            named = msg("Move {n} ({move})", n=index + 1, move=written)
            reporter.illegal_move(index + 1, named, error)
            break
        game.push(move)
        report.moves.append(move)
    return game.grid


def _leetcode_returns(entry: Entry, start: Grid) -> str:
    """What each call returns, up to the first that raises. The judge does not mind turns."""
    judge = TicTacToe(start.size, start.k)
    returns: list[int | None] = [None]
    with suppress(IllegalMove):
        for move, player in zip(entry.moves or (), entry.players, strict=True):
            row, column = map(int, move.split(","))
            returns.append(judge.move(row, column, player))
    return json.dumps(returns, separators=(",", ":"))


def _analyse(grid: Grid, reporter: Reporter) -> None:
    report, outcome = reporter.report, validity.outcome(grid)
    report.position, report.to_move = grid.position, grid.mover.lower()
    reporter.conclude(outcome, {side: side.upper() for side in SIDES})
    if outcome.winner:
        report.marks["win"] = validity.run_cells(grid, grid.runs(outcome.winner.upper()))
    else:
        report.legal_moves = [grid.name(cell) for cell in grid.holding(EMPTY)]
        reporter.winning_moves(
            [Notated(grid.name(cell), {}) for cell in grid.completing(grid.mover)]
        )
