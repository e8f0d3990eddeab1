"""What the source says about a bad value: which line made it, and how it was declared."""

from functools import lru_cache
from itertools import pairwise
from typing import TYPE_CHECKING

from mslib.arm64.registers import whole
from mslib.asm.program import Program
from mslib.machine.decode import Instruction, instructions
from mslib.machine.memory import locate

if TYPE_CHECKING:
    from mslib.machine.space import Space

_LOOK_BACK = 32


def last_writer(program: Program, address: int, register: str) -> Instruction | None:
    """The instruction that set a register for the one at `address`, if only one can have."""
    code, name = instructions(program), whole(register)
    for at in range(address - 4, address - 4 * _LOOK_BACK, -4):
        earlier = code.get(at)
        if earlier is None or at + 4 in branch_targets(program):
            return None
        if earlier.flow not in ("next", "branch"):
            return None
        if name in earlier.writes:
            return earlier
    return None


@lru_cache(maxsize=64)
def branch_targets(program: Program) -> frozenset[int | None]:
    return frozenset(each.target for each in instructions(program).values())


def label_named(program: Program, instruction: Instruction) -> str | None:
    """The one label that an instruction's line mentions. With two, it means a distance."""
    statement = program.statement_at(instruction.address)
    names = statement.names if statement else ()
    labels = [name for name in names if name in program.symbols or name in program.imports]
    return labels[0] if len(labels) == 1 and "." not in names else None


def loads_from_label(program: Program, instruction: Instruction) -> str | None:
    """The label in `ldr x1, label`, which loads what is there and not its address."""
    statement = program.statement_at(instruction.address)
    if instruction.memory != "load" or "[" in instruction.text or not statement:
        return None
    return None if "=" in statement.unquoted else label_named(program, instruction)


def takes_address(program: Program, instruction: Instruction) -> str | None:
    """The label whose address `adr`, `ldr =` or `add` with `:lo12:` puts in a register."""
    is_literal = instruction.mnemonic == "ldr" and "[" not in instruction.text
    if (
        instruction.mnemonic == "adr"
        or (instruction.mnemonic in ("add", "mov") and instruction.address in program.low_parts)
        or (is_literal and not loads_from_label(program, instruction))
    ):
        return label_named(program, instruction)
    return None


@lru_cache(maxsize=64)
def unended_strings(program: Program) -> dict[int, tuple[str, bytes]]:
    """Each `.ascii` that runs into data of another purpose: that label, and the bytes so far.

    Text is often built in labelled pieces, so what follows counts only if it is a number, or a
    whole message that the code also uses by itself.
    """
    found = {}
    used = {label_named(program, each) for each in instructions(program).values()}
    labels = sorted(program.declared.items(), key=lambda item: item[1][0].address)
    for (_, runs), (label, (following, *_)) in pairwise(labels):
        start, stop = runs[0].address, following.address
        section = next(s for s in program.sections if 0 <= start - s.address < len(s.data))
        rest = section.data[start - section.address : stop + following.size - section.address]
        text, after = rest[: stop - start], rest[stop - start :]
        if runs[0].kind != "text" or not text or 0 in text or not after:
            continue
        if following.kind in ("int", "float", "pointer") and following.width > 1:
            found[start] = (label, text + after[:1] if after[0] else text + b"\0")
        elif following.kind == "text" and label in used and after.find(0) > 1:
            found[start] = (label, text + after[: after.find(0) + 1])
    return found


def describe_address(space: "Space", address: int) -> str:
    """The memory that an address is in, such as "`.data`" or "its heap block"."""
    if space.setup.heap.holds(address, 1) or space.setup.break_area.holds(address, 1):
        return "its heap block"
    place = locate(space.setup.regions, address)
    return f"`{place[0].name}`" if place else "memory"
