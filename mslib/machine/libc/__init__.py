"""The C library. A function is a stub that traps, and Python does its work in checked memory."""

from mslib.machine.libc import characters, maths, stdio, stdlib, strings, system  # noqa: F401
from mslib.machine.libc.library import Library

__all__ = ["Library"]
