"""The machine: recording, bare runs, library calls, and how they grow"""

import time
import tracemalloc
from collections.abc import Callable, Iterator
from functools import partial
from statistics import median
from typing import Literal

import unicorn

from mslib.arm64.registers import GENERAL
from mslib.asm import assemble
from mslib.bench import Row
from mslib.game import Board
from mslib.machine import Trace, run
from mslib.machine.memory import RETURN_ADDRESS
from mslib.machine.registers import UNICORN_ID
from mslib.routines import annotators

ROUTINE = "checked"
_DEPTHS: tuple[Literal["bounds"], bool] = ("bounds", True)

_FRAME = """
.data
format: .asciz "%d: %s\\n"
word: .asciz "mine"
.text
f:  stp x29, x30, [sp, #-32]!
    stp x19, x20, [sp, #16]
    mov x19, x0
    mov x20, #0
{}
    ldp x19, x20, [sp, #16]
    ldp x29, x30, [sp], #32
    ret
"""
PRINTING = _FRAME.format("""
1:  ldr x0, =format
    mov w1, w19
    ldr x2, =word
    bl printf
    subs x19, x19, #1
    b.ne 1b
""")
LINKED_LIST = _FRAME.format("""
1:  mov x0, #16
    bl malloc
    stp x20, x19, [x0]
    mov x20, x0
    subs x19, x19, #1
    b.ne 1b
2:  mov x0, x20
    ldr x20, [x20]
    bl free
    cbnz x20, 2b
""")


def _board(width: int, height: int) -> Board:
    return Board.random(width, height, width * height * 99 // 480, seed=1)


def _best(action: Callable[[], object], tries: int = 3) -> float:
    times = []
    for _ in range(tries):
        start = time.perf_counter()
        action()
        times.append(time.perf_counter() - start)
    return min(times)


def _call(board: Board, record: bool) -> Callable[[], Trace]:
    return partial(run, annotators.load(ROUTINE), *annotators.buffers(board), record=record)


def _plain_unicorn(like: Trace, read_every_register: bool) -> None:
    """The same call, made directly."""
    uc = unicorn.Uc(unicorn.UC_ARCH_ARM64, unicorn.UC_MODE_ARM)
    for region in like.regions:
        uc.mem_map(region.mapped.start, len(region.mapped))
        uc.mem_write(region.address, region.initial)
    start = [like.regions[0].address, like.regions[1].address, like.region("stack").end]
    for name, value in zip(("x0", "x1", "sp", "x30"), (*start, RETURN_ADDRESS), strict=True):
        uc.reg_write(UNICORN_ID[name], value)
    if read_every_register:
        every, steps = [UNICORN_ID[name] for name in (*GENERAL, "sp", "nzcv")], []
        uc.hook_add(unicorn.UC_HOOK_CODE, lambda *_: steps.append([*map(uc.reg_read, every)]))
    uc.emu_start(like.entry, RETURN_ADDRESS)


def _bytes_kept(call: Callable[[], Trace]) -> int:
    tracemalloc.start()
    try:
        trace = call()
        return tracemalloc.get_traced_memory()[0] if trace.recorded else 0
    finally:
        tracemalloc.stop()


def _checked(source: str, count: int, record: bool | Literal["bounds"]) -> float:
    """The time to run a loop so many times, and to get its findings."""
    program = assemble(source)

    def action() -> None:
        trace = run(program, count, record=record, returns=None)
        if trace.findings or trace.calls < count:
            raise RuntimeError(f"The benchmark went wrong: {trace!r}")

    return _best(action)


def library_rows() -> Iterator[Row]:
    calls = 3000
    bounds, recorded = (calls / _checked(PRINTING, calls, each) for each in _DEPTHS)
    yield Row(
        "printf in a loop, with findings",
        f"{bounds:,.0f} calls/s; recorded, {recorded:,.0f}",
        "",
        "at least 5,000",
        min(bounds, recorded) >= 5000,
    )
    bounds, recorded = (
        _checked(LINKED_LIST, 10_000, each) / (10 * _checked(LINKED_LIST, 1000, each))
        for each in _DEPTHS
    )
    yield Row(
        "10,000 live heap blocks",
        f"{bounds:.2f} times the time a block; recorded, {recorded:.2f}",
        "1,000 blocks",
        "linear: under 1.5 times",
        max(bounds, recorded) < 1.5,
    )


def measure() -> Iterator[Row]:
    usual, large = _call(_board(30, 16), record=True), _call(_board(30, 160), record=True)
    trace, steps, large_steps = usual(), len(usual()), len(large())
    ours, large_time = _best(usual), _best(large, tries=2)
    naive = _best(partial(_plain_unicorn, trace, True), tries=2)
    yield Row(
        "Recording a 30x16 board",
        f"{steps / ours:,.0f} steps/s, {naive / ours:.1f} times as fast",
        f"reading all 33 registers: {steps / naive:,.0f} steps/s",
        "at least 12 times",
        naive / ours >= 12,
    )
    size, large_size = _bytes_kept(usual) / steps, _bytes_kept(large) / large_steps
    yield Row("Memory of that trace", f"{size:.0f} bytes a step", "", "under 200", size < 200)
    growth = large_time / large_steps / (ours / steps)
    yield Row(
        "Ten times the board",
        f"{growth:.2f} times the time a step, {large_size:.0f} bytes a step",
        "30x16",
        "linear: under 1.5 times each",
        growth < 1.5 and large_size < 1.5 * size,
    )
    bare = _call(_board(1000, 1000), record=False)
    direct = partial(_plain_unicorn, bare(), False)
    # In turns, as a computer's speed drifts by more than the margin.
    turns = [(_best(bare, tries=1), _best(direct, tries=1)) for _ in range(9)]
    ours, plain = map(median, zip(*turns, strict=True))
    yield Row(
        "record=False on 1000x1000",
        f"{ours:.2f} s, {ours / plain:.2f} times as long",
        f"bare Unicorn, no step limit: {plain:.2f} s",
        "within 2 times",
        ours / plain <= 2,
    )
    yield from library_rows()
