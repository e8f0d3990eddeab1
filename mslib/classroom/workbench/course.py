"""What the side panel shows."""

from functools import cache
from pathlib import Path
from typing import Any

from mslib.exercises.course import CORE_PATH
from mslib.exercises.library import CATALOG, index, load, local_folders
from mslib.exercises.progress import Progress, Record, coming_next
from mslib.notebook.outline import outline


def answer(folder: Path, _data: dict[str, Any]) -> dict[str, Any]:
    """`chapters` is empty unless the folder holds some of the course."""
    chapters = outline(folder)
    lessons: dict[str, int | None] = {}
    for chapter in chapters:
        lessons |= {name: chapter.lesson for name in chapter.exercises if name not in lessons}
    progress = Progress(folder)
    records = progress.peek()
    folders = exercise_folders(folder)
    return {
        "chapters": [
            {
                "file": chapter.file,
                "title": chapter.title,
                "core": chapter.lesson in CORE_PATH,
                "exercises": [
                    {
                        "name": name,
                        "title": _title(folders[name]) if name in folders else name,
                        "state": records.get(name, Record()).state,
                    }
                    for name in chapter.exercises
                ],
            }
            for chapter in (chapters if lessons else ())
        ],
        "next": coming_next(lessons, records),
        "names": sorted(folders),
    }


def exercise_folders(folder: Path) -> dict[str, Path]:
    """The exercises that a kernel working in `folder` finds."""
    return index(folder / each for each in local_folders())


@cache
def _title(exercise: Path) -> str:
    return load(exercise).spec.title if exercise.is_relative_to(CATALOG) else exercise.name
