"""From a file's bytes to an upright RGB image of a size that can be searched."""

import io
import warnings

from PIL import Image, ImageOps

from webapp.records.written_tree import TooLarge
from webapp.text import ExplainedError, msg

MOST_PIXELS = 25_000_000
_MOST_PIXELS_SEARCHED = 9_000_000  # A larger picture is halved.
_FORMATS = ("PNG", "JPEG", "WEBP", "GIF", "BMP")
_TOO_MANY_PIXELS = msg(
    "The picture has more than {most} million pixels. Crop it to the board.",
    most=MOST_PIXELS // 1_000_000,
)


class DamagedPicture(ExplainedError):
    pass


def open_image(data: bytes) -> Image.Image:
    """Raises TooLarge, before any pixel is decoded, or DamagedPicture."""
    try:
        with warnings.catch_warnings(action="ignore"):  # Pillow warns of size and of bad tags.
            image: Image.Image = Image.open(io.BytesIO(data), formats=_FORMATS)
            if image.width * image.height <= MOST_PIXELS:
                return _flattened(ImageOps.exif_transpose(_reduced(image)))
    except Image.DecompressionBombError:
        pass
    except Exception as error:  # Pillow's decoders raise errors of many kinds.
        cause = msg("This picture is damaged or cut short. Save it again, or take a screenshot.")
        raise DamagedPicture(cause) from error
    raise TooLarge(_TOO_MANY_PIXELS)


def _reduced(image: Image.Image) -> Image.Image:
    if image.mode == "I;16":
        image = image.point(lambda level: level / 256)
    if image.mode not in ("RGB", "L"):
        image = image.convert("RGBA")
    if image.width * image.height > _MOST_PIXELS_SEARCHED:
        image.thumbnail((image.width // 2, image.height // 2), reducing_gap=1)
    return image


def _flattened(image: Image.Image) -> Image.Image:
    """What is transparent becomes white, as on a page."""
    if not image.has_transparency_data:
        return image.convert("RGB")
    page = Image.new("RGBA", image.size, "white")
    return Image.alpha_composite(page, image.convert("RGBA")).convert("RGB")
