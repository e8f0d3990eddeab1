"""What an exercise's `spec.py` is made of: the exercise, one case, and what a case expects."""

import inspect
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from mslib.arm64.registers import ARGUMENTS
from mslib.exercises.domains import describe, parts
from mslib.exercises.inputs import Inputs, one_of
from mslib.exercises.rules import Rule
from mslib.machine import Array, Buffer, Float32, Grid, Trace, limits
from mslib.machine.arguments import Argument

UNWRITTEN = b"?"


@dataclass(frozen=True)
class At:
    """An expected pointer: `offset` bytes into the buffer of this name."""

    buffer: str
    offset: int = 0


@dataclass(frozen=True)
class Satisfies:
    """An expectation that several values meet. Registers arrive unsigned, the rest as bytes."""

    description: str
    accepts: Callable[[Any], bool]


@dataclass(frozen=True)
class Near:
    """An expected float, or list of them, that may be out by this share of its size."""

    value: float | Sequence[float]
    within: float = 1e-9


Expectation = int | float | bytes | str | list[Any] | Mapping[str, Any] | At | Near | Satisfies


class Case:
    """One run of the learner's code: what it is given, and what it must leave behind.

    A key of `expect` is a register, a flag (`N`, `Z`, `C`, `V`), a buffer's name, a label,
    `stdout`, `stderr`, `exit_code` or `files`.
    `judge` sees the whole run, and returns what is wrong
    with it in the learner's terms, or None. `note` is a sentence that goes with a wrong result.

    `expect` may be a function of no arguments that gives the mapping. The rest of the case can
    then be made from a proof's unknowns, which Python could not work out a result from.
    """

    def __init__(
        self,
        *args: Argument,
        registers: Mapping[str, Any] | None = None,
        stdin: bytes | str = b"",
        read_size: int | None = None,
        expect: Mapping[str, Any] | Callable[[], Mapping[str, Any]] | None = None,
        judge: Callable[[Trace], str | None] | None = None,
        note: str = "",
        argv: Sequence[str | bytes] | None = None,
        files: Mapping[str, bytes | str] | None = None,
    ) -> None:
        arrays: dict[int, Array] = {}

        def placed(given: Any) -> Any:
            """A list gets a name, by which `expect` can ask for it: `list`, `list2`..."""
            if isinstance(given, list) and id(given) not in arrays:
                arrays[id(given)] = Array(given, name=f"list{len(arrays) + 1 if arrays else ''}")
            return arrays.get(id(given), given)

        self.args = tuple(map(placed, args))
        self.registers = {name: placed(given) for name, given in (registers or {}).items()}
        self.argv = argv
        self.files = {name: as_bytes(content) for name, content in (files or {}).items()}
        self.stdin = as_bytes(stdin)
        self.read_size = read_size
        self._expect = expect or {}
        self.judge = judge
        self.note = note

    @cached_property
    def expect(self) -> dict[str, Expectation]:
        return dict(self._expect() if callable(self._expect) else self._expect)

    @property
    def is_process(self) -> bool:
        """Whether it gives anything that only Linux can hand over."""
        return bool(self.stdin or self.files) or self.argv is not None

    @property
    def handed(self) -> dict[str, Any]:
        """Each argument by where it arrives: a register, or else its place in the list."""
        free = {"x": iter(range(len(ARGUMENTS))), "d": iter(range(len(ARGUMENTS)))}
        handed = {}
        for place, given in enumerate(self.args, 1):
            kind = "d" if isinstance(given, float | Float32) else "x"
            number = next(free[kind], None)
            handed[f"argument {place}" if number is None else f"{kind}{number}"] = given
        return handed | self.registers

    @property
    def buffers(self) -> list[Buffer]:
        """Those that lists of pointers lead to as well."""
        given = (*self.args, *self.registers.values())
        found = [each for each in given if isinstance(each, Buffer)]
        for each in found:
            found += (
                one for one in getattr(each, "targets", ()) if one is not None and one not in found
            )
        return found

    @property
    def size(self) -> int:
        """Bytes in and out, which is how much work it is taken to be."""
        files = self.expect.get("files")
        results = [
            self.expect.get("stdout"),
            *(files.values() if isinstance(files, Mapping) else ()),
        ]
        given = (self.stdin, *self.buffers, *self.files.values(), *(self.argv or ()))
        return sum(map(len, given)) + sum(len(r) for r in results if isinstance(r, bytes | str))


def as_bytes(content: Any) -> Any:
    """Text as UTF-8, and anything else as it is."""
    return content.encode() if isinstance(content, str) else content


class UnknownBuffer(Buffer):
    """In a proof, a buffer that stands for every one that the task allows."""

    def __init__(self, unknown: Any, name: str, writable: bool) -> None:
        super().__init__(b"", name, writable=writable)
        vars(self)["unknown"] = unknown

    def __len__(self) -> int:
        return len(vars(self)["unknown"])


def holding(content: Any, name: str, *, writable: bool = False, grid: Grid | None = None) -> Buffer:
    """A buffer that holds an input. Unlike `Buffer`, it takes a proof's unknown bytes too."""
    if isinstance(content, bytes | bytearray | str):
        return Buffer(content, name, writable=writable, grid=grid)
    return UnknownBuffer(content, name, writable)


def output(size: int, name: str = "out", grid: Grid | None = None) -> Buffer:
    """A buffer to be filled. It starts as question marks, so a byte never written shows."""
    return Buffer(UNWRITTEN * size, name, grid=grid)


@dataclass(frozen=True, kw_only=True, eq=False)
class Spec:
    """An exercise, less its assembly files. docs/authoring.md explains each field."""

    title: str
    task: str
    case: Callable[..., Case]
    hints: Sequence[str]
    explanation: str
    lesson: int | None = None
    order: int = 0
    entry: str | None = None
    inputs: Inputs[Any] = field(default_factory=lambda: one_of(()))
    par: Any = None
    rules: Sequence[Rule] = ()
    predict: bool = False
    stack_size: int = limits.DEFAULT_STACK
    equivalent: Mapping[str, str] = field(default_factory=dict)
    warn: Sequence[str] = ()
    keeps_state: bool = False

    def case_for(self, value: Any) -> Case:
        """The case for one input. A plain tuple is spread over the parameters of `case`."""
        return self.case(*parts(value))

    @property
    def input_names(self) -> list[str]:
        return list(inspect.signature(self.case).parameters)

    @property
    def allowed(self) -> str:
        """What the inputs may be, in sentences. Empty if their family cannot say."""
        return describe(self.inputs.domain, self.input_names)

    @property
    def par_input(self) -> Any:
        """The input on which instructions are counted."""
        return self.inputs.typical if self.par is None else self.par
