"""Variations are read from every format that has them, and written back whole."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support import files
from tests.support.xiangqi import ENDING, LOOSE, MANY_PAWNS
from webapp.checker import check
from webapp.checker.exporting import as_text
from webapp.formats.pgn import write_game
from webapp.games.registry import GAMES, variant_of
from webapp.games.variant import Setup
from webapp.games.xiangqi.fen import START
from webapp.paste.options import Options
from webapp.paste.reading import read_records
from webapp.records.record import Record
from webapp.records.tree import Node

WORDS = st.text('ab 1.,;"\\[](){<&>炮二平五，“/', max_size=20).map(lambda s: " ".join(s.split()))
MARKS = st.sampled_from(["", "", "!", "?!", "$14", "?? $19"])


def read(text):
    (record,) = read_records(text, Options())
    return record


def shape(record):
    nodes = [
        node and (node.move, node.mark, node.comment, node.intro) for node in record.root.walk()
    ]
    return record.root.comment, nodes


def legal_moves(state, k):
    return check(state.position, k=k)[0].legal_moves if not state.outcome().over else []


@st.composite
def records(draw, game, setups):
    """A tree grown by adding a legal move to one of its nodes, mostly the newest."""
    variant = variant_of(game, setup := draw(setups))
    record = Record(
        variant, setup.position or variant.usual_start, tags={"Event": draw(WORDS.filter(bool))}
    )
    record.root.comment, grown = draw(WORDS), [(record.root, [])]
    for _ in range(draw(st.integers(1, 25))):
        parent, moves = draw(st.just(grown[-1]) | st.sampled_from(grown))
        state = variant.play(record.start, moves)
        untried = sorted(
            set(legal_moves(state, variant.k)) - {child.move for child in parent.children}
        )
        if untried:
            intro = draw(WORDS) if parent.children else ""
            node = parent.add(Node(draw(st.sampled_from(untried)), draw(MARKS), draw(WORDS), intro))
            grown.append((node, [*moves, node.move]))
    return record


XIANGQI_STARTS = [START, LOOSE, MANY_PAWNS, LOOSE.replace("w - - 0 1", "b - - 3 31")]


@given(
    records("xiangqi", st.sampled_from(XIANGQI_STARTS).map(Setup)),
    st.sampled_from(["iccs", "wxf", "zh-Hans", "zh-Hant"]),
)
def test_any_xiangqi_tree_reads_back_the_same(record, notation):
    back = read(write_game(record, notation))
    assert (shape(back), back.start) == (shape(record), record.start)
    assert back.tags["Event"] == record.tags["Event"]


@given(records("tictactoe", st.sampled_from([Setup(), Setup(size=7, k=5), Setup("X../.../...")])))
def test_any_tic_tac_toe_tree_reads_back_the_same(record):
    assert shape(read(write_game(record))) == shape(record)


@pytest.mark.parametrize(
    ("format_", "data"),
    [
        ("moves", files.PGN),
        ("dhtmlxq", files.DHTMLXQ),
        ("xqf", files.xqf(10)),
        ("xqf", files.xqf(18)),
        ("cbr", files.cbr()),
        ("cbl", files.cbl(1)),
        ("cbf", files.cbf().encode()),
        ("pfc", files.PFC),
    ],
    ids=lambda value: value if len(value) < 9 else "",
)
def test_one_tree_in_every_format(format_, data):
    (report,) = check(data)
    assert (report.format, report.verdict) == (format_, "valid")
    assert report.moves == ["h2e2", "h9g7", "h0g2"]
    assert [(each.ply, each.text) for each in report.comments] == [(1, "中炮")]
    assert [(each.parent, each.ply, each.moves) for each in report.variations] == [
        (0, 1, ["c3c4"]),
        (0, 2, ["h7e7", "h0g2"]),
        (2, 3, ["i0i1"]),
    ]
    assert [(each.ply, each.text) for each in report.variations[1].comments] == [(1, "顺炮")]


def test_a_library_gives_each_of_its_games():
    assert [len(report.variations) for report in check(files.cbl(3))] == [3, 3, 3]


@pytest.mark.parametrize("whole", [files.xqf(10), files.xqf(18), files.cbr()], ids=len)
def test_a_file_that_is_cut_short_says_so_and_keeps_what_it_has(whole):
    (report,) = check(whole[:-2])
    assert len(report.moves) == 3
    assert any("cut short" in each.message for each in [*report.faults, *report.notes])


def test_nesting_far_deeper_than_the_stack():
    record, cycle = Record(GAMES["xiangqi"], START), ["h0g2", "h9g7", "g2h0", "g7h9"]
    node = record.root
    for ply in range(3000):
        node.add(Node(["a3a4", "a6a5"][ply % 2]))
        node = node.add(Node(cycle[ply % 4]))
    assert shape(read(write_game(record))) == shape(record)


def test_an_illegal_move_ends_only_its_variation():
    (report,) = check("1. h2e2 h9g7 (1... h7e7 2. a0a5 a9a8) 2. h0g2")
    assert (report.verdict, len(report.moves)) == ("valid", 3)
    assert report.variations[0].moves == ["h7e7"]
    assert "a0a5" in report.notes[0].message


def test_a_fens_move_number_is_kept_in_messages_and_exports():
    head = f'[FEN "{ENDING.replace("w - - 0 1", "b - - 0 30")}"]\n'
    (fault,) = check(head + "30... d9d8 31. a0b1")[0].faults
    assert fault.message.startswith("Red's move 31 ")
    assert "30... D9-D8\n31. A0-A1" in as_text(read(head + "30... d9d8 31. a0a1"))


def test_a_record_that_was_cut_is_exported_with_its_result():
    whole = '[Result "1-0"]\n1. h2e2 h9g7 2. h0g2 i9h9 1-0'
    assert as_text(read(whole)).count("1-0") == 2
    assert as_text(read(whole.replace("h0g2", "h0h5"))).endswith("2. h0h5 i9h9\n1-0\n")
