"""Leaving the emulator: a learner's routines as an ordinary program, built and run."""

from mslib.classroom.hardware.errors import HardwareError
from mslib.classroom.hardware.folder import Export, export
from mslib.classroom.hardware.own_program import export_my_program
from mslib.classroom.hardware.running import Run, launch
from mslib.classroom.hardware.terminal import Terminal
from mslib.classroom.hardware.toolchain import build, linux_and_apple

__all__ = [
    "Export",
    "HardwareError",
    "Run",
    "Terminal",
    "build",
    "export",
    "export_my_program",
    "launch",
    "linux_and_apple",
]
