"""What an exercise may ask of the code, beyond giving the right answer."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Any

from mslib.arm64.registers import whole
from mslib.asm import Program, c_library
from mslib.base import listed, plural
from mslib.exercises.domains import parts
from mslib.machine import Instruction, Trace

Breach = tuple[int | None, str]
"""A source line, if one is to blame, and what the learner reads."""

MULTIPLIES = r"[su]?mul.*|[su]?m(add|sub|neg)l?|[su]?ml[as].*|pmul.*|sqr?dm.*|fn?m(ul|add|sub|l).*"
_THROUGH_REGISTER = ("call", "indirect")


@dataclass(frozen=True)
class Code:
    """The learner's own instructions, by address. Those of `helper.s` are left out."""

    program: Program
    instructions: Mapping[int, Instruction]

    def __iter__(self) -> Iterator[tuple[int, Instruction]]:
        """Each instruction with its source line."""
        return ((self.program.lines[at], each) for at, each in self.instructions.items())

    def address_of(self, label: str) -> int:
        """Of a label or a function of the C library, or 0."""
        return self.program.symbols.get(label) or c_library.ADDRESSES.get(label, 0)

    def names(self, line: int, instruction: Instruction) -> set[str]:
        """The mnemonic as decoded and as written: `csinc` may decode as `cinc`."""
        names = {
            instruction.mnemonic,
            *(each.name for each in self.program.parsed.on_line(line)[:1]),
        }
        return names | {"b.cond" for name in names if name.startswith("b.")}


@dataclass(frozen=True)
class Rule:
    """`on_code` reads the instructions; `on_run` reads a recorded run, and gets its input too."""

    description: str
    on_code: Callable[[Code], Iterable[Breach]] = lambda code: ()
    on_run: Callable[[Code, Trace, Any], Iterable[Breach]] | None = None
    needs_recording: bool = True
    """False if `on_run` can do without single steps, and so can be tried on the largest case."""
    mnemonics: tuple[str, ...] = ()
    """The instructions that it names, for `mslib verify`."""
    met_by: Callable[[Code], set[int]] = lambda code: set()
    """Addresses of which at least one must really run, on some input."""


def ban(description: str, banned: Callable[[Instruction], object]) -> Rule:
    """No instruction for which `banned` is true."""
    return _ban(description, lambda code, line, instruction: banned(instruction))


def _ban(description: str, banned: Callable[[Code, int, Instruction], object]) -> Rule:
    def on_code(code: Code) -> Iterator[Breach]:
        for line, instruction in code:
            if banned(code, line, instruction):
                yield line, f"`{instruction.text}` breaks this exercise's rule: {description}."

    return Rule(description, on_code)


def forbid(*mnemonics: str) -> Rule:
    """None of these. `b.cond` stands for `b.eq`, `b.ne` and the rest."""
    rule = _ban(f"no {_either(mnemonics)}", lambda code, *at: code.names(*at) & set(mnemonics))
    return replace(rule, mnemonics=mnemonics)


def no_multiply() -> Rule:
    return ban("no multiplying", lambda each: re.fullmatch(MULTIPLIES, each.mnemonic))


def no_divide() -> Rule:
    return ban("no dividing", lambda each: each.mnemonic in ("udiv", "sdiv", "fdiv"))


def no_branches() -> Rule:
    return ban("no branches", lambda each: each.flow in ("branch", "jump", "indirect"))


def no_vectors() -> Rule:
    return ban("no vector registers", lambda each: any(r[0] == "v" for r in _registers(each)))


def byte_accesses_only() -> Rule:
    return ban(
        "every load and store is one byte wide", lambda each: each.memory and each.access_size != 1
    )


def only_registers(*names: str) -> Rule:
    """These x or v registers, at any width. `sp` and the return address in x30 are free."""
    allowed = {whole(name.lower()) for name in names}
    return ban(
        f"no registers but {', '.join(names)}", lambda each: _registers(each).difference(allowed)
    )


def max_registers(limit: int) -> Rule:
    """At most this many different registers, the arguments included, `sp` and x30 not."""
    description = f"at most {limit} registers"

    def on_code(code: Code) -> Iterator[Breach]:
        first_used: dict[str, int] = {}
        for line, instruction in code:
            for name in sorted(_registers(instruction)):
                first_used.setdefault(name, line)
        if len(first_used) > limit:
            yield (
                list(first_used.values())[limit],
                f"Your code uses {len(first_used)} registers ({', '.join(first_used)}), and this "
                f"exercise allows {limit}. Look for one whose value is no longer needed here.",
            )

    return Rule(description, on_code)


