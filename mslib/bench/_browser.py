"""Real JupyterLab on loopback, and a headless Chromium to drive it. The tests use it too."""

import json
import os
import secrets
import shutil
import subprocess
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, Self

import nbformat
import nbformat.sign
import psutil
from playwright.sync_api import Browser, Page, sync_playwright

from mslib.classroom.lab import search_paths

CHROMIUM_FLAGS = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-gpu",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]
SETTINGS = {
    "@jupyterlab/apputils-extension/notification": {"fetchNews": "false", "checkForUpdates": False},
}
# Otherwise cells that are off the screen are not in the page.
EVERY_CELL = {"@jupyterlab/notebook-extension/tracker": {"windowingMode": "none"}}
PATIENCE = 120_000


@contextmanager
def chromium(path: str) -> Iterator[Browser]:
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path, args=CHROMIUM_FLAGS)
        yield browser
        browser.close()


class Lab:
    """A JupyterLab server whose settings, trust database and notebooks are all under `home`.

    It serves Notebook 7 as well. `windowed` leaves the drawing of cells as a learner has it.
    """

    def __init__(self, home: Path, dark: bool = False, windowed: bool = False) -> None:
        self.folder = home / "work"
        self.folder.mkdir(parents=True)
        self.token = secrets.token_hex(16)
        self.environment = {k: v for k, v in os.environ.items() if not k.startswith("MSLIB_")}
        self.environment |= search_paths()
        for name in ("JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR", "IPYTHONDIR"):
            self.environment[name] = str(home / name.lower())
        theme = {"theme": "JupyterLab Dark" if dark else "JupyterLab Light"}
        settings = {**SETTINGS, "@jupyterlab/apputils-extension/themes": theme}
        for name, values in (settings if windowed else {**settings, **EVERY_CELL}).items():
            path = home / "jupyter_config_dir/lab/user-settings" / f"{name}.jupyterlab-settings"
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(json.dumps(values), encoding="utf-8")
        self._log = home / "server.log"
        self._home = home

    def __enter__(self) -> Self:
        options = [
            "--no-browser",
            "--allow-root",
            "--expose-app-in-browser",
            "--JupyterNotebookApp.expose_app_in_browser=True",
            "--ip=127.0.0.1",
            "--port=0",
            f"--IdentityProvider.token={self.token}",
            "--LabApp.extension_manager=readonly",
            "--ServerApp.jpserver_extensions=jupyter_lsp=False",
        ]
        with self._log.open("wb") as log:
            self._server = subprocess.Popen(
                [sys.executable, "-m", "jupyterlab", *options],
                cwd=self.folder,
                env=self.environment,
                stdout=log,
                stderr=log,
            )
        deadline = time.monotonic() + PATIENCE / 1000
        while time.monotonic() < deadline and self._server.poll() is None:
            for path in (self._home / "jupyter_runtime_dir").glob("jpserver-*.json"):
                if "is running at" in self._log.read_text(encoding="utf-8"):
                    self.url = json.loads(path.read_text(encoding="utf-8"))["url"]
                    return self
            time.sleep(0.1)
        self.__exit__()
        raise RuntimeError(f"JupyterLab did not start:\n{self._log.read_text(encoding='utf-8')}")

    def __exit__(self, *_: object) -> None:
        self._server.terminate()
        self._server.wait()

    def kill_and_restart(self) -> None:
        """End the server and its kernels with no warning, as a power cut would, and start anew."""
        server = psutil.Process(self._server.pid)
        for process in [server, *server.children(recursive=True)]:
            with suppress(psutil.NoSuchProcess):
                process.kill()
        self._server.wait()
        for stale in (self._home / "jupyter_runtime_dir").glob("jpserver-*"):
            stale.unlink()
        self.__enter__()

    def open(
        self, page: Page, notebook: Path | Sequence[str], trusted: bool = True, app: str = "lab"
    ) -> Page:
        """Open a copy of a notebook file, or a new notebook of these code cells."""
        name = f"n{secrets.token_hex(4)}"
        path = self.folder / f"{name}.ipynb"
        if isinstance(notebook, Path):
            shutil.copy(notebook, path)
        else:
            nbformat.write(new_notebook(notebook), path)
        if trusted:
            self._trust(path)
        return self.visit(page, path.name, app)

    def visit(self, page: Page, file: str, app: str = "lab") -> Page:
        """Open a file of `folder` in JupyterLab, or with `app="notebook"` in Notebook 7."""
        is_notebook = file.endswith(".ipynb")
        route = "notebooks" if is_notebook else "edit"
        if app == "lab":
            route = f"lab/workspaces/w{secrets.token_hex(4)}/tree"
        page.set_default_timeout(PATIENCE)
        page.goto(f"{self.url}{route}/{file}?token={self.token}")
        page.wait_for_selector(
            ".jp-Notebook .jp-Cell" if is_notebook else ".jp-FileEditor .cm-line"
        )
        page.wait_for_selector("#jupyterlab-splash", state="detached")
        page.set_default_timeout(PATIENCE / 4)
        return page

    def _trust(self, path: Path) -> None:
        data = self.environment["JUPYTER_DATA_DIR"]
        Path(data).mkdir(exist_ok=True)
        notary = nbformat.sign.NotebookNotary(data_dir=data)
        notary.sign(nbformat.read(path, as_version=4))
        notary.store.close()


def new_notebook(cells: Sequence[str]) -> Any:
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    code = [nbformat.v4.new_code_cell(cell) for cell in cells]
    return nbformat.v4.new_notebook(cells=code, metadata={"kernelspec": kernel})


def wait_for_kernel(page: Page) -> None:
    page.wait_for_function(
        "jupyterapp.shell.currentWidget?.sessionContext?.session?.kernel?.status == 'idle'",
        timeout=PATIENCE,
    )


def run_all(page: Page) -> None:
    """Run every cell of the open notebook, and wait for the last to finish."""
    wait_for_kernel(page)
    page.evaluate("jupyterapp.commands.execute('notebook:run-all-cells').then(() => null)")
