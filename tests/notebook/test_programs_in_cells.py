import pytest

from mslib.notebook.first_line import CellError
from mslib.notebook.magics import arm64, c

LAST_ARGUMENT = """
.global main
main:   sub     w0, w0, #1
        ldr     x0, [x1, w0, uxtw #3]
        b       puts
"""


def traced(line, source, **namespace):
    arm64.show_cell(f"--trace t {line}", source, namespace)
    assert namespace["t"].findings == ()
    return namespace["t"]


@pytest.mark.parametrize(
    ("line", "printed"),
    [
        ("--run", b"program\n"),
        ("--args 30 -16", b"-16\n"),
        ('--args 30 "two words" --start end // a note', b"two words\n"),
        ("-- 30 --start", b"--start\n"),
    ],
)
def test_main_gets_its_arguments(line, printed):
    assert traced(line, LAST_ARGUMENT).stdout == printed


def test_floats_and_lists_are_arguments():
    assert traced("d0=2.5 s1=2.0", "fcvt d1, s1\nfmul d0, d0, d1").float("d0") == 5.0
    assert traced("x0=[3, 1, 2]", "ldr x0, [x0, #16]\nret").result == 2
    assert traced("x0=row", "str xzr, [x0]", row=[0.5, 1.5]).values("row") == [0.0, 1.5]
    assert traced('x0=["ab", "cd"]', "ldr x0, [x0, #8]\nldrb w0, [x0]\nret").result == ord("c")


def test_a_whole_number_in_a_float_register_gets_a_note():
    assert "`d0=2.0`" in arm64.show_cell("d0=2", "fadd d0, d0, d0", {}).text
    assert "`d0=2.0`" not in arm64.show_cell("d0=2", "cnt v0.8b, v0.8b", {}).text


def test_a_step_to_start_at_may_have_commas():
    source = "mov x0, #600\n1: subs x0, x0, #1\nb.ne 1b"
    assert "1,100" in arm64.show_cell("--start 1,100", source, {}).text


@pytest.mark.parametrize(
    ("line", "says"),
    [
        ("x0=2.5", "d0=2.5"),
        ("x0=[1, {}]", "Item 1"),
        ("--files 3", "dictionary"),
        ("--warn a", "a"),
    ],
)
def test_a_bad_first_line_is_explained(line, says):
    with pytest.raises(CellError, match=says):
        arm64.show_cell(line, "ret", {})


def test_a_c_cell_runs_main_and_shows_what_it_printed():
    source = """#include <stdio.h>
    int main(int argc, char **argv) {
        char row[9];
        int mines;
        scanf("%d", &mines);
        printf("%d in %s\\n", mines, fgets(row, 9, fopen(argv[1], "r")));
    }"""
    text = c.show_cell('-O0 -O2 --args b --stdin "2" --files {"b": "*.*"}', source, {}).text
    assert (text.count("exit code 0"), text.count("2 in *.*")) == (2, 1)


def test_a_c_cell_shows_floats_and_lists():
    source = "double f(long *n, double x) { n[0] = 7; return x * x; }"
    assert "6.25; n = [7, 1]" in c.show_cell("-O1 x0=n d0=2.5", source, {"n": [3, 1]}).text
