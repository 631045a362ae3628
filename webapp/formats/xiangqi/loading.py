"""A xiangqi position or game as it was found, and the choice among the ways to read its moves."""

import re
from dataclasses import dataclass, replace
from itertools import product
from typing import NamedTuple

from webapp.formats.items import Choice, Document, ItemWithMoves, Note
from webapp.formats.source import Source
from webapp.formats.xiangqi.writer import write_pgn
from webapp.games.faults import Fault, IllegalMove
from webapp.games.protocol import Setup
from webapp.games.xiangqi.fen import OPENING, Layout
from webapp.games.xiangqi.geometry import move_between, move_name, named_move
from webapp.games.xiangqi.legality import find_faults
from webapp.games.xiangqi.notation import wxf
from webapp.games.xiangqi.notation.absolute import Absolute
from webapp.games.xiangqi.notation.moves import DIALECTS, Written, legal_readings, notated, parse
from webapp.games.xiangqi.notation.relative import Relative
from webapp.games.xiangqi.pieces import BLACK, BY_LETTER, SIDES, side_name
from webapp.records.replay import Played, play_line
from webapp.records.written import WrittenMove
from webapp.text import Message, Notated, msg

# DhtmlXQ and XQF list the points of the 32 pieces in this order.
_PIECE_ORDER = [BY_LETTER[letter] for letter in "RNBAKABNRCCPPPPPrnbakabnrccppppp"]
SHARED_POINT = msg("Two pieces stand on one point.")
NOT_A_FEN = msg("The position is not a FEN.")
_CHESS_OPENING = re.compile(r"[a-h][34]|N[acfh]3|([a-h])2-?\1[34]|[bg]1-?[acfh]3", re.I)
_CHESS_MOVE = re.compile(r"[KQRBN]?[a-h]?[1-8]?[-x]?[a-h][1-8]|")


class Reading(NamedTuple):
    """What a record's text leaves open."""

    layout: Layout
    dialect: str
    first_rank: int


class _MoveReader:
    def __init__(self, reading: Reading) -> None:
        self._reading, self._board = reading, reading.layout.board()
        self._undo: list[tuple[int, int]] = []

    @property
    def second_to_move(self) -> bool:
        return self._board.side == BLACK

    def options(self, written: WrittenMove) -> list[str]:
        _, dialect, first_rank = self._reading
        if written.side not in (None, SIDES[self._board.side]):
            raise IllegalMove(msg("It is {side}'s turn.", side=side_name(self._board.side)))
        return [
            *map(move_name, legal_readings(self._board, parse(written.text, dialect), first_rank))
        ]

    def name(self, move: str) -> Notated:
        return notated(self._board, named_move(move))

    def respell(self, text: str) -> str:
        _, dialect, first_rank = self._reading
        written = parse(text, dialect)
        if isinstance(written, Absolute) and first_rank:
            return re.sub("[1-9][0-9]?", lambda rank: str(int(rank[0]) - 1), text)
        return (
            wxf.spell(written)
            if dialect == "vietnamese"
            and isinstance(written, Relative)
            and (written.file or written.place)
            else text
        )

    def push(self, move: str) -> None:
        made = named_move(move)
        self._undo.append((made, self._board.make(made)))

    def pop(self) -> None:
        self._board.unmake(*self._undo.pop())


class _Attempt(NamedTuple):
    reading: Reading
    reader: _MoveReader
    played: Played

    @property
    def merit(self) -> tuple[int, bool]:
        """A move that is understood but illegal is better than one that is not understood."""
        stop = self.played.stop
        return len(self.played.moves), not stop or stop.code != "malformed"


def move_by_points(origin: int | None, target: int | None, comment: str = "") -> WrittenMove:
    comments = [comment.strip()] if comment.strip() else []
    if origin is None or target is None:
        return WrittenMove("", problem=msg("A move is off the board."), comments=comments)
    return WrittenMove(move_name(move_between(origin, target)), comments=comments)


