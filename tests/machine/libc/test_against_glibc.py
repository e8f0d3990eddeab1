"""One compiled driver is given the same seeded cases here and under QEMU with glibc."""

import math
import random
import struct
from pathlib import Path

import pytest

from mslib import assemble, run
from tests.support import gnu

EDGES = [
    0,
    1,
    -1,
    9,
    10,
    127,
    128,
    255,
    256,
    2**15,
    2**31 - 1,
    -(2**31),
    2**32,
    2**63 - 1,
    -(2**63),
]
REALS = [0.0, -0.0, 0.5, 1.5, 2.5, -2.5, 1.0, -1.0, 0.1, 1e-4, 9.9999995, 999999.5, 1e15, 1e100]
REALS += [5e-324, 2.2e-308, 1.7e308, math.inf, -math.inf, math.nan, 3.0, -3.0, 0.49999999999999994]
PIECES = [
    "0",
    "1",
    "7",
    "42",
    "089",
    "-",
    "+",
    " ",
    "\n",
    ".",
    "e",
    "E-",
    "e+2",
    "x",
    "0x",
    "fF",
    ",",
]
PIECES += ["p3", "inf", "nan", "ity", "in", "z", "%", "4294967297", "9223372036854775808", "1e999"]
PIECES += ["99999999999999999999", "1.00000005960464478", "12 ", "3.25 ", "ab "]


@pytest.fixture(scope="module")
def driver():
    assembly = gnu.compile_c(Path(__file__).with_name("driver.c"), "-O1", "-fno-builtin")
    return assemble(assembly), gnu.with_glibc(assembly)


def case(kind, a="", b="", n=0, m=0, x=0.0, y=0.0):
    return (ord(kind), n, m, x, y, a.encode("latin-1"), b.encode("latin-1"))


def whole(rng):
    return rng.choice([rng.choice(EDGES), rng.randint(-999, 999), rng.randint(-(2**63), 2**63 - 1)])


def real(rng):
    scaled = rng.uniform(-1, 1) * 10 ** rng.randint(-9, 20)
    return rng.choice([rng.choice(REALS), scaled, rng.randint(-4000, 4000) / 8, rng.uniform(-1, 1)])


def some(rng, choices, most):
    return "".join(rng.choices(choices, k=rng.randint(0, most)))


def field(rng, letters, lengths=("",)):
    width = rng.choice(["", "", "1", "7", "24"])
    precision = rng.choice(["", "", ".", ".0", ".1", ".3", ".12", ".30"])
    return f"[%{some(rng, '-+ #0', 3)}{width}{precision}{rng.choice(lengths)}{rng.choice(letters)}]"


def whole_numbers(rng):
    if rng.random() < 0.15:
        stars = rng.choice(["%*d|", "%.*x|", "%-*c|", "%0*ld|", "%*.*u|"])
        return case("d", stars, n=rng.randint(-12, 12), m=rng.randint(-20, 99))
    sized = field(rng, "diuoxX", ["", "", "hh", "h", "l", "ll", "z", "j", "t"])
    return case("d", rng.choice([sized, sized, sized, field(rng, "pc%")]), n=whole(rng))


def real_numbers(rng):
    template, x = field(rng, "fFeEgGaA", ["", "l"]), real(rng)
    # glibc's %#g drops its zeros when rounding carries into a new digit. The standard keeps them.
    return case("f", template.replace("#", "") if x == 999999.5 else template, x=x)


def cut_strings(rng):
    return case("s", field(rng, "s"), some(rng, "ab %\xe9", 12), n=rng.randint(0, 30))


def many_values(rng):
    template = "%ld %g " * rng.randint(0, 10)
    return case("v", template, n=whole(rng), m=whole(rng), x=real(rng), y=real(rng))


def scanning(rng):
    letters = [
        "d",
        "d",
        "i",
        "u",
        "x",
        "o",
        "ld",
        "hd",
        "hhd",
        "lx",
        "f",
        "lf",
        "lg",
        "s",
        "c",
        "n",
    ]
    letters += ["[0-9]", "[^,\n]", "[]a-f-]"]
    fields = (
        rng.choice(["", "", "", " ", ",", "%%", "x"])
        + "%"
        + rng.choice(["", "", "", "*", "1", "2", "3", "5"])
        + rng.choice(letters)
        for _ in range(rng.randint(1, 4))
    )
    return case("i", some(rng, PIECES, 7)[:60], "".join(fields))


def numbers_in_text(rng):
    return case("n", some(rng, PIECES, 5), n=rng.choice([0, 0, 2, 8, 10, 10, 16, 36]))


def strings(rng):
    a, b = some(rng, "aAb ^]-\xe9", rng.choice([6, 6, 150])), some(rng, "aAb ^]-\xe9", 3)
    b = rng.choice([b, b, a[:60], a[:2] + b, a[:60].swapcase().replace("\xc9", "")])
    return case("t", a, b, n=rng.randint(0, 12), m=rng.choice(b"ab\0\xe9z"))


def characters(rng):
    return case("c", n=rng.randint(-128, 255))


def maths(rng):
    return case("m", n=rng.choice([0, 3, -5, 2000, -2000]), x=real(rng), y=real(rng))


def files(rng):
    mode = rng.choice(["r", "w", "a", "r+", "r+", "w+", "a+", "rb"])
    return case("o", some(rng, "abc\n", 20), mode, n=rng.randint(0, 9), m=rng.randint(0, 9))


def error_numbers(rng):
    return case("e", n=rng.choice([*range(41), -1, 999]))


def chance(rng):
    return case("r", n=whole(rng))


def sorting(rng):
    count = rng.randint(0, 20)
    items = "".join(chr(rng.randint(1, 99)) for _ in range(2 * count))
    return case("q", items, chr(rng.randint(1, 99)), n=count)


FAMILIES = {
    whole_numbers: 1500,
    real_numbers: 1500,
    cut_strings: 300,
    many_values: 60,
    scanning: 1500,
    numbers_in_text: 500,
    strings: 200,
    characters: 200,
    maths: 150,
    files: 600,
    error_numbers: 100,
    chance: 20,
    sorting: 30,
}


@pytest.mark.parametrize("family", FAMILIES, ids=lambda family: family.__name__)
def test_output_equals_glibc(driver, family):
    rng, (program, executable) = random.Random(family.__name__), driver
    cases = [family(rng) for _ in range(FAMILIES[family])]
    stdin = b"".join(struct.pack("<3q2d200s64s", *each) for each in cases)
    theirs, ours = gnu.qemu(executable, stdin), run(program, stdin=stdin, record="bounds")
    assert (ours.findings, ours.exit_code, theirs.returncode) == ((), 0, 0)
    answers = zip(cases, ours.stdout.split(b"@@\n"), theirs.stdout.split(b"@@\n"), strict=False)
    assert [each for each in answers if each[1] != each[2]][:5] == []
    assert ours.stdout.count(b"@@\n") == len(cases)


def test_a_recording_of_the_driver_raises_no_alarm(driver):
    rng = random.Random(1)
    cases = [family(rng) for family in FAMILIES for _ in range(3)]
    trace = run(driver[0], stdin=b"".join(struct.pack("<3q2d200s64s", *each) for each in cases))
    assert (trace.findings, trace.exit_code) == ((), 0)
