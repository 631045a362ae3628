"""A PGN collection is read a game at a time."""

import io

import pytest

from webapp.checker import check, check_each
from webapp.paste import file_types
from webapp.paste.options import Options
from webapp.paste.reading import WholeInput

GAME = '[Game "Chinese Chess"]\n[Red "{red}"]\n\n1. h2e2 h9g7 2. h0g2 {{{remark}}}\n1-0\n\n'
PADDING = "word " * 200


def collection(count, red="Li"):
    return GAME.format(red=red, remark=PADDING) * count


class Endless(io.RawIOBase):
    def __init__(self, piece):
        self.piece, self.given = piece, 0

    def read(self, size):
        self.given += len(self.piece)
        return self.piece


@pytest.mark.parametrize("piece", [collection(100), collection(100).replace("2. ", "then 2. ")])
def test_reports_come_long_before_the_file_ends(piece):
    reports = check_each(file := Endless(piece.encode()))
    assert {next(reports).to_move for _ in range(300)} == {"black"}
    assert file.given < 1_000_000


def test_only_a_server_limits_the_number_of_games(monkeypatch):
    monkeypatch.setattr("webapp.paste.collection.MAX_ITEMS", 10)
    assert len(check(collection(11))) == 11
    (refusal,) = WholeInput(collection(11), Options())
    assert "qipan check" in str(refusal.root.fault.message)


@pytest.mark.parametrize("codec", ["utf-8", "gbk", "utf-16"])
@pytest.mark.parametrize("block", [4096, 5001])
def test_blocks_may_end_anywhere_and_the_first_chinese_may_come_late(monkeypatch, codec, block):
    monkeypatch.setattr(file_types, "BLOCK", block)
    late = GAME.format(red="许银川", remark="红方中炮开局，黑方跳马应对。" * 30) * 20
    reports = check((collection(20) + late).replace("\n", "\r\n").encode(codec))
    assert [each.tags["Red"] for each in reports] == ["Li"] * 20 + ["许银川"] * 20
    assert {len(each.moves) for each in reports} == {3}


def test_a_bad_game_costs_only_itself_and_is_named_by_its_line():
    good, bad = collection(1), collection(1).replace("h9g7", "h9g")
    reports = check(good + bad + good + bad)
    assert [each.verdict for each in reports] == ["valid", "unreadable"] * 2
    assert [each.faults[0].message[:8] for each in reports[1::2]] == ["Line 10:", "Line 22:"]


def test_a_game_that_is_quoted_in_a_comment_stays_a_comment():
    quoted = '1-0\n\n[Game "Chinese Chess"]\n1. b2e2 *\n\n[Red "Wu"]\n'
    (report,) = check(GAME.format(red="Li", remark=quoted))
    assert "b2e2" in report.comments[0].text


def test_brackets_that_are_never_closed_are_refused_early():
    (report,) = check("(1. b2e2 " * 50_000)
    assert (report.faults[0].code, "200 brackets" in report.faults[0].message) == (
        "too_large",
        True,
    )


def test_a_comment_left_open_costs_only_its_own_game():
    games = ["1. h2e2 {oops h9g7 1-0", "1. c3c4 g6g5 0-1", "1. b2e2 {fine} h9g7 1-0"]
    reports = check("\n".join(f'[Event "{n}"]\n{moves}\n' for n, moves in enumerate(games)))
    assert [(each.verdict, len(each.moves)) for each in reports] == [
        ("unreadable", 1),
        ("valid", 2),
        ("valid", 2),
    ]
