"""Learn Arm64 assembly through Minesweeper.

Names load on first use, so that `import mslib` is quick and needs neither IPython nor matplotlib.
Where IPython is running already, the import installs the magics, as `%load_ext mslib` does.
"""

import sys
from importlib import import_module
from typing import Any

_HOMES = {
    "AssemblyError": "asm",
    "Program": "asm",
    "assemble": "asm",
    "encode": "asm",
    "Array": "machine",
    "Buffer": "machine",
    "Float32": "machine",
    "Grid": "machine",
    "Int32": "machine",
    "Trace": "machine",
    "run": "machine",
    "prove": "analysis.proofs",
    "Proof": "analysis.proofs",
    "Game": "routines",
    "next_moves": "solver",
    "probabilities": "solver",
}

__all__ = sorted(_HOMES)


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'mslib' has no attribute {name!r}")
    return getattr(import_module(f"mslib.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return sorted({*globals(), *_HOMES})


def load_ipython_extension(shell: Any) -> None:
    """Install the magics and the pictures: what `%load_ext mslib` calls."""
    import_module("mslib.notebook").install(shell)


def _install_in_running_shell() -> None:
    get_shell = getattr(sys.modules.get("IPython"), "get_ipython", None)
    if get_shell and (shell := get_shell()):
        load_ipython_extension(shell)


_install_in_running_shell()
