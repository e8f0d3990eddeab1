"""`prove`: whether two pieces of code give the same results, whatever they are given."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal

from mslib.analysis.proofs.assumptions import Assumptions, ProofError, read_assumptions
from mslib.arm64.registers import FLAG_BITS, register_named
from mslib.asm import Program, assemble
from mslib.machine import Buffer, Trace, run

EFFORT = 20_000_000
"""In Z3's own steps."""
MEMORY = "memory"
RUN_STEPS = 10_000

Status = Literal["proved", "refuted", "unknown"]
Registers = dict[str, int | Buffer]


@dataclass(frozen=True, repr=False)
class Proof:
    status: Status
    outputs: tuple[str, ...]
    assumptions: tuple[str, ...] = ()
    counterexample: Registers | None = None
    """If it is refuted: what to give `run` as `registers`."""
    traces: tuple[Trace, ...] = ()
    """The two runs on the counterexample."""
    differences: Mapping[str, tuple[int | bytes, ...]] = field(default_factory=dict)
    """What the two leave in each output on which they differ."""
    reason: str = ""
    """If it is unknown: why."""

    def __repr__(self) -> str:
        detail = self.counterexample if self.status == "refuted" else self.reason
        return f"<Proof: {self.status}{f': {detail}' if detail else ''}>"


def prove(
    a: Program | str,
    b: Program | str,
    outputs: str | Sequence[str] = ("x0",),
    *,
    assume: str | Iterable[str] = (),
    effort: int = EFFORT,
) -> Proof:
    """Prove that two sources or programs always leave the same outputs, or find where they do not.

    outputs     registers, the flags N, Z, C and V, or "memory"
    assume      such as "x0 is a byte", "w1 < w2" or "x1 points at 16 bytes"
    effort      how much work the solver may do before the answer is "unknown"
    """
    programs = _program(a), _program(b)
    names = tuple(
        map(_output, outputs.replace(",", " ").split() if isinstance(outputs, str) else outputs)
    )
    if not names:
        raise ProofError("Name at least one output to compare, such as x0.")
    if not (isinstance(effort, int) and 1 <= effort < 1 << 32):
        raise ProofError(f"effort must be a whole number from 1 to {(1 << 32) - 1:,}.")
    return _attempt(programs, names, read_assumptions(assume), effort)


def _attempt(
    programs: Sequence[Program], outputs: tuple[str, ...], assumed: Assumptions, effort: int
) -> Proof:
    from mslib.analysis.proofs.comparison import counterexample
    from mslib.analysis.proofs.unknowns import Undecided

    texts = tuple(assumed.texts)
    try:
        registers = counterexample(programs, outputs, assumed, effort)
    except Undecided as why:
        return Proof("unknown", outputs, texts, reason=str(why))
    if registers is None:
        return Proof("proved", outputs, texts)
    # The solver's word is not taken for it.
    traces = tuple(
        run(each, registers=registers, fragment=True, returns=None, max_steps=RUN_STEPS)
        for each in programs
    )
    if not all(trace.finished for trace in traces):
        stopped = next(trace for trace in traces if not trace.finished)
        reason = f"One of them does not always finish: {stopped.findings[-1].cause}"
        return Proof("unknown", outputs, texts, reason=reason)
    results = [_results(trace, outputs, registers) for trace in traces]
    differences = {
        name: (value, results[1][name])
        for name, value in results[0].items()
        if value != results[1][name]
    }
    if differences:
        return Proof("refuted", outputs, texts, registers, traces, differences)
    strays = [each for trace in traces for each in trace.findings if each.kind != "uninitialised"]
    reason = (
        f"One of them can go wrong: {strays[0].cause}"
        if strays
        else "What they leave may depend on an address, or on memory that was never set."
    )
    return Proof("unknown", outputs, texts, reason=reason)


def _results(trace: Trace, outputs: Sequence[str], given: Registers) -> dict[str, int | bytes]:
    results: dict[str, int | bytes] = {}
    for name in outputs:
        if name == MEMORY:
            buffers = {key: each for key, each in given.items() if isinstance(each, Buffer)}
            results |= {f"[{key}]": trace.buffer(each) for key, each in buffers.items()}
        elif name in FLAG_BITS:
            results[name] = int(trace.register("nzcv") & FLAG_BITS[name] > 0)
        else:
            results[name] = trace.register(name)
    return results


def _program(code: Program | str) -> Program:
    if not isinstance(code, Program | str):
        raise ProofError(f"prove needs two sources or programs, not {type(code).__name__}.")
    return assemble(code) if isinstance(code, str) else code


def _output(name: str) -> str:
    word = str(name).lower()
    if word.upper() in FLAG_BITS:
        return word.upper()
    register = word if word in (MEMORY, "nzcv") else register_named(word)
    if register is None or register.endswith("zr"):
        raise ProofError(
            f"`{name}` is not an output. Name registers, the flags N, Z, C and V, or `{MEMORY}`."
        )
    return register
