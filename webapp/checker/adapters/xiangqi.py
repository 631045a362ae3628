"""Xiangqi, for the checker."""

from webapp.checker.adapters.base import NO_MOVE_HERE, Judgement
from webapp.formats.items import Document
from webapp.formats.xiangqi.writer import spell_tree, write_pgn
from webapp.games.drawing import Drawing, Marked, View
from webapp.games.faults import IllegalMove
from webapp.games.protocol import Setup
from webapp.games.xiangqi import drawing as boards
from webapp.games.xiangqi.game import Game
from webapp.games.xiangqi.geometry import BY_NAME, NAMES, move_name, named_move
from webapp.games.xiangqi.legality import find_faults, last_move_fault
from webapp.games.xiangqi.notation.moves import notated
from webapp.games.xiangqi.notation.points import point_name
from webapp.games.xiangqi.pieces import SIDES, piece_name, side_name
from webapp.games.xiangqi.play import start_of
from webapp.games.xiangqi.tactics import winning_moves
from webapp.records.tree import Node, Path, Record
from webapp.text import msg


class XiangqiAdapter:
    file_suffix = "pgn"

    def judge(self, record: Record, path: Path, document: Document) -> Judgement:
        layout = start_of(record.setup)
        start = record.setup.position or layout.fen
        judged = Judgement(start, SIDES[layout.side], find_faults(layout))
        if document.screenshot:
            judged.marks["unsure"] = document.screenshot.unsure
        for fault in judged.faults:
            if fault.code == "idle_side_in_check":
                *attackers, general = fault.cells
                judged.winning_moves = [origin + general for origin in attackers]
        if judged.faults:
            return judged
        judged.start, judged.moves, game = start, record.moves_to(path), Game(layout)
        for move in judged.moves:
            game.push(named_move(move))
        if path:
            judged.position = game.fen
        elif not document.fault and (impossible := last_move_fault(game.board)):
            judged.faults.append(impossible)
        _describe(game, judged)
        return judged

    def require_legal(self, record: Record) -> None:
        layout = start_of(record.setup)
        if not record.root.children:
            return
        if find_faults(layout):
            raise IllegalMove(NO_MOVE_HERE)
        board, undo = layout.board(), list[tuple[int, int]]()
        for node in record.walk():
            if node is None:
                board.unmake(*undo.pop())
                continue
            is_named = node.move[:2] in BY_NAME and node.move[2:] in BY_NAME
            if not (is_named and board.is_legal(move := named_move(node.move))):
                raise IllegalMove(msg("“{move}” is not a legal move there.", move=node.move[:20]))
            undo.append((move, board.make(move)))

    def move_number(self, setup: Setup, ply: int) -> int:
        start = start_of(setup)
        return start.number + (ply - 1 + start.side) // 2

    def spell(self, record: Record) -> dict[Node, dict[str, str]]:
        return spell_tree(record) if record.root.children else {}

    def write(self, record: Record, notation: str = "iccs") -> str:
        return write_pgn(record, notation)

    def draw(self, judgement: Judgement, marked: Marked, view: View) -> Drawing:
        return boards.xiangqi(judgement.position, marked, view)


def _describe(game: Game, judged: Judgement) -> None:
    board = game.board
    judged.to_move, judged.check = SIDES[board.side], game.in_check
    judged.legal_moves = sorted(map(move_name, board.legal_moves()))
    judged.conclude(game.outcome(), {side: side_name(index) for index, side in enumerate(SIDES)})
    if judged.check:
        general = board.generals[board.side]
        checkers = board.attackers(general, 1 - board.side)
        judged.marks["check"] = [NAMES[point] for point in (general, *checkers)]
        for point in checkers:
            piece = piece_name(board.points[point])
            judged.summary.append(
                msg("The {piece} on {cell} gives check.", piece=piece, cell=point_name(point))
            )
    if judged.legal_moves and (repetition := game.repetition()):
        judged.cycle_from, cycle = repetition.since, judged.moves[repetition.since :]
        judged.marks["cycle"] = sorted({cell for move in cycle for cell in (move[:2], move[2:])})
        first, last = (
            game.layout.number + (ply + game.layout.side) // 2
            for ply in (repetition.since, len(game.moves) - 1)
        )
        judged.summary.append(
            msg(
                "This position has stood three times, in moves {first} to {last} of the record.",
                first=first,
                last=last,
            )
        )
        if (chased := repetition.ruling.chased) is not None:
            judged.marks["chased"] = [NAMES[chased]]
            piece = piece_name(board.points[chased])
            judged.summary.append(
                msg("The {piece} on {cell} was chased.", piece=piece, cell=point_name(chased))
            )
    judged.name_wins([notated(board, move) for move in sorted(winning_moves(board), key=move_name)])
