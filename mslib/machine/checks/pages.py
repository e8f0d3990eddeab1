"""An `adrp` whose page is used as an address, with no `:lo12:` to complete it.

A run cannot show this: a label at the start of a section is at the start of a page too.
"""

from collections.abc import Iterator
from functools import lru_cache

from mslib.arm64.registers import ARGUMENTS, SCRATCH, whole
from mslib.asm import c_library
from mslib.asm.program import Program
from mslib.machine.decode import Instruction, instructions, named_registers
from mslib.machine.finding import Finding, blame, where
from mslib.machine.outcome import Outcome
from mslib.machine.suspects import label_named


def missing_low_parts(outcome: Outcome) -> Iterator[Finding]:
    program, ran = outcome.setup.program, outcome.history and outcome.history.recording.addresses
    for page, use in _incomplete(program) if program.pages else ():
        register = page.operands[0]
        label = (
            label_named(program, page) or program.label_at(program.pages[page.address]) or "name"
        )
        did = (
            f"gives only the 4 KiB page that `{label}` is in, and {where(program, use)} takes "
            "that for its address"
        )
        advice = (
            f"Add the rest after it: `add {register}, {register}, :lo12:{label}`. Without that it "
            "works only while the label happens to start a page."
        )
        step = ran.index(page.address) if ran and page.address in ran else None
        yield blame(program, page.address, "missing-lo12", did, advice, step)


@lru_cache(maxsize=64)
def _incomplete(program: Program) -> list[tuple[Instruction, int]]:
    code = instructions(program)
    # A patched program may hold another instruction where its source has an adrp.
    pages = (code[at] for at in program.pages if at in code and code[at].mnemonic == "adrp")
    uses = ((page, _first_use(program, page)) for page in pages)
    return [(page, use) for page, use in uses if use is not None]


def _first_use(program: Program, page: Instruction) -> int | None:
    """Follow the register down every path. Any doubt, or any `:lo12:`, counts in its favour."""
    code, uses = instructions(program), []
    pending = [(page.address + 4, whole(page.operands[0]))]
    seen = set(pending)
    while pending:
        address, register = pending.pop()
        if (each := code.get(address)) is None:
            continue
        is_read = register in each.reads
        if (is_read and address in program.low_parts) or each.flow == "indirect":
            return None
        if _uses(each, register):
            uses.append(address)
        elif is_read and each.memory and program.low_parts:
            return None  # it is stored, and may be completed when it is loaded again
        holders = set() if register in each.writes else {register}
        if is_read and not each.memory and each.mnemonic in ("mov", "add", "sub", "csel"):
            holders |= each.writes
        following = {(at, name) for name in holders for at in _successors(each, name)} - seen
        seen |= following
        pending += following
    return min(uses, default=None)


def _uses(instruction: Instruction, register: str | None) -> bool:
    if instruction.memory:
        return register in named_registers(*instruction.operands[instruction.address_operand :])
    if function := c_library.function_at(instruction.target or 0):
        named = [each.register for each in function.parameters]
        return register in (ARGUMENTS if function.variadic else named)
    if instruction.flow == "return":
        return register == "x0"
    return instruction.mnemonic == "svc" and register in ("x0", "x1")


def _successors(instruction: Instruction, register: str | None) -> list[int]:
    following, target = (
        [instruction.address + 4],
        [instruction.target] if instruction.target else [],
    )
    if instruction.flow == "call":
        return target + ([] if register in SCRATCH else following)
    return {"return": [], "jump": target}.get(instruction.flow, following + target)
