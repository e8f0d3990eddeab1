"""Mutation testing: do an exercise's cases notice when one instruction of its solution is wrong?"""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from mslib.arm64 import conditions
from mslib.asm import AssemblyError, Program, patch
from mslib.exercises.checker import Search, prepare
from mslib.exercises.library import Exercise
from mslib.exercises.trial import SPARE_STEPS, Trial
from mslib.machine import Instruction


def _both_ways(pairs: str) -> dict[str, str]:
    split = [pair.split("/") for pair in pairs.split()]
    return dict(split) | {b: a for a, b in split}


OPPOSITE = {name: conditions.opposite(name) for name in conditions.BY_NAME}
OFF_BY_ONE = _both_ways("hs/hi ls/lo ge/gt le/lt")
OTHER_OPERATION = _both_ways(
    "add/sub adds/subs and/orr lsl/lsr cbz/cbnz tbz/tbnz madd/msub shl/ushr umin/umax csel/csinc"
) | {"eor": "orr", "bic": "and", "asr": "lsr", "mul": "add", "ldrb": "ldrh", "strb": "strh"}
NUMBER = re.compile(r"#(-?(?:0x[0-9a-f]+|\d+))")
REGISTER = re.compile(r"\b([xwv])(\d+)\b")


@dataclass(frozen=True)
class Mutant:
    line: int
    change: str
    """As in `b.hs done => b.hi done`."""
    caught: bool
    excuse: str | None
    """Why it is right too: a proof, or what the spec says."""
    proved: bool = False


def mutants(exercise: Exercise) -> Iterator[Mutant]:
    """Check each one-instruction change to the solution. A prediction has no code to get wrong."""
    if exercise.solution is None or exercise.spec.predict:
        return
    original = prepare(exercise, exercise.solution)
    assert isinstance(original, Trial)
    program = original.program
    Search(original, 0).first_failure()
    # A looping mutant is not waited for much longer than the solution itself has to be.
    spare_steps = 2 * (SPARE_STEPS - original.spare_steps)
    texts = {at: _text(each, program) for at, each in original.code.instructions.items()}
    registers = sorted({found for text in texts.values() for found in REGISTER.findall(text)})
    for address, text in texts.items():
        words = {program.word_at(address)}
        for changed in _changes(text, registers):
            try:
                broken = patch(program, address, changed)
            except AssemblyError:
                continue
            if broken.word_at(address) in words:
                continue
            words.add(broken.word_at(address))
            trial = Trial(exercise, broken, original.own_lines)
            trial.spare_steps = spare_steps
            # Rules on the code are left out: it is the cases that are being tested.
            search = Search(trial, 0)
            caught = search.first_failure() is not None
            change = f"{text} => {changed}"
            excuses = (
                why for key, why in exercise.spec.equivalent.items() if declares(key, change)
            )
            excuse = "Proved for every input." if search.proved else next(excuses, None)
            yield Mutant(program.lines[address], change, caught, excuse, search.proved)


def declares(pattern: str, change: str) -> bool:
    """Only `*` is special, since brackets are everywhere in assembly."""
    pieces = " ".join(pattern.split()).split("*")
    return re.fullmatch(".*".join(map(re.escape, pieces)), change) is not None


def _text(instruction: Instruction, program: Program) -> str:
    """A branch names its label, so that a declared mutant outlives edits to other lines."""
    if instruction.target is None or instruction.flow == "next":
        return instruction.text
    target = (
        program.label_at(instruction.target) or f".{instruction.target - instruction.address:+}"
    )
    return f"{instruction.mnemonic} {', '.join([*instruction.operands[:-1], target])}"


def _changes(text: str, registers: list[tuple[str, str]]) -> Iterator[str]:
    mnemonic, space, operands = text.partition(" ")
    yield "nop"
    if mnemonic in OTHER_OPERATION:
        yield OTHER_OPERATION[mnemonic] + space + operands
    if condition := re.match(r"b\.(\w\w) ", text) or re.search(r", ([a-z]{2})$", text):
        for table in (OPPOSITE, OFF_BY_ONE):
            if condition[1] in table:
                yield _replaced(condition, 1, table[condition[1]])
    if number := NUMBER.search(text):
        value = int(number[1], 0)
        for step in (1, -1):
            yield _replaced(number, 1, format(value + step, "#x" if "x" in number[1] else "d"))
    if used := list(REGISTER.finditer(text)):
        # The last register becomes the next of its kind that the solution uses anywhere.
        last = used[-1]
        kin = sorted({int(n) for kind, n in registers if (kind == "v") == (last[1] == "v")})
        yield _replaced(last, 2, str(kin[(kin.index(int(last[2])) + 1) % len(kin)]))


def _replaced(match: re.Match[str], group: int, text: str) -> str:
    return match.string[: match.start(group)] + text + match.string[match.end(group) :]
