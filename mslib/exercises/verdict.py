"""What the checker has to say about one answer."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Literal

from mslib.asm import Diagnostic
from mslib.exercises.compare import Mismatch
from mslib.exercises.library import Exercise
from mslib.exercises.spec import Case
from mslib.machine import Finding, Trace

Status = Literal["passed", "failed", "not-tried"]
JSON_VERSION = 1


@dataclass(frozen=True)
class Cost:
    """Instructions executed on the par input, and bytes of the answer's own instructions."""

    steps: int
    code_bytes: int


@dataclass(frozen=True)
class Failure:
    """The smallest failing input that was found, and what went wrong on it."""

    inputs: Mapping[str, Any]
    case: Case
    mismatches: tuple[Mismatch, ...]
    trace: Trace | None
    """A full recording, unless the run is too long to keep."""
    step: int | None
    """The first wrong step."""


@dataclass(frozen=True, repr=False)
class Verdict:
    exercise: Exercise
    source: str
    status: Status
    findings: tuple[Finding, ...] = ()
    warnings: tuple[Diagnostic, ...] = ()
    cases: int = 0
    """How many cases gave the right answer: all of them, or those before the first failure."""
    failure: Failure | None = None
    cost: Cost | None = None
    par: Cost | None = None
    proved: bool = False
    """Whether a pass holds for every input that the task allows, and not only for those tried."""

    @property
    def passed(self) -> bool:
        return self.status == "passed"

    def as_json(self) -> dict[str, Any]:
        return {
            "version": JSON_VERSION,
            "exercise": self.exercise.name,
            "passed": self.passed,
            "status": self.status,
            "proved": self.proved,
            "findings": [
                {"kind": each.kind, "line": each.line, "message": each.message}
                for each in self.findings
            ],
            "warnings": [{"line": each.line, "message": each.message} for each in self.warnings],
            "cases": self.cases,
            "input": self.failure and {k: _plain(v) for k, v in self.failure.inputs.items()},
            "cost": self.cost and vars(self.cost),
            "par": self.par and vars(self.par),
        }

    def __repr__(self) -> str:
        return "\n".join([f"{self.exercise.name}: {self.status}", *map(str, self.findings)])


def _plain(value: object) -> object:
    if isinstance(value, bytes):
        return list(value)
    return value if isinstance(value, int | str) else repr(value)
