import hashlib
import os
from collections import Counter

import pytest

from tests.support.xiangqi import HORSE_AGAINST_ADVISOR, played, random_boards, steps, turned
from webapp.checker import solve
from webapp.engines.evaluation import Continuation, Evaluation
from webapp.engines.xiangqi.endgames import files
from webapp.engines.xiangqi.endgames.building import build
from webapp.engines.xiangqi.endgames.ending import LOST, MOVER_HOLDS, WAITER_HOLDS, Ending
from webapp.engines.xiangqi.endgames.probing import Reader, probe
from webapp.engines.xiangqi.mate import solver
from webapp.engines.xiangqi.searching import with_tables
from webapp.games.xiangqi.geometry import move_name

CHARIOT_AGAINST_GUARDS = "2b1ka3/4a4/4b4/9/9/9/9/9/9/R2K5 w"


def proof_of(fen, moves=""):
    game = played(fen, moves)
    build(Ending.of(game.board.points)[0])
    return probe(game)


@pytest.mark.parametrize("name", ["KNka", "KCAkaa", "KPPkb", "KRkn", "KNkp", "KPAkc"])
def test_each_entry_follows_from_the_entries_after_its_moves(name):
    build(Ending.named(name))
    kinds = Counter()
    with Reader() as reader:
        for board in random_boards(name, 1000):
            entry, after = reader.entry(board), reader.entries_after(board).values()
            lost = [each for each in after if each >= LOST and each % 2 == 0]
            open_ = [each for each in after if each < LOST]
            if lost:
                assert entry == min(lost) + 1
            elif not open_:
                assert entry == max(after, default=LOST - 1) + 1
            else:
                assert entry < LOST
                assert not entry & MOVER_HOLDS or any(each & WAITER_HOLDS for each in open_)
                assert not entry & WAITER_HOLDS or all(each & MOVER_HOLDS for each in open_)
            kinds[entry < LOST] += 1
    assert kinds[True] > 0 < kinds[False]


def test_a_textbook_win_is_exact_for_either_colour():
    for fen in (HORSE_AGAINST_ADVISOR, turned(HORSE_AGAINST_ADVISOR)):
        proof = proof_of(fen)
        assert (proof.value, proof.shortest, proof.keys_complete) == ("win", True, True)
        assert len(proof.line) == 2 * proof.moves - 1 > 20
        assert played(fen, " ".join(proof.line)).outcome().result == "win"
        assert proof.keys == [
            move
            for move in sorted(proof.move_distances)
            if proof.move_distances[move] == proof.moves
        ]
        assert sorted(proof.move_values) == sorted(map(move_name, played(fen).board.legal_moves()))
        reply = proof_of(fen, proof.line[0])
        assert (reply.value, reply.moves) == ("loss", proof.moves - 1)


def test_the_table_and_the_mate_search_agree():
    fen = "3k5/4a4/9/9/9/9/9/9/9/R3K4 w"
    exact, searched = proof_of(fen), solver.solve(played(fen), steps(5000))
    assert (exact.moves, exact.keys) == (searched.moves, searched.keys)


def test_a_textbook_draw_names_the_moves_that_lose_it():
    (solution,) = solve(CHARIOT_AGAINST_GUARDS.replace(" w", " b"), seconds=0.1)
    assert (solution.value, solution.summary[-1]) == (
        "draw",
        "This is exact, from an endgame table.",
    )
    assert set(solution.move_values.values()) == {"draw", "loss"}


def test_an_engines_choice_never_loses_what_the_table_can_hold():
    game = played("9/9/4k4/5R3/9/9/9/n8/3K5/9 b")
    build(Ending.named("KRkn"))
    mistaken = Evaluation(engine="any", depth=1, lines=[Continuation(["a2b0"], -300)])
    assert probe(game).value == "unknown"
    assert with_tables(game, mistaken).best == "a2c3"


def test_a_change_to_the_tables_needs_a_new_format():
    """Or users would go on reading the old ones. Raise `files._FORMAT`, and then mend this."""
    build(ending := Ending.named("KRkn"))
    digest = hashlib.sha256(files.path(ending).read_bytes()[: ending.entries]).hexdigest()[:12]
    assert (files.path(ending).name, digest) == ("KR-KN.2.table", "a3c965a903e3")


