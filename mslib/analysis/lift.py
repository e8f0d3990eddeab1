"""From a program's machine code to a `Routine`."""

import re
from collections import Counter
from collections.abc import Mapping
from dataclasses import replace

from mslib.analysis.liveness import liveness
from mslib.analysis.routine import TRACKED, Routine, Statement
from mslib.arm64.registers import ARGUMENTS, GENERAL, SAVED, SAVED_VECTORS, SCRATCH, whole
from mslib.asm import Program, assemble
from mslib.asm.words import operand_words, substitute
from mslib.machine import Instruction, instructions
from mslib.machine.entry import default_entry

Renames = Mapping[int, Mapping[str, str]]
"""For some source lines, the variable that each stand-in register means there."""

_RESULT = frozenset({"x0"})


def routine_of(
    code: Routine | Program | str, entry: str | None = None, *, returns: bool | None = None
) -> Routine:
    """The routine at the label `entry`; by default, where `run` would start.

    `returns` says whether x0 holds a result at `ret`. By default it does if the routine writes it.
    """
    if isinstance(code, Routine):
        return code
    if not isinstance(code, Program | str):
        advice = " Pass its `.program`." if hasattr(code, "program") else ""
        raise TypeError(f"Expected a Program or assembly text, not {type(code).__name__}.{advice}")
    program = assemble(code) if isinstance(code, str) else code
    return lift(program, entry_address(program, entry), entry, returns, {})


def lift(
    program: Program, start: int, name: str | None, returns: bool | None, renames: Renames
) -> Routine:
    lifter = _Lifter(program, renames)
    lifter.summarise_callees(start)
    routine = lifter.routine(start, returns)
    name = name or routine.statements[routine.entry].label or "routine"
    return replace(routine, name=name, aliases=_aliases_used(program, routine))


def entry_address(program: Program, entry: str | None) -> int:
    labels = {name: at for name, at in program.symbols.items() if at in program.lines}
    if entry is not None:
        if entry not in labels:
            known = ", ".join(labels) or "none"
            raise ValueError(f"No instruction has the label `{entry}`. The labels are: {known}.")
        return labels[entry]
    if not program.lines:
        raise ValueError("There are no instructions to analyse.")
    return default_entry(program)


class _Lifter:
    def __init__(self, program: Program, renames: Renames) -> None:
        self.program = program
        self.renames = renames
        self.code: Mapping[int, Instruction] = instructions(program)
        written = program.parsed.statements
        self.lines = {each.line: each.text for each in written}
        self.on_line = Counter(program.lines.values())
        # Of several labels on one instruction, the first in the source names it.
        names = [label for each in written for label in each.labels if label in program.symbols]
        self.labels = {program.symbols[name]: name for name in reversed(names)}
        self.callees: dict[int, tuple[frozenset[str], frozenset[str]]] = {}

    def following(self, at: int) -> list[int]:
        instruction = self.code[at]
        targets: list[int | None] = []
        if instruction.flow in ("next", "call", "branch"):
            targets.append(at + 4)
        if instruction.flow in ("branch", "jump"):
            targets.append(instruction.target)
        if instruction.flow == "indirect":
            # A jump table may lead to any label that is not another routine's.
            routines = {i.target for i in self.code.values() if i.flow == "call"}
            routines |= {self.program.symbols[name] for name in self.program.exported}
            targets += sorted(self.labels.keys() - routines)
        return [to for to in dict.fromkeys(targets) if to is not None and to in self.code]

    def reachable(self, start: int) -> list[int]:
        seen, pending = {start}, [start]
        while pending:
            fresh = set(self.following(pending.pop())) - seen
            seen |= fresh
            pending += fresh
        return sorted(seen)

    def summarise_callees(self, start: int) -> None:
        """Find what each called routine takes and gives. Recursion needs more than one pass."""
        pending = [start]
        while pending:
            for at in self.reachable(pending.pop()):
                target = self.code[at].target
                is_new = target in self.code and target not in self.callees
                if self.code[at].flow == "call" and target is not None and is_new:
                    self.callees[target] = (frozenset(), frozenset())
                    pending.append(target)
        # Results settle first: until they do, a result would be mistaken for an argument.
        for with_arguments in (False, True):
            before = None
            while before != self.callees:
                before = dict(self.callees)
                for target in before:
                    callee = self.routine(target, None)
                    takes = liveness(callee).before[callee.entry] & set(SCRATCH)
                    gives = _RESULT & {name for s in callee.statements for name in s.writes}
                    self.callees[target] = (takes if with_arguments else frozenset(), gives)

    def routine(self, start: int, returns: bool | None) -> Routine:
        addresses = self.reachable(start)
        index = {at: position for position, at in enumerate(addresses)}
        statements: list[Statement] = []
        for at in addresses:
            statement = self.statement(at, statements)
            successors = tuple(index[to] for to in self.following(at))
            statements.append(replace(statement, successors=successors))
        written = frozenset(name for statement in statements for name in statement.writes)
        promised = written & {*SAVED, *SAVED_VECTORS}
        if returns or (returns is None and "x0" in written):
            promised |= _RESULT
        statements = [
            replace(s, reads=s.reads | promised) if s.flow == "return" else s for s in statements
        ]
        return Routine("", self.program.source, tuple(statements), index[start])

    def statement(self, at: int, earlier: list[Statement]) -> Statement:
        instruction, line = self.code[at], self.program.lines[at]
        rename = self.renames.get(line, {})
        reads = frozenset(rename.get(r, r) for r in instruction.reads if r in TRACKED)
        writes = frozenset(rename.get(r, r) for r in instruction.writes if r in TRACKED)
        if instruction.flow == "call":
            if instruction.target is not None and instruction.target in self.callees:
                takes, gives = self.callees[instruction.target]
            else:
                takes, gives = _arguments_prepared(earlier), _RESULT
            reads, writes = reads | takes, writes | gives
        # A macro's line stands for several instructions, which the disassembly tells apart.
        as_written = self.lines.get(line, "") if self.on_line[line] == 1 else ""
        on_stack = re.search(r"\[(sp|x29)\b", instruction.text)
        return Statement(
            line=line,
            text=substitute(as_written or instruction.text, {}),
            reads=reads,
            writes=writes,
            flow=instruction.flow,
            label=self.labels.get(at, ""),
            stack=instruction.memory if on_stack else None,
            is_copy=instruction.mnemonic == "mov"
            and all(whole(operand) in GENERAL for operand in instruction.operands)
            and len(reads) == len(writes) == 1,
        )


def _arguments_prepared(earlier: list[Statement]) -> frozenset[str]:
    """A guess for a call through a register: every argument up to the highest one set."""
    highest = -1
    for statement in reversed(earlier):
        highest = max([highest, *(ARGUMENTS.index(r) for r in statement.writes if r in ARGUMENTS)])
        if statement.flow == "call":
            break
    return frozenset(ARGUMENTS[: highest + 1])


def _aliases_used(program: Program, routine: Routine) -> dict[str, str]:
    words = {word.split(".")[0] for s in routine.statements for word in operand_words(s.text)}
    names: dict[str, list[str]] = {}
    for alias, register in program.aliases.items():
        if alias.lower() in words and (name := whole(register)):
            names.setdefault(name, []).append(alias)
    return {register: "/".join(aliases) for register, aliases in names.items()}
