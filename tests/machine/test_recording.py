"""The recorder and the decoder, against full snapshots of a plain Unicorn."""

import random

import pytest
import unicorn

from mslib import Buffer, assemble, run
from mslib.arm64.registers import ALL
from mslib.machine import decode
from mslib.machine.processor import new_processor
from mslib.machine.registers import UNICORN_ID

WORKOUT = """
    stp x29, x30, [sp, #-32]!
    mov x3, #40
1:  ldrb w4, [x0], #1
    cmp w4, #'*'
    cinc x1, x1, eq
    ldur q0, [x0, #-1]
    cnt v1.16b, v0.16b
    st1 {v1.16b}, [x2]
    stp x1, x3, [sp, #16]
    bl twice
    subs x3, x3, #1
    b.ne 1b
    ldp x29, x30, [sp], #32
    ret
twice:
    movk x1, #7, lsl #16
    ld1 {v1.h}[2], [x0]
    adds x1, x1, x1
    ret
"""


def snapshot(uc):
    return {name: uc.reg_read(UNICORN_ID[name]) for name in ALL}


def test_every_state_matches_a_full_snapshot():
    trace = run(WORKOUT, Buffer(b"* .*" * 16, "in"), 5, Buffer(16, "out"))
    uc = new_processor()
    for region in trace.regions:
        uc.mem_map(region.mapped.start, len(region.mapped))
        uc.mem_write(region.address, region.initial)
    for name, value in trace.state(0).registers.items():
        uc.reg_write(UNICORN_ID[name], value)
    out, seen = trace.region("out").address, []
    uc.hook_add(
        unicorn.UC_HOOK_CODE,
        lambda uc, pc, *_: seen.append((pc, snapshot(uc), uc.mem_read(out, 16))),
    )
    uc.emu_start(trace.entry, trace.state(0).registers["x30"])
    assert len(trace) == len(seen) > 512
    for index in random.Random(1).sample(range(len(seen)), len(seen)):
        state = trace.state(index)
        assert (state.pc, state.registers, state.buffer("out")) == seen[index]
    assert trace.state(-1).registers == snapshot(uc)


def test_random_words_read_and_write_only_what_decode_says():
    chance, uc, data = random.Random(2), new_processor(), 0x10_0000
    uc.mem_map(0x1000, 0x20000)
    uc.mem_map(data, 0x10_0000)
    uc.hook_add(unicorn.UC_HOOK_INTR, lambda uc, *_: uc.reg_write(UNICORN_ID["pc"], 0))
    sizes = []
    uc.hook_add(
        unicorn.UC_HOOK_MEM_READ | unicorn.UC_HOOK_MEM_WRITE, lambda *hook: sizes.append(hook[3])
    )

    def value(name):
        if name == "nzcv":
            return chance.getrandbits(4) << 28
        return (
            chance.getrandbits(128) if name[0] == "v" else data // 2 * 2 + 64 * chance.randrange(99)
        )

    def execute(address, registers):
        uc.reg_write_batch([(UNICORN_ID[name], v) for name, v in registers.items()])
        sizes.clear()
        uc.emu_start(address, 0, count=1)
        return snapshot(uc), uc.reg_read(UNICORN_ID["pc"])

    tried = 0
    for address in range(0x1000, 0x1000 + 8 * 3000, 8):
        instruction = decode(chance.getrandbits(32), address)
        scalable = instruction.word >> 25 & 0xF == 2  # SVE, which the course does not use
        system = instruction.word >> 24 == 0xD5
        if not instruction.valid or scalable or system or instruction.memory == "both":
            continue
        uc.mem_write(address, instruction.word.to_bytes(4, "little"))
        before = {name: value(name) for name in ALL}
        other = {name: before[name] if name in instruction.reads else value(name) for name in ALL}
        try:
            (after, pc), (after_other, pc_other) = execute(address, before), execute(address, other)
        except unicorn.UcError:
            continue
        if pc == 0:
            continue
        tried += 1
        assert {n for n in ALL if after[n] != before[n]} <= instruction.writes, instruction.text
        assert all(after[n] == after_other[n] for n in instruction.writes), instruction.text
        assert pc == pc_other, instruction.text
        if instruction.memory and "[" in instruction.text and sizes:
            assert sum(sizes) == instruction.access_size, instruction.text
    assert tried > 500


def test_steps_describe_their_accesses_and_calls():
    trace = run(WORKOUT, Buffer(bytes(range(64)), "in"), 5, Buffer(16, "out"))
    load = next(step for step in trace if step.instruction.mnemonic == "ldur")
    assert [(a.size, a.is_write, a.data) for a in load.accesses] == [(16, False, bytes(range(16)))]
    inside = next(step for step in trace if step.depth == 1)
    assert trace.state(inside.index).calls[0].target == trace.program.symbols["twice"]
    assert trace[-1].depth == 0
    assert trace[3:6] == list(trace)[3:6]
    assert trace.stack_used == 32
    out = trace.region("out").address
    assert trace[trace.last_write(out + 15)].instruction.mnemonic == "st1"
    assert trace.last_write(out, before=3) is None


@pytest.mark.parametrize("offset", [4081, 4089, 4093, 4096])
def test_an_access_across_two_pages_is_one_access(offset):
    content = random.Random(3).randbytes(4112)
    trace = run("add x0, x0, x1\nldr q0, [x0]\nstr q0, [x0]\nret", Buffer(content), offset)
    assert [a.data for a in trace.accesses] == [content[offset : offset + 16]] * 2
    assert trace.findings == ()


def test_a_narrow_access_across_the_last_page_stays_in_bounds():
    for record in (True, "bounds"):
        trace = run("add x0, x0, #4093\nldr w0, [x0]\nret", Buffer(4097), record=record)
        assert trace.findings == ()


@pytest.mark.parametrize("rounds", [1, 9_999, 10_000, 25_000])
@pytest.mark.parametrize("record", [True, "bounds", False])
def test_every_depth_counts_the_same_steps(rounds, record):
    program = assemble("nop\n1: subs x0, x0, #1\nb.ne 1b\nret")
    assert len(run(program, rounds, record=record)) == 2 * rounds + 2
    assert run(program, rounds, record=record, max_steps=2 * rounds + 2).finished
    assert len(run(program, rounds, record=record, max_steps=2 * rounds)) == 2 * rounds


def test_a_step_backwards_decodes_as_a_negative_number():
    word = assemble("ldr w1, [x2], #-4").word_at(0x40_0000)
    assert decode(word).text == "ldr w1, [x2], #-4"
