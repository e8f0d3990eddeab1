"""The mistakes that plain emulation lets pass, worked out from a finished run."""

from dataclasses import replace

from mslib.machine.checks.bounds import stray_accesses
from mslib.machine.checks.convention import CallWatch, StackWatch, broken_promises
from mslib.machine.checks.ending import bad_ending
from mslib.machine.checks.failures import ignored_failures
from mslib.machine.checks.objects import ObjectWatch
from mslib.machine.checks.pages import missing_low_parts
from mslib.machine.checks.unset import UnsetValues
from mslib.machine.decode import instruction_at
from mslib.machine.finding import Finding
from mslib.machine.history import History
from mslib.machine.outcome import Outcome


class Review:
    """One walk through a recording, for all the checks that need every step."""

    def __init__(self, outcome: Outcome, history: History) -> None:
        program = outcome.setup.program
        ran = [instruction_at(program, address) for address in {*history.recording.addresses}]
        has_calls = any(each.flow == "call" for each in ran) or bool(outcome.called)
        unset = UnsetValues(outcome, has_calls)
        watches: list[UnsetValues | StackWatch | ObjectWatch | CallWatch] = [unset]
        if any("sp" in each.reads for each in ran):
            watches.append(StackWatch(outcome.setup))
        if program.sizes:
            watches.append(ObjectWatch(program))
        if has_calls:
            watches.append(CallWatch(outcome))
        followers = [watch.follow for watch in watches]
        for step, before in history.walk():
            for follow in followers:
                follow(step, before)
        if outcome.finished:
            unset.check_results()
        self.masks = unset.marks.masks
        """Each register's unset bits at every step."""
        self.findings = [finding for watch in watches for finding in watch.found.values()]


def find_mistakes(outcome: Outcome, review: Review | None) -> tuple[Finding, ...]:
    """One finding for each kind and line, earliest first, and causes before their effects."""
    found = [
        *missing_low_parts(outcome),
        *(review.findings if review else ()),
        *stray_accesses(outcome),
        *outcome.complaints,
        *ignored_failures(outcome),
        *broken_promises(outcome),
        *bad_ending(outcome),
    ]
    first: dict[tuple[str, int | None], Finding] = {}
    for finding in sorted(found, key=lambda finding: finding.step or 0):
        first.setdefault((finding.kind, finding.line), finding)
    for kind, line in list(first):
        if kind == "use-after-free":  # that the bytes are unset too is beside the point
            first.pop(("uninitialised", line), None)
    program = outcome.setup.program
    return tuple(
        replace(each, place=program.where(each.line)) if each.line and program.origins else each
        for each in first.values()
    )
