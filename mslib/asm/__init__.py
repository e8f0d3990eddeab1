"""From source text to a `Program`: bytes, symbols, a line map and diagnostics."""

from mslib.asm.build import assemble
from mslib.asm.compiler import compile_c
from mslib.asm.encoder import encode, patch
from mslib.asm.errors import AssemblyError, CompileError
from mslib.asm.files import assemble_files
from mslib.asm.program import TEXT_ADDRESS, Diagnostic, Program, Section

__all__ = [
    "TEXT_ADDRESS",
    "AssemblyError",
    "CompileError",
    "Diagnostic",
    "Program",
    "Section",
    "assemble",
    "assemble_files",
    "compile_c",
    "encode",
    "patch",
]
