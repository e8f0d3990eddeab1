"""Where each class of instruction keeps its fields, from bit 31 down, under Arm's names.

A string is a run of bits that every instruction of the class has. The first class to fit wins.
`mode`, `top`, `rest` and `word` are our own names, for bits that Arm's tables split or leave bare.
"""

from mslib.arm64 import conditions
from mslib.arm64.registers import to_signed
from mslib.views.encoding.parts import (
    Part,
    Values,
    choice,
    constant,
    distance,
    mask,
    mask_pattern,
    offset,
    option,
    register,
)

Layout = tuple[Part | str, ...]


def _no_flags(values: Values) -> bool:
    return not values["S"]


def _ones(values: Values) -> str:
    length, ones = mask_pattern(values)
    return f"a run of {ones} set bits in every {length}; so the mask is {mask(values):#x}"


def _address_offset(values: Values) -> str:
    units = to_signed(values["immhi"] << 2 | values["immlo"], 21)
    return (
        f"the rest of the distance, which comes to {units} {'pages' if values['op'] else 'bytes'}"
    )


def _access_bytes(values: Values) -> int:
    return 16 if values["V"] and values["opc"] >> 1 else 1 << values["size"]


def _data_bank(values: Values) -> str:
    if values["V"]:
        return "bhsdq"[_access_bytes(values).bit_length() - 1]
    return "x" if values["size"] == 3 or values["opc"] == 2 else "w"


def _direction(values: Values) -> str:
    if values["V"] or values["opc"] < 2:
        return "load" if values["opc"] & 1 else "store"
    return "load, and copy the sign into the bits above"


def _wide_bank(values: Values) -> str:
    return "sdq"[values["opc"]] if values["V"] else "wxx"[values["opc"]]


def _pair_bytes(values: Values) -> int:
    return 4 << (values["opc"] if values["V"] else values["opc"] >> 1)


def _extended_bank(values: Values) -> str:
    return "x" if values["sf"] and values["option"] & 3 == 3 else "w"


RESULT, FIRST, SECOND = "the result goes to", "the first input", "the second input"
SF = choice("sf", "32 bits: w registers", "64 bits: x registers")
OP = choice("op", "add", "subtract")
S = choice("S", "leave the flags alone", "set the flags (lesson 03)")
RD, RN, RM = register("Rd", RESULT), register("Rn", FIRST), register("Rm", SECOND)
RD_OR_SP, RN_OR_SP = register("Rd", RESULT, stack=_no_flags), register("Rn", FIRST, stack=True)
LOGIC = choice("opc", "and", "or", "exclusive or", "and, setting the flags")
SHIFT = choice("shift", *(f"shift Rm with `{name}`" for name in ("lsl", "lsr", "asr", "ror")))
AMOUNT = constant("imm6", 6, "the places to shift by: {}")
COND = choice("cond", *(f"the condition `{name}`" for name in conditions.ENCODED))
_EXTENDS = [f"{sign}xt{size}" for sign in "us" for size in "bhwx"]
EXTEND = choice("option", *(f"widen Rm with `{name}`" for name in _EXTENDS))
NZCV = constant("nzcv", 4, "the flags to set if the condition fails: {:04b}")
COMPARISON = choice("op", "compare by adding", "compare by subtracting")

