"""Settles what a xiangqi record leaves open: the mover, the notation and the ranks' numbering.

The reading under which the most moves are legal is taken, and the usual one wins a tie.
"""

import re
from functools import partial
from itertools import product
from typing import NamedTuple

from webapp.formats.pgn import write_game
from webapp.formats.written_record import WrittenRecord
from webapp.formats.xiangqi.points import with_mover
from webapp.games.registry import GAMES, UNKNOWN
from webapp.games.xiangqi.fen import START, parse_fen
from webapp.games.xiangqi.geometry import move_name
from webapp.games.xiangqi.legality import find_faults
from webapp.games.xiangqi.notation import wxf
from webapp.games.xiangqi.notation.absolute import Absolute
from webapp.games.xiangqi.notation.moves import (
    DIALECTS,
    Written,
    legal_readings,
    parse,
    usual_reading,
)
from webapp.games.xiangqi.notation.relative import Relative
from webapp.games.xiangqi.pieces import BLACK, side_name
from webapp.games.xiangqi.play import XiangqiPlay
from webapp.paste.xiangqi.replies import numerals_alternate, with_replies_played
from webapp.records.record import Note, Reading, Record
from webapp.records.replay import MoveReader, Played, build_tree, play_line
from webapp.records.written_tree import WrittenMove, WrittenTree
from webapp.text import Message, msg

_CHESS_OPENING = re.compile(r"[a-h][34]|N[acfh]3|([a-h])2-?\1[34]|[bg]1-?[acfh]3", re.I)
_ALL_COORDINATES = re.compile(r"(?:[A-I][0-9]-[A-I][0-9] ?|[a-i][0-9]-?[a-i][0-9] ?)++")
_CHESS_MOVE = re.compile(r"[KQRBN]?[a-h]?[1-8]?[-x]?[a-h][1-8]|")


class _DialectReader(MoveReader):
    play: XiangqiPlay

    def __init__(self, start: str, dialect: str, first_rank: int) -> None:
        super().__init__(GAMES["xiangqi"], XiangqiPlay(start))
        self.start, self.dialect, self.first_rank = start, dialect, first_rank

    def options(self, written: WrittenMove) -> list[str]:
        if written.side:
            self.require_turn(written, [])
        meant = parse(written.text, self.dialect)
        return [*map(move_name, legal_readings(self.play.board, meant, self.first_rank))]

    def play_usual(self, written: list[WrittenMove], first: int) -> list[str]:
        game = self.play.game
        board = self.play.board
        names = []
        for index in range(first, len(written)):
            each = written[index]
            move = usual_reading(board, each.text, self.dialect, self.first_rank)
            if not move or each.problem or each.side:
                break
            game.push(move)
            if board.in_check(1 - board.side):
                game.pop()
                break
            names.append(move_name(move))
        self.play.moves += names
        return names

    def respell(self, text: str) -> str:
        written = parse(text, self.dialect)
        if isinstance(written, Absolute) and self.first_rank:
            return re.sub("[1-9][0-9]?", lambda rank: str(int(rank[0]) - 1), text)
        if self.dialect == "vietnamese" and isinstance(written, Relative):
            return wxf.spell(written) if written.file or written.place else text
        return text


class _Trial(NamedTuple):
    reader: _DialectReader
    played: Played

    @property
    def merit(self) -> tuple[int, bool]:
        """A move that is understood but illegal is better than one that is not understood."""
        stop = self.played.stop
        return len(self.played.moves), not stop or stop.code != "malformed"


def load_xiangqi(written: WrittenRecord) -> None:
    starts = [given := written.start or START]
    if not written.side_known:
        starts.append(with_mover(given, 1 - parse_fen(given).side))
    if written.tree.size or not written.side_known:
        starts = [start for start in starts if not find_faults(parse_fen(start))]
    if not starts or (len(starts) == 1 and not written.tree.size):
        _set_start(written, (starts or [given])[0], has_moves=False)
        return written.keep_unplayed()
    _play_replies(written, starts)
    trials = _trials(written, written.tree, starts)
    reader, played = best = max(trials, key=lambda trial: trial.merit)
    if played.stop and (cause := _other_game(written, played)):
        written.refuse(cause, written.offset, "unrecognised").variant = UNKNOWN
        return None
    _set_start(written, reader.start, has_moves=bool(played.moves))
    _say_what_was_assumed(written, best, trials)
    for moves in played.rivals:
        label = msg("Play {move}", move=reader.play.notated(moves[len(played.moves)]))
        written.readings.append(Reading(label, _as_text(written, reader, moves)))
    return written.keep_played(reader, played, partial(_name, written))


def _trials(written: WrittenRecord, tree: WrittenTree, starts: list[str]) -> list[_Trial]:
    readers = (_DialectReader(start, *way) for start, way in product(starts, _ways(written, tree)))
    return [_Trial(reader, play_line(reader, tree.main)) for reader in readers]


def _play_replies(written: WrittenRecord, starts: list[str]) -> None:
    """Brackets hold the replies if the numerals say so, or if only that reading is legal."""

    def is_legal(tree: WrittenTree) -> bool:
        return any(
            not (played.stop or build_tree(reader, tree, played)[1])
            for reader, played in _trials(written, tree, starts)
        )

    if not (tree := with_replies_played(written)):
        return
    is_longer_than_a_pair = len(tree.main.moves) > 2
    if numerals_alternate(tree.main) or (
        is_longer_than_a_pair and is_legal(tree) and not is_legal(written.tree)
    ):
        written.tree = tree
        written.notes = [note for note in written.notes if note.code != "numbering"]
        written.note("replies", msg("The moves in brackets were read as the replies."))


