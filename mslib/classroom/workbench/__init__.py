"""The Jupyter server's side of the extension: all that must work with a busy kernel, or none.

It only reads. It runs neither a learner's code nor a `spec.py` from their folder, since opening a
notebook is no consent to that.
"""

from typing import Any


def _jupyter_server_extension_points() -> list[dict[str, str]]:
    return [{"module": __name__}]


def _load_jupyter_server_extension(server: Any) -> None:
    from jupyter_server.utils import url_path_join

    from mslib.classroom.workbench.handler import TOPICS, Handler

    route = url_path_join(server.base_url, "mslib", f"({'|'.join(TOPICS)})")
    server.web_app.add_handlers(".*$", [(route, Handler)])
