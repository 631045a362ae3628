"""An edit changes only what it names."""

import pytest
from playwright.sync_api import expect

from webapp.checker import check

IMPOSSIBLE = '[Event "Club"]\n[FEN "4k4/9/9/9/9/9/9/9/9/R3K4 w"]\n1. a0a1 e9d9 {good}'


@pytest.mark.parametrize(
    ("slip", "button"), [("马八进六", "Promote"), ("马 马八进七", "Use this move, and play on")]
)
def test_the_right_move_in_place_of_a_wrong_one_carries_on_with_the_record(coach, slip, button):
    user = coach()
    user.paste(f"1. 炮二平五 马８进７ 2. {slip} 车９平８ {{mine}} 3. 车一进一 1-0")
    user.press("b0", "c2")
    user.sees("c2", "N")
    (user.choose if button == "Promote" else user.use)(button)
    expect(user.verdict).to_have_attribute("data-verdict", "valid")
    expect(user.button("3. R1+1")).to_be_visible()
    (report,) = check(user.download("PGN"))
    assert report.moves == ["h2e2", "h9g7", "b0c2", "i9h9", "i0i1"]
    assert (report.tags["Result"], report.comments[-1].text) == ("1-0", "mine")


def test_moves_from_an_impossible_start_are_kept_and_played_once_it_is_possible(coach):
    user = coach()
    user.paste(IMPOSSIBLE)
    expect(user.verdict).to_have_attribute("data-verdict", "impossible")
    assert b"{good}" in user.download("PGN")
    user.choose("Edit the position")
    user.use("black pawn")
    user.press("e5")
    user.use("Done")
    expect(user.button("1… K5=4")).to_be_visible()
    (report,) = check(user.download("PGN"))
    assert (report.moves, report.tags["Event"]) == (["a0a1", "e9d9"], "Club")
    assert report.comments[0].text == "good"


def test_a_mark_keeps_a_numbered_one_and_a_comment_keeps_its_place(coach):
    user = coach()
    user.paste("1. C2=5 H8+7 ({before} 1... C8=5 $14 {after})")
    user.press_enter(user.moves.locator(".variation").get_by_role("button"))
    user.page.get_by_label("Comment before the move").fill("earlier")
    user.choose("!")
    assert b"({earlier} 1... H7-E7! $14 {after})" in user.download("PGN")
