"""The notebook's side of mslib: magics, and widgets that rerun code."""

import pkgutil
from importlib import import_module
from typing import Any

from mslib.asm.program import Program
from mslib.machine import Trace
from mslib.notebook import bridge, magics
from mslib.notebook.cells import lift_magic
from mslib.notebook.live import Live, show_in
from mslib.views.listings import program_picture
from mslib.views.stepping import trace_picture

__all__ = ["Live", "install", "show_in"]


def install(shell: Any) -> None:
    """Register every magic, and show a `Program` as a listing and a `Trace` as a stepper."""
    for module in pkgutil.iter_modules(magics.__path__):
        import_module(f"{magics.__name__}.{module.name}").register(shell)
    if lift_magic not in shell.input_transformers_cleanup:
        shell.input_transformers_cleanup.insert(0, lift_magic)
    bridge.connect(shell)
    html = shell.display_formatter.formatters["text/html"]
    html.for_type(Program, lambda program: program_picture(program).page)
    html.for_type(Trace, lambda trace: trace_picture(trace).page)
