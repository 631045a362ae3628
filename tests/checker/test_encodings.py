from itertools import pairwise

import pytest

from tests.support import files
from webapp.checker import check

NAMES = {
    "gbk": "张三 李四 王天一 许银川 小明 吕钦 唐丹 陈伟 杨官璘",
    "big5": "張三 李四 王天一 許銀川 呂欽 唐丹 陳偉 吳貴臨",
    "cp1252": "José Müller François Søren Björn Zoë Peña O’Brien",
}


@pytest.mark.parametrize("encoding", NAMES)
def test_two_short_names_among_many_moves(encoding):
    moves = "".join(f"{n}. H0-G2 H9-G7 {n + 1}. G2-H0 G7-H9\n" for n in range(1, 40, 2))
    for names in pairwise(NAMES[encoding].split()):
        text = '[Game "Chinese Chess"]\n[Red "{}"]\n[Black "{}"]\n'.format(*names) + moves
        (report,) = check(text.encode(encoding))
        assert (report.tags["Red"], report.tags["Black"]) == names


@pytest.mark.parametrize(("title", "encoding"), [("野马操田", "gbk"), ("野馬操田", "big5")])
def test_an_xqf_title(title, encoding):
    data, written = bytearray(files.xqf(10)[:1024]), title.encode(encoding)
    data[0x50:0x90] = (bytes([len(written)]) + written).ljust(0x40, b"\0")
    assert check(bytes(data))[0].title == title


def test_a_guess_is_named_as_the_option_names_it():
    (report,) = check(
        '[Event "全國象棋個人賽"]\n1. 炮二平五 馬８進７ 2. 馬二進三 車９平８'.encode("big5")
    )
    assert [note.message for note in report.notes] == ["The text was read in the encoding Big5."]
