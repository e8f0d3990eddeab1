"""What GNU as takes and LLVM alone would not."""

import pytest

from mslib import AssemblyError, assemble, run
from tests.support import gnu

SPELLINGS = r"""
.double 0r0.5, 0d2.5, 0r-1.5e3 | .float 0f1.5, 0e1.5
fcmp d0, 0 | fcmpe s1, #0x0 | fcmeq v0.4s, v1.4s, 0
mov x1, x2, lsl #1 | n .req w2 | MOV w1, n, ROR 3
mul v6.4h, v0.4h, v0.4H[1] | mov x0, v1.2d[1] | dup v0.16b, v1.16b[3]
fp = x29 | mov x0, fp | ldr w0, [fp, w1, SXTW2]
add x2, x1, x0, sxtb | cmp x1, x0, UXTH #2
fmov d0, #0x3ff0000000000000 | fmov s0, 0x3f800000
mov w0, 'a | cmp w0, #'* | .byte 'a, 'b, ',', '\n
.ascii "it\'s 5\% \\ \""
.eqv N, 5 | .title "t" | .func f | mov x0, N | .endfunc
.struct 0 | a: .struct a + 4 | b: .skip 1 | .balign 8 | c: .skip 8 | d = . | .text | mov x0, d + c
add x0, x0, size | .struct 0 | .skip 12 | size:
""".strip().split("\n")


@pytest.mark.parametrize("spelling", SPELLINGS)
def test_the_bytes_are_those_of_gnu_as(spelling):
    source = spelling.replace(" | ", "\n") + "\n"
    assert assemble(source).code == gnu.text_bytes(source)


def test_spellings_that_need_the_linker_give_the_same_values():
    trace = run(
        "adrp x1, :pg_hi21:t\nadd x1, x1, :lo12:t\nldr x0, [x1]\n"
        "ldr d0, =0x4004000000000000\nfmov x1, d0\n.data\n.quad 1\nt: .quad 7",
        fragment=True,
    )
    assert (trace.register("x0"), trace.register("x1")) == (7, 0x4004000000000000)


def test_permissions_in_base_8_get_no_warning():
    source = ".equ O_CREAT, 0100\nmov x3, #0666\nmov x0, #0101"
    assert [warning.line for warning in assemble(source).warnings] == [3]


@pytest.mark.parametrize(
    ("source", "says"),
    [
        ("define(i_r, w19)", "m4.*`i_r .req w19`"),
        ("orrs w0, w0, w1", "only `adds`.*`tst`"),
        ("bl prinft", "C library's `printf`"),
        ("t: adrp x0, t\nadd x0, x0, t", "Try `add x0, x0, :lo12:t`"),
        ("bl _printf", "macOS"),
        ("fmov d0, #0.1", r"\.double 0\.1"),
        ("ldr s0, =0.1", r"\.float 0\.1"),
        ("mov d0, #1.5", "Try `fmov d0, #1.5`"),
        ("fadd d0, d0, #1.0", "no constant"),
        ("fadd d0, s1, d2", "fcvt"),
        ("fmul d0, d1, x2", "scvtf"),
        ("cmp d0, d1", "Try `fcmp d0, d1`"),
    ],
)
def test_a_near_miss_is_explained(source, says):
    with pytest.raises(AssemblyError, match=says):
        assemble(source)
