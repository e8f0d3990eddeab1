"""Running a `Setup` to its end: recorded, or bare on an emulator that is kept for the next run."""

import threading
from collections.abc import Hashable
from contextlib import closing

from mslib.machine import limits
from mslib.machine.emulator import CallLimit, Emulator
from mslib.machine.history import History
from mslib.machine.linux import Outside
from mslib.machine.outcome import Outcome
from mslib.machine.recorder import Recorder
from mslib.machine.setup import Setup

_KEPT_EMULATORS = 8
_KEPT_BYTES = 2 << 20
_WORTH_RECORDING = 10 * limits.ENDLESS_RECORDING
"""A run that only overflows its stack after more steps than this is not recorded to the end."""
_idle: dict[Hashable, Emulator] = {}
_idle_lock = threading.Lock()


def run_recorded(
    setup: Setup, outside: Outside, max_steps: int | None, max_calls: int | None
) -> Outcome:
    usual = limits.DEFAULT_RECORDED_CALLS if setup.program.imports else limits.DEFAULT_CALLS
    call_limit = CallLimit(max_calls or max(usual, max_steps or 0))
    return _record(setup, outside, max_steps, call_limit)


def run_again(outcome: Outcome, max_steps: int) -> Outcome:
    was_cut = outcome.halt.reason == "step-limit"  # beyond that, no input was written down
    limit = min(max_steps, outcome.steps) if was_cut else max_steps
    return _record(outcome.setup, outcome.outside.replay(), limit, outcome.call_limit)


def _record(
    setup: Setup, outside: Outside, max_steps: int | None, call_limit: CallLimit
) -> Outcome:
    limit, sequel = max_steps or limits.DEFAULT_RECORDED_STEPS, None
    with closing(Emulator(setup)) as emulator:
        recorder = Recorder(emulator, setup.program)
        emulator.watch_bounds()
        emulator.load(setup, outside, call_limit)
        halt = emulator.run_until(min(limit, limits.ENDLESS_RECORDING))
        if halt.reason == "step-limit":
            sequel = None if max_steps else _hopeless(setup, outside, limit, call_limit)
            halt = halt if sequel else emulator.run_until(limit)
        outcome = Outcome(emulator, halt, limit, History(setup, recorder.finish(halt), halt))
        outcome.sequel = sequel
        return outcome


def _hopeless(setup: Setup, outside: Outside, limit: int, call_limit: CallLimit) -> Outcome | None:
    """A bare run spots an endless loop in a blink, where recording it would take many seconds."""
    if not outside.is_repeatable:
        return None
    bare = _run_bare(setup, outside.replay(), limit, call_limit, check_bounds=False)
    below = range(setup.stack.address - limits.STACK, setup.stack.address)
    overflowed = bare.halt.reason == "memory" and bare.strays[-1].address in below
    is_long = setup.is_process and bare.whole_slices > _WORTH_RECORDING
    return bare if bare.ran_out or (overflowed and is_long) else None


def run_bare(
    setup: Setup, outside: Outside, max_steps: int | None, max_calls: int | None, check_bounds: bool
) -> Outcome:
    usual = CallLimit(max(limits.DEFAULT_CALLS, max_steps or 0), limits.CALLS_A_BYTE_READ)
    call_limit = CallLimit(max_calls) if max_calls else usual
    return _run_bare(setup, outside, max_steps, call_limit, check_bounds)


def _run_bare(
    setup: Setup, outside: Outside, max_steps: int | None, call_limit: CallLimit, check_bounds: bool
) -> Outcome:
    """Reuses an emulator only with the same code and hooks: a changed one would run stale code."""
    layout = tuple((r.address, r.size, r.writable) for r in setup.regions)
    key = (setup.program, layout, setup.sections[-1].decoy, check_bounds)
    with _idle_lock:
        emulator = _idle.pop(key, None)
    if emulator is None:
        emulator = Emulator(setup)
        if check_bounds:
            emulator.watch_bounds()
    is_kept = False
    try:
        emulator.load(setup, outside, call_limit)
        limit = max_steps or limits.DEFAULT_STEPS
        while (halt := emulator.run_until(limit)).reason == "step-limit" and not max_steps:
            read = emulator.process.linux.bytes_read
            earned = limits.DEFAULT_STEPS + limits.STEPS_A_BYTE_READ * read
            if earned == limit:
                break
            limit = earned
        outcome = Outcome(emulator, halt, limit, None)
        is_kept = outcome.finished and emulator.space.mapped_bytes <= _KEPT_BYTES
    finally:
        if is_kept:
            _keep(key, emulator)
        else:
            emulator.close()
    return outcome


def _keep(key: Hashable, emulator: Emulator) -> None:
    with _idle_lock:
        _idle[key] = emulator
        if len(_idle) > _KEPT_EMULATORS:
            _idle.pop(next(iter(_idle))).close()
