"""The advice for a stray access fits the memory that it missed."""

import pytest

from mslib import Buffer, run
from mslib.machine import Grid


def test_a_short_table_is_told_to_grow():
    trace = run('adr x1, table\nldr q0, [x1]\nmov x0, #0\nret\ntable: .ascii "0123"')
    assert "pad your data" in trace.findings[0].message


@pytest.mark.parametrize(("grid", "blamed"), [(Grid(3, 3, 3), True), (Grid(1, 1, 3, 4), False)])
def test_the_top_row_is_blamed_only_where_there_is_no_border(grid, blamed):
    trace = run("ldrb w0, [x0, #-2]\nret", Buffer(9, "cells", grid=grid))
    assert ("no row above" in trace.findings[0].message) == blamed


@pytest.mark.parametrize(
    ("call", "says"),
    [
        ("mov w0, #46\nbl putchar", "what last wrote to the register"),
        ("mov w0, #0\nbl putchar", "the end of a list"),
        ("mov x0, #-1\nbl malloc", "`malloc` gives 0 when it fails"),
        ("mov x0, #-1\nbl malloc\nmov w1, #0\nmov x2, #9\nbl memset", "`malloc` gives 0"),
    ],
)
def test_a_small_address_is_blamed_only_on_a_function_that_is_called(call, says):
    message = run(f"main:\n{call}\nsxtw x0, w0\nldrb w0, [x0]").findings[0].message
    assert says in message
    assert ("malloc" in message) == ("malloc" in call)


def test_a_push_with_no_exclamation_mark_is_named():
    assert "needs a `!`" in run("stp x29, x30, [sp, #-16]\nmov x0, #0\nret").findings[0].message
