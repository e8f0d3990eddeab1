"""The stages of the learner's own Minesweeper, each of which starts from the one before."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from mslib.asm import Program, assemble
from mslib.exercises.answer_files import read_answer
from mslib.exercises.library import ExerciseError
from mslib.exercises.progress import Progress

STAGES = (
    "game_print",
    "game_read",
    "game_count",
    "game_reveal",
    "game_fill",
    "game_flags",
    "game_play",
    "minesweeper",
)
WHOLE_GAMES = STAGES[-2:]
NO_GAME_YET = (
    "This needs your own game. Pass stage 7, `game_play`, in this folder, and then run it again."
)


def furthest(passed: Mapping[str, str], among: Sequence[str] = STAGES) -> str | None:
    """The last of these stages that has been passed."""
    return next((name for name in reversed(among) if name in passed), None)


def stages_before(name: str) -> Sequence[str]:
    """Empty for the first stage, and for an exercise that is none."""
    return STAGES[: STAGES.index(name)] if name in STAGES else ()


def my_program(file: Program | Path | str | None = None) -> Program:
    """The furthest stage that the learner has passed, or else the program in a `.s` file."""
    if isinstance(file, Program):
        return file
    if file is not None:
        return assemble(read_answer(file))
    passed = Progress().passed()
    if (stage := furthest(passed)) is None:
        raise ExerciseError("You have passed no stage of lesson 18 in this folder yet.")
    return assemble(passed[stage])
