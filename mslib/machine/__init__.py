"""Run a `Program` in Unicorn and give a `Trace` with findings."""

from mslib.machine.arguments import ELEMENTS, Array, Buffer, Float32, Grid, Int32
from mslib.machine.calls import ConsoleText, LibraryCall, Passed
from mslib.machine.decode import Instruction, decode, instructions
from mslib.machine.finding import KINDS, Finding
from mslib.machine.heap import Block
from mslib.machine.history import Access, Call, State, Step
from mslib.machine.lanes import LaneSource
from mslib.machine.memory import Region
from mslib.machine.moves import Move
from mslib.machine.runner import run
from mslib.machine.trace import Trace

__all__ = [
    "ELEMENTS",
    "KINDS",
    "Access",
    "Array",
    "Block",
    "Buffer",
    "Call",
    "ConsoleText",
    "Finding",
    "Float32",
    "Grid",
    "Instruction",
    "Int32",
    "LaneSource",
    "LibraryCall",
    "Move",
    "Passed",
    "Region",
    "State",
    "Step",
    "Trace",
    "decode",
    "instructions",
    "run",
]
