"""What an exercise's `spec.py` is made of: the exercise, one case, and what a case expects."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from mslib.exercises.inputs import Inputs, one_of, parts
from mslib.exercises.rules import Rule
from mslib.machine import Buffer, Grid, Int32, Trace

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


Expectation = int | bytes | str | At | Satisfies


class Case:
    """One run of the learner's code: what it is given, and what it must leave behind.

    A key of `expect` is a register, a flag (`N`, `Z`, `C`, `V`), a buffer's name, a label,
    `stdout`, `stderr` or `exit_code`. `judge` sees the whole run, and returns what is wrong
    with it in the learner's terms, or None.
    """

    def __init__(
        self,
        *args: int | Int32 | Buffer,
        registers: Mapping[str, Any] | None = None,
        stdin: bytes | str = b"",
        read_size: int | None = None,
        expect: Mapping[str, Any] | None = None,
        judge: Callable[[Trace], str | None] | None = None,
    ) -> None:
        self.args = args
        self.registers = dict(registers or {})
        self.stdin = stdin.encode() if isinstance(stdin, str) else stdin
        self.read_size = read_size
        self.expect: dict[str, Expectation] = dict(expect or {})
        self.judge = judge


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
    stack_size: int = 256 * 1024
    equivalent: Mapping[str, str] = field(default_factory=dict)
    warn: Sequence[str] = ()

    def case_for(self, value: Any) -> Case:
        """The case for one input. A plain tuple is spread over the parameters of `case`."""
        return self.case(*parts(value))

    @property
    def par_input(self) -> Any:
        """The input on which instructions are counted."""
        return self.inputs.typical if self.par is None else self.par
