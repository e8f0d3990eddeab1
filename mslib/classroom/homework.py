"""A teacher's own exercises as students get them: with a notebook, and without the answers."""

import ast
import re
import tempfile
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path

import nbformat
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from mslib.classroom.handout import HandoutError
from mslib.classroom.refresh import normalise
from mslib.exercises.library import FILES, Exercise, ExerciseError, folders_in, load
from mslib.exercises.quiz import read_questions
from mslib.exercises.verify import problems, spec_problems
from mslib.views.coaching import rules_note

# The fields of a `Spec` that give the answer away, and what stands in their place.
BLANKS = {"explanation": ast.Constant(""), "equivalent": ast.Dict([], [])}
DOCUMENTED = (ast.Module, ast.FunctionDef, ast.ClassDef)
INSTRUCTIONS = (
    "Run the first cell. Then write each answer in its cell, keeping the `%%exercise` line, and "
    "run it to have it checked. `%hint NAME` in a new cell gives a hint. "
    "Save the notebook before you hand it in."
)


def homework_files(title: str, catalogs: Iterable[Path], *, solutions: bool) -> dict[str, bytes]:
    """Each exercise, each file of quick questions, and a notebook that sets them all."""
    files: dict[str, bytes] = {}
    exercises: list[Exercise] = []
    questions: list[str] = []
    for catalog in catalogs:
        folders, quizzes = folders_in(catalog), sorted(catalog.glob("*.toml"))
        if not folders and not quizzes:
            raise HandoutError(f"{catalog} is not a folder with exercises or questions in it.")
        found = {f"exercises/{quiz.name}": quiz.read_bytes() for quiz in quizzes}
        questions += (name for quiz in quizzes for name in read_questions(quiz))
        for folder in folders:
            exercises.append(load(folder))
            if fault := next(spec_problems(exercises[-1]), None):
                raise HandoutError(f"`{folder.name}` is not fit to hand out: {fault}")
            copy = _student_copy(folder, solutions)
            _prove(exercises[-1], copy)
            found |= {f"exercises/{folder.name}/{name}": data for name, data in copy.items()}
        if twice := found.keys() & files.keys():
            raise HandoutError(f"two of the folders hold `{min(twice).split('/')[1]}`.")
        files |= found
    if files:
        exercises.sort(key=lambda each: (each.spec.lesson or 0, each.spec.order, each.name))
        name = " ".join(re.findall(r"[\w.-]+", title))
        files[f"homework-{name}.ipynb"] = _notebook(title, exercises, questions)
    return files


def _student_copy(folder: Path, solutions: bool) -> dict[str, bytes]:
    """Only the files that the checker reads: any other may be a draft of the answer."""
    copy = {name: (folder / name).read_bytes() for name in FILES if (folder / name).is_file()}
    if not solutions:
        copy.pop("solution.s", None)
        tree = ast.parse(copy["spec.py"])
        for node in ast.walk(tree):
            if isinstance(node, DOCUMENTED):
                node.body = [each for each in node.body if not _is_docstring(each)] or [ast.Pass()]
            if isinstance(node, ast.Call) and ast.unparse(node.func).split(".")[-1] == "Spec":
                for keyword in node.keywords:
                    keyword.value = BLANKS.get(keyword.arg or "", keyword.value)
        # This drops the comments too.
        copy["spec.py"] = f"{ast.unparse(tree)}\n".encode()
    return copy


def _is_docstring(statement: ast.stmt) -> bool:
    return isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Constant)


def _prove(original: Exercise, copy: dict[str, bytes]) -> None:
    """The copy must load by itself, pass the teacher's solution and fail its own starter."""
    with tempfile.TemporaryDirectory(prefix="mslib-") as scratch:
        folder = Path(scratch, original.name)
        folder.mkdir()
        for name, content in copy.items():
            (folder / name).write_bytes(content)
        try:
            solved = replace(load(folder), solution=original.solution)
            found = list(problems(solved, seeds=(0,))) if original.solution is not None else []
        except ExerciseError as error:
            raise HandoutError(
                f"`{original.name}` does not work with only {', '.join(copy)}: {error}"
            ) from error
    if "solution.s" not in copy and solved.spec.explanation:
        found.append("write its explanation inside `Spec(...)`, so that it can be left out")
    if found:
        raise HandoutError(f"`{original.name}` is not fit to hand out: {found[0]}")


def _notebook(title: str, exercises: Sequence[Exercise], questions: Sequence[str]) -> bytes:
    cells = [new_markdown_cell(f"# Homework: {title}\n\n{INSTRUCTIONS}")]
    cells.append(new_code_cell("%load_ext mslib"))
    cells += (new_code_cell(f"%question {name}") for name in questions)
    for exercise in exercises:
        spec = exercise.spec
        task = [f"## {spec.title}", spec.task.strip(), *(r.text for r in rules_note(exercise))]
        cells.append(new_markdown_cell("\n\n".join(task)))
        cells.append(new_code_cell(f"%%exercise {exercise.name}\n{exercise.starter.rstrip()}"))
    notebook = new_notebook(cells=cells)
    normalise(notebook)
    return f"{nbformat.writes(notebook)}\n".encode()
