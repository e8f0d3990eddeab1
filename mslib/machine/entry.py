"""Where a run starts when the caller names no label, and where the code ends."""

from functools import lru_cache
from itertools import pairwise

from mslib.asm.program import Program
from mslib.machine.decode import instruction_at, instructions


@lru_cache(maxsize=64)
def default_entry(program: Program) -> int:
    """`_start`, else the first `.global`, else the first instruction, passing over helpers."""
    starts = entry_candidates(program)
    calls = [(at, each.target) for at, each in instructions(program).items() if each.flow == "call"]
    for start, following in pairwise([*starts, program.text.address + len(program.code)]):
        # A call from its own body is recursion, and does not make it a helper.
        if all(start <= at < following for at, target in calls if target == start):
            return start
    return starts[0]


def process_entry(program: Program) -> int | None:
    """Where it starts as a whole program: `_start`, else `main`."""
    places = (program.symbols.get(name) for name in ("_start", "main"))
    return next((place for place in places if place in program.lines), None)


@lru_cache(maxsize=64)
def end_of_code(program: Program) -> int:
    """Where a run with no `ret` falls off. Instructions written as `.word` run; constants don't."""
    constants = {*program.symbols.values()} | {
        int(instruction.operands[-1][1:], 0)
        for instruction in instructions(program).values()
        if instruction.memory and "[" not in instruction.text
    }
    end = max(program.lines, default=program.text.address - 4) + 4
    while instruction_at(program, end).valid and (end not in constants or not program.lines):
        end += 4
    return end


def entry_candidates(program: Program) -> list[int]:
    """Where a run could start, in address order."""
    for names in (("_start",), program.exported):
        if found := [
            at for name in names if (at := program.symbols.get(name, -1)) in program.lines
        ]:
            return found
    return _functions(program)


def _functions(program: Program) -> list[int]:
    """The first instruction, and each label that no branch or earlier line leads to."""
    code = instructions(program)
    branched_to = {each.target for each in code.values() if each.flow != "call"}
    labels = {
        at
        for name, at in program.symbols.items()
        if at in program.lines and at not in branched_to and not name.startswith(".L")
        if at - 4 not in code or code[at - 4].flow in ("return", "jump")
    }
    return sorted({min(program.lines, default=program.text.address), *labels})
