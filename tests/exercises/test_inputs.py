"""The families of inputs hold what they promise, and shrink only to valid inputs."""

from mslib.exercises import board, boards, byte_strings, cells, integers, together
from mslib.game import annotate

TELLING = {7, 8, 9, 15, 16, 17, 255, 256, 257}


def smallest(family, value, fails):
    while (simpler := next(filter(fails, family.shrink(value)), None)) is not None:
        value = simpler
    return value


def test_boards_hold_all_of_3x3_and_the_telling_sizes():
    every = boards().values(0)
    assert sum((each.width, each.height) == (3, 3) for each in every) == 512
    assert TELLING | {0} <= {each.width for each in every} & {each.height for each in every}


def test_a_seed_repeats_and_another_differs():
    assert boards().values(0) == boards().values("0") != boards().values("private")


def test_counts_agree_with_the_rules():
    text = board(".*.*./..*../..*../.....")
    counts = [[str(text.mines_around(row, col)) for col in range(5)] for row in range(4)]
    assert ["".join(row) for row in counts][3] == annotate(text, zero="0")[3] == "01110"


def test_inputs_and_their_shrinks_keep_within_bounds():
    family = together(cells(boards(2, 2, 16, 16), margin=1), integers(-5, 1 << 40))
    for value in family.values(1)[::25]:
        for (text, row, col), number in [value, *family.shrink(value)]:
            assert 1 <= row < text.height - 1 < 16 and 1 <= col < text.width - 1 < 16
            assert -5 <= number <= 1 << 40


def test_shrinking_reaches_the_smallest():
    assert smallest(integers(-9999, 9999), -7000, lambda n: abs(n) > 300) == -301
    assert smallest(byte_strings(b".*"), b"*.**.*" * 40, lambda s: s.count(b"*") > 2) == b"***"
    wide = boards().ordinary(0)[-2]
    assert smallest(boards(), wide, lambda text: text.width > 16) == " " * 17 + "\n"


def test_where_filters_every_source_of_inputs():
    odd = integers(0, 10_000).where(lambda n: n % 2)
    assert all(n % 2 for n in [*odd.values(0), *odd.shrink(9_999), odd.typical])
    assert {len(each) for each in byte_strings().values(0)} >= TELLING
