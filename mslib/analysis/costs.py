"""What a choice of registers costs, measured by running it."""

from collections.abc import Iterable
from dataclasses import dataclass

from mslib.analysis.allocation import METHODS, allocate
from mslib.analysis.lift import routine_of
from mslib.analysis.routine import Routine
from mslib.analysis.spill import TooFewRegisters
from mslib.arm64.registers import VECTOR
from mslib.asm import Program
from mslib.machine import Buffer, Int32, run


@dataclass(frozen=True)
class Cost:
    registers: int
    """The general registers that the routine names, x29 and x30 aside."""
    size: int
    """Instructions in the routine."""
    executed: int
    stack_accesses: int
    """Executed instructions that loaded from the stack or stored to it."""


def cost(program: Program, *args: int | Int32 | Buffer, entry: str | None = None) -> Cost:
    """Run a program once. A run with a finding has no cost worth quoting, so that is an error."""
    trace = run(program, *args, entry=entry)
    if trace.findings:
        raise ValueError(f"The run went wrong, so it was not measured.\n{trace.findings[0]}")
    routine = routine_of(program, entry)
    stack = next(region for region in trace.regions if region.kind == "stack")
    on_stack = [a for a in trace.accesses if 0 <= a.address - stack.address < stack.size]
    registers = [name for name in routine.names if name not in VECTOR]
    return Cost(len(registers), len(routine.statements), len(trace), len(on_stack))


def costs_by_registers(
    routine: Routine, counts: Iterable[int], *args: int | Int32 | Buffer
) -> dict[str, dict[int, Cost]]:
    """For each method, the cost of a run at each number of registers that is enough."""
    costs: dict[str, dict[int, Cost]] = {method: {} for method in METHODS}
    for k in counts:
        for method in METHODS:
            try:
                allocation = allocate(routine, k, method)
            except TooFewRegisters:
                continue
            costs[method][k] = cost(allocation.program, *args, entry=routine.name)
    return costs
