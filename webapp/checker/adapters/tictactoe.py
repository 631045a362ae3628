"""Tic-tac-toe and five in a row, for the checker."""

import json

from webapp.checker.adapters.base import NO_MOVE_HERE, Judgement
from webapp.formats.items import Document
from webapp.formats.tictactoe.item import BOARD_FORMATS, empty_position
from webapp.formats.tictactoe.record import write_record
from webapp.games.drawing import Drawing, Marked, View
from webapp.games.faults import IllegalMove
from webapp.games.protocol import Setup
from webapp.games.tictactoe import validity
from webapp.games.tictactoe.game import SIDES, Game
from webapp.games.tictactoe.grid import EMPTY
from webapp.games.tictactoe.names import Names
from webapp.games.tictactoe.play import grid_after, start_of
from webapp.games.xiangqi import drawing as boards
from webapp.records.tree import Node, Path, Record


class TicTacToeAdapter:
    file_suffix = "txt"

    def judge(self, record: Record, path: Path, document: Document) -> Judgement:
        start, is_bare = start_of(record.setup), document.format in BOARD_FORMATS
        judged = Judgement(start.position, faults=validity.find_faults(start), k=start.k)
        judged.returns = json.dumps(not judged.faults) if is_bare else document.returns
        if judged.faults:
            return judged
        grid = grid_after(record.setup, record.moves_to(path))
        if is_bare:
            judged.start, judged.moves = empty_position(grid.size), validity.order_of_play(grid)
        else:
            judged.start, judged.moves = start.position, record.moves_to(path)
        judged.position, judged.to_move = grid.position, grid.mover.lower()
        names, outcome = Names(grid.size, grid.k), validity.outcome(grid)
        judged.conclude(outcome, {side: names.side(side) for side in SIDES})
        if outcome.winner:
            judged.marks["win"] = validity.run_cells(grid, grid.runs(outcome.winner.upper()))
        else:
            judged.legal_moves = [grid.name(cell) for cell in grid.holding(EMPTY)]
            judged.name_wins([names.cell(grid.name(cell)) for cell in grid.completing(grid.mover)])
        return judged

    def require_legal(self, record: Record) -> None:
        start = start_of(record.setup)
        if record.root.children and validity.find_faults(start):
            raise IllegalMove(NO_MOVE_HERE)
        game = Game(start)
        for node in record.walk():
            if node is None:
                game.pop()
            else:
                game.push(game.read_move(node.move))

    def move_number(self, setup: Setup, ply: int) -> int:
        return (ply + 1 + (start_of(setup).mover == "O")) // 2

    def spell(self, record: Record) -> dict[Node, dict[str, str]]:
        names = Names.of(record.setup)
        nodes = filter(None, record.walk()) if names.has_stones else ()
        return {node: names.spelling(node.move) for node in nodes}

    def write(self, record: Record, notation: str = "iccs") -> str:
        return write_record(record)

    def draw(self, judgement: Judgement, marked: Marked, view: View) -> Drawing:
        has_stones = Names.of(judgement.setup).has_stones
        return (boards.gomoku if has_stones else boards.tictactoe)(judgement.position, marked)
