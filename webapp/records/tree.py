"""A game as a tree of legal moves, with comments and marks."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from webapp.games.faults import Fault
from webapp.games.protocol import Setup

Path = tuple[int, ...]  # Which child is taken at each ply. The main line is all zeros.
NO_MOVE = "Z0-Z0"  # Holds the place of a move that is missing or unreadable.


@dataclass(slots=True, eq=False, repr=False)
class Node:
    """A move, and what follows it: the first child goes on, and the others are variations.

    A tree may be thousands of nodes deep, so nothing here or elsewhere recurses over one.
    """

    move: str = ""
    mark: str = ""  # Such as !? or $14.
    comment: str = ""
    intro: str = ""  # A comment before the first move of a variation.
    children: list["Node"] = field(default_factory=list)
    # Moves that follow it in the record, but could not be played. They are named as written.
    unplayed: Sequence["Node"] = ()
    fault: Fault | None = None  # Why the main line ends here.

    def add(self, child: "Node") -> "Node":
        self.children.append(child)
        return child

    def line(self) -> list["Node"]:
        """The moves that go on from it."""
        nodes, node = [], self
        while node.children:
            nodes.append(node := node.children[0])
        return nodes

    @property
    def glyph(self) -> str:
        """The part of its mark that is a sign, such as !?."""
        return next((part for part in self.mark.split() if part[0] != "$"), "")


class Line(NamedTuple):
    """The main line or one variation, numbered as in a report."""

    parent: int
    ply: int
    nodes: list[Node]


@dataclass(eq=False)
class Record:
    game: str
    setup: Setup
    tags: dict[str, str] = field(default_factory=dict)
    root: Node = field(default_factory=Node)

    @classmethod
    def of_moves(cls, game: str, setup: Setup, moves: Iterable[str]) -> "Record":
        record = cls(game, setup)
        node = record.root
        for move in moves:
            node = node.add(Node(move))
        return record

    @property
    def main_line(self) -> Path:
        return (0,) * len(self.root.line())

    @property
    def end(self) -> Node:
        """Of the main line."""
        return [self.root, *self.root.line()][-1]

    def moves_to(self, path: Path) -> list[str]:
        node, moves = self.root, []
        for index in path:
            node = node.children[index]
            moves.append(node.move)
        return moves

    def lines(self) -> list[Line]:
        """The main line, then every variation after its parent."""
        lines = [Line(0, 1, self.root.line())]
        for index, (_, first_ply, nodes) in enumerate(lines):
            # A variation's own first move has its alternatives in the parent line.
            forks = nodes if index else [self.root, *nodes]
            for ply, fork in enumerate(forks, first_ply + bool(index)):
                lines += [Line(index, ply, [n, *n.line()]) for n in fork.children[1:]]
        return lines

    def walk(self) -> Iterator[Node | None]:
        """Each move, depth first, and None whenever the last one is to be taken back."""
        stack: list[Node | None] = [*reversed(self.root.children)]
        while stack:
            yield (node := stack.pop())
            if node:
                stack += [None, *reversed(node.children)]
