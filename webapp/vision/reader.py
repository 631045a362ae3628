"""A picture's boards as items."""

import io
from collections.abc import Iterator, Mapping

from PIL import Image

from webapp.formats.five.boards import new_record
from webapp.formats.written_record import WrittenRecord, unreadable
from webapp.games.faults import Fault
from webapp.games.registry import GAMES
from webapp.games.tictactoe.grid import COLUMNS
from webapp.games.xiangqi.fen import OPENING, Layout
from webapp.games.xiangqi.geometry import NAMES
from webapp.games.xiangqi.notation.points import point_name
from webapp.records.record import Screenshot
from webapp.text import msg
from webapp.vision.boards import FoundBoard, find_boards
from webapp.vision.image import DamagedPicture, open_image
from webapp.vision.stones import Stones, find_stones, looks_like_go

MOST_UNSURE = 10
_CROP_SIZE = (600, 700)
_GO = msg("This looks like Go. If it is five in a row, choose its rule in the options.")
_NO_BOARD = msg(
    "No position was found in this picture. Try a screenshot or a flat scan that shows the whole "
    "board upright, with black and white stones or with Chinese characters on its pieces. A "
    "photograph of a real board at an angle cannot be read, but you can set the position up by "
    "hand."
)


def read_picture(data: bytes, game: str | None) -> Iterator[WrittenRecord]:
    """Raises TooLarge."""
    try:
        image = open_image(data)
    except DamagedPicture as error:
        yield unreadable("malformed", error.message, format="picture")
        return
    if game != "xiangqi" and (stones := find_stones(image)):
        is_go = not game and looks_like_go(stones.rows)
        yield unreadable("unrecognised", _GO, format="picture") if is_go else _stones_item(stones)
    elif game != "tictactoe" and (boards := find_boards(image)):
        yield from map(_xiangqi_item, boards)
    else:
        yield unreadable("unrecognised", _NO_BOARD, format="picture")


def _stones_item(stones: Stones) -> WrittenRecord:
    item = new_record(None, (0, 0), "picture")
    size = len(stones.rows)
    item.start = "/".join(stones.rows)
    unsure = {f"{row},{column}": f"{COLUMNS[column]}{size - row}" for row, column in stones.unsure}
    return _with_picture(item, stones.crop, unsure)


def _xiangqi_item(board: FoundBoard) -> WrittenRecord:
    (points, unsure, is_flipped, _), crop = board
    layout = Layout(tuple(points))
    item = WrittenRecord(
        GAMES["xiangqi"], layout.fen, format="picture", side_known=layout == OPENING
    )
    named = {NAMES[point]: point_name(point) for point in unsure}
    return _with_picture(item, crop, named, is_flipped=is_flipped)


def _with_picture(
    item: WrittenRecord,
    crop: Image.Image,
    unsure: Mapping[str, object],
    *,
    is_flipped: bool = False,
) -> WrittenRecord:
    """`unsure` has each cell's name in a sentence."""
    crop.thumbnail(_CROP_SIZE)
    crop.save(jpeg := io.BytesIO(), "JPEG", quality=82)
    item.screenshot = Screenshot(jpeg.getvalue(), [*unsure], is_flipped)
    item.note("picture", msg("This was read from a picture. Compare the two before you trust it."))
    if unsure:
        item.note("unsure", msg("Points in doubt: {cells}.", cells=[*unsure.values()]))
    if len(unsure) > MOST_UNSURE:  # There is no verdict, but the position is there to be corrected.
        said = msg(
            "{n} points are in doubt, so this picture is not judged. Correct the position, "
            "or try a screenshot or a flat scan.",
            n=len(unsure),
        )
        item.root.fault = Fault("ambiguous", said, item.screenshot.unsure)
    return item
