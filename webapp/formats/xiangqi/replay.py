"""Plays a record's moves, settling what its text left open: who starts, and how ranks count."""

from dataclasses import dataclass, field, replace

from webapp.formats.source import Choice, Note
from webapp.formats.xiangqi.record import Record
from webapp.formats.xiangqi.writer import write_pgn
from webapp.games.faults import AmbiguousMove, Fault, IllegalMove
from webapp.games.xiangqi.fen import Layout
from webapp.games.xiangqi.game import Game
from webapp.games.xiangqi.geometry import move_name
from webapp.games.xiangqi.legality import find_faults
from webapp.games.xiangqi.notation.absolute import Absolute
from webapp.games.xiangqi.notation.moves import resolve
from webapp.games.xiangqi.pieces import BLACK, side_name
from webapp.text import Message, msg


@dataclass
class Replay:
    layout: Layout
    first_rank: int
    faults: list[Fault]  # Of the starting position. With any, there is no game.
    game: Game | None = None
    stopped_by: IllegalMove | None = None
    notes: list[Note] = field(default_factory=list)
    choices: list[Choice] = field(default_factory=list)

    @property
    def merit(self) -> tuple[bool, int]:
        return self.game is not None, len(self.game.moves) if self.game else 0

    def as_text(self, record: Record, *more: int) -> str:
        moves = [*(self.game.moves if self.game else ()), *more]
        return write_pgn(self.layout, moves, record.tags, record.comments)


def _attempt(record: Record, layout: Layout, first_rank: int) -> Replay:
    attempt = Replay(layout, first_rank, find_faults(layout))
    if not attempt.faults:
        attempt.game = game = Game(layout)
        try:
            for written in record.moves:
                game.push(resolve(game.board, written.meaning, first_rank))
        except IllegalMove as error:
            attempt.stopped_by = error
    return attempt


def _numberings(record: Record) -> tuple[int, ...]:
    ranks = {
        rank
        for move in record.moves
        if isinstance(move.meaning, Absolute)
        for rank in (move.meaning.from_rank, move.meaning.rank)
    }
    if 10 in ranks and 0 not in ranks:
        return (1,)
    if record.first_rank is not None:
        return (record.first_rank,)
    return (0,) if 0 in ranks or not ranks else (0, 1)


def _ranks_from(first: int) -> Message:
    return msg("ranks numbered {first} to {last}", first=first, last=first + 9)


def replay(record: Record) -> Replay:
    """Take the reading under which the most moves are legal; the usual one wins a tie."""
    layouts = [record.layout]
    if not record.side_known:
        layouts.append(replace(record.layout, side=1 - record.layout.side))
    attempts = [_attempt(record, each, rank) for each in layouts for rank in _numberings(record)]
    best = max(attempts, key=lambda attempt: attempt.merit)
    rivals = [a for a in attempts if a is not best and a.merit == best.merit and not a.stopped_by]
    if not record.side_known and (record.format != "xqf" or best.layout != record.layout):
        _say_who_starts(best)
    if best.first_rank == 1 or any(rival.first_rank != best.first_rank for rival in rivals):
        said = msg("The moves were read with {ranks}.", ranks=_ranks_from(best.first_rank))
        best.notes.append(Note("rank_numbering", said))
    for rival in rivals:
        if rival.game and rival.first_rank != best.first_rank:
            said = msg("They are also legal with {ranks}.", ranks=_ranks_from(rival.first_rank))
            best.notes.append(Note("other_numbering", said))
            label = msg("Read with {ranks}", ranks=_ranks_from(rival.first_rank))
            best.choices.append(Choice(label, rival.as_text(record)))
        elif rival.game:
            label = msg("{side} moves first", side=side_name(rival.layout.side))
            best.choices.append(Choice(label, rival.as_text(record)))
    blacks = record.moves[1 - best.layout.side : best.merit[1] : 2]
    if odd := next((move for move in blacks if move.text[-1] in "一二三四五六七八九"), None):
        said = msg("“{move}” has Red's numerals, but was read as Black's move.", move=odd.text)
        best.notes.append(Note("numerals", said))
    if isinstance(best.stopped_by, AmbiguousMove):
        best.choices = [_settled(record, best, move) for move in best.stopped_by.moves]
    return best


def _say_who_starts(best: Replay) -> None:
    side = side_name(best.layout.side)
    if best.game and best.game.moves:
        said = msg("No side to move is named; the first move is {side}'s.", side=side)
    elif best.layout.side == BLACK:
        said = msg("No side to move is named, and only Black's turn is possible.")
    else:
        said = msg("No side to move is named, so Red is taken to move.")
    best.notes.append(Note("side_assumed", said))


def _settled(record: Record, stopped: Replay, move: int) -> Choice:
    """The record with its ambiguous move spelt out, and the rest as it was written."""
    played = stopped.merit[1] + 1
    rest = " ".join(written.text for written in record.moves[played:])
    text = stopped.as_text(record, move).rstrip().rpartition("\n")[0]
    return Choice(msg("Play {move}", move=move_name(move)), f"{text}\n{rest}\n")