ARITHMETIC: dict[str, Layout] = {
    "add or subtract a constant": (
        *(SF, OP, S, "100010", choice("sh", "use imm12 as it is", "multiply imm12 by 4096")),
        *(constant("imm12", 12, "the constant: {}"), RN_OR_SP, RD_OR_SP),
    ),
    "logic with a constant mask": (
        *(SF, LOGIC, "100100", choice("N", "the pattern is at most 32 bits", "it is 64 bits")),
        constant("immr", 6, "the places to rotate the pattern right: {}"),
        *(Part("imms", 6, "constant", _ones), RN),
        register("Rd", RESULT, stack=lambda values: values["opc"] != 3),
    ),
    "move a 16-bit constant": (
        SF,
        choice(
            "opc", "`movn`: flip every bit", "", "`movz`: zero the rest", "`movk`: keep the rest"
        ),
        "100101",
        choice("hw", *(f"put it in bits {low + 15} to {low}" for low in range(0, 64, 16))),
        *(constant("imm16", 16, "the constant: {0}, or {0:#x}"), RD),
    ),
    "move a run of bits, as a shift by a constant does": (
        SF,
        choice("opc", "copy the sign above it", "keep the other bits", "zero the other bits", ""),
        *("100110", option("N", 1, "always the same as sf")),
        constant("immr", 6, "the places to rotate the input right: {}"),
        *(constant("imms", 6, "the highest input bit to take: {}"), RN, RD),
    ),
    "work out an address": (
        choice("op", "`adr`: count in bytes", "`adrp`: count in pages of 4096 bytes"),
        *(constant("immlo", 2, "the low two bits of the distance"), "10000"),
        *(Part("immhi", 19, "constant", _address_offset), register("Rd", RESULT, "x")),
    ),
    "add or subtract a register": (SF, OP, S, "01011", SHIFT, "0", RM, AMOUNT, RN, RD),
    "add or subtract a widened register": (
        *(SF, OP, S, "01011001", register("Rm", SECOND, _extended_bank), EXTEND),
        *(constant("imm3", 3, "the places to shift it left: {}"), RN_OR_SP, RD_OR_SP),
    ),
    "logic with a register": (
        *(SF, LOGIC, "01010", SHIFT, choice("N", "use Rm as it is", "flip every bit of Rm")),
        *(RM, AMOUNT, RN, RD),
    ),
    "take Rn if a condition holds, or else Rm": (
        *(SF, choice("op", "do not flip Rm", "flip every bit of Rm"), "011010100", RM, COND),
        *("0", choice("o2", "add nothing to Rm", "add 1 to Rm"), RN, RD),
    ),
    "compare with a register, if a condition holds": (
        *(SF, COMPARISON, "111010010", RM, COND, "00", RN, "0", NZCV),
    ),
    "compare with a constant, if a condition holds": (
        *(SF, COMPARISON, "111010010", constant("imm5", 5, "the constant: {}")),
        *(COND, "10", RN, "0", NZCV),
    ),
    "multiply, then add or subtract": (
        *(SF, "0011011000", RM, choice("o0", "add the product to Ra", "take the product from Ra")),
        *(register("Ra", "the third input"), RN, RD),
    ),
    "divide": (SF, "0011010110", RM, "00001", choice("o1", "unsigned", "signed"), RN, RD),
    "shift by a register": (
        *(SF, "0011010110", RM, "0010", choice("op2", "`lsl`", "`lsr`", "`asr`", "`ror`"), RN, RD),
    ),
    "count or reverse bits": (
        *(SF, "101101011000000000"),
        option("opcode", 3, "reverse the bytes", {0: "`rbit`", 4: "`clz`", 5: "`cls`"}),
        *(register("Rn", "the input"), RD),
    ),
}

IF_ZERO = choice("op", "branch if it is zero", "branch if it is not zero")
BRANCHES: dict[str, Layout] = {
    "branch or call": (
        *(choice("op", "`b`: just go", "`bl`: leave the return address in x30"), "00101"),
        distance("imm26", 26),
    ),
    "branch if a condition holds": ("01010100", distance("imm19", 19), "0", COND),
    "test a register, and branch": (
        *(SF, "011010", IF_ZERO, distance("imm19", 19), register("Rt", "the register to test")),
    ),
    "test one bit, and branch": (
        *(choice("b5", "the bit is in the lower half", "the bit is in the upper half"), "011011"),
        *(IF_ZERO, constant("b40", 5, "the bit's place in that half: {}"), distance("imm14", 14)),
        register("Rt", "the register to test", lambda values: "wx"[values["b5"]]),
    ),
    "branch to the address in a register": (
        *("110101100", choice("op", "`br`: just go", "`blr`: call", "`ret`: return", "")),
        *("11111000000", register("Rn", "the address is in", "x"), "00000"),
    ),
    "call the operating system": ("11010100000", constant("imm16", 16, "a number: {}"), "00001"),
}