def test_a_win_must_come_within_the_move_limit():
    def value(clock):
        return proof_of(HORSE_AGAINST_ADVISOR.replace(" 0 1", f" {clock} 60")).value

    plies = len(proof_of(HORSE_AGAINST_ADVISOR).line)
    assert value(100 - plies + 2) == "win", "taking the advisor starts the count again"
    assert value(95) == "unknown"
    near_the_limit = played(HORSE_AGAINST_ADVISOR.replace(" 0 1", f" {100 - plies + 2} 60"))
    assert probe(near_the_limit, should_stop=lambda: True).value == "unknown"


def test_a_win_may_not_pass_through_a_position_that_has_stood_twice():
    fen = "3k5/9/9/9/9/9/9/9/9/1N2K4 w"
    first, reply = proof_of(fen).line[:2]
    cycle = f"{first} {reply} {first[2:]}{first[:2]} {reply[2:]}{reply[:2]}"
    once = played(fen, cycle).fen
    proof = proof_of(played(fen, first).fen, " ".join([*cycle.split()[1:], *cycle.split()]))
    assert proof_of(once).move_values[first] == "win"
    assert proof.move_values[first] == "unknown"
    assert first not in proof.keys


def test_a_table_is_written_whole_or_not_at_all(no_tables, monkeypatch, caplog):
    def full_disk(_):
        raise OSError(28, "No space left on device")

    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", full_disk)
        (solution,) = solve(HORSE_AGAINST_ADVISOR, seconds=0.01)
    assert (solution.value, solution.awaits_table) == ("unknown", False)
    assert "No space left" in caplog.text
    assert {file.suffix for file in no_tables.iterdir()} <= {".lock"}
    assert solve(HORSE_AGAINST_ADVISOR, seconds=0.01)[0].value == "win"


def test_a_table_that_is_cut_short_is_built_again(no_tables):
    (before,) = solve(HORSE_AGAINST_ADVISOR, seconds=0.01)
    os.truncate(files.path(Ending.named("KNk")), 100)
    assert probe(played(HORSE_AGAINST_ADVISOR)) is None
    assert solve(HORSE_AGAINST_ADVISOR, seconds=0.01) == [before]


@pytest.mark.parametrize("name", ["KNka", "KNk"])
@pytest.mark.parametrize(
    "damage",
    [
        lambda whole: bytes(len(whole)),
        lambda whole: bytes(byte - 2 * (byte > 12) for byte in whole),
        lambda whole: whole[4096:] + whole[:4096],
    ],
    ids=["zeros", "shorter wins", "shifted"],
)
def test_a_damaged_table_proves_nothing_and_is_built_again(no_tables, name, damage):
    (before,) = solve(HORSE_AGAINST_ADVISOR, seconds=0.01)
    table = files.path(Ending.named(name))
    whole = table.read_bytes()
    table.write_bytes(damage(whole))
    assert solve(HORSE_AGAINST_ADVISOR, seconds=0.01) == [before]
    assert table.read_bytes() == whole


def test_no_table_is_built_on_a_damaged_one(no_tables):
    build(small := Ending.named("KNk"))
    whole = files.path(small).read_bytes()
    files.path(small).write_bytes(bytes(len(whole)))
    build(Ending.named("KNka"))
    assert files.path(small).read_bytes() == whole


def test_the_least_lately_used_tables_make_room(no_tables, monkeypatch):
    monkeypatch.setattr(files, "MOST_BYTES", 20_000)
    chariot, horse, cannon = map(Ending.named, ("KRk", "KNk", "KCk"))
    for age, ending in enumerate((chariot, horse)):
        build(ending)
        os.utime(files.path(ending), (age, age))
    probe(played("3k5/9/9/9/9/9/9/9/9/R3K4 w"))
    build(cannon)
    assert [files.is_ready(each) for each in (chariot, horse, cannon)] == [True, False, True]
