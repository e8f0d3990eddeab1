"""From a routine and a register for each variable to ordinary assembly, frame included."""

from collections.abc import Mapping, Sequence

from mslib.analysis.routine import Routine, Statement
from mslib.analysis.spill import variable_behind
from mslib.analysis.variables import is_declaration
from mslib.arm64.registers import SAVED, SAVED_VECTORS
from mslib.asm.source import parse
from mslib.asm.words import operand_words, substitute


class _Frame:
    """From sp upwards: the frame record if there are calls, saved registers, spill slots."""

    def __init__(self, written: set[str], spilled: Sequence[str], has_record: bool) -> None:
        self.has_record = has_record
        self.saves: list[tuple[list[str], int]] = []
        offset = 16 * has_record
        for bank in (SAVED, SAVED_VECTORS):
            used = [register.replace("v", "d") for register in bank if register in written]
            for first in range(0, len(used), 2):
                self.saves.append((used[first : first + 2], offset + 8 * first))
            offset += 8 * len(used)
        self.slots = {name: offset + 8 * index for index, name in enumerate(spilled)}
        self.size = (offset + 8 * len(spilled) + 15) // 16 * 16

    def prologue(self) -> list[str]:
        if self.has_record:
            return [f"stp x29, x30, [sp, #-{self.size}]!", "mov x29, sp", *self._moves("st")]
        return [f"sub sp, sp, #{self.size}", *self._moves("st")] if self.size else []

    def epilogue(self) -> list[str]:
        if self.has_record:
            return [*self._moves("ld"), f"ldp x29, x30, [sp], #{self.size}"]
        return [*self._moves("ld"), f"add sp, sp, #{self.size}"] if self.size else []

    def _moves(self, verb: str) -> list[str]:
        return [
            f"{verb}{'p' if len(group) == 2 else 'r'} {', '.join(group)}, [sp, #{offset}]"
            for group, offset in self.saves
        ]


def emit(
    routine: Routine, assignment: Mapping[str, str], spilled: Sequence[str]
) -> tuple[str, tuple[int, ...]]:
    """The routine's whole source, and the numbers of its lines of spill code.

    Each line as first written is kept in a comment.
    """
    written = {assignment.get(name, name) for s in routine.statements for name in s.writes}
    frame = _Frame(written, spilled, routine.makes_calls)
    spelt = {name: routine.variables[name] + assignment[name][1:] for name in assignment}
    needless = _needless_copies(routine, assignment)
    bodies: dict[int, list[str]] = {}
    spill_code: set[str] = set()
    for statement in routine.statements:
        body = bodies.setdefault(statement.line, [])
        if statement.flow == "return":
            body += map(_line, frame.epilogue())
        if statement not in needless:
            body.append(_statement_line(statement, spelt, frame))
        if statement.slot is not None:
            spill_code.add(body[-1])
    output: list[str] = []
    for original in parse(routine.source).statements:
        for label in original.labels:
            output.append(f"{label}:")
            if label == routine.name:
                output += map(_line, frame.prologue())
        if original.line in bodies:
            output += bodies[original.line]
        elif original.text and not is_declaration(original):
            output.append(f"    {original.text}" if original.is_directive else _line(original.text))
    numbers = tuple(number for number, line in enumerate(output, 1) if line in spill_code)
    return "\n".join(output) + "\n", numbers


def _needless_copies(routine: Routine, assignment: Mapping[str, str]) -> set[Statement]:
    """The `mov`s from a register to itself."""
    idle = {
        s
        for s in routine.statements
        if s.is_copy
        and len({assignment.get(name, name) for name in s.reads | s.writes}) == 1
        and not (s.reads | s.writes).isdisjoint(assignment)
    }
    # `mov w0, w0` clears the top half of x0. That matters where a variable skipped its own
    # clearing, and is now copied to a register that may be read as an x.
    uncleared = {name for s in idle for name in s.writes if routine.variables.get(name) == "w"}
    return {s for s in idle if s.writes <= assignment.keys() or s.reads.isdisjoint(uncleared)}


def _statement_line(statement: Statement, spelt: Mapping[str, str], frame: _Frame) -> str:
    text = substitute(statement.text, spelt)
    if statement.slot is not None:
        verb = "reload" if statement.writes else "spill"
        return _line(f"{text}, [sp, #{frame.slots[statement.slot]}]", f"{verb} {statement.slot}")
    names = {word: variable_behind(word) for word in operand_words(statement.text) if word in spelt}
    return _line(text, " ".join(substitute(statement.text, names).split()) if names else "")


def _line(instruction: str, comment: str = "") -> str:
    text = f"    {substitute(instruction, {})}"
    return f"{text:<33} // {comment}" if comment else text