SIZE = Part("size", 2, "option", lambda values: f"the bytes to move: {_access_bytes(values)}")
V = choice("V", "an x or w register", "a vector register")
DIRECTION = Part("opc", 2, "option", _direction)
L = choice("L", "store", "load")
BASE = register("Rn", "the address starts from", "x", stack=True)
RT = register("Rt", "the register to load or store", _data_bank)
_PLAIN, _POST, _PRE = "leave Rn alone", "post-index: move Rn after", "pre-index: move Rn first"
INDEXING = choice("mode", _PLAIN, _POST, _PLAIN, _PRE)
MEMORY: dict[str, Layout] = {
    "load or store, at an offset of 0 or more": (
        *(SIZE, "111", V, "01", DIRECTION),
        *(offset("imm12", 12, _access_bytes, is_signed=False), BASE, RT),
    ),
    "load or store, at a small signed offset": (
        *(SIZE, "111", V, "00", DIRECTION, "0", offset("imm9", 9, lambda _: 1), INDEXING, BASE, RT),
    ),
    "load or store, at an offset in a register": (
        *(SIZE, "111", V, "00", DIRECTION, "1"),
        register("Rm", "the offset is in", lambda values: "wx"[values["option"] & 1]),
        option("option", 3, "use all of Rm", {n: f"widen Rm with `{_EXTENDS[n]}`" for n in (2, 6)}),
        *(choice("S", "Rm counts in bytes", "multiply Rm by the size"), "10", BASE, RT),
    ),
    "load or store a pair": (
        Part("opc", 2, "option", lambda values: f"the bytes in each: {_pair_bytes(values)}"),
        *("101", V, "0", INDEXING, L, offset("imm7", 7, _pair_bytes)),
        *(register("Rt2", "the second register", _wide_bank), BASE),
        register("Rt", "the first register", _wide_bank),
    ),
    "load a constant stored near the code": (
        *(option("opc", 2, "the size to load"), "011", V, "00", distance("imm19", 19)),
        register("Rt", "the register to load", lambda v: "x" if v["opc"] == 3 else _wide_bank(v)),
    ),
}

Q = choice("Q", "8 bytes of each vector", "all 16 bytes of each vector")
U = option("U", 1, "picks between two related operations")
LANES = option("size", 2, "the size of a lane, or for logic, which operation")
VD, VN = register("Rd", RESULT, "v"), register("Rn", FIRST, "v")
VECTORS: dict[str, Layout] = {
    "work on the lanes of two vectors": (
        *("0", Q, U, "01110", LANES, "1", register("Rm", SECOND, "v")),
        *(option("opcode", 5, "which operation"), "1", VN, VD),
    ),
    "work on the lanes of one vector": (
        *("0", Q, U, "01110", LANES, "10000", option("opcode", 5, "which operation"), "10", VN, VD),
    ),
}


def _group(above: int, bits: str) -> Layout:
    """A whole group of instructions, known only by a few bits that follow the top `above`."""
    meaning = "the operation and its operands; not split further here"
    return option("top", above, meaning), bits, option("rest", 32 - above - len(bits), meaning)


GROUPS: dict[str, Layout] = {
    "work with a constant": _group(3, "100"),
    "a branch, or an order to the system": _group(3, "101"),
    "work on registers": _group(4, "101"),
    "vector or floating-point work": _group(4, "111"),
    "a load or a store": (
        *(option("top", 4, "its class and size"), "1", V, "0"),
        option("rest", 25, "the operation and its operands; not split further here"),
    ),
    "outside the part of Arm64 that this course uses": (option("word", 32, "not split here"),),
}

LAYOUTS = ARITHMETIC | BRANCHES | MEMORY | VECTORS | GROUPS
