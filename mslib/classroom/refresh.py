"""Run a notebook again and store it in one form, so that its file changes only with its content."""

import hashlib
import os
import tempfile
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from pathlib import Path

import nbformat
import zmq
from jupyter_client.kernelspec import KernelSpecManager
from jupyter_client.manager import AsyncKernelManager
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError, CellTimeoutError, DeadKernelError
from nbformat import NotebookNode

from mslib.base import MslibError, write_file

CELL_SECONDS = 600
WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"
METADATA = {
    "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
    "language_info": {"name": "python", "pygments_lexer": "ipython3"},
}


class RefreshError(MslibError):
    """A cell failed. The notebook's file is as it was."""


@contextmanager
def clean_room() -> Iterator[tuple[str, dict[str, str]]]:
    """A working folder and an environment for a kernel, free of anyone's progress and settings."""
    # The first import builds a font cache, and may say so in whichever cell draws the first plot.
    import_module("matplotlib.font_manager")
    with tempfile.TemporaryDirectory(prefix="mslib-", ignore_cleanup_errors=True) as folder:
        environment = {k: v for k, v in os.environ.items() if not k.startswith("MSLIB_")}
        environment.pop("MPLBACKEND", None)
        yield folder, environment | {"IPYTHONDIR": str(Path(folder, ".ipython"))}


def refresh(path: Path, notebook: NotebookNode) -> None:
    """Run the notebook that was read from `path`, and store it there with its new outputs."""
    execute(notebook)
    normalise(notebook)
    write_file(path, nbformat.writes(notebook).encode() + b"\n")


def execute(notebook: NotebookNode) -> None:
    # With no folders to search, the only kernel is the Python that is running now.
    kernels = KernelSpecManager(kernel_dirs=[])
    manager = AsyncKernelManager(kernel_name="python3", kernel_spec_manager=kernels)
    if zmq.has("curve"):
        manager.transport_encryption = "auto"
    client = NotebookClient(
        notebook, manager, timeout=CELL_SECONDS, record_timing=False, store_widget_state=False
    )
    with clean_room() as (folder, environment):
        try:
            client.execute(cwd=folder, env=environment, cleanup_kc=True)
        except (CellExecutionError, CellTimeoutError, DeadKernelError) as error:
            raise RefreshError(str(error)) from error


def normalise(notebook: NotebookNode) -> None:
    notebook.metadata = nbformat.from_dict(METADATA)
    notebook.nbformat_minor = 5
    seen: Counter[str] = Counter()
    for cell in notebook.cells:
        seen[cell.source] += 1
        cell.id = hashlib.sha256(f"{seen[cell.source]} {cell.source}".encode()).hexdigest()[:8]
        tags = cell.metadata.get("tags")
        cell.metadata = nbformat.from_dict({"tags": tags} if tags else {})
        if cell.cell_type == "code":
            cell.outputs = _join_streams(cell.outputs)
            for output in cell.outputs:
                # A widget dies with its kernel. The still picture in the same output remains.
                output.get("data", {}).pop(WIDGET_VIEW, None)


def _join_streams(outputs: list[NotebookNode]) -> list[NotebookNode]:
    """Where printed text is cut into messages depends on timing."""
    joined: list[NotebookNode] = []
    for output in outputs:
        if output.output_type == "stream" and joined and joined[-1].get("name") == output.name:
            joined[-1].text += output.text
        else:
            joined.append(output)
    return joined
