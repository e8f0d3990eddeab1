"""What surrounds a verdict: the task, hints, the explained solution, progress, quick questions."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from inspect import cleandoc
from itertools import groupby
from string import ascii_uppercase

from mslib.exercises import Exercise
from mslib.exercises.progress import Record, coming_next
from mslib.exercises.quiz import Question
from mslib.views import Picture, escape, listing, note, preformatted, stacked, table
from mslib.views.picture import prose


@dataclass(frozen=True)
class Asking:
    """The commands that ask for help, which differ between a notebook and a terminal."""

    start: str
    hint: str
    solution: str
    where: str = ""

    def offer(self, exercise: Exercise) -> str:
        offers = [f"`{self.hint} {exercise.name}` gives a hint"] if exercise.spec.hints else []
        if exercise.solution is not None:
            offers.append(f"`{self.solution} {exercise.name}` explains the answer")
        return f"Stuck? {self.where}{', and '.join(offers)}." if offers else ""


IN_NOTEBOOK = Asking("%exercise", "%hint", "%solution", "In a new cell, ")
IN_TERMINAL = Asking("mslib exercise", "mslib exercise --hint", "mslib exercise --solution")


def paragraphs(text: str) -> Picture:
    """An author's text: paragraphs parted by blank lines, and fenced code."""
    parts: list[Picture] = []
    for position, piece in enumerate(re.split(r"(?m)^\s*```\w*\s*$", cleandoc(text))):
        if position % 2:
            parts.append(preformatted(piece.strip("\n")))
        else:
            parts += (note(" ".join(p.split())) for p in re.split(r"\n\s*\n", piece) if p.strip())
    return stacked(*parts)


def inputs_note(exercise: Exercise) -> list[Picture]:
    return [note(f"Inputs: {allowed}")] if (allowed := exercise.spec.allowed) else []


def rules_note(exercise: Exercise) -> list[Picture]:
    """What an answer must cope with, and keep to."""
    rules = "; ".join(rule.description for rule in exercise.spec.rules)
    return inputs_note(exercise) + ([note(f"Rules: {rules}.")] if rules else [])


def task_picture(exercise: Exercise) -> Picture:
    spec = exercise.spec
    return stacked(note(spec.title, "blue"), paragraphs(spec.task), *rules_note(exercise))


def hints_picture(exercise: Exercise, shown: int, asking: Asking | None) -> Picture:
    hints = exercise.spec.hints
    parts: list[Picture | str] = [
        paragraphs(f"Hint {number} of {len(hints)}: {cleandoc(hint)}")
        for number, hint in enumerate(hints[:shown], start=1)
    ]
    if shown < len(hints):
        parts.append("Try that first. Ask again for the next hint.")
    else:
        parts.append("That is the last hint." if hints else "This exercise has no hints.")
        if asking and exercise.solution is not None:
            parts.append(f"`{asking.solution} {exercise.name}` explains the answer.")
    return stacked(*parts)


def solution_picture(exercise: Exercise) -> Picture:
    if exercise.solution is None:
        return note(f"`{exercise.name}` was handed out without its solution.")
    code = listing(exercise.solution, f"Our answer to `{exercise.name}`")
    return stacked(code, paragraphs(exercise.spec.explanation))


def progress_picture(
    exercises: Sequence[Exercise], records: Mapping[str, Record], *, in_full: bool = False
) -> Picture:
    """A row for each lesson, or `in_full` for each exercise, and the exercise to do next."""

    def state(exercise: Exercise) -> tuple[str, str]:
        word = records.get(exercise.name, Record()).state
        return {"passed": "✓", "tried": "✗"}.get(word, "·"), word

    rows: list[tuple[str, ...]] = []
    for lesson, group in groupby(exercises, key=lambda each: each.spec.lesson):
        label = "other" if lesson is None else f"{lesson:02}"
        members = [(each, *state(each)) for each in group]
        left = [each.name for each, _, word in members if word != "passed"]
        if in_full:
            rows += ((label, f"`{e.name}`", e.spec.title, f"{m} {w}") for e, m, w in members)
        else:
            marks = " ".join(mark for _, mark, _ in members)
            done = f"{len(members) - len(left)} of {len(members)}"
            rows.append((label, marks, done, f"`{left[0]}`" if left else ""))
    header = ("Name", "Exercise", "") if in_full else ("✓ passed, ✗ tried", "Done", "Next")
    to_do = [each for each in exercises if state(each)[1] != "passed"]
    summary = f"{len(exercises) - len(to_do)} of {len(exercises)} exercises passed."
    if name := coming_next({each.name: each.spec.lesson for each in exercises}, records):
        coming = next(each for each in to_do if each.name == name)
        where = "" if coming.spec.lesson is None else f" in lesson {coming.spec.lesson:02}"
        summary += f" Next: `{coming.name}`{where} ({coming.spec.title})."
    return stacked(note(summary, "blue" if to_do else "green"), table(rows, ("Lesson", *header)))


def question_picture(question: Question) -> Picture:
    """Each answer unfolds to its explanation, which needs neither a script nor a style."""
    html = f"<p><b>Quick question.</b> {prose(question.ask.strip())}</p>"
    text = [f"Quick question. {question.ask.strip()}"]
    if question.code:
        html += f"<pre>{escape(question.code)}</pre>"
        text.append(question.code)
    for letter, choice in zip(ascii_uppercase, question.choices, strict=False):
        colour, mark = ("green", "✓ Right.") if choice.right else ("red", "✗ Not quite.")
        why = note(f"{mark} {' '.join(choice.why.split())}", colour)
        html += f"<details><summary>{letter}. {prose(choice.answer)}</summary>{why.html}</details>"
        text.append(f"{letter}. {choice.answer}")
    return Picture(f"<div class=ms-question>{html}</div>", "\n".join(text), ("question.css",))
