"""One instruction at a time: its word, and patching it into a built program."""

import re
from functools import lru_cache

from mslib.arm64 import conditions
from mslib.arm64.registers import VIEWS, ZERO, register_named
from mslib.asm.advice.vocabulary import EXAMPLES
from mslib.asm.build import assemble
from mslib.asm.errors import AssemblyError
from mslib.asm.keystone_client import worker
from mslib.asm.program import Program
from mslib.asm.source import Source, normalise
from mslib.asm.statements import Statement
from mslib.asm.words import rename

# Keystone is trusted only with a common mnemonic, then registers and numbers of up to 31 bits.
_PLAIN_NAMES = (name for name in (*VIEWS, *ZERO) if register_named(name) == name)
_REGISTER = rf"(?:{'|'.join(_PLAIN_NAMES)})(?:\.\d*[bhsd](?:\[\d\d?\])?)?"
_NUMBER = r"#?-?(?:0x[0-7]?[\da-f]{1,7}|0|[1-9]\d{0,8})"
_MODIFIER = r"(?:ls[lr]|asr|ror) #?(?:[1-5]?\d|6[0-3])|[su]xt[bhwx](?: #?[0-4])?"
_ITEM = rf"(?:{_REGISTER}|{_NUMBER}|{_MODIFIER}|{'|'.join(conditions.BY_NAME)})"
_ITEMS = rf"{_ITEM}(?:, ?{_ITEM})*"
_OPERAND = rf"(?:{_ITEM}|\[{_ITEMS}\]!?|\{{ ?{_ITEMS} ?\}})"
PLAIN_OPERANDS = re.compile(rf"(?:{_OPERAND}(?:, ?{_OPERAND})*)?", re.ASCII)

RELATIVE = re.compile(rf"bl?|b\.?({'|'.join(conditions.NAMES)})|[ct]bn?z|adrp?|ldr(sw)?")
SHORTEST_REACH = 1 << 15


def encode(instruction: str) -> int:
    """The 32-bit word of one instruction, or `AssemblyError`. A branch takes an offset: `b #8`."""
    return _encode(normalise(instruction))


@lru_cache(maxsize=4096)
def _encode(text: str) -> int:
    word = keystone_word(text)
    return llvm_word(text) if word is None else word


def keystone_word(text: str) -> int | None:
    """Keystone's answer, or None for what it refuses or is not trusted with."""
    name, _, rest = " ".join(text.lower().split()).partition(" ")
    is_plain = name in EXAMPLES and len(rest) < 100 and PLAIN_OPERANDS.fullmatch(rest)
    if not is_plain or "\n" in text.strip():
        return None
    if RELATIVE.fullmatch(name) and "[" not in rest and not _is_near(name, rest):
        return None
    return worker.encode(f"{name} {rest}")


def _is_near(name: str, rest: str) -> bool:
    """Keystone wraps an offset that is out of reach."""
    offset = re.fullmatch(_NUMBER, rest.split(",")[-1].strip())
    if offset is None or name == "adrp":
        return False
    return abs(int(offset[0].lstrip("#"), 0)) < SHORTEST_REACH


def llvm_word(text: str) -> int:
    program = assemble(text)
    if len(program.code) != 4 or not program.lines:
        raise AssemblyError(1, _not_one_word(program), program.source_line(1))
    return program.word_at(program.text.address)


def _not_one_word(program: Program) -> str:
    if not program.lines:
        return "There is no instruction here. Try one such as `add x0, x1, #2`."
    if len(program.lines) > 1:
        return f"This is {len(program.lines)} instructions. Give one at a time."
    return "This needs data beside the instruction, so it is more than one 32-bit word."


def patch(program: Program, address: int, instruction: str) -> Program:
    """A copy of `program` with the instruction at `address` replaced. Its source is unchanged.

    The text may use the program's `.req` names, plain constants and labels. A number as the target
    of a branch is an address, as a disassembly shows it.
    """
    if address not in program.lines:
        raise ValueError(f"the program has no instruction at {address:#x}")
    line = program.lines[address]
    try:
        statements = Source(normalise(instruction)).statements
        text = _standalone(statements[0], program, address) if len(statements) == 1 else instruction
        return program.with_word(address, encode(text))
    except AssemblyError as error:
        raise AssemblyError(line, error.message, instruction) from None


def _standalone(statement: Statement, program: Program, address: int) -> str:
    """The statement with each of the program's names replaced by what it stands for."""
    source = program.parsed

    def meaning(word: str) -> str:
        if register := source.register(word, program.lines[address]):
            return register
        value = source.number(word) if word in source.constants else None
        return word if value is None else str(value)

    def low_bits(found: re.Match[str]) -> str:
        return f"#{program.symbols[found[1]] & 0xFFF}" if found[1] in program.symbols else found[0]

    operands = [re.sub(r"#?:lo12:([\w.$]+)", low_bits, each) for each in statement.operands]
    if operands and RELATIVE.fullmatch(statement.name) and "[" not in statement.unquoted:
        target = program.symbols.get(operands[-1], source.number(operands[-1]))
        if target is not None:
            low = 0xFFF if statement.name == "adrp" else 0
            operands[-1] = f"#{(target & ~low) - (address & ~low)}"
    return f"{statement.name} {rename(', '.join(operands), meaning)}"
