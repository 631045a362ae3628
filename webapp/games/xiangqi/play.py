"""A game of xiangqi in progress, with its moves by name."""

from webapp.games.faults import IllegalMove
from webapp.games.judgement import Judgement
from webapp.games.names import Name, describe_patterns
from webapp.games.outcome import Outcome
from webapp.games.variant import Play, RepetitionWarning, Shown, Spelling
from webapp.games.xiangqi.fen import Layout, parse_fen
from webapp.games.xiangqi.game import Game, Repetition
from webapp.games.xiangqi.geometry import BY_NAME, NAMES, move_name, named_move
from webapp.games.xiangqi.legality import last_move_fault
from webapp.games.xiangqi.notation.moves import parse, resolve, spellings
from webapp.games.xiangqi.notation.points import point_name
from webapp.games.xiangqi.patterns.mate import Mate
from webapp.games.xiangqi.patterns.naming import patterns_of
from webapp.games.xiangqi.pieces import SIDE_NAMES, SIDES, piece_name
from webapp.games.xiangqi.tactics import winning_moves
from webapp.text import msg


class XiangqiPlay(Play):
    def __init__(self, start: str) -> None:
        self.start = start
        self.moves = []
        self.game = Game(parse_fen(start))
        self.board = self.game.board

    @property
    def position(self) -> str:
        return self.game.fen if self.moves else self.start

    @property
    def to_move(self) -> str:
        return SIDES[self.board.side]

    def read_move(self, text: str, *, typed: bool = False) -> str:
        if not typed and not (text[:2] in BY_NAME and text[2:] in BY_NAME):
            raise IllegalMove(msg("A move is two points of the board, such as h2e2."))
        return move_name(resolve(self.board, parse(text)))

    def push(self, move: str) -> None:
        self.game.push(named_move(move))
        self.moves.append(move)

    def pop(self) -> None:
        self.game.pop()
        self.moves.pop()

    def outcome(self) -> Outcome:
        return self.game.outcome()

    def passed(self) -> "XiangqiPlay | None":
        layout = Layout(tuple(self.board.points[:90]), 1 - self.board.side, 0, 1)
        return None if self.game.in_check else XiangqiPlay(layout.fen)

    def patterns(self) -> list[Name]:
        is_mate = self.game.in_check and not self.board.can_move()
        return patterns_of(Mate(self.board, *self.game.last_move)) if is_mate else []

    def spell(self, move: str) -> Spelling:
        return spellings(self.board, named_move(move))

    def _checkers(self) -> list[int]:
        general = self.board.generals[self.board.side]
        foe = 1 - self.board.side
        return self.board.attackers(general, foe) if self.game.in_check else []

    def judge(self) -> Judgement:
        board = self.board
        checkers = self._checkers()
        judged = Judgement(self.position, self.to_move, start=self.start, moves=self.moves[:])
        if not self.moves and (impossible := last_move_fault(board)):
            judged.faults.append(impossible)
        judged.check = bool(checkers)
        judged.legal_moves = sorted(map(move_name, board.legal_moves()))
        judged.conclude(self.outcome(), dict(zip(SIDES, SIDE_NAMES, strict=True)))
        if checkers:
            general = board.generals[board.side]
            judged.marks["check"] = [NAMES[point] for point in (general, *checkers)]
        for point in checkers:
            piece = piece_name(board.points[point])
            cell = point_name(point)
            judged.summary.append(msg("The {piece} on {cell} gives check.", piece=piece, cell=cell))
        if checkers and not judged.legal_moves:
            judged.patterns = self.patterns()
            judged.summary += describe_patterns(judged.patterns)
        if judged.legal_moves and (repetition := self.game.repetition()):
            self._describe(repetition, judged)
        judged.name_wins([*map(self.notated, sorted(map(move_name, winning_moves(board))))])
        return judged

    def _describe(self, repetition: Repetition, judged: Judgement) -> None:
        since = repetition.since
        layout = self.game.layout
        judged.cycle_from = since
        cycle = self.moves[since:]
        judged.marks["cycle"] = sorted({cell for move in cycle for cell in (move[:2], move[2:])})
        first, last = (
            layout.number + (ply + layout.side) // 2 for ply in (since, len(self.moves) - 1)
        )
        said = msg(
            "This position has stood three times, in moves {first} to {last} of the record.",
            first=first,
            last=last,
        )
        judged.summary.append(said)
        if (chased := repetition.ruling.chased) is not None:
            judged.marks["chased"] = [NAMES[chased]]
            piece = piece_name(self.board.points[chased])
            cell = point_name(chased)
            judged.summary.append(msg("The {piece} on {cell} was chased.", piece=piece, cell=cell))

    def shown(self) -> Shown:
        checkers = self._checkers()
        repetition = self.game.repetition(occurrences=2)
        warning: RepetitionWarning | None = None
        if repetition and repetition.ruling.loser is not None:
            warning = {"side": SIDES[repetition.ruling.loser], "reason": repetition.ruling.reason}
        patterns = [each.shown() for each in self.patterns()] if checkers else []
        named: Shown = {"patterns": patterns} if patterns else {}
        return named | {
            "legal_moves": sorted(map(move_name, self.board.legal_moves())),
            "check": bool(checkers),
            "checkers": [NAMES[point] for point in checkers],
            "warning": warning,
        }

    def shown_after_move(self) -> Shown:
        return self.shown() | {"position": self.position}
