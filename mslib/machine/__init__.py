"""Run a `Program` in Unicorn and give a `Trace` with findings."""

from mslib.machine.arguments import Buffer, Grid, Int32
from mslib.machine.decode import Instruction, decode, instructions
from mslib.machine.finding import Finding
from mslib.machine.history import Access, Call, State, Step
from mslib.machine.lanes import LaneSource
from mslib.machine.memory import Region
from mslib.machine.moves import Move
from mslib.machine.runner import run
from mslib.machine.trace import Trace

__all__ = [
    "Access",
    "Buffer",
    "Call",
    "Finding",
    "Grid",
    "Instruction",
    "Int32",
    "LaneSource",
    "Move",
    "Region",
    "State",
    "Step",
    "Trace",
    "decode",
    "instructions",
    "run",
]
