"""What the pages' scripts are sent. `python -m tools.reply_types` writes the scripts' types."""

from itertools import zip_longest
from typing import Literal

from msgspec import Struct, field

from webapp.analysis.chart import Chart, ShownReason
from webapp.checker.report import Analysis, ReportedFault, ReportedName
from webapp.clubs.live_lesson import LiveLesson
from webapp.course.lessons import LessonGoal
from webapp.engines.evaluation import Value
from webapp.games.names import ShownName
from webapp.games.variant import Spelling
from webapp.records.flat import Book, FlatNode, FlatNote, Place
from webapp.studies.practice import GoalKind


class SentScreenshot(Struct):
    url: str
    unsure: list[str]
    is_flipped: bool = field(name="isFlipped")


class OpenedBook(Struct, omit_defaults=True):
    book: Book
    text: str | None = None  # If it fits the box.
    address: str | None = None  # If it fits one.
    screenshots: dict[int, SentScreenshot] = {}  # By the index of their item.


class StudyAccess(Struct, rename="camel"):
    id: str
    practice_id: str
    revision: int
    is_mine: bool


class BoardReport(Struct, kw_only=True):
    """What the rules say of a position. It names no good move, as the engine may be off."""

    verdict: str
    faults: list[ReportedFault]
    facts: list[str]
    position: str  # As a record's start.
    text: str  # What reads back as that.
    to_move: str | None
    result: str | None
    winner: str | None
    can_search: bool
    can_play_on: bool  # Whether a live game can begin here.
    legal_moves: list[str]
    marks: dict[str, list[str]]
    cycle_from: int | None
    answer: str | None
    returns: str | None
    opening: ReportedName | None
    order: Place | None  # Of play, for a bare board.
    picture: str  # As SVG, where the page has no board for the game.


class AcceptedMove(Struct):
    move: str
    spelling: Spelling
    report: BoardReport


class RefusedMove(Struct):
    refusal: str
    blockers: list[str]


class Mended(Struct):
    nodes: list[FlatNode]
    notes: list[FlatNote]


class Outline(Struct):
    verdict: str
    gist: str
    spellings: list[Spelling]  # Of its first moves.
    opening: ShownName | None  # A search finds its name in any language.


class MoveValue(Struct):
    move: str
    spelling: Spelling
    value: Value
    distance: int | None


class Assessment(Analysis, kw_only=True):
    """An analysis, with what a solution adds."""

    keys: list[str]
    key_spellings: list[Spelling]
    values: list[MoveValue]
    is_complete: bool


class ReviewNews(Struct, omit_defaults=True):
    share: float  # Of the work, that is done.
    place: int = 0  # In the queue.
    chart: Chart | None = None


class ListedPuzzle(Struct, kw_only=True):
    """It holds nothing of the answer."""

    key: str
    number: int
    title: str
    game: str
    start: str
    k: int | None
    rule: str | None
    text: str


class SpeltMove(Struct):
    move: str
    spelling: Spelling

    @classmethod
    def line(cls, moves: list[str], spellings: list[Spelling]) -> list["SpeltMove"]:
        """A game with one notation has no spellings."""
        return [cls(move, each or {}) for move, each in zip_longest(moves, spellings)]


class AdvisedMove(Struct):
    move: str
    spelling: Spelling | None
    reason: ShownReason


class Goal(Struct):
    kind: GoalKind
    opening: list[SpeltMove]  # Played for the student, whose side is not to move.
    moves: int | None  # The fewest that win.


class RatingStatus(Struct):
    """A solver's rating. Until the problem is settled, nothing is told of that."""

    rating: int
    is_provisional: bool
    change: int | None = None
    is_settled: bool = False
    comes_back: bool = False
    problem_rating: int | None = None
    themes: list[str] = []


class AssignedProblem(Struct, kw_only=True):
    """A rated problem, or a mistake of one's own. It holds nothing of the answer."""

    key: str
    game: str
    start: str
    k: int | None
    rule: str | None
    past: list[SpeltMove]
    goal: Goal
    mistake: SpeltMove | None = None
    is_repeat: bool
    text: str  # For Analysis.
    standing: RatingStatus


class ListedLesson(Struct, kw_only=True):
    key: str
    goal: LessonGoal
    sentence: str
    game: str
    start: str
    k: int | None
    rule: str | None
    past: list[str]
    is_guided: bool


class LessonStep(Struct, kw_only=True):
    """How a lesson stands after a move; or, if that was not right, how it stood before."""

    verdict: Literal["", "refused", "right", "wrong", "done", "lost"] = ""
    message: str = ""
    moves: list[str]
    legal_moves: list[str]
    stars: list[str] = []
    moves_to_go: int = 0  # The fewest that collect the stars.
    marks: dict[str, list[str]] = {}
    hint: str | None = None
    reason: ShownReason | None = None


class Hint(Struct, omit_defaults=True):
    """The piece to move; or, where a move is one cell, its row."""

    cell: str = ""
    row: int | None = None
    standing: RatingStatus | None = None

    @classmethod
    def of(cls, move: str) -> "Hint":
        row, comma, _ = move.partition(",")
        return cls(row=int(row)) if comma else cls(move[:2])


class AttemptReply(Struct, omit_defaults=True):
    verdict: str = ""
    message: str = ""
    line: list[SpeltMove] = []  # The defence to a right move, or the answer.
    reason: ShownReason | None = None  # Against a wrong move.
    is_done: bool = False
    comments: list[str] = []
    counts: bool = True
    standing: RatingStatus | None = None


class CountedVote(Struct):
    move: SpeltMove
    names: list[str]  # Only an organiser is told them.
    count: int


class ShownLesson(Struct, kw_only=True):
    """A live lesson, as one member may see it."""

    lesson: LiveLesson | None = None
    legal_moves: list[str] = []
    marks: dict[str, list[str]] = {}
    to_move: str = ""
    own_vote: SpeltMove | None = None
    answered: int = 0
    pupils: int = 0  # Who could answer. Only an organiser is told.
    votes: list[CountedVote] = []  # For a pupil, once they are revealed.


class WallBoard(Struct):
    id: str
    place: Place
    names: list[str]  # The first side's, and the second's.
    result: str
