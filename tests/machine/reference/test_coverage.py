"""The reference and the glossary keep up with the course."""

import re

import nbformat
import pytest

from mslib import routines
from mslib.asm import compile_c
from mslib.asm.advice.vocabulary import EXAMPLES
from mslib.asm.statements import split_statements
from mslib.machine import instructions
from mslib.machine.reference import TOPICS, entries
from tests.support import CHECKOUT

NOTEBOOKS = CHECKOUT / "notebooks"
LESSONS = sorted(NOTEBOOKS.glob("[0-9]*.ipynb"))
# Shown in order to be refused, and `.include`, which belongs to the `%%arm64` cell.
NOT_ARM64 = {"addeq", ".include"}
# Bold for stress, or as the name of a button, a stage or a register.
NOT_TERMS = """
and, or, up, below, keeps, sets, flips, clears, share, ends last, put them back, set it aside,
may be anything, as they were, one comparison, trusted its input, back, step, over, out, next,
start, play, move, hint, read, count, format, print, copy, plain loop, spare byte, x0, x30, w0, w30,
x19 to x28, about, run, course, continue, here, waits, my last pass
"""
TERM = re.compile(
    r"^- \*\*(?P<names>.+?)\*\*.*?(?P<links>(?: \[\d\d[b-z]?\]\(\S+\))+)$", re.MULTILINE
)


def cells(path, kind):
    return [cell for cell in nbformat.read(str(path), as_version=4).cells if cell.cell_type == kind]


def prose(path):
    return "\n".join(cell.source for cell in cells(path, "markdown"))


def unexplained(sources, shown=()):
    statements = [statement for source in sources for statement in split_statements(source)]
    # A lesson may borrow a routine's macros.
    macros = re.findall(
        r"\.macro\s+(\w+)", "\n".join([*sources, *map(routines.source, routines.names())])
    )
    return {*shown, *(each.name for each in statements)} - {"", *macros, *entries(), *NOT_ARM64}


def test_every_shipped_source_is_covered():
    files = [*(CHECKOUT / "mslib").rglob("*.s")]
    assert len(files) > 100
    assert not unexplained([path.read_text(encoding="utf-8") for path in files])


def test_the_stepper_finds_every_instruction_of_the_routines():
    programs = map(routines.load, routines.names())
    decoded = {found.mnemonic for program in programs for found in instructions(program).values()}
    assert decoded <= set(entries())


@pytest.mark.parametrize("level", ["-O0", "-O1", "-O2", "-O3"])
def test_the_compiled_annotator_is_covered(level):
    source = (CHECKOUT / "mslib/routines/annotate.c").read_text(encoding="utf-8")
    assert not unexplained([compile_c(source, level)])


@pytest.mark.parametrize("lesson", LESSONS, ids=lambda path: path.stem)
def test_what_a_lesson_writes_lists_or_mentions_is_covered(lesson):
    code = cells(lesson, "code")
    written = [
        c.source.partition("\n")[2] for c in code if re.match(r"%%(?!c\b|\w*time)", c.source)
    ]
    html = "".join(o.get("data", {}).get("text/html", "") for c in code for o in c.outputs)
    listed = re.findall(r"<td>(?:\s|<dfn>[^<]*</dfn>)*<b>([a-z][\w.]*)</b>", html)
    mentioned = set(re.findall(r"`([a-z.]\w+)[` ]", prose(lesson))) & set(EXAMPLES)
    assert not unexplained(written, [*listed, *mentioned - {"not"}])


def test_the_reference_notebook_shows_every_topic():
    shown = {cell.source for cell in cells(NOTEBOOKS / "reference.ipynb", "code")}
    assert shown >= {f"%ref {name}" for name in TOPICS}


def stem(term):
    """Enough to tell that `gathered` and `gathering` are one term."""
    return re.sub(r"(ing|ed|es|e|s)?\b", "", " ".join(term.lower().split()))


def glossary():
    text = prose(NOTEBOOKS / "glossary.ipynb")
    terms = [*TERM.finditer(text)]
    assert len(terms) == text.count("\n- "), "each term ends with a link to its lesson"
    return [(term["names"].split(", "), re.findall(r"\((.+?)\)", term["links"])) for term in terms]


@pytest.mark.parametrize("lesson", LESSONS, ids=lambda path: path.stem)
def test_each_bold_term_is_in_the_glossary(lesson):
    known = [*NOT_TERMS.split(","), *(name for names, _ in glossary() for name in names)]
    bold = re.findall(r"(\w?)\*\*(.+?)\*\*(\w?)", prose(lesson), re.DOTALL)
    words = [
        text for before, text, after in bold if not before + after and text.lower() != "predict"
    ]
    terms = {t for t in words if re.fullmatch(r"[\w\s'%-]{3,}", t) and len(t.split()) <= 3}
    missing = {term for term in terms if stem(term) not in map(stem, known)}
    assert not missing, "add it to glossary.ipynb, or to NOT_TERMS"


def test_the_glossary_is_in_order_and_cites_lessons_that_use_each_term():
    firsts = [names[0].lower().replace("-", " ") for names, _ in glossary()]
    assert firsts == sorted(set(firsts))
    text = {lesson.name: stem(prose(lesson).replace("*", "")) for lesson in LESSONS}
    wrong = [
        (names, link)
        for names, links in glossary()
        for link in links
        if not any(stem(name) in text[link] for name in names)
    ]
    assert not wrong
