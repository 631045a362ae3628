"""Reviews a game, so that its chances change only at the moves that are marked.

The search is limited by work and begins with an empty memory, so a game always gets one review.
"""

from collections.abc import Callable
from dataclasses import replace

from webapp.analysis.move_review import LEAST_LOSS, MoveReview, expected_points
from webapp.engines.evaluation import Continuation, Evaluation, Value
from webapp.engines.limits import Limit
from webapp.engines.registry import searches_for
from webapp.engines.resources import Resources
from webapp.engines.scores import DECIDED, MATE
from webapp.games.five.rules import PASS
from webapp.records.record import Record

# Each is a multiple of the work for one move.
_SECOND_LOOK = 0.5  # At the best move. The engine has just searched that line.
_DEEPER_LOOK = 2  # At a swing that no mistake accounts for.
_LAST_STAND = 6  # To show that the game was lost before a move that loses.
_LONG_LINE = 8  # Plies.
_REVERSED = {Value.WIN: Value.LOSS, Value.LOSS: Value.WIN}


def review_game(
    record: Record, seconds: float, resources: Resources, on_move: Callable[[], None]
) -> list[MoveReview]:
    """Raises WarmingUp."""
    resources = resources.repeatable()
    searches_for(record.variant, record.play)[0].forget(resources)
    return _Reviewer(record, seconds, resources).review(len(record.moves), on_move)


def review_last_move(record: Record, seconds: float, resources: Resources) -> MoveReview:
    """It waits for no table. Raises WarmingUp."""
    searches_for(record.variant, record.play)[0].forget(resources)
    return _Reviewer(record, seconds, resources.building_up_to(0)).review(1, lambda: None)[0]


def unjudged_stones(swap2_tag: str) -> int:
    """The stones of a swap2 opening aim at a level game, not at the best for their colour."""
    return {"3": 3, "5": 5}.get(swap2_tag, 0)


def _loss(before: Evaluation, after: Evaluation) -> float:
    return expected_points(before) - (1 - expected_points(after))


def _by_way_of(move: str, after: Evaluation, before: Evaluation) -> Evaluation:
    """`before`, with a move's own line and score in place of the engine's choice."""
    rest, score = after.lines[0] if after.lines else Continuation([], None)
    if score is None and before.score is not None:  # The game is over.
        score = round(MATE * (2 * expected_points(after) - 1))
    if score is not None:
        score = -score + (abs(score) >= DECIDED) * (1 if score > 0 else -1)
    found = replace(before, lines=[Continuation([move, *rest], score)])
    if after.value != Value.LOSS or move == PASS:
        return found
    line = [move, *after.line]
    moves = (after.moves or 0) + 1
    return replace(found, value=Value.WIN, moves=moves, line=line, keys=[move])


class _Reviewer:
    def __init__(self, record: Record, seconds: float, resources: Resources) -> None:
        self.variant = record.variant
        self.seconds = seconds
        self.resources = resources
        self.play = record.variant.play(record.start, record.moves)
        self.moves = record.moves
        self.unjudged = unjudged_stones(record.tags.get("Swap2", ""))

    def review(self, plies: int, on_move: Callable[[], None]) -> list[MoveReview]:
        """Of the last moves. They are searched backwards, so the engine knows what each led to."""
        play = self.play
        found = [self._evaluate()]
        for _ in range(plies):
            move = play.moves[-1]
            after = self._forfeit() or found[-1]
            play.pop()
            found.append(self._before(move, after))
            on_move()
        before = found.pop()
        reviews = []
        for move in self.moves[-plies:]:
            ply = len(play.moves) + 1
            side = play.to_move
            with play.after([move]):
                following = self._after(move, before, found.pop())
                after = self._forfeit() or following
            is_best = move == before.best or move in before.keys
            loss = 0 if is_best or ply <= self.unjudged else max(_loss(before, after), 0)
            before = self._lengthened(before) if loss >= LEAST_LOSS else before
            spellings = play.spell(move), play.spell_line(before.lines[0].moves)
            play.push(move)
            after = self._lengthened(after) if loss >= LEAST_LOSS else after
            reviews.append(MoveReview(ply, side, move, before, after, loss, *spellings))
            before = following
        return reviews

    def _result(self) -> Evaluation | None:
        outcome = self.play.outcome()
        value = {None: Value.DRAW, self.play.to_move: Value.WIN}.get(outcome.winner, Value.LOSS)
        return Evaluation(value=value, moves=0) if outcome.over else None

    def _forfeit(self) -> Evaluation | None:
        """A record of renju may go on past a forbidden move, which lost."""
        return self._result() if self.variant.has_stones else None

    def _lengthened(self, found: Evaluation) -> Evaluation:
        """A search that is stopped may leave a line too short to show what it wins."""
        if (
            found.is_proved
            or found.score is None
            or len(line := found.lines[0].moves) >= _LONG_LINE
        ):
            return found
        with self.play.after(line):
            more = [move for each in self._evaluate(_SECOND_LOOK).lines for move in each.moves]
        return replace(found, lines=[Continuation([*line, *more], found.score)])

    def _search(self, share: float = 1) -> Evaluation:
        searches, position = searches_for(self.variant, self.play)
        searches.ask_for_table(position, self.resources)
        return searches.analyse(position, Limit.work(share * self.seconds), 1, self.resources)

    def _evaluate(self, share: float = 1) -> Evaluation:
        return self._result() or self._search(share)

    def _before(self, move: str, after: Evaluation) -> Evaluation:
        """Of the position before a move. It agrees with `after`, or names a better move."""
        before = self._search()
        if self.variant.has_stones and after.value == Value.WIN and not before.is_proved:
            before = self._search(_LAST_STAND) if after.line and move != PASS else before
        if before.is_proved:
            return before
        if after.value == Value.LOSS and after.line:
            return _by_way_of(move, after, before)
        if before.score is None or abs(_loss(before, after)) < LEAST_LOSS:
            return before
        if before.best == move or _loss(before, after) < 0:
            before = self._search(_DEEPER_LOOK)
            if before.is_proved or abs(_loss(before, after)) < LEAST_LOSS:
                return before
        if before.best != move and _loss(before, after) > 0:
            # The move was searched a ply deeper than the best one, which gets that look too.
            with self.play.after([before.best]):
                checked = _by_way_of(before.best, self._evaluate(_SECOND_LOOK), before)
            if checked.is_proved or _loss(checked, after) > 0:
                return checked if checked.is_proved else min(checked, before, key=expected_points)
        return _by_way_of(move, after, before)

    def _after(self, move: str, before: Evaluation, after: Evaluation) -> Evaluation:
        """Of the position after a move, with what was proved before it."""
        is_kept = before.value == Value.LOSS or (before.value == Value.WIN and move in before.keys)
        if after.is_proved or not is_kept:
            return after
        if before.line[:1] != [move] or len(before.line) < 2:
            deeper = self._search(_LAST_STAND)
            return deeper if deeper.is_proved else after
        line = before.line[1:]
        value = _REVERSED[before.value]
        keys, sign = (line[:1], 1) if value == Value.WIN else ([], -1)
        score = None if after.score is None else sign * (MATE - len(line))
        proved = replace(after, value=value, moves=(len(line) + 1) // 2, line=line, keys=keys)
        return replace(proved, lines=[Continuation(line, score)], keys_complete=False)
