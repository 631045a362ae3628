import pytest

from webapp.checker import check

START = "rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/RNBAKABNR w"
MOVES = ["h2e2", "h9g7", "h0g2", "i9h9"]


def logged(line, moves=("C2=5", "H8+7", "H2+3", "R9=8"), names=("Ann", "Ann 2")):
    return "\n".join(
        line.format(n=n + 1, name=names[n % 2], move=move) for n, move in enumerate(moves)
    )


LOGS = [
    "{name}: {move}",
    "{name}：{move}，该你了\n",
    "[12/27/26, {n}:01:22 PM] {name}: {move}!",
    "27/12/2026, 10:0{n} - {name}: {move} your turn",
    "{n},{name},{move},10:0{n}",
    '"{n}";"{name}";"{move}"',
    "| {n} | {name} | {move} |",
    "{name} 2026-03-1{n} 10:01\n{move}\n",
    "{name}:\n{move}",
    "{n}\t{name}\tpiece {n}\t{move}",
]


@pytest.mark.parametrize("names", [("Ann", "Ann 2"), ("小明", "小红"), ("+44 7700 900123", "🐶")])
@pytest.mark.parametrize("line", LOGS)
@pytest.mark.parametrize("heading", ["Friday", "Moves:"])
def test_a_chat_or_a_table_with_a_name_before_each_move(heading, line, names):
    game, board = check(f"{heading}\n{logged(line, names=names)}\n\nXO./.../...")
    assert (game.verdict, game.moves, board.game) == ("valid", MOVES, "tictactoe")


@pytest.mark.parametrize("ply", range(6))
@pytest.mark.parametrize("line", [LOGS[0], LOGS[4]])
def test_a_typo_in_a_chat_or_a_table_is_named(line, ply):
    moves = ["C2=5", "H8+7", "H2+3", "R9=8", "P7+1", "P7+1"]
    moves[ply] = "V2=5"
    (report,) = check(logged(line, moves))
    assert (report.verdict, len(report.moves)) == ("unreadable", ply)
    assert "V2=5" in report.faults[0].message


def test_a_chats_other_messages_are_comments_and_a_missing_move_is_a_fault():
    lines = logged("{name}: {move}").split("\n")
    talk = "Ann 2: why not C8=5?"
    (report,) = check("\n".join([*lines[:3], talk, lines[3]]))
    assert (report.moves, [each.text for each in report.comments]) == (MOVES, [talk])
    (report,) = check("\n".join([*lines[:3], "Ann: P7+1"]))
    assert (report.moves, "two moves in a row" in report.faults[0].message) == (MOVES[:3], True)


@pytest.mark.parametrize(
    "table",
    [
        "move,black,red\n1,H8+7,C2=5\n2,R9=8,H2+3\n3,,P7+1",
        "No\tBlack's move\tRed's move\n1\th9g7\th2e2\n2\ti9h9\th0g2\n3\t\tc3c4",
        "回合,黑方,红方\n1,马8进7,炮二平五\n2,车9平8,马二进三\n3,,兵七进一",
        "| # | Black | Red |\n|--|--|--|\n| 1 | H8+7 | C2=5 |\n| 2 | R9=8 | H2+3 |\n| 3 | | P7+1 |",
        "move;Black;Red\n(no);(WXF);(WXF)\n1;H8+7;C2=5\n2;R9=8;H2+3\n3;;P7+1",
        "| Black | Red |\n|--|--|\n| Hu | Wang |\n1. C2=5 H8+7 2. H2+3 R9=8 3. P7+1",
        "Black Red\nH8+7 C2=5\nR9=8 H2+3\n     P7+1",
        "黑方\t红方\n李四\t张三\n1. 炮二平五 马8进7\n2. 马二进三 车9平8\n3. 兵七进一",
        'Black,Red,Moves\nBob,Ann,"1. C2=5 H8+7 2. H2+3 R9=8 3. P7+1"',
        "Colours: black, red\n1. C2=5 H8+7\n2. H2+3 R9=8\n3. P7+1",
        "Black\tRed\n\tC2=5\nH8+7\tH2+3\nR9=8\tP7+1",
        "Black vs Red\n1. C2=5 H8+7 2. H2+3 R9=8 3. P7+1",
    ],
)
def test_blacks_column_is_put_second_only_where_it_holds_blacks_moves(table):
    (report,) = check(table)
    assert (report.verdict, report.moves) == ("valid", [*MOVES, "c3c4"])


