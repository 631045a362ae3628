"""A picture's boards as items."""

import io
from collections.abc import Iterator

from webapp.formats.items import Document, ParsedItem, Screenshot, unreadable
from webapp.formats.source import Source
from webapp.formats.xiangqi.item import XiangqiItem
from webapp.games.faults import Fault
from webapp.games.xiangqi.fen import OPENING, Layout
from webapp.games.xiangqi.geometry import NAMES
from webapp.games.xiangqi.notation.points import point_name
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


class _Reading(XiangqiItem):
    def load(self, source: Source) -> Document:
        """With too much in doubt there is no verdict, but the position is there to be corrected."""
        super().load(source)
        unsure = self.screenshot.unsure if self.screenshot else []
        if self.record and len(unsure) > MOST_UNSURE:
            said = msg(
                "{n} points are in doubt, so this picture is not judged. Correct the position, "
                "or try a screenshot or a flat scan.",
                n=len(unsure),
            )
            self.fault = self.record.root.fault = Fault("ambiguous", said, unsure)
        return self


def read_picture(data: bytes) -> Iterator[ParsedItem]:
    """Raises TooLarge."""
    try:
        boards = find_boards(open_image(data))
    except DamagedPicture as error:
        yield unreadable("malformed", error.message, format="picture")
        return
    yield from map(_item, boards)
    if not boards:
        yield unreadable("unrecognised", _NO_BOARD, format="picture")


def _item(board: FoundBoard) -> XiangqiItem:
    (points, unsure, is_flipped, _), crop = board
    layout, jpeg = Layout(tuple(points)), io.BytesIO()
    crop.thumbnail(_CROP_SIZE)
    crop.save(jpeg, "JPEG", quality=82)
    item = _Reading(format="picture", layout=layout, has_layout=True)
    item.side_known = layout == OPENING
    item.screenshot = Screenshot(jpeg.getvalue(), [NAMES[point] for point in unsure], is_flipped)
    item.note("picture", msg("This was read from a picture. Compare the two before you trust it."))
    if unsure:
        item.note("unsure", msg("Points in doubt: {cells}.", cells=[*map(point_name, unsure)]))
    return item
