"""Unset values at a call to Linux or the C library: those that it is given, and those it leaves."""

from functools import lru_cache

from mslib.arm64.registers import SAVED_VECTORS, VIEWS
from mslib.machine.calls import LibraryCall, Passed, Use
from mslib.machine.checks.marks import Marks, used
from mslib.machine.checks.shadow import Origin, Unset
from mslib.machine.checks.unset_words import explain_argument, explain_string
from mslib.machine.finding import blame
from mslib.machine.history import Step
from mslib.machine.registers import SPOILT_BY_THE_LIBRARY
from mslib.machine.setup import UPPER_HALF


def follow_call(marks: Marks, step: Step, call: LibraryCall) -> None:
    """A call relies on its arguments and on what it reads. What it writes is set."""
    for argument in call.arguments:
        part = VIEWS.get(argument.register)
        value = marks.registers.get(part.register) if part else None
        if part and value and value.mask & part.mask & _needed(argument):
            _report_argument(marks, value.origin, step, call, argument)
    if call.fresh:
        marks.memory.fill(call.fresh.start, len(call.fresh), Origin("heap", call=call.site))
    for use in call.uses:
        if use.how == "write" and not call.copies:
            marks.memory.fill(use.address, use.size, None)
        elif use.how in ("read", "string") and (unset := marks.memory.first(use.address, use.size)):
            _report_use(marks, *unset, step, call, use)
    marks.memory.copy(call.copies)
    if step.library and step.completed:
        _spoil(marks, step, call)


def _needed(argument: Passed) -> int:
    """Only the low byte of a character counts, and it is often loaded with its neighbours."""
    name = argument.name
    return 0xFF if name in ("character", "byte", "status") or name[0] + name[-1] == "%c" else -1


@lru_cache(maxsize=1024)
def _spoilt_at(site: int) -> tuple[dict[str, Unset], dict[str, Unset]]:
    """What a call leaves wholly unset, and the upper halves of v8 to v15."""
    every = {
        name: Unset(mask, Origin("call", name, site))
        for name, mask in SPOILT_BY_THE_LIBRARY.items()
    }
    return every, {name: every.pop(name) for name in SAVED_VECTORS}


def _spoil(marks: Marks, step: Step, call: LibraryCall) -> None:
    """Afterwards only its result, or what it passes to a callback, is set."""
    (whole, halves), steps = _spoilt_at(call.site), step.index + 1
    for name in list(marks.changed):  # the rest are as the last call left them
        old = marks.registers.get(name)
        if name in whole or (name in halves and not (old and old.mask & ~halves[name].mask)):
            marks.mark(name, whole.get(name) or halves[name], steps)
    marks.registers.update(whole)
    marks.changed.clear()
    result = call.function.result
    if call.callback is not None:
        for name in ("x30",) if call.name == "exit" else ("x30", "x0", "x1"):
            marks.mark(name, None, steps)
    elif result and result.type == "int" and (call.result or 0) < 0:
        # A program that takes an `int` for 64 bits gets away with it until one is negative.
        marks.mark("x0", Unset(UPPER_HALF, Origin("result", "x0", call.site)), steps)
    elif result:
        marks.mark(VIEWS[result.register].register, None, steps)


def _report_argument(
    marks: Marks, origin: Origin, step: Step, call: LibraryCall, argument: Passed
) -> None:
    if origin.used or step.system or call.resumed:
        decides = "a system call" if step.system else f"what `{call.name}` does"
        marks.report(used(origin, step), decides, step)
    else:
        _blame(marks, step, call, *explain_argument(marks.program, origin, call, argument))


def _report_use(
    marks: Marks, offset: int, origin: Origin, step: Step, call: LibraryCall, use: Use
) -> None:
    argument = use.argument
    if not origin.used and use.how == "string":
        _blame(marks, step, call, *explain_string(use, offset))
    elif not origin.used and argument and argument.register.startswith("["):
        _blame(marks, step, call, *explain_argument(marks.program, origin, call, argument))
    else:
        decides = "what is printed" if call.printed else f"what `{call.name}` does"
        marks.report(used(origin, step), decides, step)


def _blame(marks: Marks, step: Step, call: LibraryCall, did: str, advice: str) -> None:
    if call.site not in marks.found:
        finding = blame(marks.program, call.site, "uninitialised", did, advice, step.index)
        marks.found[call.site] = finding
