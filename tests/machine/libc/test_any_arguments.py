"""Whatever a call is given, the run ends with an answer or a finding, and can be explained."""

import math
import random

import pytest

from mslib import Buffer, assemble, run
from mslib.asm.c_library import ADDRESSES, FUNCTIONS
from mslib.machine import limits, linux
from mslib.machine.memory import HEAP_START, STACK_TOP
from mslib.machine.startup import STREAMS
from tests.support.programs import main
from tests.views.test_explain import sentences

CALLER = """f: stp x29, x30, [sp, #-80]!
stp x0, x9, [sp, #16]
stp x1, x2, [sp, #32]
stp x3, x8, [sp, #48]
mov x0, #24
bl malloc
ldp x0, x9, [sp, #16]
ldp x1, x2, [sp, #32]
ldp x3, x8, [sp, #48]
blr x9
ldp x29, x30, [sp], #80
ret
kernel: svc #0
ret"""
TEXTS = ["", "r+", "12.5e", "%d %s %f", "%5$d%", "%*.*s%n", "%[^", "%c%Lx%[a-]", "`\x01\xff", "0x"]
NUMBERS = [0, 0, 1, 1, 2, 3, 8, 34, 4096, -1, -100, 1 << 31, 1 << 62, 0x40_0000, 0x40_0030]
PLACES = [*STREAMS[:4], HEAP_START + 32, HEAP_START + 50, STACK_TOP - 8, STACK_TOP - 100_000]
REALS = [0.0, -0.0, -1.0, 0.5, 1e308, -1e308, math.inf, -math.inf, math.nan]


def argument(rng):
    text = rng.choice(TEXTS) + "\0" * (rng.random() < 0.8)
    buffer = Buffer(text, writable=rng.random() < 0.8)
    return rng.choice([buffer, buffer, Buffer(64), *rng.choices(NUMBERS, k=3), rng.choice(PLACES)])


def try_at_random(rounds, seed=1):
    rng, program = random.Random(seed), assemble(CALLER)
    targets = [(ADDRESSES[name], 0) for name in FUNCTIONS]
    targets += [(program.symbols["kernel"], number) for number in linux.CALLS]
    for turn, (target, number) in enumerate(targets * rounds):
        values = [*(argument(rng) for _ in range(6)), *rng.choices(REALS, k=2)]
        registers, record = {"x9": target, "x8": number}, turn % 5 == 0
        trace = run(
            program, *values, registers=registers, record=record, stdin="7 x\n", max_calls=50
        )
        assert trace.finished or trace.findings
        assert all(finding.line in program.lines.values() for finding in trace.findings)
        assert not record or all(text for _, text in sentences(trace))


def test_no_arguments_break_a_call():
    try_at_random(rounds=3)


@pytest.mark.parametrize("record", [True, False])
def test_a_loop_of_large_calls_is_stopped_soon(record, monkeypatch):
    monkeypatch.setattr(limits, "RECORDED_BYTES", 8 << 20)
    monkeypatch.setattr(limits, "DEFAULT_CALLS", 2000)
    body = "mov x0, #1 << 20 | bl malloc | 1: mov w1, #0 | mov x2, #1 << 20 | bl memset | b 1b"
    trace = run(main(body), record=record)
    assert ([each.kind for each in trace.findings], len(trace) < 200) == (["step-limit"], True)
