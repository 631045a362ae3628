"""The grammar of move text, with no game's rules: any lower-case word is a move."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from webapp.records.movetext import read_moves, write_moves
from webapp.records.tree import Node


def read(text):
    return read_moves(text, 0, str.islower)


def lines(text):
    return [
        (line.parent, line.index, " ".join(move.text for move in line.moves))
        for line in read(text).tree.lines
    ]


@pytest.mark.parametrize(
    "text",
    ["1. a b 2. c", "1.a b\n2.c\n", " 1. a 1... b 2. c *", "7. a b 8. c 1-0", "1... a 2. b c"],
)
def test_moves_follow_their_numbers(text):
    assert lines(text) == [(0, 0, "a b c")]


@pytest.mark.parametrize(
    ("end", "result"), [("1-0", "1-0"), ("1/2-1/2\n", "1/2-1/2"), ("*", None), ("", None)]
)
def test_a_result_ends_it(end, result):
    assert read(f"3. a {end}").result == result


def test_comments_and_marks_stay_with_their_moves():
    main = read("{first} 1. a!? $14 {1. no (move) 1-0} {more &#125;} b $2").tree.main
    assert main.intro == ["first"]
    assert [(move.mark, move.comments) for move in main.moves] == [
        ("!? $14", ["1. no (move) 1-0", "more }"]),
        ("?", []),
    ]


def test_a_variation_replaces_the_move_before_it():
    assert lines("1. a b (1... c 2. d (2. e)) (1... f) 2. g") == [
        (0, 0, "a b g"),
        (0, 1, "c d"),
        (1, 1, "e"),
        (0, 1, "f"),
    ]


@pytest.mark.parametrize(
    "text",
    [
        "a b",
        "1. a b c",
        "1. a 2. b",
        "1. a b 3. c",
        "1. a b 1. c",
        "1. a B",
        "1. a (1. b",
        "1. a )",
        "1. a ()",
        "(1. a)",
        "1. a b (2. c)",
        "1. a b (c)",
        "1. a {open",
        "1. a 1-0 b",
        "1. a!!! b",
        "$1 1. a",
    ],
)
def test_anything_else_is_outside_the_grammar(text):
    assert read(text) is None


@given(st.lists(st.tuples(st.integers(0, 99), st.text(max_size=4)), min_size=1), st.integers(0, 5))
def test_what_is_written_reads_back(growth, first_ply):
    nodes = [Node()]
    for parent, comment in growth:
        nodes.append(nodes[parent % len(nodes)].add(Node(f"m{len(nodes)}", comment=comment)))
    text = write_moves(nodes[0], first_ply, lambda node: node.move, str)
    moves = [move for line in read(text).tree.lines for move in line.moves]
    assert {move.text: "".join(move.comments) for move in moves} == {
        node.move: node.comment for node in nodes[1:]
    }
