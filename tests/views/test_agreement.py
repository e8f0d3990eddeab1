"""No picture or sentence contradicts the machine."""

import random
import re

import pytest

from mslib import Buffer, Int32, run
from mslib.arm64.registers import GENERAL, VECTOR, view
from mslib.views import stepper
from mslib.views.explain import MARK, explain
from mslib.views.stepping.replay import Replay
from tests.support import agreement
from tests.support.sequences import sequence

NAMED = r"`([xw]\d+)`"


@pytest.mark.parametrize("seed", range(60))
def test_every_value_in_a_sentence_is_the_traces(seed):
    trace = run(sequence(seed), seed, Int32(-seed), fragment=True)
    replay, checked = Replay(trace, 0), 0
    for step in trace:
        sentence, at = explain(replay.advance(step)), step.index
        after = re.findall(f"{NAMED} is now {MARK}(.*?){MARK}", sentence)
        before = re.findall(f"{NAMED} \\({MARK}(.*?){MARK}", sentence)
        if step.instruction.mnemonic == "strb":
            before = []  # it tells only of the low byte
        for values, steps in ((before, at), (after, at + 1)):
            for name, shown in values:
                assert agreement.agrees(shown, trace, name, steps), (sentence, steps)
                checked += 1
        if flags := re.findall("[NZCV]=(.)", sentence):
            assert flags == agreement.flags(trace, at + 1)
    assert checked > 10


@pytest.mark.parametrize("seed", range(20))
def test_every_register_in_a_still_frame_is_the_traces(seed):
    trace = run(sequence(seed), seed, Int32(-seed), fragment=True)
    for steps in random.Random(seed).sample(range(len(trace) + 1), 4):
        rows = re.findall(r"<tr><td>([xwv]\d+)</td><td[^>]*>(.*?)<", stepper(trace, steps).html)
        assert len(rows) >= 4
        for name, shown in rows:
            if name in VECTOR and shown != "unset":
                assert "".join(reversed(shown.split())) == agreement.digits(trace, name, steps)
            else:
                assert agreement.agrees(shown, trace, name, steps)


@pytest.mark.parametrize("seed", range(40))
def test_bits_called_unset_are_those_that_other_rubbish_changes(seed):
    """A flag or a select can hide a dependence, so this keeps to what moves and masks bits."""
    lines = sequence(seed, 60).split("\n")
    source = "\n".join(
        line for line in lines if re.match("sub sp|mov|st|ld|ubfx|bfi|sxt|ls|ins|um", line)
    )
    source = re.sub(
        r"(?m)^ld.*", lambda load: f"stp x2, x3, [sp]\nstp x9, x3, [sp, #16]\n{load[0]}", source
    )
    trace, chance = run(source, 1, 2, fragment=True), random.Random(seed)
    names = ("x0", "x1", "x2", "x3", "x9", "v0", "v1", "v2")
    changed = dict.fromkeys(names, 0)
    for _ in range(24):
        rubbish = {name: chance.getrandbits(view(name).bits) for name in names[2:]}
        other = run(source, 1, 2, registers=rubbish, fragment=True, record=False)
        for name in names:
            changed[name] |= other.register(name) ^ trace.register(name)
    assert {name: trace.unset(name) for name in names} == changed


@pytest.mark.parametrize(
    ("source", "says"),
    [
        ("mov x1, #0\nand x0, x9, x1", "`x0` is now 0."),
        ("sub sp, sp, #16\nldr x0, [sp]", "`x0` is now unset."),
        ("movk x0, #5", "`x0` is now partly unset: 0x????????????0005."),
        ("fmov d0, #1.0\nfmov d1, #2.0\nfcmp d1, d0", "Only the flags change: N=0 Z=0 C=1 V=0."),
        ("fmov d1, #2.0\ncmp xzr, xzr\nfccmp d1, d1, #0, ne", "given here: N=0 Z=0 C=0 V=0."),
        ("mov x0, #7\nldxr x3, [x1]\nstxr w2, x0, [x1]", "Store `x0` (7) in the 8 bytes at cell"),
        ("mov x0, #7\nstxr w2, x0, [x1]", "Store nothing"),
        (".arch armv8.1-a\nmov x0, #7\nstadd x0, [x1]", "Read and update 8 bytes at cell"),
        (".arch armv8.2-a+sve\ncntb x0", "`cntb` could not be run."),
        ("again: stp x1, x1, [sp, #-16]!\nb again", "The store could not be done."),
        ("tst w9, #1", "That is luck"),
        ("Total .REQ x3\nmov TOTAL, #1", "Put 1 in `TOTAL`."),
    ],
)
def test_the_last_step_is_told_as_it_happened(source, says):
    trace = run(source, registers={"x1": Buffer(8, "cell")}, fragment=True, stack_size=64)
    assert says in stepper(trace, -1).text.split("\n")[1]


def test_a_step_that_failed_wrote_nothing():
    trace = run("mov x1, #8\nldr x2, [x1], #8\nret")
    assert (trace[-1].completed, trace[-1].writes, trace[-1].moves) == (False, {}, ())
    assert all(trace.unset(name) for name in GENERAL[2:9])