def _ways(written: WrittenRecord, tree: WrittenTree) -> list[tuple[str, int]]:
    """Each dialect that reads the moves differently, with each possible numbering of ranks."""
    texts = list({move.text for move in tree.main.moves})
    if texts and min(texts) > "\u4dff":  # Each begins with a Chinese character.
        return [("usual", 0)]
    is_in_coordinates = _ALL_COORDINATES.fullmatch(" ".join(texts))  # No dialect reads them better.
    if is_in_coordinates and written.first_rank is not None:
        return [("usual", written.first_rank)]
    ways: list[tuple[str, int]] = []
    seen: list[list[Written | None]] = []
    for dialect in ["usual"] if is_in_coordinates else DIALECTS:
        meanings = [parse(text, dialect) for text in texts]
        if meanings in seen or (seen and not any(meanings)):
            continue
        seen.append(meanings)
        absolute = [each for each in meanings if isinstance(each, Absolute)]
        ranks = {rank for each in absolute for rank in (each.from_rank, each.rank)}
        if 10 in ranks and 0 not in ranks:
            first_ranks: tuple[int, ...] = (1,)
        elif written.first_rank is not None:
            first_ranks = (written.first_rank,)
        else:
            first_ranks = (0,) if 0 in ranks or not ranks else (0, 1)
        ways += product([dialect], first_ranks)
    return ways


def _other_game(written: WrittenRecord, played: Played) -> Message | None:
    """Why moves that fail from the opening position are no impossible game of xiangqi."""
    texts = [move.text for move in written.tree.main.moves]
    if written.start or re.search("(?i)xiang|chinese|象棋", str(written.tags)):
        return None
    if texts[1:] and _CHESS_OPENING.fullmatch(texts[0]) and all(map(_CHESS_MOVE.fullmatch, texts)):
        return msg("This looks like Western chess, which Qipan does not read.")
    if (number := written.first_number or 1) > 1:
        return msg("The moves begin at number {n}, and no position is given.", n=number)
    if not played.moves and all(re.fullmatch("[a-i][0-9]+", text) for text in texts):
        return msg("These moves begin no game that Qipan knows.")
    return None


def _name(written: WrittenRecord, ply: int, text: str) -> Message:
    layout = parse_fen(written.start)
    turn, side = divmod(ply - 1 + layout.side, 2)
    n = turn + (layout.number if layout.number > 1 else written.first_number or 1)
    return msg(
        "{side}'s move {n} ({move}, ply {ply})", side=side_name(side), n=n, move=text, ply=ply
    )


def _as_text(written: WrittenRecord, like: _DialectReader, moves: list[str]) -> str:
    reader = _DialectReader(like.start, like.dialect, like.first_rank)
    for move in moves:
        reader.play.push(move)
    root, _ = build_tree(reader, written.tree, Played(moves))
    return write_game(Record(written.variant, like.start, root, written.tags))


def _set_start(written: WrittenRecord, start: str, *, has_moves: bool) -> None:
    # No note is due where a binary file's own field was followed.
    is_followed = written.format in ("xqf", "cbr", "cbl") and start == written.start
    written.start = start
    if written.side_known or is_followed:
        return
    side = parse_fen(start).side
    if has_moves:
        said = msg("No side to move is named; the first move is {side}'s.", side=side_name(side))
    elif side == BLACK:
        said = msg("No side to move is named, and only Black's turn is possible.")
    else:
        said = msg("No side to move is named, so Red is taken to move.")
    written.note("side_assumed", said)


def _say_what_was_assumed(written: WrittenRecord, best: _Trial, trials: list[_Trial]) -> None:
    taken = best.reader
    moves = best.played.moves
    rivals = [
        each
        for each in trials
        if each.merit == best.merit and not each.played.stop
        if (each.reader.start, each.played.moves) != (taken.start, moves)
    ]
    if taken.dialect == "vietnamese":
        written.note("vietnamese", msg("The moves were read in Vietnamese notation."))
    if taken.first_rank or any(rival.reader.first_rank for rival in rivals):
        said = msg("The moves were read with {ranks}.", ranks=_ranks(taken))
        written.note("rank_numbering", said)
    for reader, played in rivals:
        if reader.first_rank != taken.first_rank:
            said = msg("They are also legal with {ranks}.", ranks=_ranks(reader))
            written.note("other_numbering", said)
            label = msg("Read with {ranks}", ranks=_ranks(reader))
        elif reader.start != taken.start:
            label = msg("{side} moves first", side=side_name(parse_fen(reader.start).side))
        else:
            written.note("other_notation", msg("The moves are also legal in another notation."))
            label = msg("Read in the other notation")
        written.readings.append(Reading(label, _as_text(written, reader, played.moves)))
    blacks = written.tree.main.moves[1 - parse_fen(taken.start).side : len(moves) : 2]
    if odd := next((move for move in blacks if move.text[-1] in "一二三四五六七八九"), None):
        said = msg("“{move}” has Red's numerals, but was read as Black's move.", move=odd.text)
        written.notes.append(Note("numerals", said))


def _ranks(reader: _DialectReader) -> Message:
    first = reader.first_rank
    return msg("ranks numbered {first} to {last}", first=first, last=first + 9)