@dataclass(kw_only=True)
class XiangqiItem(ItemWithMoves):
    game: str | None = "xiangqi"
    layout: Layout = OPENING
    has_layout: bool = False  # False where the opening position is merely implied.
    side_known: bool = True
    first_rank: int | None = None  # Whether ranks count from 0 or 1, where the format says.

    @property
    def work(self) -> int:
        return 20 + self.tree.size

    def place(self, points: list[int | None]) -> bool:
        """Set up the 32 pieces in the order of DhtmlXQ and XQF, unless two would share a point."""
        board = [0] * 90
        for piece, point in zip(_PIECE_ORDER, points, strict=True):
            if point is not None:
                if board[point]:
                    return False
                board[point] = piece
        self.layout, self.has_layout = Layout(tuple(board)), True
        self.side_known = self.layout == OPENING
        return True

    def put_reds_column_first(self) -> None:
        """A table that has Black on the left is in the order of play only if Black may start."""
        if self.side_known and self.layout.side != BLACK:
            self.tree.swap_pairs()
            self.note("columns", msg("Black's column is on the left, so Red's was read first."))

    def mark_malformed(self, cause: Message) -> None:
        self.fault = self.fault or Fault("malformed", cause)

    def load(self, source: Source) -> Document:
        """Take the reading under which the most moves are legal; the usual one wins a tie."""
        if self.fault:
            return self
        layouts = [self.layout]
        if not self.side_known:
            layouts.append(replace(self.layout, side=1 - self.layout.side))
        if self.tree.size or not self.side_known:
            layouts = [layout for layout in layouts if not find_faults(layout)]
        if not layouts or (len(layouts) == 1 and not self.tree.size):
            self._say_who_starts((layouts or [self.layout])[0], has_moves=False)
            self.keep_unplayed(Setup((layouts or [self.layout])[0].fen))
            return self
        attempts = [
            self._attempt(Reading(layout, *way)) for layout in layouts for way in self._ways()
        ]
        best = max(attempts, key=lambda attempt: attempt.merit)
        if best.played.stop and (cause := self._other_game(best.played)):
            self.game, self.fault = None, Fault("unrecognised", source.at(self.start, cause))
            return self
        self._say_what_was_assumed(best, attempts)
        for moves in best.played.rivals:
            label = msg("Play {move}", move=best.reader.name(moves[len(best.played.moves)]))
            self.choices.append(Choice(label, self._as_text(best.reading, moves)))
        layout = best.reading.layout
        self.finish(
            source,
            Setup(layout.fen),
            best.reader,
            best.played,
            lambda ply, text: self._name(layout, ply, text),
        )
        return self

    def _attempt(self, reading: Reading) -> _Attempt:
        reader = _MoveReader(reading)
        return _Attempt(reading, reader, play_line(reader, self.tree.main))

    def _ways(self) -> list[tuple[str, int]]:
        """Each dialect that reads the moves differently, with each possible numbering of ranks."""
        texts = list({move.text for move in self.tree.main.moves})
        ways: list[tuple[str, int]] = []
        seen: list[list[Written | None]] = []
        for dialect in DIALECTS:
            meanings = [parse(text, dialect) for text in texts]
            if meanings in seen or (seen and not any(meanings)):
                continue
            seen.append(meanings)
            absolute = [each for each in meanings if isinstance(each, Absolute)]
            ranks = {rank for each in absolute for rank in (each.from_rank, each.rank)}
            if 10 in ranks and 0 not in ranks:
                first_ranks: tuple[int, ...] = (1,)
            elif self.first_rank is not None:
                first_ranks = (self.first_rank,)
            else:
                first_ranks = (0,) if 0 in ranks or not ranks else (0, 1)
            ways += product([dialect], first_ranks)
        return ways

    def _other_game(self, played: Played) -> Message | None:
        """Why moves that fail from the opening position are no impossible game of xiangqi."""
        texts = [move.text for move in self.tree.main.moves]
        if self.has_layout or re.search("(?i)xiang|chinese|象棋", str(self.tags)):
            return None
        if (
            len(texts) > 1
            and _CHESS_OPENING.fullmatch(texts[0])
            and all(map(_CHESS_MOVE.fullmatch, texts))
        ):
            return msg("This looks like Western chess, which Qipan does not read.")
        if (self.first_number or 1) > 1:
            return msg(
                "The moves begin at number {n}, and no position is given.", n=self.first_number
            )
        if not played.moves and all(re.fullmatch("[a-i][0-9]+", text) for text in texts):
            return msg("These moves begin no game that Qipan knows.")
        return None

    def _name(self, layout: Layout, ply: int, text: str) -> Message:
        turn, side = divmod(ply - 1 + layout.side, 2)
        first = layout.number if layout.number > 1 else self.first_number or 1
        return msg(
            "{side}'s move {n} ({move}, ply {ply})",
            side=side_name(side),
            n=first + turn,
            move=text,
            ply=ply,
        )

    def _as_text(self, reading: Reading, moves: list[str]) -> str:
        reader = _MoveReader(reading)
        for move in moves:
            reader.push(move)
        return write_pgn(self.make_record(Setup(reading.layout.fen), reader, Played(moves))[0])

    def _say_who_starts(self, layout: Layout, *, has_moves: bool) -> None:
        # No note is due where a binary file's own field was followed.
        if self.side_known or (self.format in ("xqf", "cbr", "cbl") and layout == self.layout):
            return
        if has_moves:
            said = msg(
                "No side to move is named; the first move is {side}'s.", side=side_name(layout.side)
            )
        elif layout.side == BLACK:
            said = msg("No side to move is named, and only Black's turn is possible.")
        else:
            said = msg("No side to move is named, so Red is taken to move.")
        self.note("side_assumed", said)

    def _say_what_was_assumed(self, best: _Attempt, attempts: list[_Attempt]) -> None:
        (layout, dialect, first_rank), moves = best.reading, best.played.moves
        self._say_who_starts(layout, has_moves=bool(moves))
        rivals = [
            each
            for each in attempts
            if each.merit == best.merit and not each.played.stop
            if (each.reading.layout, each.played.moves) != (layout, moves)
        ]
        if dialect == "vietnamese":
            self.note("vietnamese", msg("The moves were read in Vietnamese notation."))
        if first_rank == 1 or any(rival.reading.first_rank != first_rank for rival in rivals):
            self.note(
                "rank_numbering",
                msg("The moves were read with {ranks}.", ranks=_ranks_from(first_rank)),
            )
        for reading, _, played in rivals:
            if reading.first_rank != first_rank:
                ranks = _ranks_from(reading.first_rank)
                self.note("other_numbering", msg("They are also legal with {ranks}.", ranks=ranks))
                label = msg("Read with {ranks}", ranks=ranks)
            elif reading.layout != layout:
                label = msg("{side} moves first", side=side_name(reading.layout.side))
            else:
                self.note("other_notation", msg("The moves are also legal in another notation."))
                label = msg("Read in the other notation")
            self.choices.append(Choice(label, self._as_text(reading, played.moves)))
        blacks = self.tree.main.moves[1 - layout.side : len(moves) : 2]
        if odd := next((move for move in blacks if move.text[-1] in "一二三四五六七八九"), None):
            said = msg("“{move}” has Red's numerals, but was read as Black's move.", move=odd.text)
            self.notes.append(Note("numerals", said))


def _ranks_from(first: int) -> Message:
    return msg("ranks numbered {first} to {last}", first=first, last=first + 9)
