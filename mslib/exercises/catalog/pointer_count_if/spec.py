from mslib.exercises import Buffer, Case, Spec, byte_strings, one_of, rules, together

TESTS = {"is a flag": b"F", "is not open": b"FH"}


def case(cells: bytes, test: str) -> Case:
    count = sum(cell in TESTS[test] for cell in cells)
    given = Buffer(cells, "cells", writable=False), len(cells), list(TESTS).index(test)
    return Case(*given, expect={"x0": count})


spec = Spec(
    title="Count whatever you are asked",
    task="Write `count_if(cells, length, test)`. `test` is the address of a function that "
    "takes a character in w0, and returns 1 or 0 in w0. Call it on each of the "
    "`length` bytes at `cells`, and return how many times it said 1. `length` may be "
    "0.",
    lesson=16,
    order=180,
    case=case,
    entry="count_with_a_test",
    inputs=together(byte_strings(b"1FH", max_size=300, count=6), one_of(*TESTS), count=10),
    rules=[rules.require("blr")],
    hints=[
        "Four values outlast each call: the pointer to the cells, how many are left, the "
        "test, and the count.",
        "Save x19 to x22, and move those into them. The call is then `blr x21`.",
        "The test promises only w0, so do not add all of x0.",
    ],
    explanation="The function pointer is a value like any other, and needs a saved register to "
    "outlast a call. The loop never learns what it is counting.",
    equivalent={
        "mov x29, sp => *": "Only a debugger follows the frame pointer.",
    },
)
