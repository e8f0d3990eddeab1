"""Where a run starts when the caller names no label."""

from functools import lru_cache
from itertools import pairwise

from mslib.asm.program import Program
from mslib.machine.decode import instructions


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
