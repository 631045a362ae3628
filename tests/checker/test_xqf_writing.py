"""An XQF download is read back by Qipan, and by the `cchess` package."""

import cchess
import pytest

from tests.support import files
from tests.support.xiangqi import ILLEGAL_AT_PLY_3, MATE_IN_THREE
from webapp.checker import check
from webapp.formats.xiangqi.xqf_writing import write_xqf
from webapp.paste.options import Options
from webapp.paste.reading import read_records
from webapp.text import ExplainedError

TAGS = '[Event "五羊杯"]\n[Red "许银川"]\n[Black "吕钦"]\n[Result "0-1"]\n'
BLACK_FIRST = '[FEN "3k5/9/9/9/9/9/9/9/r8/4K4 b"]\n{黑先} 1... a1a0 {將軍} (1... a1a2) 2. e0e1'


def written(text):
    return write_xqf(next(read_records(text, Options())))


def gist(report):
    return report.start, report.moves, report.comments, report.variations, report.tags


@pytest.mark.parametrize("text", [TAGS + files.PGN, BLACK_FIRST, MATE_IN_THREE, "1. C2=5 {é\n😀}"])
def test_qipan_reads_it_back(text):
    assert gist(check(written(text))[0]) == gist(check(text)[0])


def test_cchess_reads_the_same_tree(tmp_path):
    (path := tmp_path / "game.xqf").write_bytes(written(TAGS + files.PGN))
    game = cchess.read_from_xqf(path)
    lines = [[move.to_iccs() for move in line["moves"]] for line in game.dump_moves()]
    assert sorted(map(" ".join, lines)) == [
        "c3c4",
        "h2e2 h7e7 h0g2",
        "h2e2 h7e7 i0i1",
        "h2e2 h9g7 h0g2",
    ]
    assert game.first_move.annote == "中炮"
    assert [game.info[name] for name in ("event", "red", "result")] == ["五羊杯", "许银川", "0-1"]


def test_a_long_name_is_cut_between_characters_and_unplayed_moves_stay_as_text():
    (report,) = check(written(f'[Red "广东碧桂园队许银川"]\n{ILLEGAL_AT_PLY_3}'))
    assert report.tags["Red"] == "广东碧桂园队许"
    assert (len(report.moves), "马八进六" in report.comments[-1].text) == (2, True)


@pytest.mark.parametrize(
    ("text", "cause"), [("X../.../...", "only xiangqi"), ("3k5/9/9/9/9/9/9/9/RRR6/4K4 w", "a set")]
)
def test_what_it_cannot_hold_is_refused(text, cause):
    with pytest.raises(ExplainedError, match=cause):
        written(text)
