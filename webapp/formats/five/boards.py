"""What the readers of five in a row share."""

from webapp.formats.source import Source
from webapp.formats.written_record import WrittenRecord, record_at
from webapp.games.five.play import RUN
from webapp.games.five.rules import natural_mover
from webapp.games.five.variant import USUAL_SIZE
from webapp.games.tictactoe.grid import empty_position
from webapp.text import Message, msg


def new_record(
    source: Source | None, span: tuple[int, int], format: str, size: int = USUAL_SIZE
) -> WrittenRecord:
    record = record_at(source, span, "tictactoe", format)
    record.start = empty_position(size)
    record.k = RUN
    return record


def put_stone(record: WrittenRecord, row: int, column: int, mark: str) -> None:
    at = row * (record.start.index("/") + 1) + column
    record.start = record.start[:at] + mark + record.start[at + 1 :]


def name_mover(record: WrittenRecord, side: str) -> None:
    """Where the stones imply another, that makes it a composed problem."""
    if " " not in record.start and natural_mover(record.start) != side:
        record.start += f" {side}"


def bad_size(most: int) -> Message:
    return msg(
        "The board must be square, from {least}×{least} to {most}×{most}.", least=RUN, most=most
    )