def require(*mnemonics: str) -> Rule:
    """At least one of these, and it must run."""

    def met_by(code: Code) -> set[int]:
        return {each.address for line, each in code if code.names(line, each) & set(mnemonics)}

    def on_code(code: Code) -> Iterator[Breach]:
        if not met_by(code):
            yield None, f"This exercise asks you to use {_either(mnemonics)}."

    return Rule(f"use {_either(mnemonics)}", on_code, mnemonics=mnemonics, met_by=met_by)


def exported(label: str) -> Rule:
    """If the answer has that label, it is `.global`, as a real linker needs."""

    def on_code(code: Code) -> Iterator[Breach]:
        if label in code.program.symbols and label not in code.program.exported:
            yield None, f"Add `.global {label}`. Without it, a real linker cannot find `{label}`."

    return Rule(f"`{label}` is `.global`", on_code)


def must_call(label: str, times: int | Callable[..., int] = 0) -> Rule:
    """A call that runs: by `bl`, through a register, or as a tail call.

    It must happen on some input, and at least `times` on each, which may be a function of it.
    """

    def met_by(code: Code) -> set[int]:
        address, found = code.address_of(label), set()
        for _, each in code if address else ():
            if each.target == address or (each.target is None and each.flow in _THROUGH_REGISTER):
                # Where the instruction may go elsewhere, it is the arrival that counts.
                sure = each.target and each.flow != "branch"
                found.add(each.address if sure or address in code.instructions else address)
        return found

    def on_code(code: Code) -> Iterator[Breach]:
        if not met_by(code):
            yield None, f"This exercise asks you to call `{label}`: `bl {label}`."

    def on_run(code: Code, trace: Trace, value: Any) -> Iterator[Breach]:
        wanted, address = times(*parts(value)) if callable(times) else times, code.address_of(label)
        calls = sum(
            to == address and at in code.instructions for at, to in pairwise(trace.addresses)
        )
        if calls < wanted and met_by(code):
            made = (
                f"called `{label}` only {plural(calls, 'time')}"
                if calls
                else f"never called `{label}`"
            )
            yield None, f"On this input your code {made}. The task needs {plural(wanted, 'call')}."

    return Rule(f"call `{label}`", on_code, on_run if times else None, met_by=met_by)


def max_instructions(limit: int) -> Rule:
    """A limit on the size of the code."""

    def on_code(code: Code) -> Iterator[Breach]:
        if (size := len(code.instructions)) > limit:
            yield None, f"Your code has {size} instructions. Make it {limit} or fewer."

    return Rule(f"at most {plural(limit, 'instruction')} long", on_code)


def max_steps(limit: int | Callable[..., float], description: str = "") -> Rule:
    """A limit on instructions executed: a number, or a function of the input, put in words."""
    if callable(limit) and not description:
        raise ValueError("max_steps(function) needs a description, such as '12 steps a cell'")

    def on_run(code: Code, trace: Trace, value: Any) -> Iterator[Breach]:
        allowed = int(limit(*parts(value))) if callable(limit) else limit
        if len(trace) > allowed:
            yield None, f"Your code executed {len(trace):,} instructions; the limit is {allowed:,}."

    description = description or f"at most {limit:,} instructions executed"
    return Rule(description, on_run=on_run, needs_recording=False)


def max_stack(limit: int) -> Rule:
    """A limit on the bytes of stack in use at once."""

    def on_run(code: Code, trace: Trace, value: Any) -> Iterator[Breach]:
        if trace.stack_used > limit:
            yield None, f"Your code used {trace.stack_used:,} bytes of stack; the limit is {limit}."

    return Rule(f"at most {limit} bytes of stack" if limit else "no stack", on_run=on_run)


def _registers(instruction: Instruction) -> set[str]:
    used = set(instruction.reads | instruction.writes) - {"sp", "nzcv"}
    return used - {"x30"} if instruction.flow in ("call", "return") or instruction.memory else used


def _either(mnemonics: Iterable[str]) -> str:
    return listed(f"`{name}`" for name in mnemonics)
