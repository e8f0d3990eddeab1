"""A real JupyterLab on loopback, started as `mslib lab` starts it."""

import json
import os
import re
import subprocess
import sys
import time
from urllib.error import HTTPError
from urllib.request import ProxyHandler, build_opener

import psutil
import pytest
from jupyter_client.manager import KernelManager

from mslib.classroom.lab import OwnKernel

START_SECONDS = 120


@pytest.fixture
def fetch(tmp_path):
    """Asks a server whose user also has a `python3` kernel from some other install."""
    other = tmp_path / "data" / "kernels" / "python3"
    other.mkdir(parents=True)
    (other / "kernel.json").write_text('{"argv": ["elsewhere"], "display_name": "Other"}')
    environment = os.environ | {
        "SHELL": "/bin/sh",
        "JUPYTER_PATH": str(tmp_path / "data"),
        "JUPYTER_DATA_DIR": str(tmp_path / "data"),
        "JUPYTER_CONFIG_DIR": str(tmp_path / "config"),
        "JUPYTER_RUNTIME_DIR": str(tmp_path / "runtime"),
    }
    command = [sys.executable, "-m", "mslib", "lab", "course", "--no-browser", "--ip=127.0.0.1"]
    with subprocess.Popen([*command, "--port=0"], env=environment) as server:
        try:
            info = wait_for(server, tmp_path / "runtime")
            opener = build_opener(ProxyHandler({}))
            opener.addheaders = [("Authorization", f"token {info['token']}")]
            yield lambda path, data=None: opener.open(info["url"] + path, data, START_SECONDS)
        finally:
            server.kill()


def wait_for(server, runtime):
    deadline = time.monotonic() + START_SECONDS
    while server.poll() is None and time.monotonic() < deadline:
        time.sleep(0.2)
        # The server writes this page once its details are on disk.
        if any(runtime.glob("jpserver-*-open.html")):
            return json.loads(next(runtime.glob("jpserver-*.json")).read_bytes())
    pytest.fail("JupyterLab did not start")


def test_it_opens_the_first_lesson_on_this_python_and_fetches_no_news(fetch, tmp_path):
    home = fetch("")
    assert home.url.rstrip("?").endswith(min((tmp_path / "course").glob("*.ipynb")).name)
    config = re.search(r'id="jupyter-config-data"[^>]*>(.*?)</script>', home.read().decode(), re.S)
    disabled = json.loads(config[1])["disabledExtensions"]
    assert "@jupyterlab/apputils-extension:announcements" in disabled
    kernels = json.load(fetch("api/kernelspecs"))["kernelspecs"]
    assert [kernel["spec"]["argv"][0] for kernel in kernels.values()] == [sys.executable]
    assert "mslib-workbench" in config[1]
    assert json.load(fetch("mslib/course", b"{}"))["next"]
    with pytest.raises(HTTPError, match="404"):
        fetch("mslib/course", b'{"folder": ".."}')


@pytest.mark.skipif(os.name != "posix", reason="Only a POSIX shell can be a login shell.")
def test_its_terminal_is_no_login_shell_and_so_keeps_the_path(fetch):
    fetch("api/terminals", b"{}")
    commands = [each.cmdline() for each in psutil.Process().children(recursive=True)]
    assert ["/bin/sh"] in commands


def test_its_kernel_has_the_magics_and_loads_them_again_in_silence(tmp_path, monkeypatch):
    monkeypatch.setenv("IPYTHONDIR", str(tmp_path))
    manager = KernelManager(kernel_name="python3", kernel_spec_manager=OwnKernel())
    manager.start_kernel()
    client, seen = manager.client(), []
    try:
        client.start_channels()
        client.wait_for_ready(START_SECONDS)
        for cell in ("%%arm64\nret", "%load_ext mslib"):
            client.execute_interactive(cell, output_hook=seen.append, timeout=START_SECONDS)
    finally:
        client.stop_channels()
        manager.shutdown_kernel(now=True)
    shown = [each["msg_type"] for each in seen if each["msg_type"] != "status"]
    assert shown == ["execute_input", "execute_result", "execute_input"]
