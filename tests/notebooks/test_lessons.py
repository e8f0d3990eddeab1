"""What every stored lesson must keep to. nbval checks that the outputs are still true."""

import copy
import re
from urllib.parse import unquote

import nbformat
import pytest

from mslib.classroom.refresh import normalise
from tests.support import CHECKOUT

NOTEBOOKS = sorted((CHECKOUT / "notebooks").glob("*.ipynb"))
MAX_BYTES = 500_000
# The aim is about 15 lines of Python and 25 of assembly. Blank lines are free.
MAX_PYTHON_LINES = 18
MAX_ASSEMBLY_LINES = 30
MAX_SITTING = 90
MACHINE_PATH = re.compile(r"/(home|Users|root|tmp|work|var/folders)/|site-packages|[A-Z]:\\\\Users")


@pytest.fixture(params=NOTEBOOKS, ids=lambda path: path.stem, scope="module")
def path(request):
    return request.param


@pytest.fixture(scope="module")
def notebook(path):
    return nbformat.read(path, as_version=4)


def cells(notebook, kind):
    return [cell for cell in notebook.cells if cell.cell_type == kind and cell.source]


def test_it_is_small(path):
    assert path.stat().st_size <= MAX_BYTES


def test_it_is_stored_by_mslib_refresh(notebook):
    nbformat.validate(notebook)
    normal = copy.deepcopy(notebook)
    normalise(normal)
    assert normal == notebook
    code = cells(notebook, "code")
    assert [cell.execution_count for cell in code] == list(range(1, len(code) + 1))
    assert not code or any(cell.outputs for cell in code)


def test_no_cell_failed_or_warned(notebook):
    for cell in cells(notebook, "code"):
        for output in cell.outputs:
            assert output.output_type != "error", cell.source
            assert output.get("name") != "stderr", cell.source


def test_every_picture_has_words(notebook):
    for cell in cells(notebook, "code"):
        if pictures := [output.data for output in cell.outputs if "data" in output]:
            words = "".join(picture.get("text/plain", "") for picture in pictures)
            assert words and not re.search(r" at 0x\w+>|<IPython\.|<Figure ", words), cell.source


def test_it_names_no_folder_of_the_authors(path):
    # Base64 pictures can spell anything.
    text = re.sub(r"[A-Za-z0-9+/]{200,}", "", path.read_text(encoding="utf-8"))
    assert not MACHINE_PATH.findall(text)


def test_cells_are_short(notebook):
    too_long = []
    for cell in cells(notebook, "code"):
        lines = [line for line in cell.source.split("\n") if line.strip()]
        holds_assembly = cell.source.startswith("%%") or re.search(r'"""\\?\n', cell.source)
        if len(lines) > (MAX_ASSEMBLY_LINES if holds_assembly else MAX_PYTHON_LINES):
            too_long.append((len(lines), lines[0]))
    assert not too_long


def test_links_lead_somewhere(path, notebook):
    """`mslib lab` hands out the notebooks folder alone, so a link may not leave it."""
    prose = "\n".join(cell.source for cell in cells(notebook, "markdown"))
    prose = re.sub(r"```.*?```|`[^`\n]*`", "", prose, flags=re.DOTALL)
    targets = {unquote(target) for target in re.findall(r"\]\((?!https?:)([^)#\s]+)", prose)}
    assert targets <= {sibling.name for sibling in path.parent.iterdir()}


@pytest.mark.parametrize(
    "lesson", [p for p in NOTEBOOKS if p.name[0].isdigit()], ids=lambda p: p.stem
)
def test_a_lesson_has_the_common_skeleton(lesson):
    notebook = nbformat.read(lesson, as_version=4)
    prose = "\n".join(cell.source for cell in cells(notebook, "markdown"))
    assert prose.startswith(f"# {lesson.name.partition('-')[0]} · ")
    for part in ("**You need:**", "**You will be able to:**", "## What you learned", "## Next"):
        assert part in prose
    assert cells(notebook, "code")[0].source.startswith("%load_ext mslib")
    minutes = int(re.search(r"\*\*Time:\*\* about (\d+) minutes", prose)[1])
    assert minutes <= MAX_SITTING * (1 + prose.count("> **A good place to stop.**"))
