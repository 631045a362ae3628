import pytest
from PIL import ExifTags, Image, ImageDraw

from tests.support.screenshots import (
    IMPOSSIBLE_ROWS,
    ROWS,
    body,
    opened,
    saved,
    with_a_piece_covered,
    with_many_points_covered,
)
from webapp.checker import check


def rows_read(data):
    return [report.position.split()[0] for report in check(data)]


@pytest.mark.parametrize("name", ["wood.jpg", "window-black-below.jpg", "chequered.webp"])
def test_a_position_is_read_and_said_to_come_from_a_picture(name):
    (report,) = check(body(name))
    assert (report.format, report.verdict) == ("picture", "valid")
    assert report.position.startswith(f"{ROWS} w")
    assert {"picture", "side_assumed"} <= {note.code for note in report.notes}


@pytest.mark.parametrize("angle", [-7, -2, 4, 7])
def test_askew(angle):
    turned = opened().rotate(angle, Image.Resampling.BICUBIC, expand=True, fillcolor="white")
    assert rows_read(saved(turned)) == [ROWS]


@pytest.mark.parametrize("width", [250, 1400, 3200])
def test_at_any_size(width):
    image = opened()
    sized = image.resize((width, image.height * width // image.width), Image.Resampling.LANCZOS)
    assert rows_read(saved(sized, "JPEG", quality=90)) == [ROWS]


@pytest.mark.parametrize(
    ("kind", "mode"), [("PNG", "P"), ("PNG", "RGBA"), ("JPEG", "CMYK"), ("WEBP", "RGB")]
)
def test_however_it_was_saved(kind, mode):
    assert rows_read(saved(opened().convert(mode), kind)) == [ROWS]


@pytest.mark.parametrize("width", [420, 3200])
def test_the_cameras_rotation_tag_is_respected(width):
    tags = Image.Exif()
    tags[ExifTags.Base.Orientation] = 6
    on_its_side = opened().resize((width, width * 21 // 20)).transpose(Image.Transpose.ROTATE_90)
    assert rows_read(saved(on_its_side, "JPEG", exif=tags)) == [ROWS]


def test_a_pages_diagrams_are_read_in_order():
    page = Image.new("RGB", (1000, 1050), "white")
    for name, corner in (("wood", (30, 40)), ("impossible", (520, 30)), ("wood", (40, 560))):
        page.paste(opened(f"{name}.jpg").resize((430, 460)), corner)
    assert rows_read(saved(page)) == [ROWS, IMPOSSIBLE_ROWS, ROWS]


def test_the_rules_do_not_repair_a_clear_picture_of_an_impossible_position():
    (report,) = check(body("impossible.jpg"))
    assert (report.verdict, report.position.split()[0]) == ("impossible", IMPOSSIBLE_ROWS)


def test_a_picture_with_many_doubts_gets_no_verdict():
    (report,) = check(with_many_points_covered())
    assert (report.verdict, report.result) == ("unreadable", None)
    assert "in doubt" in str(report.faults[0].message)


def test_a_covered_point_is_in_doubt():
    assert "b0" in check(with_a_piece_covered())[0].marks["unsure"]
    assert "b0" not in check(body("wood.jpg"))[0].marks["unsure"]


def squared_paper():
    image = Image.new("RGB", (600, 700), "white")
    for at in range(0, 700, 40):
        ImageDraw.Draw(image).line((0, at, 600, at), "grey")
        ImageDraw.Draw(image).line((at, 0, at, 700), "grey")
    return image


@pytest.mark.parametrize(
    "image",
    [
        squared_paper(),
        Image.new("RGB", (1, 1)),
        Image.new("L", (9000, 3), 200),
        opened().crop((0, 0, 420, 250)),
    ],
    ids=["squared paper", "one pixel", "a strip", "half a board"],
)
def test_no_board_gets_advice(image):
    (report,) = check(saved(image))
    assert report.verdict == "unreadable"
    assert "shows the whole board" in report.faults[0].message


@pytest.mark.parametrize("kind", ["PNG", "JPEG", "WEBP"])
def test_a_damaged_picture_is_called_that(kind):
    (report,) = check(saved(opened(), kind)[:4000])
    assert report.verdict == "unreadable"
    assert "damaged or cut short" in report.faults[0].message


def test_too_many_pixels_are_refused_before_any_is_decoded():
    only_the_start = saved(Image.new("1", (5001, 5000)))[:200]
    assert "more than 25 million pixels" in check(only_the_start)[0].faults[0].message
