"""A tree of moves, with comments and marks."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from webapp.games.faults import Fault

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
    fault: Fault | None = None  # Why the main line ends here, or why nothing could be read.

    def add(self, child: "Node") -> "Node":
        self.children.append(child)
        return child

    def line(self) -> list["Node"]:
        """The moves that go on from it."""
        nodes, node = [], self
        while node.children:
            nodes.append(node := node.children[0])
        return nodes

    def as_written(self) -> "Node":
        """A copy, in which the moves that were not played follow those that were."""
        pairs = [(self, Node(self.move, self.mark, self.comment, self.intro))]
        for node, copy in pairs:
            for each in (*node.children, *node.unplayed):
                pairs.append((each, copy.add(Node(each.move, each.mark, each.comment, each.intro))))
        return pairs[0][1]

    def walk(self) -> Iterator["Node | None"]:
        """Each later move, depth first, and None whenever the last one is to be taken back."""
        stack: list[Node | None] = [*reversed(self.children)]
        while stack:
            yield (node := stack.pop())
            if node:
                stack += [None, *reversed(node.children)]
