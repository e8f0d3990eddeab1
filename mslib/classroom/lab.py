"""Starting JupyterLab on a course folder, with this Python as its kernel and no outside request."""

import os
from collections.abc import Sequence
from pathlib import Path
from urllib.parse import quote

import zmq
from jupyter_client.kernelspec import KernelSpec, KernelSpecManager

CONFIG = Path(__file__).with_name("jupyter")


class OwnKernel(KernelSpecManager):
    """Offers only the running Python: a `python3` kernel from another install has no mslib."""

    def _kernel_dirs_default(self) -> list[str]:
        return []

    def get_kernel_spec(self, kernel_name: str) -> KernelSpec:
        """It has the magics from the start. As an extension, `%load_ext mslib` would complain."""
        spec = super().get_kernel_spec(kernel_name)
        spec.argv = [*spec.argv, "--IPKernelApp.code_to_run=__import__('mslib');"]
        return spec


def search_paths() -> dict[str, str]:
    """Variables by which Jupyter finds this copy of the extension, and not an older install's."""
    return {
        name: os.pathsep.join(filter(None, [str(CONFIG), os.environ.get(name)]))
        for name in ("JUPYTER_CONFIG_PATH", "JUPYTER_PATH")
    }


def settings(folder: Path) -> dict[str, object]:
    """JupyterLab's settings for a course folder."""
    # Kept with the course, so that it reopens where the learner stopped.
    workspaces = folder / ".mslib-workspaces"
    chosen: dict[str, object] = {
        "ServerApp.root_dir": folder,
        "ServerApp.kernel_spec_manager_class": f"{__name__}.{OwnKernel.__name__}",
        # In a container, root is often the only user there is.
        "ServerApp.allow_root": True,
        "LabApp.workspaces_dir": workspaces,
        "LabApp.news_url": None,
        "LabApp.check_for_updates_class": "jupyterlab.NeverCheckForUpdate",
        "LabApp.extension_manager": "readonly",
    }
    if zmq.has("curve"):
        # Without this, every kernel prints a warning about eavesdropping.
        chosen["MappingKernelManager.transport_encryption"] = "auto"
    if os.name == "posix":
        # Jupyter may otherwise start a login shell, whose new PATH has no `mslib` on it.
        chosen["ServerApp.terminado_settings"] = f"shell_command={os.environ.get('SHELL') or 'sh'}"
    first = min(folder.glob("[0-9][0-9]-*.ipynb"), default=None)
    if first and not any(workspaces.glob("*")):
        chosen["LabApp.default_url"] = f"/lab/tree/{quote(first.name)}"
    return chosen


def launch(folder: Path, options: Sequence[str]) -> None:
    """Run JupyterLab in this process until it is shut down. `options` override our settings."""
    os.environ.update(search_paths())
    given = {option.partition("=")[0] for option in options}
    chosen = settings(folder.resolve())
    ours = [f"--{name}={value}" for name, value in chosen.items() if f"--{name}" not in given]

    from jupyterlab.labapp import LabApp

    LabApp.launch_instance([*ours, *options])
