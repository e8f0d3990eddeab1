"""Recording the lines that ordinary cases never reach, such as the one for a count of 8."""

from collections.abc import Iterator, Sequence

from mslib.asm import Program
from mslib.exercises.trial import Outcome, Sample, Trial
from mslib.machine import instructions

BRK = 0xD410_0000
RARE_STEPS = 20_000
# A value that was never set may decide something well after the line that picked it up.
STEPS_AFTER = 500


def rare_looks(trial: Trial, cases: Sequence[Sample], seen: set[int]) -> Iterator[Outcome]:
    """Record the smallest case that reaches an address not `seen` yet, and so on while any does."""
    # Looking for a line that nothing leads to, such as a compiler's padding, costs a whole sweep.
    own = {at for at, each in trial.code.instructions.items() if each.mnemonic != "nop"}
    unseen = (own & reachable(trial.program, seen)) - seen
    remaining, left = iter(cases), RARE_STEPS
    while unseen and (found := _first_to_reach(trial, unseen, remaining)):
        sample, steps = found
        if steps > left:
            return
        outcome = trial.record(sample, steps + STEPS_AFTER)
        yield outcome
        seen.update(outcome.trace.addresses)
        unseen -= seen
        left -= len(outcome.trace)


def ever_runs(trial: Trial, cases: Sequence[Sample], addresses: set[int]) -> bool:
    """Whether any case reaches one of these."""
    code = {at for at in addresses if at in trial.program.lines}
    # A function of the C library cannot hold a trap, but a line that calls it has been recorded.
    return bool(code) and _first_to_reach(trial, code, iter(cases)) is not None


def reachable(program: Program, starts: set[int]) -> set[int]:
    """The instructions that may run after these. A branch through a register may go anywhere."""
    code, found, waiting = instructions(program), set(), list(starts)
    while waiting:
        each = code.get(waiting.pop())
        if each is None or each.address in found:
            continue
        found.add(each.address)
        if each.target is not None:
            waiting.append(each.target)
        elif each.flow in ("call", "indirect"):
            return set(code)
        if each.flow not in ("jump", "return"):
            waiting.append(each.address + 4)
    return found


def _first_to_reach(
    trial: Trial, addresses: set[int], cases: Iterator[Sample]
) -> tuple[Sample, int] | None:
    """A case and its steps so far. A trap on each address finds it at the speed of a sweep."""
    program = trial.program
    for address in addresses:
        program = program.with_word(address, BRK)
    trapped = Trial(trial.exercise, program, trial.own_lines)
    for sample in cases:
        trace = trapped.sweep(sample, patient=False).trace
        if any(finding.kind == "bad-instruction" for finding in trace.findings):
            return sample, len(trace)
    return None
