"""`prove`: its three answers, its assumptions, and counterexamples that really run."""

import subprocess
import sys

import pytest

from mslib.analysis.proofs import ProofError, prove
from mslib.base import MslibError
from mslib.machine import run
from mslib.notebook.magics.prove import show_proof


def attempt(a, b, *outputs, **more):
    return prove(a.replace(" | ", "\n"), b.replace(" | ", "\n"), outputs or ("x0",), **more)


BY_17 = "mov w2, 17 | udiv w0, w1, w2", "mov w2, 241 | mul w0, w1, w2 | lsr w0, w0, 12"
COUNTED = "mov x0, 0 | mov w2, 4 | 1: add x0, x0, x1 | subs w2, w2, 1 | b.ne 1b"
CALLING = "f: stp x1, x30, [sp, -16]! | bl g | ldp x1, x30, [sp], 16 | add x0, x0, x1 | ret"


@pytest.mark.parametrize(
    ("a", "b", "assume"),
    [
        ("mov x1, 10 | mul x0, x0, x1", "add x0, x0, x0, lsl 2 | lsl x0, x0, 1 | ret", ()),
        (*BY_17, "w1 is a byte"),
        ("cmp x1, 0 | ccmp x1, x2, 0, ge | cset x0, lt", "cmp x1, x2 | cset x0, lo", "x2 < 2**63"),
        ("cbz x0, 1f | mov x0, 1 | 1:", "cmp x0, 0 | cset x0, ne", ()),
        ("sxtb w0, w1", "mov w0, w1", "-128 <= w1 <= 127"),
        ("mov x0, x1", "cmp x1, x2 | csel x0, x1, x2, lo", ["x1 < x2", "x2 is from 1 to 1,000"]),
        (COUNTED, "lsl x0, x1, 2", ()),
        (f"{CALLING} | g: mov x0, x1 | mov x1, 0 | ret", "lsl x0, x1, 1", ()),
        ("ldrh w0, [x1]", "ldrb w0, [x1] | ldrb w2, [x1, 1] | orr w0, w0, w2, lsl 8", ()),
        ('adr x2, t | ldrb w0, [x2, x1] | ret | t: .ascii "012"', "add w0, w1, 48", "x1 <= 2"),
    ],
)
def test_proved(a, b, assume):
    proof = attempt(a, b, assume=assume)
    assert (proof.status, proof.counterexample) == ("proved", None)


NEEDLE = 0x1234_5678_9ABC_DEF0


@pytest.mark.parametrize(
    ("a", "b", "simplest"),
    [
        (f"ldr x1, ={NEEDLE} | cmp x0, x1 | cinc x0, x0, eq", "nop", {"x0": NEEDLE}),
        (*(f"uxth w1, w1 | {each}" for each in BY_17), {"x1": 4096}),
        ("mov w0, w1", "mov x0, x1", {"x1": 2**32}),
        ("cset x0, mi", "mov x0, 0", {"nzcv": 2**31}),
        ("mov x0, v3.d[1]", "mov x0, 0", {"v3": 2**64}),
        ("mov x0, 1", "mov x0, 2", {}),
    ],
)
def test_refuted_by_the_simplest_input(a, b, simplest):
    proof = attempt(a, b)
    assert (proof.status, proof.counterexample) == ("refuted", simplest)
    first, second = (
        run(each.replace(" | ", "\n"), registers=simplest, fragment=True).result for each in (a, b)
    )
    assert first != second
    assert proof.differences == {"x0": (first, second)}


def test_memory_and_flags_can_be_compared():
    assert attempt("cmp x0, 0", "tst x0, x0", "Z", "N").status == "proved"
    assert attempt("cmp x0, 0", "tst x0, x0", "nzcv").status == "refuted"
    assert (
        attempt(
            "str w1, [x0]", "strh w1, [x0] | lsr w1, w1, 16 | strh w1, [x0, 2]", "memory"
        ).status
        == "proved"
    )
    proof = attempt("strb w1, [x0]", "strh w1, [x0]", "memory", assume="x0 points at 2 bytes")
    assert list(proof.differences) == ["[x0]"]
    assert attempt("ldrb w0, [x1]", "ldrsb w0, [x1]").counterexample["x1"].content[0] >= 128


@pytest.mark.parametrize(
    ("a", "b", "more", "reason"),
    [
        ("1: subs x0, x0, 1 | b.ne 1b", "mov x0, 0", {}, "loop"),
        ("b .", "b .", {}, "more than 500"),
        ("scvtf d0, x0", "nop", {}, "not modelled"),
        ("svc 0", "svc 0", {}, "not modelled"),
        ("ldpsw x0, x1, [sp]", "nop", {}, "not modelled"),
        ("bl puts", "bl puts", {}, "leave its own code"),
        (
            "mul x0, x1, x2 | mul x0, x0, x3",
            "mul x0, x1, x3 | msub x0, x0, x2, x4",
            {"effort": 9},
            "allowance",
        ),
        ("ldrb w2, [x1, 4]", "nop", {"assume": "x1 points at 4 bytes"}, "can go wrong"),
        ("sub sp, sp, 16 | ldr x0, [sp]", "ldr x0, =0xa5a5a5a5a5a5a5a5", {}, "never set"),
        # The two pointers may be the same.
        ("ldr x0, [x1] | str xzr, [x2]", "str xzr, [x2] | ldr x0, [x1]", {}, "memory"),
    ],
)
def test_unknown_says_why(a, b, more, reason):
    proof = attempt(a, b, **more)
    assert (proof.status, proof.counterexample) == ("unknown", None)
    assert reason in proof.reason


@pytest.mark.parametrize(
    ("more", "says"),
    [
        ({"assume": "x0 is small"}, "`small`"),
        ({"assume": "x0 < 3 and x0 > 5"}, "No input meets"),
        ({"assume": "1 < 2"}, "not an assumption"),
        ({"assume": "x0 points at 99999 bytes"}, "4,096"),
        ({"outputs": "x99"}, "not an output"),
        ({"outputs": ()}, "at least one"),
    ],
)
def test_a_bad_request_names_its_cause(more, says):
    with pytest.raises(ProofError, match=says):
        prove("nop", "nop", **more)


def test_the_cell_opens_a_counterexample_in_two_steppers():
    cell = "add w0, w1, w2\n---\norr w0, w1, w2"
    refuted = show_proof("w0", cell, {})
    assert "Refuted" in refuted.text
    assert "add" in refuted.html and "orr" in refuted.html
    assert "Proved" in show_proof("w0 assuming w1 is a nibble, w2 = 16", cell, {}).text


@pytest.mark.parametrize(
    ("line", "cell", "says"),
    [
        ("", "nop", "---"),
        ("x0 is a byte", "nop\n---\nnop", "assuming"),
        ("", "nop\n---\nnop\nmull", "line 4"),
    ],
)
def test_a_mistake_in_the_cell(line, cell, says):
    with pytest.raises(MslibError, match=says):
        show_proof(line, cell, {})


def test_the_solver_loads_only_for_a_proof():
    script = """
import sys
from mslib.analysis.proofs import prove
from mslib.exercises import check, find
assert check("count_a_set", find("count_a_set").solution).passed
assert not check("byte_index", "nop").passed
assert not {"z3", "pypcode"} & sys.modules.keys()
"""
    subprocess.run([sys.executable, "-c", script], check=True)
