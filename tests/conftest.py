"""Settings for every test: repeatable, and writing nothing into the checkout."""

import faulthandler
import os
import sys
import tempfile
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings
from hypothesis.configuration import set_hypothesis_home_dir
from IPython.core.interactiveshell import InteractiveShell
from traitlets.config import Config

import mslib

set_hypothesis_home_dir(Path(tempfile.gettempdir()) / "mslib-hypothesis")
settings.register_profile(
    "repeatable",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=50,
    suppress_health_check=[HealthCheck.too_slow, HealthCheck.function_scoped_fixture],
)
settings.load_profile("repeatable")


def pytest_sessionstart():
    if sys.platform == "win32":
        # Unicorn commits memory there by catching access violations, and each would be printed.
        faulthandler.disable()


@pytest.fixture(autouse=True)
def working_folder(tmp_path, monkeypatch):
    """Each test starts in an empty folder, so progress files and the like land there."""
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def shell(tmp_path):
    """IPython with the magics, and with no history file to outlive the test's folder."""
    config = Config({"HistoryManager": {"enabled": False}})
    shell = InteractiveShell.instance(ipython_dir=str(tmp_path / ".ipython"), config=config)
    mslib.load_ipython_extension(shell)
    yield shell
    InteractiveShell.clear_instance()


def _fail_if_skipped(report):
    if report.skipped and os.environ.get("MSLIB_NO_SKIP") and not hasattr(report, "wasxfail"):
        report.outcome = "failed"
        report.longrepr = f"MSLIB_NO_SKIP is set. {report.longrepr[2]}"
    return report


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    return _fail_if_skipped((yield))


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report():
    return _fail_if_skipped((yield))
