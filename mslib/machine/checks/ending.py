"""Runs that ended badly: an endless loop, a lost return, an instruction that cannot run."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from mslib.asm.program import Program
from mslib.base import plural
from mslib.machine.decode import Instruction, instruction_at
from mslib.machine.emulator import SLICE
from mslib.machine.finding import Finding, line_at, quote
from mslib.machine.outcome import Outcome
from mslib.machine.registers import RUBBISH
from mslib.machine.returns import ReturnWatch

_PRIVILEGED = re.compile("mrs|msr|eret|hvc|smc|hlt|wfi|sys|dc|ic|at|tlbi|drps")

Verdict = tuple[str, int, str, str]
"""A kind, the address to blame, the cause and the advice."""


def bad_ending(outcome: Outcome) -> Iterator[Finding]:
    if outcome.finished:
        return
    verdict = _lost_return(outcome) or _verdict(outcome)
    if verdict:
        kind, address, cause, advice = verdict
        line = line_at(outcome.setup.program, address)
        yield Finding(kind, line, step=outcome.last_step, cause=cause, advice=advice)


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
    if halt.reason == "memory":
        return None  # the stray access is the finding
    if halt.reason == "step-limit":
        return _endless_loop(outcome, addresses[-SLICE:])
    if halt.reason == "system-call":
        did, advice = halt.refusal
        return "system-call", last, f"{quote(program, last)} {did}.", advice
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
    flow, quoted = instruction_at(setup.program, last).flow, quote(setup.program, last)
    leave = (
        "A whole program has no caller. End it with the exit system call: "
        "`mov x0, #0`, `mov x8, #93`, `svc #0`."
    )
    nowhere = f"{quoted} went to {target:#x}, where there is no code."
    if flow == "return":
        advice = leave if setup.is_process and target == 0 else _wrong_way_back(target)
        return "bad-return", last, nowhere, advice
    if flow == "next" or target in (last + 4, setup.end):
        if setup.is_process:
            return "bad-return", last, f"After {quoted} the code ran out.", leave
        advice = "End every path through a function with `ret`."
        return "bad-return", last, f"After {quoted} the code ran out, with no `ret`.", advice
    return "bad-instruction", last, nowhere, "Branch only to instructions."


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
    cause = (
        f"{quote(program, ret)} went back to just after {quote(program, call)} on line "
        f"{line_at(program, call)}, not to the caller: that call overwrote the return address "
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
    if not loops:
        return "step-limit", addresses[-1], f"{limit}.", ""
    # The outermost loop that is still going round is the one that fails to end.
    recent = {loop[2:] for loop in loops[len(loops) // 2 :]}
    *_, branch, start = min(loop for loop in loops if loop[2:] in recent)
    name, first, last = program.label_at(start), line_at(program, start), line_at(program, branch)
    loop = f"the loop `{name}`" if name else "the loop"
    lines = f"line {first}" if first == last else f"lines {first} to {last}"
    advice = "Check that each time round brings it nearer to its end, and that a branch leaves it."
    return "step-limit", branch, f"{limit}, in {loop} on {lines}.", advice
