"""The hub's configuration, up to where it hands over to JupyterHub. rehearse.py tries the rest."""

import os
import subprocess
from pathlib import Path

import pytest
from traitlets.config import PyFileConfigLoader

from mslib.cli import main
from tests.support import CHECKOUT, need


@pytest.fixture
def config():
    Path("learners.txt").write_text("one\r\ntwo\n\n")
    return PyFileConfigLoader("jupyterhub_config.py", str(CHECKOUT / "docs/hub")).load_config()


@pytest.fixture
def log_in(config, tmp_path):
    """Run a learner's start-up, with a server that only prints its arguments."""
    need("sh", "dash")
    server = tmp_path / "jupyterhub-singleuser"
    server.write_text('#!/bin/sh\necho "server $@"\n')
    server.chmod(0o755)
    environment = config.Spawner.environment | {"HOME": str(tmp_path)}
    environment["PATH"] = f"{tmp_path}{os.pathsep}{environment['PATH']}"

    def log_in():
        command = [*config.Spawner.cmd, "--flag"]
        done = subprocess.run(command, env=environment, capture_output=True, text=True, check=True)
        assert done.stdout.endswith("server --flag\n")
        return sorted({path.name[:2] for path in Path("my-course").glob("[0-9]*.ipynb")})

    return log_in


def test_only_listed_learners_on_this_machine_get_in(config):
    assert config.Authenticator.allowed_users == {"one", "two"}
    assert config.JupyterHub.bind_url.startswith("http://127.0.0.1:")


def test_a_learner_gets_the_pack_and_a_damaged_one_locks_nobody_out(log_in):
    Path("pack.zip").write_bytes(b"cut off")
    assert log_in() == []
    assert Path("my-course").is_dir()
    Path("pack.zip").unlink()
    assert main(["pack", "pack.zip", "--lessons", "0-1"]) == 0
    assert log_in() == ["00", "01"]
