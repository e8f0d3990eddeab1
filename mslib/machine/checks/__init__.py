"""The mistakes that plain emulation lets pass, worked out from a finished run."""

from collections.abc import Iterable
from dataclasses import replace

from mslib.machine.checks.bounds import stray_accesses
from mslib.machine.checks.convention import broken_promises, inner_promises, stack_misuse
from mslib.machine.checks.ending import bad_ending
from mslib.machine.checks.failures import ignored_failures
from mslib.machine.checks.objects import overruns
from mslib.machine.checks.pages import missing_low_parts
from mslib.machine.finding import Finding
from mslib.machine.outcome import Outcome


def find_mistakes(outcome: Outcome, unset: Iterable[Finding]) -> tuple[Finding, ...]:
    """One finding for each kind and line, earliest first, and causes before their effects."""
    found = [
        *missing_low_parts(outcome),
        *unset,
        *stack_misuse(outcome),
        *overruns(outcome),
        *stray_accesses(outcome),
        *outcome.complaints,
        *ignored_failures(outcome),
        *inner_promises(outcome),
        *broken_promises(outcome),
        *bad_ending(outcome),
    ]
    first: dict[tuple[str, int | None], Finding] = {}
    for finding in sorted(found, key=lambda finding: finding.step or 0):
        first.setdefault((finding.kind, finding.line), finding)
    program = outcome.setup.program
    return tuple(
        replace(each, place=program.where(each.line)) if each.line and program.origins else each
        for each in first.values()
    )
