"""`run`: call a program once, at one of three depths."""

import threading
from collections.abc import Hashable, Iterable, Mapping
from contextlib import closing
from typing import BinaryIO, Literal

from mslib import asm
from mslib.asm.program import Program
from mslib.machine import limits
from mslib.machine.arguments import Argument
from mslib.machine.emulator import Emulator
from mslib.machine.history import History
from mslib.machine.linux import Linux
from mslib.machine.outcome import Outcome
from mslib.machine.recorder import Recorder
from mslib.machine.setup import Setup
from mslib.machine.trace import Trace

_KEPT_EMULATORS = 8
_KEPT_BYTES = 2 << 20
_idle: dict[Hashable, Emulator] = {}
_idle_lock = threading.Lock()


def run(
    program: Program | str,
    *args: Argument,
    entry: str | None = None,
    record: bool | Literal["bounds"] = True,
    max_steps: int | None = None,
    returns: str | None = "auto",
    registers: Mapping[str, Argument] | None = None,
    fragment: bool = False,
    foreign: Iterable[str] = (),
    stdin: bytes | str | BinaryIO = b"",
    stdout: BinaryIO | None = None,
    stderr: BinaryIO | None = None,
    read_size: int | None = None,
    stack_size: int = limits.DEFAULT_STACK,
    decoy: int = ord("*"),
) -> Trace:
    """Run a program with `args` in x0, x1, ... Its mistakes come back as `trace.findings`.

    entry       the label to start at; else `_start`, the first `.global`, or the first line,
                passing over any function that another calls
    record      True keeps every step; "bounds" only checks memory; False is fastest
    max_steps   stop after this many instructions
    returns     the register that holds the result, or None if there is no result
    registers   other registers to set first, such as {"w9": 5}
    fragment    a few lines and not a function: no `ret`, no calling convention
    foreign     labels of functions that may spoil every scratch register
    stdin, stdout, stderr, read_size    for Linux programs; read_size caps each `read`
    decoy       the byte that lies round each buffer
    """
    if isinstance(program, str):
        program = asm.assemble(program)
    if not isinstance(program, Program):
        raise TypeError(f"run needs a Program or its source text, not {type(program).__name__}.")
    if record not in (True, False, "bounds"):
        raise ValueError(f'record must be True, False or "bounds", not {record!r}.')
    recorded = record != "bounds" and bool(record)
    _check_step_limit(max_steps, recorded)
    setup = Setup(
        program,
        args,
        entry=entry,
        returns=returns,
        registers=registers or {},
        fragment=fragment,
        foreign=foreign,
        stack_size=stack_size,
        decoy=decoy,
    )
    linux = Linux(stdin, stdout, stderr, read_size)
    if recorded:
        return Trace(_record(setup, linux, max_steps))
    return Trace(_run_bare(setup, linux, max_steps, record == "bounds"))


def _check_step_limit(max_steps: int | None, recorded: bool) -> None:
    most = limits.RECORDED_STEPS if recorded else limits.STEPS
    if max_steps is not None and not (isinstance(max_steps, int) and 1 <= max_steps <= most):
        advice = " A longer run needs record=False." if recorded else ""
        raise ValueError(f"max_steps must be a whole number from 1 to {most:,}.{advice}")


def _record(setup: Setup, linux: Linux, max_steps: int | None) -> Outcome:
    limit = max_steps or limits.DEFAULT_RECORDED_STEPS
    with closing(Emulator(setup)) as emulator:
        recorder = Recorder(emulator, setup.program)
        emulator.watch_bounds()
        emulator.load(setup, linux)
        halt = emulator.run_until(min(limit, limits.ENDLESS_RECORDING))
        if halt.reason == "step-limit" and (max_steps or _may_finish(setup, linux, limit)):
            halt = emulator.run_until(limit)
        history = History(setup, recorder.finish(halt), halt)
        return Outcome(emulator, halt, limit, history)


def _may_finish(setup: Setup, linux: Linux, limit: int) -> bool:
    """A bare run spots an endless loop in a blink, where recording it would take many seconds."""
    if linux.known_input is None:
        return True
    quiet = Linux(linux.known_input, read_size=linux.read_size)
    return _run_bare(setup, quiet, limit, check_bounds=False).halt.reason != "step-limit"


def _run_bare(setup: Setup, linux: Linux, max_steps: int | None, check_bounds: bool) -> Outcome:
    """Reuses an emulator only with the same code and hooks: a changed one would run stale code."""
    layout = tuple((r.address, r.size, r.writable) for r in setup.regions)
    key = (setup.program, layout, setup.sections[-1].decoy, check_bounds)
    with _idle_lock:
        emulator = _idle.pop(key, None)
    if emulator is None:
        emulator = Emulator(setup)
        if check_bounds:
            emulator.watch_bounds()
    emulator.load(setup, linux)
    limit = max_steps or limits.DEFAULT_STEPS
    while (halt := emulator.run_until(limit)).reason == "step-limit" and not max_steps:
        earned = limits.DEFAULT_STEPS + limits.STEPS_A_BYTE_READ * linux.bytes_read
        if earned == limit:
            break
        limit = earned
    outcome = Outcome(emulator, halt, limit, None)
    if outcome.finished and sum(region.size for region in setup.regions) <= _KEPT_BYTES:
        with _idle_lock:
            _idle[key] = emulator
            if len(_idle) > _KEPT_EMULATORS:
                _idle.pop(next(iter(_idle))).close()
    else:
        emulator.close()
    return outcome
