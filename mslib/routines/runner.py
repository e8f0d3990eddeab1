"""Calling the engine's routines, with a learner's own in place of ours for as long as they hold."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cache, lru_cache
from typing import Literal

from mslib import routines
from mslib.asm import AssemblyError, Program, assemble
from mslib.machine import Buffer, Finding, Trace, run
from mslib.routines.link import link, routines_in

ANNOTATOR = "annotate_checked"
REPLACEABLE = (
    *routines_in(routines.source("deal")),
    "annotate",
    *routines_in(routines.source("engine")),
)


@dataclass(frozen=True)
class Call:
    """One call into a shipped file, which can be run again at any depth of recording."""

    file: str
    entry: str
    args: tuple[int | Buffer, ...]
    results: tuple[str, ...]
    """The buffers that hold its answer. The others are scratch space."""
    returns: Literal["x0"] | None
    max_steps: int
    """For the quick runs. A recording has the machine's own limit, which spots an endless loop."""
    own: Mapping[str, str] = field(default_factory=dict)

    def run(self, record: bool | Literal["bounds"] = True) -> Trace:
        return run(
            _program(self.file, tuple(self.own.items())),
            *self.args,
            entry=self.entry,
            record=record,
            max_steps=None if record is True else self.max_steps,
            returns=self.returns,
        )

    def answer(self, trace: Trace) -> list[bytes | int]:
        return [*map(trace.buffer, self.results), *([trace.result] if self.returns else [])]


@dataclass(frozen=True)
class Fault:
    """What went wrong in `call`, which holds the learner's routines that are to blame."""

    call: Call
    finding: Finding


class Runner:
    """Makes the Arm64 engine's calls. `own` maps a routine's name to the learner's source for it.

    A call that uses their code is checked against ours. If it faults or disagrees, that source
    is set aside and the call is made again without it, so the game is never harmed.
    """

    def __init__(self, own: Mapping[str, str] | None = None) -> None:
        self.own = dict(own or {})
        for name in self.own.keys() - REPLACEABLE:
            raise ValueError(f"The engine has no {name!r}. Choose from {', '.join(REPLACEABLE)}.")
        self.faults: list[Fault] = []
        self.latest: list[Call] = []
        """The calls of the last move."""

    @property
    def in_use(self) -> dict[str, str]:
        """The learner's routines that have not been set aside."""
        faulty = {item for fault in self.faults for item in fault.call.own.items()}
        return {name: text for name, text in self.own.items() if (name, text) not in faulty}

    def call(self, ours: Call) -> Trace:
        trace = ours.run(record=False)
        if trace.findings:
            raise RuntimeError(f"{ours.file}.s failed: {trace.findings[0]}")
        expected = ours.answer(trace)
        made = ours
        while own := {n: text for n, text in self.in_use.items() if n in _offered(ours.file)}:
            theirs = replace(ours, own=own)
            outcome = _attempt(theirs, expected)
            if isinstance(outcome, Trace):
                trace, made = outcome, theirs
                break
            self.faults.append(_narrow(outcome, expected))
        self.latest.append(made)
        return trace


def _attempt(call: Call, expected: list[bytes | int]) -> Trace | Fault:
    try:
        trace = call.run(record="bounds")
    except AssemblyError as error:
        return Fault(call, Finding("assembly", error.line, error.message, None))
    except ValueError as error:  # The joined source may lack the label to start at.
        return Fault(call, Finding("assembly", None, str(error), None))
    if trace.findings:
        return Fault(call, trace.findings[0])
    if call.answer(trace) != expected:
        message = "It ran to its end, but left a different result from the one the rules give."
        return Fault(call, Finding("wrong-result", None, message, None))
    return trace


def _narrow(fault: Fault, expected: list[bytes | int]) -> Fault:
    """Blame one routine, if it fails with ours all round it. Its lines then match its cell."""
    for name, text in fault.call.own.items():
        alone = _attempt(replace(fault.call, own={name: text}), expected)
        if isinstance(alone, Fault):
            fault = alone
            break
    # Only a recording sees a cause such as a register that was never set.
    causes = fault.call.run().findings if fault.finding.kind == "wrong-result" else ()
    return Fault(fault.call, causes[0]) if causes else fault


@cache
def _offered(file: str) -> list[str]:
    return ["annotate"] if file == ANNOTATOR else routines_in(routines.source(file))


@lru_cache(maxsize=32)
def _program(file: str, own: tuple[tuple[str, str], ...]) -> Program:
    if not own:
        return routines.load(file)
    return assemble(own[0][1] if file == ANNOTATOR else link(routines.source(file), dict(own)))
