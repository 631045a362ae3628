"""Plays written moves by a game's rules, and so makes a tree of them."""

from typing import NamedTuple

from webapp.games.faults import IllegalMove, NotAMove
from webapp.games.variant import Play, Variant
from webapp.records.tree import NO_MOVE, Node
from webapp.records.written_tree import WrittenLine, WrittenMove, WrittenTree
from webapp.text import Message, msg

_NO_MOVE_HERE = msg("A move is missing here, or could not be read.")
_UNREACHED = msg("The line that it branches from does not get that far.")
_RETRIES = 4  # How many times over a line's moves may be played to settle its ambiguous ones.


class MoveReader:
    """One way to read written moves, with a game that follows them."""

    def __init__(self, variant: Variant, play: Play) -> None:
        self.variant, self.play = variant, play

    def options(self, written: WrittenMove) -> list[str]:
        """The legal moves that it could mean: at least one. Raises IllegalMove."""
        move = self.play.read_move(written.text, typed=True)
        self.require_turn(written, [move])
        return [move]

    def play_usual(self, written: list[WrittenMove], first: int) -> list[str]:
        """Play on from one of the moves for as long as a quicker way than `options` serves."""
        return []

    def require_turn(self, written: WrittenMove, cells: list[str]) -> None:
        if written.side not in (None, self.play.to_move):
            side = self.variant.side_name(self.play.to_move)
            raise IllegalMove(msg("It is {side}'s turn.", side=side), cells)

    def respell(self, text: str) -> str:
        """A move that is not played, in a form that means the same under the usual reading."""
        return text


class Stop(NamedTuple):
    """Why a line ends before its last written move."""

    code: str  # illegal_move, malformed or ambiguous.
    written: WrittenMove
    cause: Message
    cells: list[str] = []  # noqa: RUF012 - never changed


class Played(NamedTuple):
    moves: list[str]
    stop: Stop | None = None
    rivals: list[list[str]] = []  # noqa: RUF012 - the whole lines that an ambiguous move allows


def play_line(reader: MoveReader, line: WrittenLine) -> Played:
    """Leave the reader after the moves returned. Later moves settle an ambiguous one."""
    written = line.moves
    if line.unless_second_starts and reader.play.to_move == reader.variant.sides[0]:
        index, wrong = line.unless_second_starts
        written = [*written[:index], wrong]
    moves: list[str] = []
    untried: list[tuple[int, str]] = []
    stop = _play_on(reader, written, moves, untried)
    if not untried:
        return Played(moves, stop)
    best = [Played(moves[:], stop)]
    budget = _RETRIES * len(written) + 500
    while untried and budget > 0:
        index, move = untried.pop()
        _go_to(reader, moves, index, [move])
        stop = _play_on(reader, written, moves, untried)
        budget -= len(moves) - index + len(moves) // 50
        if len(moves) >= len(best[0].moves):
            tied = best if len(moves) == len(best[0].moves) else []
            best = [*tied, Played(moves[:], stop)]
    lines = [each.moves for each in best]
    lines += [[*moves[:index], move] for index, move in untried]
    if len(lines) == 1:
        _go_to(reader, moves, 0, best[0].moves)
        return best[0]
    fork = next(i for i, column in enumerate(zip(*lines, strict=False)) if len(set(column)) > 1)
    _go_to(reader, moves, 0, lines[0][:fork])
    names = [reader.play.notated(move) for move in reader.options(written[fork])]
    cause = msg("It fits more than one move: {moves}.", moves=names)
    rivals = {each.moves[fork]: each.moves for each in best if not each.stop}
    return Played(moves, Stop("ambiguous", written[fork], cause), list(rivals.values()))


