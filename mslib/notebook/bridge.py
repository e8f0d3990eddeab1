"""The kernel's end of the line on which the JupyterLab extension asks questions."""

from collections.abc import Callable
from importlib import import_module
from typing import Any

TARGET = "mslib"
TOPICS = {"stepper": "mslib.views.stepping.windows", "help": "mslib.notebook.help_buttons"}
"""The module whose `answer(data)` serves each topic."""


def connect(shell: Any) -> None:
    """Listen for the extension. IPython in a terminal has no kernel, and nobody to listen to."""
    if manager := getattr(getattr(shell, "kernel", None), "comm_manager", None):
        manager.register_target(TARGET, _serve)


def _serve(comm: Any, _opening: object) -> None:
    comm.on_msg(lambda message: comm.send(reply(message["content"]["data"])))


def reply(question: dict[str, Any]) -> dict[str, Any]:
    """`{"answer": ...}`, or `{"error": ...}`: no cell is running that could show a traceback."""
    try:
        answer: Callable[[Any], object] = import_module(TOPICS[question["topic"]]).answer
        return {"answer": answer(question["data"])}
    except Exception as error:
        return {"error": str(error) or type(error).__name__}
