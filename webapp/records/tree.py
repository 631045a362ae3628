"""A game as a tree of legal moves, with comments and marks."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from webapp.games.protocol import Setup

Path = tuple[int, ...]  # Which child is taken at each ply. The main line is all zeros.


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

    def add(self, child: "Node") -> "Node":
        self.children.append(child)
        return child


class Line(NamedTuple):
    """The main line or one variation, numbered as in a report."""

    parent: int
    ply: int
    nodes: list[Node]


class Unplayed(NamedTuple):
    """As they were written: the faulty move that ended the main line, and what came after it."""

    move: str
    rest: str


@dataclass(eq=False)
class Record:
    game: str
    setup: Setup
    tags: dict[str, str] = field(default_factory=dict)
    root: Node = field(default_factory=Node)
    unplayed: Unplayed | None = None  # Set only for writing.

    @classmethod
    def of_moves(cls, game: str, setup: Setup, moves: Iterable[str]) -> "Record":
        record = cls(game, setup)
        node = record.root
        for move in moves:
            node = node.add(Node(move))
        return record

    @property
    def main_line(self) -> Path:
        return (0,) * len(_followers(self.root))

    def moves_to(self, path: Path) -> list[str]:
        node, moves = self.root, []
        for index in path:
            node = node.children[index]
            moves.append(node.move)
        return moves

    def lines(self) -> list[Line]:
        """The main line, then every variation after its parent."""
        lines = [Line(0, 1, _followers(self.root))]
        for index, (_, first_ply, nodes) in enumerate(lines):
            # A variation's own first move has its alternatives in the parent line.
            forks = nodes if index else [self.root, *nodes]
            for ply, fork in enumerate(forks, first_ply + bool(index)):
                lines += [Line(index, ply, [n, *_followers(n)]) for n in fork.children[1:]]
        return lines

    def walk(self) -> Iterator[Node | None]:
        """Each move, depth first, and None whenever the last one is to be taken back."""
        stack: list[Node | None] = [*reversed(self.root.children)]
        while stack:
            yield (node := stack.pop())
            if node:
                stack += [None, *reversed(node.children)]


def _followers(node: Node) -> list[Node]:
    nodes = []
    while node.children:
        node = node.children[0]
        nodes.append(node)
    return nodes
