"""An entry for each function and variable of the C library, made from the library's own table."""

import ast
import json
import tomllib
from collections.abc import Container, Iterator
from pathlib import Path
from typing import Any

from mslib.asm.c_library import FUNCTIONS, OBJECTS, Function
from mslib.machine.reference.entry import Entry

FURTHER = "Further integers and addresses go in the next x or w registers, and doubles from d0."


def library_entries(taken: Container[str]) -> Iterator[Entry]:
    """A function also goes by `name()`, and only by that if an instruction has `taken` its name."""
    extras = tomllib.loads(Path(__file__).with_name("library.toml").read_text(encoding="utf-8"))
    for name, function in FUNCTIONS.items():
        first, *others = (each for each in (name, f"{name}()") if each not in taken)
        yield _entry(first, others, function, extras.get(name, {}))
    for name, meaning in OBJECTS.items():
        forms = [(f"ldr x0, ={name}", "its address"), ("ldr x0, [x0]", "its value")]
        yield Entry(name, "library", "a variable of the C library", meaning, forms)


def _entry(name: str, also: list[str], function: Function, extra: dict[str, Any]) -> Entry:
    given = ", ".join(f"{each.register} = {each.name}" for each in function.parameters)
    result = f"result in {function.result.register}" if function.result else "no result"
    prints = function.variadic and "printf" in name
    says = [function.meaning, FURTHER if prints else "", extra.get("more", "")]
    return Entry(
        name,
        "library",
        f"from the C library: `{function.declaration}`",
        " ".join(filter(None, says)),
        forms=[(f"bl {function.name}", f"{given}; {result}" if given else result)],
        example=_Example(extra["call"]).text if "call" in extra else "",
        result=extra.get("result", ()),
        stdin=extra.get("stdin", ""),
        also=also,
    )


class _Example:
    """The assembly for a call that is written as in C."""

    def __init__(self, call: str) -> None:
        self._code: list[tuple[str, str]] = []
        self._data: dict[str, str] = {}
        self._call(ast.parse(call, mode="eval").body)
        lines = [f"{'':8}{mnemonic:8}{operands}" for mnemonic, operands in self._code]
        data = [f"{label + ':':8}{declared}" for label, declared in self._data.items()]
        self.text = "\n".join([*lines, *([f"{'':8}.data"] if data else []), *data, ""])

    def _call(self, call: Any) -> None:
        function = FUNCTIONS[call.func.id]
        registers = [each.register for each in function.parameters]
        for argument in call.args[len(registers) :]:
            letter = {float: "d", int: "w"}.get(type(getattr(argument, "value", "")), "x")
            number = sum((each[0] == "d") == (letter == "d") for each in registers)
            registers.append(f"{letter}{number}")
        for register, argument in zip(registers, call.args, strict=True):
            self._put(register, argument)
        self._code.append(("bl", function.name))

    def _put(self, register: str, argument: Any) -> None:
        if isinstance(argument, ast.Call):  # always the first, so its result is in place
            self._call(argument)
        elif isinstance(argument, ast.Name):
            self._code.append(("ldr", f"{register}, ={argument.id}"))
            if argument.id in OBJECTS:
                self._code.append(("ldr", f"{register}, [{register}]"))
            else:
                self._data[argument.id] = ".space 64"
        elif isinstance(argument.value, str) and register[0] == "x":
            label = f"text{sum(name.startswith('text') for name in self._data) + 1}"
            self._data[label] = f".asciz {json.dumps(argument.value)}"
            self._code.append(("ldr", f"{register}, ={label}"))
        else:
            mnemonic = "fmov" if register[0] == "d" else "mov"
            self._code.append((mnemonic, f"{register}, #{argument.value!r}"))
