"""Whether code can come back to where it has been. This needs no solver."""

from collections.abc import Iterator

from mslib.asm import Program
from mslib.machine.decode import instruction_at


def reached_after(program: Program, address: int) -> set[int]:
    """The instructions that may run after this one, as far as its branches name them."""
    found: set[int] = set()
    waiting = list(_next(program, address))
    while waiting:
        if (at := waiting.pop()) not in found:
            found.add(at)
            waiting += _next(program, at)
    return found


def is_in_loop(program: Program, address: int) -> bool:
    """Recursion counts too."""
    return address in reached_after(program, address)


def _next(program: Program, address: int) -> Iterator[int]:
    each = instruction_at(program, address)
    falls_on = each.flow in ("next", "branch", "call")
    for at in (each.target, address + 4 if falls_on else None):
        if at is not None and at in program.lines:
            yield at
