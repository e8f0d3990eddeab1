"""The machine: recording, bare runs, and how they grow"""

import time
import tracemalloc
from collections.abc import Callable, Iterator
from functools import partial
from statistics import median

import unicorn

from mslib.arm64.registers import GENERAL
from mslib.bench import Row
from mslib.game import Board
from mslib.machine import Trace, run
from mslib.machine.memory import RETURN_ADDRESS
from mslib.machine.registers import UNICORN_ID
from mslib.routines import annotators

ROUTINE = "checked"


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