def test_blacks_column_is_read_first_where_black_starts():
    (report,) = check(f"{START.replace(' w', ' b')}\nmove,black,red\n1,H8+7,C2=5")
    assert report.moves == ["h9g7", "h2e2"]


def test_a_gap_in_a_table_with_blacks_column_first_is_no_illegal_move():
    (report,) = check("No,Black,Red\n1,h9g7,h2e2\n3,b9c7,i0h0")
    assert (report.verdict, report.moves) == ("unreadable", MOVES[:2])


def chat(*messages):
    return logged("{name}: {move}", messages, ("Ann", "Bob"))


@pytest.mark.parametrize("line", ["{name}: {move}", "{name} 10:0{n}\n{move}"])
@pytest.mark.parametrize("ply", range(3))
def test_a_move_in_a_sentence_stops_the_game_there(ply, line):
    (report,) = check(logged(line, [*MOVES[:ply], f"I play {MOVES[ply]}", *MOVES[ply + 1 :]]))
    assert (report.verdict, report.moves) == ("unreadable", MOVES[:ply])
    assert f"“I play {MOVES[ply]}”" in report.faults[0].message
    assert report.unplayed.endswith(MOVES[-1])


@pytest.mark.parametrize(
    "said",
    [
        "ok b0c2",
        "b0c2 was better",
        "b0c2 or c3c4?",
        "b0c2 b9c7",
        "b0c2 is bad so I play c3c4",
        "马八进七不好，我走兵七进一",
        "b0c2, no wait",
    ],
)
@pytest.mark.parametrize("later", [[], ["g6g5"]])
def test_words_beside_a_move_are_not_interpreted(said, later):
    (report,) = check(chat(*MOVES, said, *later))
    assert (report.verdict, report.moves) == ("unreadable", MOVES)
    assert report.faults[0].message.startswith("Line 5:")


def test_a_player_may_speak_of_a_move_that_was_played_but_not_of_another_in_its_place():
    assert check(f"{chat(*MOVES)}\nBob: nice h0g2\nAnn: c3c4")[0].verdict == "valid"
    (report,) = check(f"{chat(*MOVES)}\nBob: sorry, I meant b9c7\nAnn: c3c4")
    assert (report.verdict, report.moves) == ("unreadable", MOVES)


@pytest.mark.parametrize("talk", ["Ann: gr8", "Ann: 5min", "Bob: 8pm?", "Cat: why not b0c2?"])
@pytest.mark.parametrize("at", [0, 4, 6])
def test_talk_does_not_stop_a_game(talk, at):
    lines = chat(*MOVES, "c3c4", "g6g5").split("\n")
    (report,) = check("\n".join([*lines[:at], talk, *lines[at:]]))
    assert (report.verdict, len(report.moves)) == ("valid", 6)


@pytest.mark.parametrize("order", [(0, 1, 2, 3, 6, 7), (0, 1, 6, 7, 2, 3), (7, 6, 5, 4)])
def test_a_tables_rows_must_be_in_the_order_of_their_numbers(order):
    rows = logged(LOGS[4], ["C2=5", "H8+7", "H2+3", "R9=8", *["P7+1"] * 4]).split("\n")
    (report,) = check("\n".join(rows[index] for index in order))
    assert (report.verdict, "follows" in report.faults[0].message) == ("unreadable", True)


@pytest.mark.parametrize(
    "text",
    [
        logged("1," + LOGS[4]) + "\n" + logged("2," + LOGS[4]),
        f"{chat(*MOVES)}\n\nGame 2\n{chat(*MOVES)}",
        f"{chat(*MOVES)}\n红胜\n{chat(*MOVES)}",
    ],
)
def test_two_games_between_the_same_players(text):
    assert [report.moves for report in check(text)] == [MOVES, MOVES]


