"""Set up the course and open it. Only Python 3.11 or later is needed.

python3 start.py            open the course in JupyterLab (options go to `mslib lab`)
python3 start.py test       run every test, the lessons included (options go to pytest)
python3 start.py doctor     run any other mslib command

The first run installs the course into the .venv folder, and the first `test` adds the test tools.
Later runs need no network.
"""

# Old Pythons must get far enough to be told so: keep to the syntax of 3.6.

import hashlib
import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path

OLDEST = (3, 11)
CHECKOUT = Path(__file__).resolve().parent
VENV = CHECKOUT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
# Present from when the environment is made until the first install into it has ended.
UNFINISHED = VENV / "mslib-unfinished"
COURSE, TESTS = ".", ".[test]"
EXTENSION = "mslib/classroom/jupyter/labextensions/*/static/*.js"
MAX_TEST_WORKERS = 4


def main(arguments: "list[str]") -> int:
    if sys.version_info[:2] < OLDEST:
        sys.exit(
            "This course needs Python {}.{} or later, and this is Python {}.{}.\n"
            "Install a newer one from https://www.python.org/downloads/ and use it to run "
            "start.py again.".format(*OLDEST, *sys.version_info[:2])
        )
    if arguments[:1] in (["-h"], ["--help"]):
        print(__doc__)
        return 0
    testing = arguments[:1] == ["test"]
    prepare(testing)
    if testing:
        return hand_over(test_command(arguments[1:]), CHECKOUT)
    return hand_over(mslib_command(arguments), Path.cwd())


def test_command(options: "list[str]") -> "list[str]":
    workers = min(os.cpu_count() or 1, MAX_TEST_WORKERS)
    # A lesson's cells share one kernel, so each file stays with one worker.
    return ["pytest", "--nbval", "-n", str(workers), "--dist", "loadfile", "-rsfE", *options]


def mslib_command(arguments: "list[str]") -> "list[str]":
    if arguments and not arguments[0].startswith("-"):
        return ["mslib", *arguments]
    return ["mslib", "lab", str(CHECKOUT / "my-course"), *arguments]


def prepare(testing: bool) -> None:
    """Make the environment, or bring it up to date, doing only what is left to do."""
    if UNFINISHED.exists() or not succeeds("-c", "import pip"):
        say("Making a private Python environment in .venv")
        make_environment()
    if not is_installed(COURSE):
        say("Installing the course. It takes a few minutes and about 1 GB, this once")
        if not install(COURSE):
            sys.exit(
                "\nThe install failed, and pip's message above says why. Check the network and "
                "the free disk space, then run start.py again.\nIf pip found no version of a "
                "package, this Python may be too new for it: delete .venv and try the one before."
            )
        if UNFINISHED.exists():
            UNFINISHED.unlink()
    if testing and not is_installed(TESTS):
        say("Installing the test tools")
        if not install(TESTS):
            sys.exit("\nThe test tools could not be installed. pip's message above says why.")


def make_environment() -> None:
    if VENV.exists() and any(VENV.iterdir()):
        if not (UNFINISHED.exists() or (VENV / "pyvenv.cfg").exists()):
            sys.exit(f"{VENV} is not a Python environment. Move it away, and run start.py again.")
        if Path(sys.prefix).resolve() == VENV.resolve():
            sys.exit(f"{VENV} must be made again. Run `deactivate`, then start.py again.")
        shutil.rmtree(VENV)
    VENV.mkdir(exist_ok=True)
    UNFINISHED.touch()
    if subprocess.call([sys.executable, "-m", "venv", str(VENV)]) != 0:
        sys.exit(
            "\nPython could not make an environment. On Debian or Ubuntu, run\n"
            "    sudo apt-get install python3-venv\nand then start.py again."
        )


def stamp(requirement: str) -> Path:
    """A file that says this was installed, from this folder, with these dependencies."""
    # pip copies the extension, even in an editable install. Its files are named by their hashes.
    built = sorted(path.name for path in CHECKOUT.glob(EXTENSION))
    facts = (CHECKOUT / "pyproject.toml").read_bytes()
    facts += os.fsencode(f"{CHECKOUT} {requirement} {built}")
    return VENV / f"mslib-installed-{hashlib.sha256(facts).hexdigest()[:16]}"


def is_installed(requirement: str) -> bool:
    return stamp(requirement).exists()


def install(requirement: str) -> bool:
    # Wheels only, so that nothing ever asks for a compiler.
    pip = ["-m", "pip", "install", "--disable-pip-version-check", "--only-binary", ":all:"]
    if subprocess.call([str(PYTHON), *pip, "-e", requirement], cwd=CHECKOUT) != 0:
        return False
    if requirement == COURSE:
        for outdated in VENV.glob("mslib-installed-*"):
            outdated.unlink()
    stamp(requirement).touch()
    return True


def succeeds(*arguments: str) -> bool:
    try:
        return subprocess.run([str(PYTHON), *arguments], capture_output=True).returncode == 0
    except OSError:
        return False


def hand_over(command: "list[str]", folder: Path) -> int:
    """Run a module in the environment. From here on, Ctrl-C is that program's to handle."""
    arguments = [str(PYTHON), "-m", *command]
    os.environ["PATH"] = str(PYTHON.parent) + os.pathsep + os.environ.get("PATH", "")
    os.chdir(folder)
    if os.name != "nt":
        os.execv(PYTHON, arguments)
    signal.signal(signal.SIGINT, lambda number, frame: None)
    return subprocess.call(arguments)


def say(message: str) -> None:
    print(f"\n==> {message}", file=sys.stderr, flush=True)


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit("\nStopped. Run start.py again to carry on.")
    except OSError as error:
        sys.exit(f"\nstart.py cannot go on: {error}")
