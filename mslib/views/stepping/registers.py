"""Which registers the stepper lists, and the words for their values."""

import re
from collections import defaultdict
from collections.abc import Collection

from mslib.arm64.floats import float_text
from mslib.arm64.registers import ALL, LETTER_BYTES, VECTOR, VIEWS, bits_of, lanes_of, to_signed
from mslib.asm import c_library
from mslib.machine.decode import Instruction, named_registers
from mslib.views.explain.moment import UNSET, Registers
from mslib.views.explain.names import Names, character, is_float_work

_GIVES_INTEGERS = re.compile("fcvt[amnpz][su]|fcm[egl]|facg")


def register_rows(
    names: Names, instructions: Collection[Instruction], hidden: Collection[str]
) -> dict[str, str]:
    """The name shown for each register in use: w3 if the code never touches all of x3, and d0
    if v0 only ever holds one float."""
    letters: dict[str, set[str]] = defaultdict(set)
    trace = names.trace
    for name in trace.given:
        points = name[0] == "x" and names.place(trace.state(0).registers[name])
        letters[name] |= {"w"} if name in trace.narrow else {"x"} if points else set()
    for each in instructions:
        # A compiler copies and clears a float's register whole.
        whole = each.mnemonic in ("mov", "movi") and each.operands[0].endswith((".16b", ".2d"))
        for name in named_registers(*each.operands):
            letters[VIEWS[name].register] |= set() if whole else {name[0]}
        if result := _library_result(each):
            letters[VIEWS[result].register].add(result[0])
        if each.flow == "call":
            letters["x30"].add("x")
    letters.pop("nzcv", None)
    rows = {}
    for name in sorted(letters, key=ALL.index):
        shown, used = name, letters[name]
        if name[0] == "x" and used == {"w"}:
            shown = f"w{name[1:]}"
        elif name in VECTOR and names.uses_floats and used <= {"d", "s"}:
            shown = f"{min(used, default='d')}{name[1:]}"
        if ("vectors" if shown[0] == "v" else "registers") not in hidden:
            rows[name] = shown
    return rows


def _library_result(instruction: Instruction) -> str | None:
    """The register that holds the result, if this stands for a function of the C library."""
    function = c_library.function_at(instruction.address)
    return function.result.register if function and function.result else None


def _gives_floats(names: Names, instruction: Instruction) -> bool:
    if instruction.memory:
        return names.uses_floats
    return is_float_work(instruction) and not _GIVES_INTEGERS.match(instruction.mnemonic)


def lane_size(names: Names, instruction: Instruction | None, shown: str) -> int:
    """The bytes in each lane of the vector register that an instruction wrote: negative if they
    hold floats, and 1 for a q register."""
    first = instruction.operands[0].strip("{ ") if instruction and instruction.operands else ""
    if instruction and (result := _library_result(instruction)):
        return -bits_of(result) // 8
    size = LETTER_BYTES[first[0]] if first in VIEWS and first[0] in "hsd" and first != "sp" else 1
    if shown[0] != "v":
        return -size if size >= 4 else -bits_of(shown) // 8
    if lanes := lanes_of(first.partition(",")[0].partition("}")[0]):
        size = lanes.size
    return -size if size >= 4 and instruction and _gives_floats(names, instruction) else size


def spelt(shown: str, lane: int) -> str:
    """A float's register goes by the width at which it was last written."""
    return f"{'s' if lane == -4 else 'd'}{shown[1:]}" if _is_float(shown) else shown


def _is_float(name: str) -> bool:
    return name[0] in "ds" and name != "sp"


def words(registers: Registers, name: str, lane: int, style: str) -> str:
    """A register's value in one of the stepper's formats, as plain text."""
    unknown, value, bits = registers.unknown(name), registers.read(name), bits_of(name)
    if name[0] == "v" and unknown != UNSET:
        digits = registers.digits(name)
        if not unknown and (style == "float" or (style == "auto" and lane < 0)):
            width = 32 if abs(lane) == 4 else 64
            return " ".join(float_text(value >> at, width) for at in range(0, bits, width))
        return " ".join(digits[at : at + 2] for at in range(30, -2, -2))
    if unknown:
        return unknown
    if style == "auto" and _is_float(name):
        style = "float"
    if style in ("auto", "char", "float") and (place := registers.names.place(value)):
        return place
    binary_digits = 8 if value < 1 << 8 else 32 if value < 1 << 32 else 64
    return {
        "hex": f"{value:#0{2 + bits // 4}x}",
        "unsigned": str(value),
        "char": character(value) or str(value),
        "binary": " ".join(re.findall(".{8}", f"{value:0{binary_digits}b}")),
        "bytes": value.to_bytes(bits // 8, "little").hex(" "),
        "float": float_text(value, bits),
    }.get(style, str(to_signed(value, bits)))
