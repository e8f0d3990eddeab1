"""Finding out what is wrong with an install. It imports nothing that could be what is wrong."""

import shutil
import subprocess
import sys
from collections.abc import Iterator
from dataclasses import dataclass

PROBE_SECONDS = 120


@dataclass(frozen=True)
class Check:
    """One part of the install. `problem` is empty when it works."""

    what: str
    problem: str = ""
    remedy: str = ""
    needed: bool = True


@dataclass(frozen=True)
class Probe:
    """Python that fails unless one part works. It gets its own process, since it may crash."""

    what: str
    code: str
    remedy: str
    needed: bool = True

    def run(self) -> Check:
        command = [sys.executable, "-P", "-c", self.code]
        try:
            done = subprocess.run(command, capture_output=True, timeout=PROBE_SECONDS)
        except subprocess.TimeoutExpired:
            return Check(self.what, f"no answer in {PROBE_SECONDS} s", self.remedy, self.needed)
        if done.returncode == 0:
            return Check(self.what)
        said = done.stderr.decode(errors="replace").strip().rpartition("\n")[2]
        problem = said or f"crashed with code {done.returncode}"
        return Check(self.what, problem, self.remedy, self.needed)


def _reinstall(*packages: str) -> str:
    return (
        f'Run "{sys.executable}" -m pip uninstall -y {" ".join(packages)}, then install mslib '
        "again. With start.py, just delete the .venv folder and start again."
    )


PROBES = (
    Probe(
        "A folder for temporary files",
        "import tempfile\nwith tempfile.TemporaryFile() as file: file.write(bytes(2**20))",
        "Free some disk space, or set TMPDIR to a folder that you can write to.",
    ),
    Probe(
        "The assembler (LLVM, from ziglang)",
        "from mslib.asm import assemble\nassert assemble('ret').code.hex() == 'c0035fd6'",
        "If a virus scanner has blocked the zig program, allow it. " + _reinstall("ziglang"),
    ),
    Probe(
        "The emulator (Unicorn)",
        "from unicorn import Uc, UC_ARCH_ARM64, arm64_const\n"
        "cpu = Uc(UC_ARCH_ARM64, 0); cpu.mem_map(0, 4096)\n"
        "cpu.mem_write(0, bytes.fromhex('400580d2')); cpu.emu_start(0, 4)\n"
        "assert cpu.reg_read(arm64_const.UC_ARM64_REG_X0) == 42",
        _reinstall("unicorn"),
    ),
    Probe(
        "Annotating a board in Arm64",
        "from mslib.routines.annotators import output_rows, run_annotator\n"
        "assert output_rows(run_annotator('checked', '*.*')) == ['*2*']",
        "Mend anything above first. " + _reinstall("capstone", "pyelftools"),
    ),
    Probe(
        "The lessons",
        "from mslib.classroom.handout import lessons_folder, shipped_notebooks\n"
        "assert shipped_notebooks(), f'no notebooks in {lessons_folder()}'",
        "In a checkout, run `git restore notebooks`. " + _reinstall("mslib"),
    ),
    Probe(
        "Jupyter's record of trusted notebooks",
        "import pathlib, tempfile, jupyter_core.paths as paths\n"
        "folder = pathlib.Path(paths.jupyter_data_dir())\n"
        "folder.mkdir(parents=True, exist_ok=True); tempfile.TemporaryFile(dir=folder).close()",
        "Set JUPYTER_DATA_DIR to a folder that you can write to.",
    ),
    Probe(
        "JupyterLab, with widgets",
        "import pathlib, ipywidgets, jupyterlab.commands, jupyter_core.paths as paths\n"
        "page = pathlib.Path(jupyterlab.commands.get_app_dir(), 'static', 'index.html')\n"
        "assert page.exists(), f'{page} is missing'\n"
        "places = paths.jupyter_path('labextensions', '@jupyter-widgets', 'jupyterlab-manager')\n"
        "assert any(pathlib.Path(p).exists() for p in places), 'the widget extension is missing'",
        _reinstall("jupyterlab", "jupyterlab_widgets", "ipywidgets"),
    ),
    Probe(
        "The Arm64 editor, for a plain `jupyter lab`",
        "import pathlib, jupyter_core.paths as paths\n"
        "places = paths.jupyter_path('labextensions', 'mslib-workbench', 'package.json')\n"
        "assert any(pathlib.Path(p).exists() for p in places), 'the extension is missing'",
        "`mslib lab` has it all the same. " + _reinstall("mslib"),
        needed=False,
    ),
    Probe(
        "A kernel that loads mslib and matplotlib",
        "from nbformat import v4\nfrom mslib.classroom.refresh import execute\n"
        "execute(v4.new_notebook(cells=[v4.new_code_cell('%load_ext mslib')]))",
        "A firewall must allow connections to 127.0.0.1. " + _reinstall("ipykernel", "matplotlib"),
    ),
)

TOOLS = (
    ("qemu-aarch64", "qemu-user"),
    ("aarch64-linux-gnu-as", "binutils-aarch64-linux-gnu"),
    ("chromium", "chromium"),
)


def examine() -> Iterator[Check]:
    for probe in PROBES:
        yield probe.run()
    for tool, package in TOOLS:
        yield Check(
            f"{tool} (optional)",
            "" if shutil.which(tool) else "not found, so the tests that use it are skipped",
            f"On Debian: sudo apt-get install {package}",
            needed=False,
        )
