import pytest

from webapp.checker import check
from webapp.checker.exporting import as_file
from webapp.games.xiangqi.fen import START
from webapp.games.xiangqi.openings.ecco import UNUSUAL, branches
from webapp.games.xiangqi.openings.names import ecco_names
from webapp.paste.options import Options
from webapp.paste.reading import read_records

FIVE_SEVEN = "C2=5 H8+7 H2+3 R9=8 R1=2 H2+3 H8+9 P3+1 C8=7 A4+5"


def opening(text, language="en"):
    (report,) = check(text, language=language)
    assert report.verdict == "valid"
    return report.opening


def mirrored(moves):
    return " ".join(move.translate(str.maketrans("abcdefghi", "ihgfedcba")) for move in moves)


@pytest.mark.parametrize(
    ("moves", "code"),
    [
        ("P5+1", "A00"),
        ("E3+5 C8=4 H2+3 H8+7 R1=2 P7+1 P7+1", "A34"),
        ("C2=5", "B00"),
        ("C2=5 H2+3 H2+3 C8=6 R1=2 H8+7", "B31"),
        ("C2=5 H8+7 H2+3 R9=8 R1=2 H2+3", "C00"),
        (FIVE_SEVEN, "C70"),
        ("C2=5 C8=5 H2+3 H8+7 R1=2 R9+1", "D20"),
        ("P7+1 C2=3 C2=5 E3+5 H2+3 P3+1 H8+9 P3+1", "E31"),
    ],
)
def test_a_game_and_its_mirror_image_have_one_code(moves, code):
    assert opening(moves).code == code
    assert opening(mirrored(check(moves)[0].moves)).code == code


def test_the_order_of_moves_makes_no_difference():
    assert opening("C2=5 H2+3 H2+3 H8+7 H8+9 P3+1 R1=2 R9=8 C8=7 A4+5").code == "C70"


def test_a_name_is_in_the_readers_language():
    names = [opening(FIVE_SEVEN, language).name for language in ("en", "zh-CN", "zh-TW")]
    assert names == [
        "Five-seven cannons vs screen horses and third pawn",
        "五七炮对屏风马进3卒",
        "五七炮對屏風馬進3卒",
    ]


@pytest.mark.parametrize(
    "text",
    [
        START,
        f"{START.replace(' w ', ' b ')} moves h7e7",
        f"{START[1:].replace('n', '1n', 1)} moves h2e2",
    ],
)
def test_only_a_game_from_the_usual_start_has_one(text):
    assert opening(text) is None


def test_every_code_has_a_rule_and_a_name():
    ruled = {branch.code for each in branches().values() for branch in each}
    assert ruled | {UNUSUAL} == ecco_names().keys()


def test_a_download_names_the_opening_unless_the_record_does():
    def downloaded(text):
        (record,) = read_records(text, Options())
        (report,) = check(as_file([record.with_opening_tags("en")]))
        return report.tags.get("ECCO"), report.title

    assert downloaded(FIVE_SEVEN) == ("C70", "")
    assert downloaded(f'[ECCO "C71"]\n{FIVE_SEVEN}') == ("C71", "")
