import pytest
from hypothesis import given
from hypothesis import strategies as st

from webapp.games.capture import playchess
from webapp.games.capture.puzzle import Puzzle


def takes(rows, origin, target):
    (r, c), (to_r, to_c) = origin, target
    if r != to_r and c != to_c:
        return False
    line = rows[r] if r == to_r else [row[c] for row in rows]
    low, high = sorted((c, to_c) if r == to_r else (r, to_r))
    between = sum(letter != "." for letter in line[low + 1 : high])
    return {"C": between == 0, "P": between == 1, "B": high - low == 1, "J": high - low == 1}.get(
        rows[r][c]
    )


@given(st.integers(1, 5), st.integers(2, 5), st.data())
def test_agrees_with_trying_every_piece(height, width, data):
    others = data.draw(
        st.text("...PCBpcb", min_size=height * width - 2, max_size=height * width - 2)
    )
    cells = "".join(data.draw(st.permutations(f"Jj{others}")))
    rows = [cells[i : i + width] for i in range(0, len(cells), width)]
    target = divmod(cells.index("j"), width)
    expected = [(r, c) for r in range(height) for c in range(width) if takes(rows, (r, c), target)]
    assert [shot.origin for shot in Puzzle(rows).shots()] == expected
    assert playchess(rows) == ("Happy" if expected else "Sad")


def test_the_largest_board():
    rows = ["P" + "." * 998 + "J", *["." * 1000] * 997, "b" + "." * 999, "j" + "." * 999]
    assert playchess(rows) == "Happy"


@pytest.mark.parametrize("rows", [[], ["J.", "j"], ["Jx", "j."], ["J.", ".."], ["Jj" + "." * 999]])
def test_refuses_what_is_no_puzzle(rows):
    with pytest.raises(ValueError, match=r"rectangle|general|larger"):
        playchess(rows)