def _play_on(
    reader: MoveReader, written: list[WrittenMove], moves: list[str], untried: list[tuple[int, str]]
) -> Stop | None:
    while True:
        moves += reader.play_usual(written, len(moves))
        if (index := len(moves)) >= len(written):
            return None
        move = written[index]
        if move.problem or move.text == NO_MOVE:
            return Stop("malformed", move, move.problem or _NO_MOVE_HERE)
        try:
            options = reader.options(move)
        except NotAMove:
            return Stop("malformed", move, not_a_move(move.text))
        except IllegalMove as error:
            return Stop("illegal_move", move, error.message, list(error.cells))
        if len(options) > 1:
            untried += [(index, other) for other in options[1:]]
        reader.play.push(options[0])
        moves.append(options[0])


def not_a_move(text: str) -> Message:
    return msg("“{text}” is not a move.", text=text)


def unclear(words: str) -> Message:
    return msg(
        "Qipan cannot tell from “{text}” what was played. Leave only the move there, or put the "
        "words in braces.",
        text=" ".join(words[:60].split()),
    )


def only_mentioned(text: str) -> Message:
    return msg("“{text}” is only mentioned in a remark, and was not played.", text=text)


def _go_to(reader: MoveReader, moves: list[str], kept: int, more: list[str]) -> None:
    while len(moves) > kept:
        reader.play.pop()
        moves.pop()
    for move in more:
        reader.play.push(move)
        moves.append(move)


def build_tree(reader: MoveReader, tree: WrittenTree, main: Played) -> tuple[Node, list[Stop]]:
    """The tree, and why variations were cut. `reader` stands after `main`, and is used up."""
    root = Node(comment="\n".join(tree.main.intro))
    stops = []

    def enter(number: int, base: Node, played: Played) -> tuple[list[Node], list[int]]:
        """Return the line's nodes, and its variations that can be reached."""
        line = tree.lines[number]
        nodes = [base]
        count = len(played.moves)
        for move, written in zip(played.moves, line.moves, strict=False):
            nodes.append(nodes[-1].add(Node(move, written.mark, "\n".join(written.comments))))
        if number and count:
            nodes[1].intro = "\n".join(line.intro)
        variations = sorted(tree.variations[number], key=lambda n: (tree.lines[n].index, -n))
        reached = [each for each in variations if tree.lines[each].index <= count]
        if played.stop or len(reached) < len(variations):
            rest = tree.unplayed(number, count, reader.respell).children
            if played.stop and all(
                played.stop.written is not each for each in line.moves[count:][:1]
            ):
                rest = [Node(NO_MOVE, children=rest)]
            holder = nodes[-1] if played.stop else base
            holder.unplayed = [*holder.unplayed, *rest]
            if not played.stop:
                stops.append(Stop("malformed", tree.lines[variations[-1]].moves[0], _UNREACHED))
        return nodes, reached

    # Each line is taken back move by move, and its variations played on the way.
    stack = [enter(0, root, main)]
    end = stack[0][0][-1]
    before_end = stack[0][0][-2] if main.moves else None
    while stack and len(tree.lines) > 1:
        nodes, waiting = stack[-1]
        line = tree.lines[waiting[-1] if waiting else 0]
        if waiting and line.index == len(nodes) - 1:
            played = play_line(reader, line)
            stops += [played.stop] if played.stop else []
            stack.append(enter(waiting.pop(), nodes[-1], played))
        elif len(nodes) > 1:
            nodes.pop()
            reader.play.pop()
        else:
            stack.pop()
    _keep_main_line(end, before_end, is_stopped=bool(main.stop))
    return root, stops


def _keep_main_line(end: Node, before_end: Node | None, *, is_stopped: bool) -> None:
    """Variations that go on from the main line's end must not lengthen it."""
    onward = Node(end.move, children=end.children, unplayed=() if is_stopped else end.unplayed)
    if not (onward.children or onward.unplayed):
        return
    end.children = []
    if before_end:
        before_end.add(onward)
        end.unplayed = end.unplayed if is_stopped else ()
    else:
        first = [] if is_stopped else [Node(NO_MOVE)]
        end.unplayed = [*first, *end.unplayed, *map(Node.as_written, onward.children)]
