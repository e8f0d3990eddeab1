"""A routine as the analyses see it: statements that read and write names, and where each leads.

A name is a register (`x3` stands for `w3` too) or a variable that has no register yet.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from mslib.arm64.registers import SAVED, SCRATCH, VECTOR

# sp, x29, x30 and the flags have fixed jobs, so they take no part in allocation.
TRACKED = (*SCRATCH, *SAVED, *VECTOR)


@dataclass(frozen=True)
class Statement:
    """One instruction of a routine."""

    line: int
    text: str
    reads: frozenset[str]
    writes: frozenset[str]
    successors: tuple[int, ...] = ()
    """The indices of the statements that can run next."""
    flow: str = "next"
    """As in `Instruction.flow`."""
    label: str = ""
    stack: str | None = None
    """`"load"` or `"store"` if it reaches memory through sp or x29."""
    is_copy: bool = False
    """Whether it is a `mov` from one name to another."""
    slot: str | None = None
    """In spill code, the variable whose stack slot it loads or stores."""


@dataclass(frozen=True, repr=False)
class Routine:
    """The statements that can be reached from one label, in address order."""

    name: str
    source: str
    statements: tuple[Statement, ...]
    entry: int = 0
    """The index of the statement that runs first."""
    variables: Mapping[str, str] = field(default_factory=dict)
    """The width, `"w"` or `"x"`, of each name that has no register yet."""
    aliases: Mapping[str, str] = field(default_factory=dict)
    """The `.req` name that the routine uses for a register."""

    @property
    def names(self) -> tuple[str, ...]:
        """Every name that it reads or writes: registers by number, then variables as declared."""
        return self.ordered({name for s in self.statements for name in s.reads | s.writes})

    @property
    def makes_calls(self) -> bool:
        return any(statement.flow == "call" for statement in self.statements)

    def ordered(self, names: Iterable[str]) -> tuple[str, ...]:
        wanted = set(names)
        return tuple(name for name in (*TRACKED, *self.variables) if name in wanted)

    def title_of(self, name: str) -> str:
        """`count (x5)` for a register with a `.req` name, otherwise the name itself."""
        return f"{self.aliases[name]} ({name})" if name in self.aliases else name

    def __repr__(self) -> str:
        variables = f", {len(self.variables)} variables" if self.variables else ""
        return f"<Routine {self.name}: {len(self.statements)} instructions{variables}>"
