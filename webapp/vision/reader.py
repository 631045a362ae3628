"""A picture's boards as items."""

import io
from collections.abc import Iterator

from webapp.formats.written import WrittenRecord, unreadable
from webapp.games.faults import Fault
from webapp.games.registry import GAMES
from webapp.games.xiangqi.fen import OPENING, Layout
from webapp.games.xiangqi.geometry import NAMES
from webapp.games.xiangqi.notation.points import point_name
from webapp.records.record import Screenshot
from webapp.text import msg
from webapp.vision.boards import FoundBoard, find_boards
from webapp.vision.image import DamagedPicture, open_image

MOST_UNSURE = 10
_CROP_SIZE = (600, 700)
_NO_BOARD = msg(
    "No xiangqi position was found in this picture. Try a screenshot or a flat scan that shows "
    "the whole board upright, with Chinese characters on its pieces. A photograph of a real board "
    "at an angle cannot be read, but you can set the position up by hand."
)


def read_picture(data: bytes) -> Iterator[WrittenRecord]:
    """Raises TooLarge."""
    try:
        boards = find_boards(open_image(data))
    except DamagedPicture as error:
        yield unreadable("malformed", error.message, format="picture")
        return
    yield from map(_item, boards)
    if not boards:
        yield unreadable("unrecognised", _NO_BOARD, format="picture")


def _item(board: FoundBoard) -> WrittenRecord:
    (points, unsure, is_flipped, _), crop = board
    layout, jpeg = Layout(tuple(points)), io.BytesIO()
    crop.thumbnail(_CROP_SIZE)
    crop.save(jpeg, "JPEG", quality=82)
    item = WrittenRecord(
        GAMES["xiangqi"], layout.fen, format="picture", side_known=layout == OPENING
    )
    item.screenshot = Screenshot(jpeg.getvalue(), [NAMES[point] for point in unsure], is_flipped)
    item.note("picture", msg("This was read from a picture. Compare the two before you trust it."))
    if unsure:
        item.note("unsure", msg("Points in doubt: {cells}.", cells=[*map(point_name, unsure)]))
    if len(unsure) > MOST_UNSURE:  # There is no verdict, but the position is there to be corrected.
        said = msg(
            "{n} points are in doubt, so this picture is not judged. Correct the position, "
            "or try a screenshot or a flat scan.",
            n=len(unsure),
        )
        item.root.fault = Fault("ambiguous", said, item.screenshot.unsure)
    return item
