"""Stored notebooks to pages, through nbconvert."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import nbformat
from nbconvert import TemplateExporter
from nbformat import NotebookNode

from mslib.classroom.site.markup import Markup
from mslib.classroom.site.reference import fold_reference
from mslib.exercises import find
from mslib.exercises.course import lesson_number
from mslib.notebook.live import WAKE_HINT
from mslib.views import coaching
from mslib.views.highlighting import alias_names

TEMPLATES = Path(__file__).with_name("templates")
STILL_HINT = "A still picture. In JupyterLab you can use it."


@dataclass(frozen=True)
class Page:
    stem: str
    number: str
    """As in `02b`. A page that is no lesson has none."""
    title: str
    blurb: str
    """A line of Markdown for the index."""
    notebook: NotebookNode


def build_site(notebooks: Sequence[Path]) -> dict[str, bytes]:
    """Each file of the site, by name. No lesson is run."""
    # A notebook with nothing to read, such as the scratch pad, is of use only with a kernel.
    pages = [_read(path) for path in notebooks if path.stem != "scratch"]
    stems = {page.stem for page in pages}
    exporter = TemplateExporter(
        template_name="base", extra_template_paths=[str(TEMPLATES)], template_file="lesson.html.j2"
    )
    files = {}
    for before, page, after in zip([None, *pages], pages, [*pages[1:], None], strict=False):
        text = "\n".join(cell.source for cell in page.notebook.cells)
        markup = Markup(stems, alias_names(text))
        given = {"markup": markup, "help_with": _help_with, "still": _still}
        body, used = exporter.from_notebook_node(page.notebook, given)
        # nbconvert works on a copy of what it is given.
        sections = used["markup"].sections
        files[f"{page.stem}.html"] = exporter.environment.get_template("page.html.j2").render(
            pages=pages, page=page, before=before, after=after, body=body, sections=sections
        )
    index = exporter.environment.get_template("index.html.j2")
    files["index.html"] = index.render(pages=pages, markup=Markup(stems))
    return {name: html.encode() for name, html in files.items()}


def _read(path: Path) -> Page:
    notebook = nbformat.read(path, as_version=4)
    # A reader has no progress to show.
    notebook.cells = [cell for cell in notebook.cells if not cell.source.startswith("%progress")]
    if path.stem == "reference":
        fold_reference(notebook)
    prose = "\n\n".join(cell.source for cell in notebook.cells if cell.cell_type == "markdown")
    title = re.search(r"(?m)^# (?:\d\d[b-z]? · )?(.+)", prose)
    outcome = re.search(r"(?s)\*\*You will be able to:\*\*\s*(.+?)(?:\n\n|\Z)", prose)
    opening = outcome or re.search(r"(?s)\n\n(\w.+?\.)\s", f"{prose}\n")
    blurb = opening[1][0].upper() + opening[1][1:] if opening else "For looking things up."
    number = "" if lesson_number(path) is None else path.stem.partition("-")[0]
    return Page(path.stem, number, title[1] if title else path.stem, blurb, notebook)


def _help_with(source: str) -> list[tuple[str, str]]:
    """What `%hint` and `%solution` would show for an exercise's cell, each with its label."""
    exercise = find(source.split()[1], roots=[])
    hints = enumerate(exercise.spec.hints, 1)
    return [
        *((f"Hint {number}", coaching.paragraphs(hint).page) for number, hint in hints),
        ("Our answer", coaching.solution_picture(exercise).page),
    ]


def _still(html: str) -> str:
    return html.replace(WAKE_HINT, STILL_HINT)
