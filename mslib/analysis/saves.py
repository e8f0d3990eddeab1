"""Registers that a routine saves and restores for nothing."""

from dataclasses import dataclass

from mslib.analysis.routine import Routine
from mslib.arm64.registers import SAVED, SAVED_VECTORS


@dataclass(frozen=True)
class DeadSave:
    register: str
    saved: tuple[int, ...]
    restored: tuple[int, ...]
    """The lines that save it and that restore it."""

    def __str__(self) -> str:
        name = self.register.replace("v", "d")
        return f"line {self.saved[0]}: {name} is saved and restored, but never changed."


def dead_saves(routine: Routine) -> tuple[DeadSave, ...]:
    """The callee-saved registers whose save and restore could go."""
    found = []
    for register in (*SAVED, *SAVED_VECTORS):
        readers = [s for s in routine.statements if register in s.reads and s.flow != "return"]
        writers = [s for s in routine.statements if register in s.writes]
        only_stacked = all(s.stack == "store" for s in readers) and all(
            s.stack == "load" for s in writers
        )
        if readers and writers and only_stacked and not _carries_data(routine, register):
            saved, restored = tuple(s.line for s in readers), tuple(s.line for s in writers)
            found.append(DeadSave(register, saved, restored))
    return tuple(found)


def _carries_data(routine: Routine, register: str) -> bool:
    """Whether a value loaded into the register can be stored again, as in a copy between slots."""
    pending = [to for s in routine.statements if register in s.writes for to in s.successors]
    seen = set(pending)
    while pending:
        statement = routine.statements[pending.pop()]
        if statement.stack == "store" and register in statement.reads:
            return True
        pending += set(statement.successors) - seen
        seen.update(statement.successors)
    return False
