"""A mistake that a run revealed, and the words that messages about it share."""

from dataclasses import dataclass, field, replace

from mslib.asm.program import Program
from mslib.machine.decode import instruction_at

KINDS = (
    "step-limit",
    "bad-return",
    "bad-instruction",
    "callee-saved",
    "stack-balance",
    "stack-overflow",
    "system-call",
    "library-call",
    "missing-lo12",
    "out-of-bounds-read",
    "out-of-bounds-write",
    "read-only-write",
    "use-after-free",
    "stack-alignment",
    "below-stack",
    "uninitialised",
)
"""Every kind of finding that a run can give."""


@dataclass(frozen=True, init=False)
class Finding:
    """What went wrong, where, and what to try. `step` is known only in a full recording.

    Give `cause` and `advice`, or a `message` whose first line is the cause.
    """

    kind: str
    line: int | None
    cause: str
    step: int | None
    advice: str
    """Only changes to the code. Whoever shows it adds what can be done there: `with_remedy`."""
    place: str = field(compare=False, repr=False)
    """The line as `Program.where` names it, if it is in a file."""

    def __init__(
        self,
        kind: str,
        line: int | None,
        message: str | None = None,
        step: int | None = None,
        *,
        cause: str = "",
        advice: str = "",
        place: str = "",
    ) -> None:
        if message is not None:
            cause, _, advice = message.partition("\n")
        vars(self).update(kind=kind, line=line, cause=cause, step=step, advice=advice, place=place)

    @property
    def message(self) -> str:
        return f"{self.cause}\n{self.advice}" if self.advice else self.cause

    def __str__(self) -> str:
        place = self.place or f"line {self.line}"
        return f"{place}: {self.message}" if self.line else self.message


def blame(
    program: Program, address: int, kind: str, did: str, advice: str, step: int | None
) -> Finding:
    """A finding whose cause is the instruction at `address`, followed by what it `did`."""
    cause = f"{quote(program, address)} {did}."
    return Finding(kind, line_at(program, address), step=step, cause=cause, advice=advice)


def with_remedy(finding: Finding, more_steps: str) -> Finding:
    """If it is the step limit, add how to allow `more_steps` where the finding is shown."""
    if finding.kind != "step-limit":
        return finding
    advice = f"{finding.advice} If the work really is this long, {more_steps}."
    return replace(finding, advice=advice.strip())


def line_at(program: Program, address: int) -> int:
    """The line of the instruction at an address, or else of the nearest one before it."""
    if address in program.lines:
        return program.lines[address]
    earlier = [known for known in program.lines if known < address]
    return program.lines[max(earlier)] if earlier else min(program.lines.values(), default=1)


def where(program: Program, address: int) -> str:
    """The line of an instruction, in words: "line 5", or "line 5 of util.s"."""
    return program.where(line_at(program, address))


def cite(program: Program, address: int) -> str:
    """Such as "`bl puts` on line 5"."""
    return f"{quote(program, address)} on {where(program, address)}"


def quote(program: Program, address: int) -> str:
    """An instruction as the learner wrote it, without its label or comment."""
    written = program.statement_at(address) or instruction_at(program, address)
    return f"`{' '.join(written.text.split())[:80]}`"
