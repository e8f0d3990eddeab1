"""What one instruction reads, writes, and does to the flow of control.

Capstone supplies the text. Its own register lists are wrong for aliases (it has `cmp` writing
its first operand), so they are worked out here from the text.
"""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import Literal

import capstone

from mslib.arm64.registers import LETTER_BYTES, VIEWS
from mslib.asm import c_library
from mslib.asm.program import Program
from mslib.asm.readonly import ReadOnlyDict

Flow = Literal["next", "branch", "jump", "call", "return", "indirect"]
Memory = Literal["load", "store", "both"]

SVC = 0xD400_0001

_OPERAND = re.compile(r"(?:\[[^\]]*\]|\{[^}]*\}|[^,])+")
_WRAPPED = re.compile(r"0xf[\da-f]{15}")
_REGISTER = re.compile(r"\b(?:[xwvqdshb]\d+|w?sp|fp|lr)\b")
_COMPARES = re.compile(r"cmp|cmn|tst|ccm[pn]|fc?cmpe?|rmif|setf\d+")
_SETS_FLAGS = re.compile(r"(add|sub|and|bic|adc|sbc|neg|ngc)s|cfinv|axflag|xaflag|fjcvtzs")
_READS_FLAGS = re.compile(
    r"b\.\w+|f?csel|cs(inc|inv|neg|et|etm)|c(inc|inv|neg)|ccm[pn]|fccmpe?|(adc|sbc|ngc)s?"
    r"|cfinv|axflag|xaflag|rmif|setf\d+"
)
_KEEPS_DESTINATION = re.compile(
    r"movk|bfi|bfxil|bfm|bfc|bsl|bit|bif|tbx|sli|sri|f?ml[as]|[su]ml[as]l2?|sqr?dml[as][lh]2?"
    r"|[su]r?sra|[su]abal?2?|[su]adalp|[su]dot|suqadd|usqadd|fml[as]l2?|fcmla|\w+n2"
    r"|aes[ed]|sha\w+|pac\w+|aut\w+|xpac\w+"
)
_NO_DESTINATION = re.compile(r"prfu?m|msr|sys|dc|ic|at|tlbi")
_ATOMIC = re.compile(r"(ld|st)(add|clr|eor|set|[su]max|[su]min)\w*|swp\w*|cas\w*")


@dataclass(frozen=True)
class Instruction:
    """One decoded word. Registers go by their whole names: w3 counts as x3, and d0 as v0."""

    word: int
    address: int
    mnemonic: str
    operands: tuple[str, ...] = ()
    reads: frozenset[str] = frozenset()
    writes: frozenset[str] = frozenset()
    flow: Flow = "next"
    target: int | None = None
    memory: Memory | None = None
    access_size: int = 0
    valid: bool = True

    @property
    def text(self) -> str:
        return f"{self.mnemonic} {', '.join(self.operands)}".strip()

    @property
    def extends_sign(self) -> bool:
        """Whether it is a load that fills the rest of its register with the sign bit."""
        return re.fullmatch(r"ld\w*s[bhw]", self.mnemonic) is not None

    @property
    def address_operand(self) -> int:
        """Where the address starts among a load's or a store's operands."""
        bracketed = (n for n, operand in enumerate(self.operands) if operand.startswith("["))
        return next(bracketed, len(self.operands) - 1)


def named_registers(*operands: str) -> list[str]:
    """The registers in these operands, as they are spelt there."""
    return [name for name in _REGISTER.findall(" ".join(operands)) if name in VIEWS]


def _whole(*operands: str) -> set[str]:
    return {VIEWS[name].register for name in named_registers(*operands)}


def _flow(mnemonic: str) -> Flow:
    if mnemonic.startswith("b.") or mnemonic in ("cbz", "cbnz", "tbz", "tbnz"):
        return "branch"
    if mnemonic.startswith("ret"):
        return "return"
    if mnemonic == "bl" or mnemonic.startswith("blr"):
        return "call"
    if mnemonic == "br" or mnemonic.startswith("bra"):
        return "indirect"
    return "jump" if mnemonic == "b" else "next"


def _access_size(mnemonic: str, data: tuple[str, ...]) -> int:
    if data[0].startswith("{"):
        shapes = re.findall(r"\.(\d*)([bhsd])", data[0])
        one_element = mnemonic.endswith("r")
        return sum(LETTER_BYTES[e] * (1 if one_element else int(n or 1)) for n, e in shapes)
    pair = 2 if re.fullmatch(r"(ld|st)[anlx]*p(sw)?|casp\w*", mnemonic) else 1
    if mnemonic.endswith("sw"):
        return 4 * pair
    if mnemonic[-1] in "bh" and mnemonic != "ldrab":
        return LETTER_BYTES[mnemonic[-1]]
    return LETTER_BYTES.get(data[-1][0], 8) * pair


