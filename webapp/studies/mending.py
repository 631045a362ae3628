"""Plays on from where a record stopped, once its faulty move or its start has been put right."""

from dataclasses import replace

from webapp.formats.loading import load
from webapp.formats.written import WrittenRecord
from webapp.records.record import Record
from webapp.records.tree import NO_MOVE, Node
from webapp.records.written import WrittenTree


def mend(record: Record) -> Record | None:
    """Change the record in place. Return the reading of the moves, or None if none is due.

    A move that was played at a fault takes the faulty one's place, or else goes before it:
    whichever lets more of the record be played.
    """
    line = [record.root, *record.root.line()]
    due = (
        n
        for n, node in enumerate(line)
        if node.unplayed and bool(node.fault) == bool(node.children)
    )
    if (ply := next(due, None)) is None:
        return None
    host, choices = line[ply], [[*line[ply].unplayed]]
    if host.children:
        move, (faulty, *others) = host.children[0].move, host.unplayed
        choices = [[replace(faulty, move=move), *others]]
        if faulty.move != NO_MOVE:
            choices.append([Node(move, children=[*host.unplayed])])
    before = [node.move for node in line[1 : ply + 1]]
    read = max((_read(record, before, rest) for rest in choices), key=_progress)
    if not read.start:
        return read
    played = [read.root, *read.root.line()]
    host.unplayed, host.fault = (), None
    _merge(host, played[ply])
    if ply:  # A variation that goes on from the end repeats the last move.
        line[ply - 1].children += played[ply - 1].children[1:]
    return read


def _progress(read: Record) -> tuple[bool, int]:
    """Going before the faulty move adds a ply, which is no progress by itself."""
    if not read.start:
        return False, 0
    return not read.end.fault, -sum(len(node.line()) for node in read.end.unplayed[:1])


def _read(record: Record, before: list[str], rest: list[Node]) -> Record:
    whole = Record.of_moves(record.variant, record.start, before)
    whole.end.children = rest
    tree, first_rank = (
        WrittenTree.of_nodes(whole.root.children),
        0 if record.root.children else None,
    )
    return load(
        WrittenRecord(
            record.variant, record.start, tree=tree, k=record.variant.k, first_rank=first_rank
        )
    )


def _merge(own: Node, new: Node) -> None:
    """The new moves go first. One that is there already keeps its words, and gains the others."""
    pairs = [(own, new)]
    for own, new in pairs:
        own.comment = "\n".join(filter(None, dict.fromkeys([new.comment, own.comment])))
        own.intro = "\n".join(filter(None, dict.fromkeys([own.intro, new.intro])))
        own.mark = " ".join(dict.fromkeys([*own.mark.split(), *new.mark.split()]))
        own.unplayed, own.fault = [*new.unplayed, *own.unplayed], new.fault or own.fault
        known, merged = own.children, []
        for child in new.children:
            same = next((each for each in known if each.move == child.move), None)
            # At a new fault the known moves would pass for its mending, so they stay beside it.
            if same and not (child.fault and same.children):
                known.remove(same)
                pairs.append((same, child))
                merged.append(same)
            else:
                merged.append(child)
        own.children = merged + known
