"""What a live lesson needs of a study, and of the rules."""

from typing import NamedTuple

import msgspec

from webapp.games.variant import Spelling
from webapp.jobs.studies import unpack
from webapp.records.flat import Place, restore
from webapp.text import ExplainedError, msg


class LessonPosition(NamedTuple):
    to_move: str
    marks: dict[str, list[str]]
    spellings: dict[str, Spelling]  # Of each legal move.


def position_at(place: Place) -> LessonPosition:
    """Raises ExplainedError."""
    if not (record := place.record()).is_playable:
        raise ExplainedError(msg("This position cannot be played on."))
    play = record.play
    judged = play.judge()
    return LessonPosition(
        play.to_move, judged.marks, {move: play.spell(move) for move in judged.legal_moves}
    )


def study_item(stored: bytes, index: int) -> bytes:
    """With each node's spelling, and the titles of all that can be taught."""
    items = [each for each in unpack(stored).items if each.nodes and restore(each).is_playable]
    if not items:
        raise ExplainedError(msg("This study has no position to show."))
    item = items[index := min(index, len(items) - 1)]
    spellings = [{}, *restore(item).spellings().values()]
    titles = [each.title for each in items]
    return msgspec.json.encode(
        {"titles": titles, "index": index, "item": item, "spellings": spellings}
    )
