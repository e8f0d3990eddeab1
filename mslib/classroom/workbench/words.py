"""The words that the editor colours and completes."""

from contextlib import suppress
from pathlib import Path
from typing import Any

from mslib.arm64 import registers
from mslib.arm64.conditions import BY_NAME
from mslib.asm import assemble
from mslib.asm.advice.vocabulary import DIRECTIVES, EXAMPLES
from mslib.asm.c_library import ADDRESSES
from mslib.base import MslibError
from mslib.machine.reference import entries

_ROLES = (
    (registers.ARGUMENTS, "arguments and results; a call may change it"),
    (registers.RESERVED, "reserved for the linker or the system"),
    (registers.SCRATCH, "scratch: a call may change it"),
    (registers.SAVED, "saved: a function must put it back"),
    (("x29",), "the frame pointer"),
    (("x30",), "the link register: where `ret` goes"),
    (("sp",), "the stack pointer"),
    (registers.SAVED_VECTORS, "a function must put its low 64 bits back"),
    (registers.VECTOR, "floats and vectors; a call may change it"),
)


def answer(_folder: Path, _data: dict[str, Any]) -> dict[str, dict[str, str]]:
    """For each kind of word, a few words about each."""
    # The assembler's first run is slow, and the first underline should not pay for it.
    with suppress(MslibError, OSError):
        assemble("ret")
    titles = {name: each.title for name, each in entries().items() if each.topic != "library"}
    functions = {name: each.title for name, each in entries().items() if each.topic == "library"}
    return {
        "mnemonics": dict.fromkeys([*EXAMPLES, *DIRECTIVES], "") | titles,
        "registers": {
            **{name: _role(name) for name in registers.VIEWS if registers.register_named(name)},
            **dict.fromkeys(registers.ZERO, "always zero"),
        },
        "conditions": {name: condition.title for name, condition in BY_NAME.items()},
        "library": {name: functions.get(name, "the C library") for name in ADDRESSES},
    }


def _role(name: str) -> str:
    whole, bits = registers.view(name)
    role = next(role for members, role in _ROLES if whole in members)
    if name == whole:
        return role
    is_all = bits == registers.view(whole).bits
    return f"{whole}: {role}" if is_all else f"low {bits} bits of {whole}: {role}"
