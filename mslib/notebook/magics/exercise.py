"""`%%exercise`, and the line magics round it: `%hint`, `%solution`, `%progress`, `%question`."""

import re
from pathlib import Path
from typing import Any

from mslib.exercises import Exercise, ExerciseError, all_exercises, check, find
from mslib.exercises.answer_files import named_file, read_answer
from mslib.exercises.progress import Progress
from mslib.exercises.quiz import find_question
from mslib.exercises.stages import furthest, stages_before
from mslib.notebook.outline import outline
from mslib.views import Picture, coaching, note, stacked
from mslib.views.coaching import IN_NOTEBOOK
from mslib.views.marks import marked
from mslib.views.verdicts import starter_picture, verdict_picture

ASKING_INSIDE = re.compile(r"^[ \t]*%(hint|solution)\b", re.MULTILINE)
TAKE_IT_OUT = "The `%{}` line is not assembly. Take it out to have your answer checked."


def register(shell: Any) -> None:
    def exercise(line: str, cell: str | None = None) -> Picture:
        """`%%exercise NAME` checks the assembly in the cell.

        `%exercise NAME`, with one percent sign, shows the task and adds a cell with its starter.
        `%exercise NAME --run` shows what the starter does as it stands.
        """
        if cell is not None:
            chosen = _named(line, "%%exercise")
            if stages_before(chosen.name) and cell.split() == chosen.starter.split():
                return _carry_on(chosen, shell)
            return _judge(chosen, cell)
        chosen = _named(line.replace("--run", ""), "%exercise")
        if "--run" in line:
            return starter_picture(chosen)
        shell.set_next_input(f"%%exercise {chosen.name}\n{chosen.starter.rstrip()}")
        return coaching.task_picture(chosen)

    shell.register_magic_function(exercise, "line_cell")
    for magic in (hint, solution, progress, question):
        shell.register_magic_function(magic, "line")


def _carry_on(chosen: Exercise, shell: Any) -> Picture:
    """Fill a stage's cell from the learner's last stage. It holds nothing of theirs as yet."""
    passed, earlier = Progress().passed(), stages_before(chosen.name)
    if (last := furthest(passed, earlier)) is None:
        title = chosen.spec.title
        return note(f"{title}: not tried yet. It starts from your `{earlier[-1]}`.", "grey")
    shell.set_next_input(f"%%exercise {chosen.name}\n{passed[last].rstrip()}", replace=True)
    return note(f"This box now holds a copy of your `{last}`. Change it, and run it again.", "blue")


def _judge(chosen: Exercise, cell: str) -> Picture:
    if asked := ASKING_INSIDE.search(cell):
        shown = {"hint": hint, "solution": solution}[asked[1]](chosen.name)
        return stacked(shown, note(TAKE_IT_OUT.format(asked[1]), "orange"))
    file = named_file(cell)
    verdict = check(chosen, read_answer(file) if file else cell)
    record = Progress()
    record.add(verdict)
    picture = _with_notices(verdict_picture(verdict, IN_NOTEBOOK), record)
    if file:
        return stacked(note(f"Checked `{file}`. Line numbers are those of that file."), picture)
    return marked(picture, ((finding.line, finding.message) for finding in verdict.findings))


def hint(line: str) -> Picture:
    """`%hint NAME` shows one more hint each time it is run."""
    chosen, record = _named(line, "%hint"), Progress()
    shown = record.take_hint(chosen.name, len(chosen.spec.hints))
    return _with_notices(coaching.hints_picture(chosen, shown, IN_NOTEBOOK), record)


def solution(line: str) -> Picture:
    """`%solution NAME` shows a model answer and explains it."""
    return coaching.solution_picture(_named(line, "%solution"))


def progress(line: str) -> Picture:
    """`%progress` shows what is done and what is next. `%progress 4` lists lesson 4 in full."""
    exercises, record, lesson = all_exercises(), Progress(), line.strip()
    if not lesson:
        exercises = _handed_out(exercises)
    elif lesson != "all":
        number = int(lesson) if lesson.isdecimal() else -1
        exercises = [each for each in exercises if each.spec.lesson == number]
        if not exercises:
            raise ExerciseError("Give the number of a lesson with exercises, or `all`, or nothing.")
    picture = coaching.progress_picture(exercises, record.records(), in_full=bool(lesson))
    return _with_notices(picture, record)


def _handed_out(exercises: list[Exercise]) -> list[Exercise]:
    """Without the lessons that a teacher's pack leaves out."""
    chapters = outline(Path())
    lessons = {chapter.lesson for chapter in chapters} | {None}
    names = {name for chapter in chapters for name in chapter.exercises}
    if lessons == {None}:
        return exercises
    return [each for each in exercises if each.spec.lesson in lessons or each.name in names]


def question(line: str) -> Picture:
    """`%question NAME` asks a quick question."""
    return coaching.question_picture(find_question(line.strip()))


def _named(line: str, magic: str) -> Exercise:
    match line.partition("//")[0].split():
        case [name]:
            return find(name)
    raise ExerciseError(
        f"Write `{magic} NAME` on a line of its own. `%progress all` lists the names."
    )


def _with_notices(picture: Picture, record: Progress) -> Picture:
    notices = [note(notice, "orange") for notice in record.notices]
    return stacked(picture, *notices) if notices else picture
