"""A `write` that failed, and that the program took no notice of."""

from collections.abc import Iterator

from mslib.arm64.registers import whole
from mslib.machine.calls import LibraryCall
from mslib.machine.finding import Finding, blame
from mslib.machine.history import History
from mslib.machine.linux.errors import NUMBERS, reason
from mslib.machine.outcome import Outcome


def ignored_failures(outcome: Outcome) -> Iterator[Finding]:
    history, judged = outcome.history, set()
    for index, call in history.recording.calls.items() if history else ():
        # A bad address has a finding of its own.
        failed = call.error not in (0, NUMBERS["EFAULT"]) and call.name in ("write", "writev")
        if history and failed and call.site not in judged:
            judged.add(call.site)
            if _is_ignored(outcome, history, index):
                kind = "library-call" if call.function.header else "system-call"
                yield blame(outcome.setup.program, call.site, kind, *_describe(call), index)


def _is_ignored(outcome: Outcome, history: History, index: int) -> bool:
    """Whether x0 is replaced, or handed to another call, before anything looks at it."""
    for step, _ in history.walk(index + 1):
        if call := step.library or step.system:
            passed = {whole(each.register) for each in call.arguments}
            return not ("x0" in passed and "exit" in call.name)
        if "x0" in step.instruction.reads:
            return False
        if "x0" in step.writes:
            return True
    return False


def _describe(call: LibraryCall) -> tuple[str, str]:
    descriptor = call.arguments[0].value
    did = f"failed to write, and nothing looked at its result: {reason(call.error).lower()}"
    if call.error != NUMBERS["EBADF"]:
        return did, "A result below 0 in x0 means that nothing was written. Check for that."
    return did, (
        f"x0 held {descriptor}, which is not open for writing. Standard output is 1. Each call "
        "leaves its result in x0, so set x0 again before the next."
    )
