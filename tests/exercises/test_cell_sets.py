"""The solver's exercises speak of cells, and accept the answers that learners write."""

import pytest

from mslib.exercises import check, find
from mslib.exercises.cell_sets import show_difference, show_set
from mslib.views.verdicts import verdict_picture


def test_a_set_is_shown_by_its_cells():
    assert show_set(0) == "the empty set"
    assert show_set(0x180) == "{(0, 7), (1, 0)}"
    assert show_set(2**64 - 1).endswith("(0, 7) and 56 more}")


def test_large_sets_are_told_apart_by_the_cells_that_differ():
    rows = 0xFFFF
    assert show_difference(rows | 1 << 63, rows | 1 << 62) == (
        "lacks {(7, 6)}, and wrongly has {(7, 7)}"
    )


def test_a_wrong_bitboard_is_drawn_beside_the_right_one():
    verdict = check("dilate_without_wrapping", "orr x0, x0, x0, lsl #1")
    assert verdict.findings[0].line == 1
    text = verdict_picture(verdict, None, with_stepper=False).text
    assert "`x0` should be" in text and "your `x0`" in text


def test_a_wrong_set_and_its_clues_are_shown_as_cells():
    verdict = check("sweep_the_clues", "sweep: ret")
    assert verdict.findings[0].message.startswith("`x0` is the empty set, but should be {(0, 0)}.")
    text = verdict_picture(verdict, None, with_stepper=False).text
    assert "Cells" in text and "in hex" not in text


def test_the_lowest_tally_may_start_as_all_ones():
    source = """
    safest: mov x5, #-1
    next:   rbit x3, x0
            clz x3, x3
            ldr x4, [x1, x3, lsl #3]
            cmp x4, x5
            csel x5, x4, x5, lo
            csel x6, x3, x6, lo
            sub x2, x0, #1
            ands x0, x0, x2
            b.ne next
            mov x0, x6
            ret
    """
    first = "safest: rbit x6, x0\nclz x6, x6\n"
    assert check("safest_cell", source.replace("safest:", first)).passed
    # With no first index, nothing is chosen when every tally is all ones.
    wrong = check("safest_cell", source.replace("safest:", "safest: mov x6, 0\n"))
    assert wrong.failure.inputs == {"tallies": {1: 2**64 - 1}}


@pytest.mark.parametrize(
    ("guess", "says"),
    [("0110", "If you meant binary, write `0b0110`."), ("0b0100", "but it is 0b0110. Follow")],
)
def test_a_prediction_in_binary_is_answered_in_binary(guess, says):
    source = find("predict_the_sets").starter.replace("?", guess, 1)
    assert says in check("predict_the_sets", source).findings[0].message