def test_a_chat_with_each_name_above_its_message_is_one_game():
    moves = ["炮二平五", "马8进7", "马二进三", "车9平8", "车一平二", "马2进3", "兵七进一"]
    (report,) = check(logged("{name}\n{move}\n", moves, ("张三", "李四")))
    assert len(report.moves) == len(moves)


def test_players_who_are_named_by_their_sides_keep_them():
    (report,) = check(logged(LOGS[4], names=("Bob (Black)", "Ann (Red)")))
    assert (report.verdict, report.faults[0].ply) == ("impossible", 1)


def test_a_first_row_with_another_name_is_not_skipped():
    (report,) = check(logged(LOGS[4], names=("Ann", "Bob")).replace("Ann", "Anne", 1))
    assert (report.verdict, "C2=5" in report.faults[0].message) == ("unreadable", True)


@pytest.mark.parametrize("last", ["c3c4 your turn", "兵七进一 🙂", "兵七进一该你了"])
def test_the_last_move_may_have_a_courtesy_after_it(last):
    assert check(chat(*MOVES, last))[0].moves == [*MOVES, "c3c4"]


@pytest.mark.parametrize(
    "table",
    [
        "白 黑\n1. h9 h8\n2. g9 i8",
        "| No | White | Black |\n|-|-|-|\n| 1. | h9 | h8 |\n| 2. | g9 | i8 |",
    ],
)
def test_whites_column_of_stones_is_put_second(table):
    assert check(table)[0].moves == check("h8 h9 i8 g9")[0].moves


@pytest.mark.parametrize(
    ("table", "moves"),
    [
        ("White Black\n1. h9 h8\n2.    i8", "h8 h9 i8"),
        ("No,White,Black\n1.,h9,h8\n2.,,i8", "h8 h9 i8"),
        ("White Black\n1. h9 h8\n2. g9 i8\n3. f9", "h9 h8 g9 i8 f9"),
        ("White Black\n1. h8 h9\n2. i8 g9", "h8 h9 i8 g9"),
        ("五子棋 白先\n白 黑\n1. g8 h9\n2. i8 g9", "g8 h9 i8 g9"),
        ("Gomoku\nWhite Black\ng8 h9 i8 g9", "g8 h9 i8 g9"),
    ],
)
def test_whites_column_is_read_first_where_white_began(table, moves):
    assert check(table)[0].moves == check(moves, k=5, rule="freestyle")[0].moves


def test_a_bracket_in_place_of_the_first_move_is_a_fault():
    assert check("1. （马8进7） 2. 马二进三")[0].verdict == "unreadable"


@pytest.mark.parametrize(
    "text",
    [
        "1. 炮二平五（马8进7） 2. 马二进三（车9平8） 3. 车一平二",
        "炮二平五(马８进７)\n马二进三(车９平８)\n车一平二",
        "1. C2=5 (H8+7) 2. H2+3 (R9=8) 3. R1=2",
        "h2e2 (h9g7) h0g2 (i9h9) i0h0",
    ],
)
def test_replies_in_brackets_are_played(text):
    (report,) = check(text)
    assert (report.moves, report.variations) == (["h2e2", "h9g7", "h0g2", "i9h9", "i0h0"], [])
    assert [note.code for note in report.notes] == ["replies"]


@pytest.mark.parametrize(
    "text",
    [
        "1. C2=5 (C8=5)",
        "1. C2=5 (C8=5) H8+7 (H2+3)",
        "1. C2=5 (1. C8=5) H8+7 (1... H2+3)",
        "h2e2 (b2e2) h9g7 (b9c7)",
        "C2=5 (C8=5) H8+7 (H2+3)",
        "1. C2=5 (C8=5) 2. H8+7 (H2+3)",
        "炮2平5（兵7进1） 马8进7",
        "炮二平五 (C2=5)",
        "1. 炮二平五 (C2=5) 马8进7 (H8+7) 2. 马二进三 (H2+3) 车9平8 (R9=8)",
        "炮二平五（炮八平五） 马8进7（马2进3）",
    ],
)
def test_an_alternative_to_each_move_stays_a_variation(text):
    (report,) = check(text)
    assert (report.verdict, len(report.variations)) == ("valid", text.count("(") + text.count("（"))
