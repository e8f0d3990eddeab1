"""The labelled boards of the first lessons, and the wheel of four bits."""

import pytest

from mslib.game import Board
from mslib.views.bits import draw_wheel
from mslib.views.sketches import (
    draw_differences,
    draw_grid,
    draw_indices,
    draw_neighbours,
    draw_offsets,
)

BOARD = Board.parse(".*./.../..*")


def test_indices_count_the_newlines():
    assert draw_indices(BOARD, mark="#").text.split()[-4:] == ["#8", "#9", "#10", "#11"]


def test_offsets_lead_only_to_cells_of_the_board():
    words = draw_offsets(BOARD, 2, 0).text.split()
    assert [word for word in words if word[0] in "+-"] == ["-4", "-3", "+1"]


def test_neighbours_are_counted():
    assert draw_neighbours(BOARD, 0, 1).text.startswith("(0, 1) has 5")


def test_only_the_cells_that_differ_are_ringed():
    text = draw_differences(["1*", "11"], ["1*", "21"]).text
    assert "1 wrong" in text
    assert text.endswith("marked: (1,0)")


def test_a_grid_is_cut_at_its_stride():
    lines = draw_grid(bytes([16, 1, 33, 1, 1, 32]), 3, "Counted", rings=[4]).text.splitlines()
    assert [line.split() for line in lines[1:]] == [
        ["16", "1", "33"],
        ["1", "1", "32"],
        ["marked:", "(1,1)"],
    ]


@pytest.mark.parametrize(
    ("start", "add", "with_sign", "said"),
    [
        (14, 3, False, "14 + 3 = 1"),
        (0, -1, False, "0 - 1 = 15"),
        (5, 15, True, "5 + (-1) = 4"),
        (7, 1, True, "7 + 1 = -8"),
    ],
)
def test_the_wheel_wraps(start, add, with_sign, said):
    assert draw_wheel(start, add, with_sign=with_sign).text.endswith(said)


def test_the_wheels_arrow_goes_less_than_once_round():
    with pytest.raises(ValueError, match="-15 to 15"):
        draw_wheel(0, 16)
