"""Runs that ended badly: an endless loop, a lost return, an instruction that cannot run."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from mslib.asm import c_library
from mslib.asm.program import Program
from mslib.base import plural
from mslib.machine import limits
from mslib.machine.checks.bounds import stray_accesses
from mslib.machine.decode import Instruction, instruction_at
from mslib.machine.emulator import SLICE
from mslib.machine.finding import Finding, blame, line_at, quote, where
from mslib.machine.outcome import Outcome
from mslib.machine.registers import RUBBISH
from mslib.machine.returns import ReturnWatch
from mslib.machine.suspects import branch_targets

_PRIVILEGED = re.compile("mrs|msr|eret|hvc|smc|hlt|wfi|sys|dc|ic|at|tlbi|drps")
_ENDLESS_DEPTH = 200
"""Calls that the last stretch of a run must have added, for recursion to be named."""

Verdict = tuple[str, int, str, str]
"""A kind, the address to blame, the cause and the advice."""


def bad_ending(outcome: Outcome) -> Iterator[Finding]:
    if outcome.finished:
        return
    if outcome.sequel and not outcome.sequel.ran_out:
        overflow = list(stray_accesses(outcome.sequel))[-1]
        yield replace(overflow, step=outcome.last_step)
        return
    if outcome.halt.reason in ("memory", "refused") and not outcome.history and outcome.called:
        return  # it has its finding, and a second run to look for a lost return would be slow
    if outcome.halt.reason not in ("memory", "refused") and (jump := jump_for_call(outcome)):
        yield jump
        return
    verdict = _lost_return(outcome) or _verdict(outcome)
    if verdict:
        kind, address, cause, advice = verdict
        line = line_at(outcome.setup.program, address)
        yield Finding(kind, line, step=outcome.last_step, cause=cause, advice=advice)


def jump_for_call(outcome: Outcome) -> Finding | None:
    """A `b` to a function, below which nothing can run, and after which a return went wrong."""
    program, (skipped, addresses) = outcome.setup.program, outcome.tail
    ran = [instruction_at(program, address) for address in {*addresses}]
    reached = branch_targets(program) | {*program.symbols.values(), *addresses}
    cut_off = program.lines.keys() - reached
    suspects = {
        each.address
        for each in ran
        if each.flow == "jump" and each.address + 4 in cut_off
        if each.target is not None and _starts_a_function(program, each.target)
    }
    if not suspects or all(each.flow != "return" for each in ran):
        return None
    calls: list[tuple[int, Instruction | None]] = []
    jump, blamed = None, []
    for each, to in _transfers(program, [*addresses, outcome.halt.pc], "jump", "call", "return"):
        if each.flow == "call":
            calls.append((each.address + 4, jump))
            jump = None
        elif each.flow == "jump":
            jump = each if each.address in suspects else jump
        elif calls and calls[-1][0] == to:
            jump = calls.pop()[1]
        elif jump:
            blamed.append(jump.address)
    # With the start unseen, a few returns are to calls that were made before it.
    if not blamed or (skipped and len(blamed) < _ENDLESS_DEPTH and outcome.ran_out):
        return None
    did = f"does not come back, so {where(program, blamed[-1] + 4)} never runs"
    advice = "`b` only jumps. To call a function, use `bl`, which puts the way back in x30."
    return blame(program, blamed[-1], "bad-return", did, advice, outcome.last_step)


def _starts_a_function(program: Program, address: int) -> bool:
    """Whether the code above it does not run on into it."""
    if address - 4 not in program.lines:
        return True
    above = instruction_at(program, address - 4)
    exits = above.mnemonic == "svc" or above.target == c_library.ADDRESSES["exit"]
    return exits or above.flow in ("return", "jump")


def _verdict(outcome: Outcome) -> Verdict | None:
    program, halt, (_, addresses) = outcome.setup.program, outcome.halt, outcome.tail
    if not addresses:
        return (
            "bad-return",
            halt.pc,
            "There are no instructions here to run.",
            "Write some, then `ret`.",
        )
    last = addresses[-1]
    if halt.reason in ("memory", "refused"):
        return None  # the stray access or the complaint is the finding
    if outcome.ran_out:
        return _endless_loop(outcome, addresses[-SLICE:])
    if halt.reason == "misaligned":
        cause = f"{quote(program, last)} needs an address that is a multiple of the size it moves."
        return "bad-instruction", last, cause, "Add a `.balign`."
    if halt.reason == "instruction" and halt.pc in program.lines:
        return "bad-instruction", halt.pc, *_cannot_run(program, halt.pc)
    if halt.reason == "instruction":
        # Data ran. Blame the last real instruction, which led there.
        last = next((address for address in reversed(addresses) if address in program.lines), last)
    return _left_the_code(outcome, last)


def _cannot_run(program: Program, address: int) -> tuple[str, str]:
    instruction, quoted = instruction_at(program, address), quote(program, address)
    if instruction.mnemonic == "brk":
        return f"{quoted} stopped the program for a debugger.", "Remove it to run on."
    if _PRIVILEGED.fullmatch(instruction.mnemonic):
        return (
            f"{quoted} is for the operating system: an ordinary program may not run it here.",
            "To finish, use `ret` in a function, or the exit system call in a whole program.",
        )
    return f"{quoted} is not an instruction that this processor can run.", ""


def _left_the_code(outcome: Outcome, last: int) -> Verdict:
    setup, target = outcome.setup, outcome.halt.pc
    flow = instruction_at(setup.program, last).flow
    last = outcome.last_line_address if last in c_library.CODE else last
    quoted = quote(setup.program, last)
    leave = (
        "A whole program has no caller. End it with the exit system call: "
        "`mov x0, #0`, `mov x8, #93`, `svc #0`."
    )
    nowhere = f"{quoted} went to {target:#x}, where there is no code."
    if flow == "return" and target not in setup.ends:
        advice = _wrong_way_back(target)
        if not setup.has_caller and target == 0:
            jumped = _transfers(setup.program, outcome.tail[1], "jump")
            advice = leave + " To call a function, use `bl` and not `b`." * bool(jumped)
        return "bad-return", last, nowhere, advice
    if flow == "next" or target in (last + 4, *setup.ends):
        if not setup.has_caller:
            return "bad-return", last, f"After {quoted} the code ran out.", leave
        advice = "End every path through a function with `ret`."
        return "bad-return", last, f"After {quoted} the code ran out, with no `ret`.", advice
    advice = (
        "Branch only to instructions. To go through a table of addresses, load all 8 bytes of "
        "an entry, and branch to what you loaded."
    )
    return "bad-instruction", last, nowhere, advice


def _wrong_way_back(target: int) -> str:
    owner = next((name for name, value in RUBBISH.items() if value == target), "")
    if owner.startswith("x"):
        return (
            f"That is what the caller left in {owner}, not the return address. Load each register "
            "from the slot that it was saved in: `ldp` must name a pair in the same order as `stp`."
        )
    return (
        "x30 must hold the return address. If it was saved, load it from the same place, "
        "with sp as it was then, and check that no other store overwrote it there."
    )


def _lost_return(outcome: Outcome) -> Verdict | None:
    program, (skipped, addresses) = outcome.setup.program, outcome.tail
    if outcome.history:
        if outcome.halt.reason != "lost-return":
            return None
        lost = (addresses[-1], outcome.halt.pc)
    elif found := _first_lost_return(program, addresses, from_start=not skipped):
        lost = found
    else:
        return None
    ret, call = lost[0], lost[1] - 4
    if ret in c_library.CODE:  # a tail call returned there
        ret = outcome.last_line_address
    if call in c_library.CODE:
        return None
    cause = (
        f"{quote(program, ret)} went back to just after {quote(program, call)} on "
        f"{where(program, call)}, not to the caller: that call overwrote the return address "
        "in x30."
    )
    advice = (
        "Save it first with `stp x29, x30, [sp, #-16]!`, and put it back before `ret` "
        "with `ldp x29, x30, [sp], #16`."
    )
    return "bad-return", ret, cause, advice


def _transfers(
    program: Program, addresses: Sequence[int], *flows: str
) -> list[tuple[Instruction, int]]:
    """Each step of these kinds of flow, with where it went. An address is decoded only once."""
    decoded = (instruction_at(program, address) for address in {*addresses})
    wanted = {each.address: each for each in decoded if each.flow in flows}
    return [(wanted[at], to) for at, to in pairwise(addresses) if at in wanted] if wanted else []


def _first_lost_return(
    program: Program, addresses: Sequence[int], from_start: bool
) -> tuple[int, int] | None:
    watch = ReturnWatch()
    steps = _transfers(program, addresses, "call", "return")
    if not from_start:
        # With the start unseen, only a long stretch of returns and no call is sure.
        returns = [(each.address, to) for each, to in steps if each.flow == "return"]
        stuck = len(returns) > 1 and len({*returns}) == 1
        if stuck and all(each.flow != "call" for each, _ in steps):
            return returns[0] if instruction_at(program, returns[0][1] - 4).flow == "call" else None
        return None
    return next(((each.address, to) for each, to in steps if watch.is_lost(each, to)), None)


def _recursive_call(program: Program, addresses: Sequence[int]) -> int | None:
    calls = (each for each, to in _transfers(program, addresses, "call") if to in program.lines)
    return next(
        (address for address, _ in Counter(each.address for each in calls).most_common(1)), None
    )


def _lines(program: Program, first: int, last: int) -> str:
    start, end = program.origin(first), program.origin(last)
    if start == end:
        return str(start)
    if start.file != end.file:
        return f"{start} to {end}"
    return f"lines {start.line} to {end.line}" + f" of {start.file}" * bool(start.file)


def _endless_loop(outcome: Outcome, addresses: Sequence[int]) -> Verdict:
    program, depth = outcome.setup.program, 0
    loops = []
    flows = ("call", "return", "branch", "jump", "indirect")
    for each, target in _transfers(program, [*addresses, outcome.halt.pc], *flows):
        address, flow = each.address, each.flow
        depth += (flow == "call") - (flow == "return")
        if target <= address and flow in ("branch", "jump", "indirect"):
            loops.append((depth, target - address, address, target))
    limit = f"Still running after {plural(outcome.max_steps, 'instruction')}, the step limit"
    if (ending := outcome.sequel or outcome).halt.reason == "call-limit":
        calls = plural(ending.calls, "call")
        limit = f"Still running after {calls} to the C library or Linux, the limit"
    elif ending.halt.reason == "byte-limit":
        limit = f"Still running after calls that moved {limits.RECORDED_BYTES:,} bytes, the limit"
    if depth > _ENDLESS_DEPTH and (call := _recursive_call(program, addresses)):
        advice = "A function that calls itself needs a case that returns without doing so."
        return (
            "step-limit",
            call,
            f"{limit}, with {quote(program, call)} going ever deeper.",
            advice,
        )
    if not loops:
        return "step-limit", outcome.last_line_address, f"{limit}.", ""
    # The outermost loop that is still going round is the one that fails to end.
    recent = {loop[2:] for loop in loops[len(loops) // 2 :]}
    *_, branch, start = min(loop for loop in loops if loop[2:] in recent)
    name, first, last = program.label_at(start), line_at(program, start), line_at(program, branch)
    loop = f"the loop `{name}`" if name else "the loop"
    lines = _lines(program, first, last)
    advice = "Check that each time round brings it nearer to its end, and that a branch leaves it."
    return "step-limit", branch, f"{limit}, in {loop} on {lines}.", advice
