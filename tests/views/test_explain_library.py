"""A call to the C library or to Linux is told in words, with its values."""

import pytest

from mslib import run
from mslib.asm import c_library
from mslib.machine.libc.offers import WORK
from tests.support.programs import main
from tests.views.test_explain import sentences

CASES = {
    "ldr x0, =in | ldr x1, =n | bl scanf": 'It reads " 42" and stores 42 at n. `w0` is now 1.',
    "ldr x0, =d | ldr w1, n | bl printf": '42 in `w1` for `%d`. It prints "42\\n". `w0` is now 3.',
    "fmov d0, #6.25 | bl sqrt": "runs `sqrt`, with `x` 6.25 in `d0`. `d0` is now 2.5.",
    "bl getchar": """It reads "<". `w0` is now 60 '<'.""",
    "mov x0, #16 | bl malloc": "It sets aside 16 bytes. `x0` is now block1.",
    "ldr x1, =word | bl strcpy": 'It stores "mine" at block1.',
    "bl free": "`block` block1 in `x0`. It takes the block back.",
    "ldr x0, =word | ldr x1, =r | bl fopen": "errno to 2: no such file or directory.",
    "ldr x1, stdout | bl fputc": "`file` stdout in `x1`",
    "ldr x0, =d | bl printf": "unset in `w1` for `%d`",
    "ldr x0, =n | mov x1, #2 | mov x2, #4 | adr x3, g | bl qsort": "It calls g on n and m.",
    "": "`qsort` carries on after your function, whose answer is 1. It stores 8 bytes at n.",
    "mov x0, #9 | mov x8, #57 | svc #0": "It fails, and `x0` is -9: bad file descriptor.",
    "mov w0, #3 | bl exit": "It ends the program, with exit status 3.",
}


@pytest.fixture(scope="module")
def said():
    program = main(" | ".join(filter(None, CASES)), functions="g: mov w0, #1 | ret")
    trace = run(program, stdin=" 42<")
    every = sentences(trace)
    return dict(
        zip(CASES, (text for step, text in every if step.library or step.system), strict=True)
    )


@pytest.mark.parametrize("source", CASES)
def test_the_sentence_for_a_call(said, source):
    assert CASES[source] in said[source]


def test_every_function_in_the_table_does_some_work():
    assert WORK.keys() == c_library.FUNCTIONS.keys()
    assert c_library.LACKING.isdisjoint(c_library.ADDRESSES)
