"""What a lesson answers to a move."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from webapp.analysis.reasons.explaining import Reason
from webapp.text import Message

StepVerdict = Literal["right", "wrong", "done", "lost"]


class LessonVerdict(NamedTuple):
    verdict: StepVerdict
    said: Sequence[Message] = ()
    reply: str | None = None
    reason: Reason | None = None  # Its line is played out on the board.
