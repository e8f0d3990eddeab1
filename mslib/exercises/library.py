"""Finding exercises, the course's and a teacher's, and loading their folders."""

import difflib
import os
import re
import runpy
import traceback
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import lru_cache
from pathlib import Path

from mslib.asm import Program, assemble
from mslib.asm.source import parse
from mslib.base import MslibError, decode_text
from mslib.exercises.spec import Spec

CATALOG = Path(__file__).parent / "catalog"
FILES = ("spec.py", "starter.s", "solution.s", "helper.s")
LOCAL_FOLDER = "exercises"
PATH_VARIABLE = "MSLIB_EXERCISES"


class ExerciseError(MslibError, ValueError):
    """An exercise or a question that is missing or badly written: never the learner's code."""


@dataclass(frozen=True, eq=False, repr=False)
class Exercise:
    """One folder, loaded. A teacher may hand it out without its `solution`."""

    name: str
    spec: Spec
    starter: str
    solution: str | None = None
    helper: str = ""

    @property
    def is_fragment(self) -> bool:
        return self.spec.entry is None

    @property
    def supplied(self) -> tuple[str, ...]:
        """The functions that `helper.s` offers."""
        helper = parse(self.helper)
        return tuple(n for n in helper.exported if n in helper.labels and n != self.spec.entry)

    def assemble(self, source: str) -> Program:
        """Build an answer, with `helper.s` after it."""
        if self.helper:
            # Code that runs off its end must not carry on into ours.
            fence = "b .Lafter_supplied_code" if self.is_fragment else ".word 0"
            source = (
                f"{source.rstrip()}\n\n// Supplied with the exercise:\n.text\n.balign 4\n{fence}\n"
                f"{self.helper}\n.text\n.balign 4\n.Lafter_supplied_code:\n"
            )
        program = assemble(source)
        # With no label exported, a run starts at the first instruction.
        return replace(program, exported=()) if self.is_fragment and program.exported else program

    def __repr__(self) -> str:
        return f"<Exercise {self.name}: {self.spec.title}>"


def load(folder: Path) -> Exercise:
    """Load one exercise. This runs its `spec.py`, so the folder must be one that you trust."""
    files = [folder / name for name in FILES]
    stamp = tuple(file.stat().st_mtime_ns if file.is_file() else None for file in files)
    return _load(folder.resolve(), stamp)


@lru_cache(maxsize=512)
def _load(folder: Path, _stamp: object) -> Exercise:
    def text(name: str) -> str | None:
        file = folder / name
        return decode_text(file.read_bytes()) if file.is_file() else None

    path = folder / "spec.py"
    if not re.fullmatch(r"\w[\w-]*", folder.name):
        raise ExerciseError(f"{folder}: use only letters, digits, `_` and `-` in the name.")
    starter = text("starter.s")
    if starter is None or not path.is_file():
        raise ExerciseError(f"{folder}: an exercise needs both spec.py and starter.s.")
    try:
        spec = runpy.run_path(str(path)).get("spec")
    except Exception as error:
        raise ExerciseError(explain_error(error)) from error
    if not isinstance(spec, Spec):
        raise ExerciseError(f"{path} must define `spec = Spec(...)`.")
    return Exercise(folder.name, spec, starter, text("solution.s"), text("helper.s") or "")


def explain_error(error: Exception) -> str:
    """An error met while running a spec, with the line of the spec that led to it."""
    frames = [
        f for f in traceback.extract_tb(error.__traceback__) if f.filename.endswith("spec.py")
    ]
    own = [frame for frame in frames if Path(frame.filename).parent != CATALOG.parent]
    where = f"{own[-1].filename}, line {own[-1].lineno}: " if own else ""
    if isinstance(error, SyntaxError):
        return f"{error.filename}, line {error.lineno}: {error.msg}"
    return f"{where}{type(error).__name__}: {error}"


def local_folders() -> list[Path]:
    """Where a learner's teacher may have put exercises of their own."""
    listed = os.environ.get(PATH_VARIABLE, "").split(os.pathsep)
    return [Path(LOCAL_FOLDER), *(Path(each) for each in listed if each)]


def folders_in(root: Path) -> list[Path]:
    """The exercises in a folder, or the folder itself if it is one."""
    if (root / "spec.py").is_file():
        return [root.resolve()]
    found = [*root.glob("*/spec.py"), *root.glob("*/starter.s")]
    return sorted({path.parent for path in found if not path.parent.name.startswith(".")})


def index(roots: Iterable[Path] | None = None) -> dict[str, Path]:
    """The folder of each exercise. One in `roots` hides the course's of the same name."""
    searched = [*(local_folders() if roots is None else roots), CATALOG]
    return {folder.name: folder for root in reversed(searched) for folder in folders_in(root)}


def find(name: str, roots: Iterable[Path] | None = None) -> Exercise:
    """The exercise of this name, from `roots` (by default the local folders) or the course."""
    folders = index(roots)
    if name not in folders:
        raise ExerciseError(f"There is no exercise `{name}`.{suggestion(name, folders)}")
    return load(folders[name])


def all_exercises(roots: Iterable[Path] | None = None) -> list[Exercise]:
    """In course order; those with no lesson come last."""

    def place(exercise: Exercise) -> tuple[bool, int, int, str]:
        spec = exercise.spec
        return spec.lesson is None, spec.lesson or 0, spec.order, exercise.name

    return sorted(map(load, index(roots).values()), key=place)


def suggestion(name: str, known: Iterable[str]) -> str:
    by_lower = {each.lower(): each for each in known}
    near = difflib.get_close_matches(name.lower()[:100], by_lower, n=1)
    return f" Did you mean `{by_lower[near[0]]}`?" if near else ""
