"""A finding blames the right instruction, and its advice fits the mistake and the place."""

from dataclasses import replace

import pytest

from mslib import Buffer, run
from mslib.machine import Finding, limits

SAVE_HALF = "str w19, [sp, #-16]!\nmov x19, #1\nldr w19, [sp], #16\nret"
TRUST_V8 = """f: stp x29, x30, [sp, #-32]!
str d8, [sp, #16]
movi v8.16b, #1
bl g
umov x0, v8.d[1]
ldr d8, [sp, #16]
ldp x29, x30, [sp], #32
ret
g: ret"""
PRINT_FOR_EVER = """_start: mov x0, #1
adr x1, _start
mov x2, #12
mov x8, #64
svc #0
b _start"""


def test_cause_and_advice_are_kept_apart():
    finding = Finding("kind", 1, "It broke.\nMend it.")
    assert (finding.cause, finding.advice) == ("It broke.", "Mend it.")
    assert replace(finding, advice="").message == "It broke."
    assert replace(finding, message="Other.").message == "Other."


def test_saving_half_a_register_is_told_the_width():
    (finding,) = run(SAVE_HALF).findings
    assert "save and load all of x19" in finding.advice


def test_the_upper_half_of_a_saved_vector_is_named():
    (finding,) = run(TRUST_V8, foreign=["g"]).findings
    assert "the upper half of v8" in finding.cause
    assert "x18" not in finding.advice


@pytest.mark.parametrize("record", [True, False, "bounds"])
def test_the_call_that_passes_the_output_limit_is_blamed(record, monkeypatch):
    monkeypatch.setattr(limits, "OUTPUT", 100)
    (finding,) = run(PRINT_FOR_EVER, record=record).findings
    assert finding.cause.startswith("`svc #0` has printed more than 100 bytes")


def test_the_cell_to_the_left_is_not_the_row_above():
    (finding,) = run("ldrb w0, [x0, #-1]\nret", Buffer("* \n  \n")).findings
    assert "row" not in finding.advice.lower()


@pytest.mark.parametrize(
    ("source", "kind"),
    [
        ("_start: b show | mov x8, #93 | svc #0 | show: ret", "bad-return"),
        ("f: sub sp, sp, #16 | b done | nop | done: ret", "stack-balance"),
        ("f: bl g | b f | g: b h | nop | ret | h: ret", "step-limit"),
    ],
)
@pytest.mark.parametrize("record", [True, False])
def test_a_b_is_taken_for_a_bl_only_if_it_spoils_a_return(source, kind, record):
    (finding,) = run(source.replace(" | ", "\n"), record=record, max_steps=45_000).findings
    assert (finding.kind, "use `bl`" in finding.advice) == (kind, kind == "bad-return")


def test_only_a_caller_of_run_is_told_of_max_steps():
    trace = run("b .", max_steps=10)
    assert "max_steps" not in trace.findings[0].message
    assert "raise max_steps" in repr(trace)
