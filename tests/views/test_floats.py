import pytest

from mslib.views.floats import draw_floats


@pytest.mark.parametrize(
    ("number", "fields"),
    [
        (0.75, ["0", "01111110", "1" + "0" * 22, "0x3f400000"]),
        (-2.0, ["1", "10000000", "0" * 23, "0xc0000000"]),
        (float("inf"), ["0", "1" * 8, "0" * 23, "0x7f800000"]),
    ],
)
def test_a_float_is_split_into_its_fields(number, fields):
    assert draw_floats({"it": number}).text.splitlines()[-1].split() == ["it", *fields]


def test_a_number_that_no_float_holds_is_refused():
    with pytest.raises(ValueError, match="too large"):
        draw_floats({"it": 1e39})
