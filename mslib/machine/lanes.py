"""The memory that each register's bytes came from, for drawing its lanes under a board."""

from itertools import islice
from typing import NamedTuple

from mslib.machine.changes import ChangeLog
from mslib.machine.decode import Instruction
from mslib.machine.history import History, Step

_NARROWEST = 8
_MOST_SOURCES = 16
"""A total that a loop keeps adding to lines up with nothing, and would grow without end."""
_STEPS_AT_ONCE = 4096
_LANE_BY_LANE = frozenset(
    "mov add sub mul mla mls neg abs and orr eor bic orn mvn cnt cmeq cmhi cmhs cmgt cmge cmlt cmle"  # noqa: SIM905
    " cmtst bsl bit bif umax umin smax smin uqadd uqsub shl ushr sshr usra ssra tbl tbx".split()
)


class LaneSource(NamedTuple):
    """`lanes` bytes of memory, `every` apart, that one load brought in."""

    address: int
    lanes: int
    every: int
    in_place: bool = True
    """Whether byte n of the register still comes from the nth of them."""


class LaneHistory:
    """Follows a run only as far as it has been asked about."""

    def __init__(self, history: History) -> None:
        self._history = history
        self._log = ChangeLog(frozenset[LaneSource]())
        self._followed = 0

    def at(self, register: str, steps: int) -> frozenset[LaneSource]:
        if self._followed < steps:
            count = steps - self._followed + _STEPS_AT_ONCE
            for step, _ in islice(self._history.walk(self._followed), count):
                for name in step.writes.keys() - {"nzcv", "sp"}:
                    self._log.note(name, step.index + 1, self._sources(step, name))
                self._followed = step.index + 1
        return self._log.at(register, steps)

    def _sources(self, step: Step, register: str) -> frozenset[LaneSource]:
        instruction = step.instruction
        if instruction.memory:
            return self._loaded(step, register)
        found = {each for name in instruction.reads for each in self._log.at(name, step.index)}
        if found and not _keeps_bytes(instruction):
            found = {each._replace(in_place=False) for each in found}
        return frozenset(sorted(found)[-_MOST_SOURCES:])

    def _loaded(self, step: Step, register: str) -> frozenset[LaneSource]:
        moves = [move for move in step.moves if move.register == register]
        size = sum(move.size for move in moves)
        if size < _NARROWEST or moves[0].start or step.instruction.memory != "load":
            return frozenset()
        first = moves[0]
        apart = moves[1].address - first.address if moves[1:] else first.size
        if not apart or self._history.setup.stack.holds(first.address, 1):
            return frozenset()
        in_place = len(moves) == 1 or first.size == 1
        return frozenset([LaneSource(first.address, size, apart // first.size, in_place)])


def _keeps_bytes(instruction: Instruction) -> bool:
    """Whether each byte of the result comes from the same byte of the inputs."""
    return instruction.mnemonic in _LANE_BY_LANE and all(
        operand.rstrip("}").endswith("b") or operand[0] == "#" for operand in instruction.operands
    )
