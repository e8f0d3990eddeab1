"""The part of Linux that a program sees: system calls for files, memory, time and chance."""

from mslib.machine.linux.errors import Failure, reason
from mslib.machine.linux.kernel import Linux
from mslib.machine.linux.outside import Outside
from mslib.machine.linux.system_calls import CALLS, EXIT, EXIT_GROUP, READ, WRITE, system_call

__all__ = [
    "CALLS",
    "EXIT",
    "EXIT_GROUP",
    "READ",
    "WRITE",
    "Failure",
    "Linux",
    "Outside",
    "reason",
    "system_call",
]
