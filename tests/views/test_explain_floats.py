import pytest

from mslib import run
from tests.views.test_explain import sentences

CASES = r"""
fmov d1, #2.5               | Put 2.5 in `d1`.
fmov d2, xzr                | with no conversion: `d2` is now 0.0.
fmul d0, d1, d1             | Multiply `d1` (2.5) by `d1` (2.5): `d0` is now 6.25.
fsub d3, d1, d0             | Subtract `d0` (6.25) from `d1` (2.5): `d3` is now -3.75.
fmsub d4, d1, d1, d3        | that from `d3` (-3.75), rounding only once: `d4` is now -10.0.
fnmsub d4, d1, d1, d3       | and subtract `d3` (-3.75), rounding only once: `d4` is now 10.0.
fdiv d5, d1, d2             | `d5` is now inf. Dividing by zero gives infinity.
fsqrt d6, d3                | `d6` is now nan. That means not a number
fcmp d1, d0                 | Compare `d1` (2.5) with `d0` (6.25): the first is smaller.
fcsel d7, d1, d0, mi        | Yes, so take `d1` (2.5): `d7` is now 2.5.
fcmp d6, #0.0               | with 0.0: a NaN is neither smaller, equal nor larger.
fccmp d1, d1, #0, vs        | compare `d1` (2.5) with `d1` (2.5): N=0 Z=1 C=1 V=0.
fcvtzs x1, d3               | (-3.75) towards zero, dropping the fraction: `x1` is now -3.
fcvtzu w2, d3               | `w2` is now 0. That is the nearest unsigned number that fits.
fcvtns x2, d1               | (a half goes to the even one): `x2` is now 2.
fcvtzs x2, d6               | `x2` is now 0. A NaN gives 0.
fcvtzs w2, d1, #4           | Round `d1` (2.5) times 16 towards zero
frintm d7, d3               | Round `d3` (-3.75) down to a whole number: `d7` is now -4.0.
scvtf s7, x1                | Convert the whole number `x1` (-3) to a float: `s7` is now -3.0.
ucvtf d7, w1                | `w1` (4294967293) to a double: `d7` is now 4294967293.0.
fcvt s7, d1                 | Convert `d1` (2.5) from a double to a float: `s7` is now 2.5.
fmov x3, d1                 | `d1` (2.5), with no conversion: `x3` is now 0x4004000000000000.
str d0, [sp, #-16]!         | Store `d0` (6.25) in the 8 bytes at stack-16.
ldr d7, [sp], #16           | Load 8 bytes from stack-16: `d7` is now 6.25.
fadd d7, d20, d1            | Add `d20` (unset) and `d1` (2.5): `d7` is now unset.
fmov v1.4s, #1.5            | `v1.4s` is now
fadd v1.4s, v1.4s, v1.4s    | In each of 4 lanes, add `v1.4s` and `v1.4s`: `v1.4s` is now 3.0 3.0
""".strip().split("\n")


@pytest.fixture(scope="module")
def said():
    return sentences(run("\n".join(case.partition("|")[0] for case in CASES), fragment=True))


@pytest.mark.parametrize("number", range(len(CASES)), ids=lambda n: CASES[n].split()[0])
def test_a_floating_point_step_is_told_in_its_numbers(said, number):
    assert CASES[number].partition("|")[2].strip() in said[number][1]
