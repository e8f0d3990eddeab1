"""What the buttons under a verdict do."""

from typing import Any

from mslib.exercises import ExerciseError, find
from mslib.exercises.progress import Progress
from mslib.exercises.stages import furthest, stages_before
from mslib.views import coaching
from mslib.views.verdicts import starter_picture


def answer(data: dict[str, Any]) -> dict[str, str]:
    """Either `html` to show under the buttons, or `source` to put in the cell."""
    exercise, progress = find(data["exercise"]), Progress()
    match data["button"]:
        case "hint":
            shown = progress.take_hint(exercise.name, len(exercise.spec.hints))
            return {"html": coaching.hints_picture(exercise, shown, None).page}
        case "take-back":
            shown = progress.return_hint(exercise.name)
            return {"html": coaching.hints_picture(exercise, shown, None).page if shown else ""}
        case "solution":
            return {"html": coaching.solution_picture(exercise).page}
        case "run":
            return {"html": starter_picture(exercise).page}
        case "starter":
            passed = progress.passed()
            last = furthest(passed, stages_before(exercise.name))
            return {"source": passed[last] if last else exercise.starter}
        case "last-pass" if source := progress.passed().get(exercise.name):
            return {"source": source}
        case "last-pass":
            raise ExerciseError("You have not passed this exercise yet.")
    raise ExerciseError(f"There is no button {data['button']!r}. Reload the page.")
