"""The report on a xiangqi position or game."""

from webapp.checker.report import Comment, Report, Reporter
from webapp.formats.source import Source
from webapp.formats.xiangqi.record import Record
from webapp.formats.xiangqi.replay import Replay, replay
from webapp.games.faults import AmbiguousMove
from webapp.games.xiangqi.game import Game
from webapp.games.xiangqi.geometry import NAMES, move_name
from webapp.games.xiangqi.legality import last_move_fault
from webapp.games.xiangqi.notation.moves import notated
from webapp.games.xiangqi.notation.points import point_name
from webapp.games.xiangqi.pieces import SIDES, piece_name, side_name
from webapp.games.xiangqi.tactics import winning_moves
from webapp.text import msg


def report_on(record: Record, reporter: Reporter, source: Source) -> Report:
    report, played = reporter.report, replay(record)
    reporter.note(*played.notes)
    reporter.offer(*played.choices)
    game = played.game
    if game is None:
        _report_unplayable(played, reporter)
        return report
    if played.stopped_by:
        ply, written = len(game.moves) + 1, record.moves[len(game.moves)]
        side, number = side_name(game.board.side), _move_number(game, ply)
        named = msg(
            "{side}'s move {n} ({move}, ply {ply})", side=side, n=number, move=written.text, ply=ply
        )
        if isinstance(played.stopped_by, AmbiguousMove):
            cause = msg("{move} is ambiguous. {why}", move=named, why=played.stopped_by.message)
            return reporter.unreadable("ambiguous", source.at(written.offset, cause))
        reporter.illegal_move(ply, named, played.stopped_by)
    elif not game.moves and (fault := last_move_fault(game.board)):
        reporter.fault(fault)
    report.start, report.moves = played.layout.fen, [move_name(move) for move in game.moves]
    report.comments = [
        Comment(ply, text)
        for ply, text in sorted(record.comments.items())
        if ply <= len(game.moves)
    ]
    _analyse(game, reporter)
    return report


def _move_number(game: Game, ply: int) -> int:
    """As a record numbers it: a move is Red's ply and Black's."""
    return (ply + game.layout.side + 1) // 2


def _report_unplayable(played: Replay, reporter: Reporter) -> None:
    report = reporter.report
    reporter.fault(*played.faults)
    report.position, report.to_move = played.layout.fen, SIDES[played.layout.side]
    for fault in played.faults:
        if fault.code == "idle_side_in_check":
            *attackers, general = fault.cells
            report.winning_moves = [origin + general for origin in attackers]


def _analyse(game: Game, reporter: Reporter) -> None:
    report, board, outcome = reporter.report, game.board, game.outcome()
    report.position = game.fen if game.moves else report.start
    report.to_move, report.check = SIDES[board.side], game.in_check
    report.legal_moves = sorted(map(move_name, board.legal_moves()))
    reporter.conclude(outcome, {side: side_name(index) for index, side in enumerate(SIDES)})
    if report.check:
        general = board.generals[board.side]
        checkers = board.attackers(general, 1 - board.side)
        report.marks["check"] = [NAMES[point] for point in (general, *checkers)]
        for point in checkers:
            piece = piece_name(board.points[point])
            reporter.say(
                msg("The {piece} on {cell} gives check.", piece=piece, cell=point_name(point))
            )
    if report.legal_moves and (repetition := game.repetition()):
        report.cycle_from = repetition.since
        cycle = report.moves[repetition.since :]
        report.marks["cycle"] = sorted({cell for move in cycle for cell in (move[:2], move[2:])})
        reporter.say(
            msg(
                "This position has stood three times, in moves {first} to {last} of the record.",
                first=_move_number(game, repetition.since + 1),
                last=_move_number(game, len(report.moves)),
            )
        )
        if (chased := repetition.ruling.chased) is not None:
            report.marks["chased"] = [NAMES[chased]]
            piece = piece_name(board.points[chased])
            reporter.say(
                msg("The {piece} on {cell} was chased.", piece=piece, cell=point_name(chased))
            )
    wins = sorted(winning_moves(board), key=move_name)
    if outcome.over:
        report.winning_moves = [*map(move_name, wins)]
    else:
        reporter.winning_moves([notated(board, move) for move in wins])
