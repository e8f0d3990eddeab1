"""The mistakes that plain emulation lets pass, worked out from a finished run."""

from collections.abc import Iterable

from mslib.machine.checks.bounds import stray_accesses
from mslib.machine.checks.convention import broken_promises, stack_misuse
from mslib.machine.checks.ending import bad_ending
from mslib.machine.finding import Finding
from mslib.machine.outcome import Outcome


def find_mistakes(outcome: Outcome, unset: Iterable[Finding]) -> tuple[Finding, ...]:
    """One finding for each kind and line, earliest first, and causes before their effects."""
    found = [
        *unset,
        *stack_misuse(outcome),
        *stray_accesses(outcome),
        *broken_promises(outcome),
        *bad_ending(outcome),
    ]
    first: dict[tuple[str, int | None], Finding] = {}
    for finding in sorted(found, key=lambda finding: finding.step or 0):
        first.setdefault((finding.kind, finding.line), finding)
    return tuple(first.values())