def _transfer(bare: Instruction) -> tuple[set[str], set[str], Memory, int]:
    """Reads, writes, direction and size of a load or a store."""
    mnemonic, split = bare.mnemonic, bare.address_operand
    data, address = bare.operands[:split], bare.operands[split:]
    reads, writes = _whole(*address), set()
    if address[0].endswith("!") or len(address) > 1:
        writes = _whole(named_registers(address[0])[0])
    memory: Memory = "load" if mnemonic.startswith("ld") else "store"
    if _ATOMIC.fullmatch(mnemonic):
        memory, half = "both", max(len(data) // 2, 1)
        swaps_first = mnemonic.startswith("cas")
        reads |= _whole(*(data if swaps_first else data[:half]))
        writes |= _whole(*(data[:half] if swaps_first else data[half:]))
    elif re.match(r"stl?x", mnemonic):
        reads |= _whole(*data[1:])
        writes |= _whole(data[0])
    elif memory == "store":
        reads |= _whole(*data)
    else:
        writes |= _whole(*data)
        if data[0].endswith("]"):
            reads |= _whole(*data)
    return reads, writes, memory, _access_size(mnemonic, data)


def _computation(mnemonic: str, operands: tuple[str, ...], flow: Flow) -> tuple[set[str], set[str]]:
    """Reads and writes of anything that leaves memory alone."""
    compares = _COMPARES.fullmatch(mnemonic)
    if mnemonic == "svc":
        reads, writes = {"x0", "x1", "x2", "x8"}, {"x0"}
    elif flow == "return" and not operands:
        reads, writes = {"x30"}, set()
    elif flow != "next" or compares or _NO_DESTINATION.fullmatch(mnemonic):
        reads, writes = _whole(*operands), {"x30"} if flow == "call" else set()
    elif not operands:
        signed_register = {"x17"} if mnemonic.endswith("1716") else {"x30"}
        reads = writes = signed_register if re.match("pac|aut|xpac", mnemonic) else set()
    else:
        reads, writes = _whole(*operands[1:]), _whole(operands[0])
        masks_itself = mnemonic in ("bic", "orr") and operands[1].startswith("#")
        if masks_itself or operands[0].endswith("]") or _KEEPS_DESTINATION.fullmatch(mnemonic):
            reads |= writes
    if _READS_FLAGS.fullmatch(mnemonic) or "nzcv" in operands[1:]:
        reads = reads | {"nzcv"}
    if compares or _SETS_FLAGS.fullmatch(mnemonic) or "nzcv" in operands[:1]:
        writes = writes | {"nzcv"}
    return reads, writes


_disassembler = capstone.Cs(capstone.CS_ARCH_ARM64, capstone.CS_MODE_ARM)


@lru_cache(maxsize=1 << 15)
def decode(word: int, address: int = 0) -> Instruction:
    """Decode a 32-bit word that sits at `address`. A word that is no instruction is not `valid`."""
    found = list(_disassembler.disasm_lite(word.to_bytes(4, "little"), address))
    if not found or found[0][2] == "udf":
        return Instruction(word, address, ".word", (f"{word:#010x}",), valid=False)
    mnemonic = found[0][2]
    text = found[0][3]
    if "[" in text:  # Capstone prints some negative offsets as huge unsigned numbers
        text = _WRAPPED.sub(lambda big: str(int(big[0], 16) - (1 << 64)), text)
    operands = tuple(operand.strip() for operand in _OPERAND.findall(text))
    flow = _flow(mnemonic)
    target, memory, size = None, None, 0
    if re.match("ld|st|swp|cas", mnemonic) and len(operands) > 1:
        reads, writes, memory, size = _transfer(Instruction(word, address, mnemonic, operands))
    else:
        reads, writes = _computation(mnemonic, operands, flow)
    if flow != "next" and operands and operands[-1].startswith("#"):
        target = int(operands[-1][1:], 0)
    return Instruction(
        word,
        address,
        mnemonic,
        operands,
        frozenset(reads),
        frozenset(writes),
        flow,
        target,
        memory,
        size,
    )


def instruction_at(program: Program, address: int) -> Instruction:
    if address in c_library.CODE:
        return _library_step(address)
    return decode(program.word_at(address), address)


@cache
def _library_step(address: int) -> Instruction:
    """A whole function of the C library, as if it were one instruction that ends in a return."""
    function = c_library.function_at(address)
    if function is None:
        return decode(0, address)
    reads = _whole("x30", *(each.register for each in function.parameters))
    writes = _whole(function.result.register) if function.result else ()
    return Instruction(
        SVC, address, function.name, (), frozenset(reads), frozenset(writes), "return"
    )


@lru_cache(maxsize=64)
def instructions(program: Program) -> Mapping[int, Instruction]:
    """Every instruction of the program, by address."""
    return ReadOnlyDict((at, instruction_at(program, at)) for at in sorted(program.lines))
