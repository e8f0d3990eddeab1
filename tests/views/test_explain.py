import re

import pytest

from mslib import Buffer, run
from mslib.arm64.conditions import holds
from mslib.routines import load
from mslib.views import stepper
from mslib.views.explain import MARK, explain
from mslib.views.stepping.replay import Replay

CASES = r"""
total .req w5
mov total, #3               | Put 3 in `total`.
add total, total, #'0'      | Add `total` (3) and 48 '0': `total` is now 51 '3'.
mov x2, #-1                 | Put -1 in `x2`.
mov w2, #7                  | Put 7 in `w2`, which clears the top half of `x2`.
add x3, x0, x2, lsl #1      | Add `x0` (board) and `x2` (7) shifted left by 1: `x3` is now board+14.
ldrb w4, [x0], #1           | Load 1 byte from board: `w4` is now 42 '*'. Then move `x0` to board+1.
strb total, [x0, #1]!       | First move `x0` to board+2. Store the low byte of `total` (51 '3')
sub w6, w2, #8              | Subtract 8 from `w2` (7): `w6` is now -1.
cmp w6, #5                  | smaller as a signed number, but larger as an unsigned one.
cinc w2, w2, lt             | Was -1 less than 5, as signed numbers? Yes, so add 1 to `w2` (7)
b.lo end                    | Was 4294967295 below 5, as unsigned numbers? No, so go on
subs w2, w2, #8             | `w2` is now 0. The flags become N=0 Z=1 C=1 V=0.
cset w7, ne                 | Is Z clear (the result not zero)? No, so take 0: `w7` is now 0.
and w7, w4, #0xf            | in both `w4` (0x2a) and 0xf: `w7` is now 0xa.
ubfx w7, w4, #1, #3         | Take 3 bits of `w4` (0x2a), from bit 1 up: `w7` is now 5.
tst w4, #1                  | have a 1 bit in common? No, so Z is set.
add x9, x10, #1             | Add `x10` (unset) and 1: `x9` is now unset.
eor x9, x9, x9              | `x9` is now 0.
stp x11, x2, [sp, #-16]!    | First move `sp` to stack-16. Store `x11` (unset) and `x2` (0)
ldp x12, x13, [sp], #16     | `x12` is now unset and `x13` is now 0. Then move `sp` to stack.
movi v1.8b, #42             | Put 42 in every lane: `v1.8b` is now 2a 2a 2a 2a 2a 2a 2a 2a
ldur d0, [x0, #-2]          | Load 8 bytes from board into `d0`.
cmeq v2.8b, v0.8b, v1.8b    | `v2.8b` is now ff 00 00 00 00 ff 00 00
addv b3, v2.8b              | Add up the lanes of `v2.8b`: `b3` is now 254.
mrs x7, fpcr                | Run `mrs`: `x7` is now 0.
cbz w2, end                 | Is `w2` (0) zero? Yes, so jump to `end`.
end:
""".strip().split("\n")


def sentences(trace):
    replay = Replay(trace, 0)
    return [(step, explain(replay.advance(step)).replace(MARK, "")) for step in trace]


def test_each_kind_of_instruction_is_explained_with_its_values():
    source = "\n".join(case.partition("|")[0] for case in CASES)
    found = sentences(run(source, Buffer(b"*  \n *  ", "board"), fragment=True))
    assert len(found) == len(CASES) - 2
    for step, sentence in found:
        assert CASES[step.line - 1].partition("| ")[2] in sentence


def test_conditions_agree_with_the_processor():
    conditions = "eq ne hs lo mi pl vs vc hi ls ge lt gt le".split()  # noqa: SIM905
    lines = (f"cset x{number}, {name}" for number, name in enumerate(conditions, 1))
    source = "msr nzcv, x0\n" + "\n".join(lines)
    for flags in range(16):
        trace = run(source, flags << 28, fragment=True)
        actual = [bool(trace.register(f"x{number}")) for number in range(1, 15)]
        assert [holds(name, flags << 28) for name in conditions] == actual


@pytest.mark.parametrize("name", ["branchless", "table", "sliding", "swar", "neon"])
def test_no_instruction_of_an_annotator_needs_the_fallback(name):
    board = (b"*   " * 9 + b"\n") * 2 + b"\0"
    trace = run(load(f"annotate_{name}"), Buffer(len(board)), Buffer(board))
    assert [text for _, text in sentences(trace) if re.match("Run `|.*unset", text)] == []


def test_a_macro_uses_the_names_in_its_body():
    source = "n .req x1\nother .req x1\n.macro twice\nadd n, n, #1\nadd n, n, #1\n.endm\ntwice"
    found = sentences(run(source, 0, 5, fragment=True))
    assert found[-1][1] == "Add `n` (6) and 1: `n` is now 7."


def test_a_foreign_call_unsets_scratch_registers():
    source = "f: mov x19, x30\nmov x9, #1\nbl g\nadd x0, x9, #1\nret x19\ng: ret"
    assert "Add `x9` (unset)" in sentences(run(source, foreign=["g"]))[4][1]


@pytest.mark.parametrize("line", ["ldrb w0, [x1]", "ldr q0, [x1]", "str x0, [x1]"])
def test_an_access_that_faults_is_not_said_to_have_run(line):
    trace = run(f"mov x1, #8\n{line}\nret", 5)
    assert "could not be done" in stepper(trace, start=2).text
