"""Plays on from where a record stopped, once its faulty move or its start has been put right."""

from dataclasses import replace

from webapp.formats.written_record import WrittenRecord
from webapp.paste.loading import load
from webapp.records.record import Record
from webapp.records.tree import NO_MOVE, Node
from webapp.records.written_tree import WrittenTree


def mend(record: Record) -> Record | None:
    """Change the record in place. Return the reading of the moves, or None if none is due."""
    line = [record.root, *record.root.line()]
    for ply, node in enumerate(line):
        if node.unplayed and bool(node.fault) == bool(node.children):
            move = node.children[0].move if node.children else None
            return _play_on(record, line[: ply + 1], move, [*node.unplayed])
    return None


def replace_move(record: Record, line: list[Node]) -> Record:
    """The last move of a line from the root takes the place of the record's own move there.

    If that move was legal, its line stays as a variation.
    """
    *_, host, chosen = line
    order = [*host.children]
    is_a_variations_first = host.unplayed and not host.fault and order[0] is not chosen
    read = _play_on(record, line[:-1], chosen.move, [*host.unplayed] or [order[0].as_written()])
    if is_a_variations_first:
        host.children.sort(key=lambda node: order.index(node) if node in order else len(order))
    for node in {*record.root.walk()} - {*record.root.line()}:
        if node:
            node.fault = None  # Only the main line has one.
    return read


def _play_on(record: Record, line: list[Node], move: str | None, rest: list[Node]) -> Record:
    """`move` replaces the faulty move, or else goes before it: whichever lets more be played."""
    choices = [rest]
    faulty, *others = rest
    if move:
        choices = [[replace(faulty, move=move), *others]]
        choices += [[Node(move, children=rest)]] * (faulty.move != NO_MOVE)
    before = [node.move for node in line[1:]]
    read = max((_read(record, before, each) for each in choices), key=_progress)
    if read.start:
        played = [read.root, *read.root.line()]
        host = line[-1]
        host.unplayed, host.fault = (), None
        _merge(host, played[len(before)])
        if before:  # A variation that goes on from the end repeats the last move.
            line[-2].children += played[len(before) - 1].children[1:]
    return read


def _progress(read: Record) -> tuple[bool, int]:
    """Going before the faulty move adds a ply, which is no progress by itself."""
    if not read.start:
        return False, 0
    return not read.end.fault, -sum(len(node.line()) for node in read.end.unplayed[:1])


def _read(record: Record, before: list[str], rest: list[Node]) -> Record:
    whole = Record.of_moves(record.variant, record.start, before)
    whole.end.children = rest
    written = WrittenRecord(record.variant, record.start, k=record.variant.k)
    written.rule = record.variant.rule
    written.is_rule_asked = True
    written.tree = WrittenTree.of_nodes(whole.root.children)
    written.first_rank = 0 if record.root.children else None
    return load(written)


def _merge(own: Node, new: Node) -> None:
    """The new moves go first. One that is there already keeps its words, and gains the others."""
    pairs = [(own, new)]
    for own, new in pairs:
        own.comment = "\n".join(filter(None, dict.fromkeys([new.comment, own.comment])))
        own.intro = "\n".join(filter(None, dict.fromkeys([own.intro, new.intro])))
        own.mark = " ".join(dict.fromkeys([*own.mark.split(), *new.mark.split()]))
        own.unplayed = [*new.unplayed, *own.unplayed]
        own.fault = new.fault or own.fault
        known = own.children
        merged = []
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
