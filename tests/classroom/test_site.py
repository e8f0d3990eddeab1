import re
from html import unescape
from pathlib import Path
from urllib.parse import unquote

import nbformat
import pytest

from mslib.classroom.handout import HandoutError, shipped_notebooks
from mslib.classroom.site.markup import Markup
from mslib.classroom.site.pages import build_site
from mslib.classroom.site.publish import MANIFEST, publish
from mslib.cli import main
from mslib.exercises.course import lesson_number

SITE = Path("site")
LESSONS = [path for path in shipped_notebooks() if lesson_number(path) is not None]


@pytest.fixture(scope="module")
def pages():
    """Each page's markup, less its scripts."""
    built = build_site(shipped_notebooks())
    return {
        name: re.sub(r"(?s)<script.*?</script>", "", html.decode()) for name, html in built.items()
    }


def files():
    return {path.name: path.read_bytes() for path in SITE.iterdir() if path.name != MANIFEST}


def test_the_index_and_the_next_links_reach_every_lesson_in_order(pages):
    names = [f"{path.stem}.html" for path in LESSONS]
    cards = re.findall(r'href="(.*?)"', pages["index.html"].partition('class="cards"')[2])
    assert cards[: len(names)] == names
    assert [re.search(r'rel="next" href="(.*?)"', pages[n])[1] for n in names[:-1]] == names[1:]


def test_every_link_within_the_site_leads_somewhere(pages):
    anchors = {
        name: set(map(unescape, re.findall(r'\bid="?([^" >]+)', html)))
        for name, html in pages.items()
    }
    for name, html in pages.items():
        for link in re.findall(r'<a [^>]*href="(?!https?:)(.*?)"', html):
            target, _, anchor = unquote(unescape(link)).partition("#")
            assert (target or name) in pages, (name, link)
            assert not anchor or anchor in anchors[target or name], (name, link)


def test_the_contents_list_the_open_lessons_sections(pages):
    assert '<a href="#Your-turn">Your turn</a>' in pages["00-play-first.html"]


def test_no_page_loads_anything(pages):
    for name, html in pages.items():
        assert not re.findall(r'(?:\bsrc=|<link [^>]*href=|url\()"?+(?!data:)', html), name


def test_every_plot_and_question_is_on_its_page(pages):
    for path in LESSONS:
        html, cells = pages[f"{path.stem}.html"], nbformat.read(path, 4).cells
        outputs = [output for cell in cells for output in cell.get("outputs", [])]
        plots = sum("image/png" in output.get("data", {}) for output in outputs)
        assert len(re.findall(r'<img [^>]*alt="[^"]', html)) == plots
        questions = sum(cell.source.startswith("%question") for cell in cells)
        assert html.count("class=ms-question") == questions
        assert html.count("<summary>Our answer") == sum(
            cell.source.startswith("%%exercise ") for cell in cells
        )


@pytest.mark.parametrize("magic", ["%%arm64 x0=1<2", "%%exercise annotate"])
def test_assembly_cells_are_coloured_as_assembly(magic):
    html = Markup([], ["count"]).cell(f"{magic}\nadd count, w5, #3 // a <b>")
    assert "<b>add</b> <var>count</var>, <var>w5</var>, <samp>#3</samp>" in html
    assert "<i>// a &lt;b&gt;</i>" in html
    assert "1<2" not in html


def test_only_links_to_lessons_that_are_there_are_rewritten():
    text = "[a](01-a.ipynb#Next) [b](02-b.ipynb) [c](https://example.org/c.ipynb) `01-a.ipynb`"
    assert Markup(["01-a"]).prose(text).strip() == (
        '<p><a href="01-a.html#Next">a</a> b <a href="https://example.org/c.ipynb">c</a> '
        "<code>01-a.ipynb</code></p>"
    )


def test_a_rebuild_replaces_and_removes_only_its_own_unchanged_pages():
    publish(SITE, {"index.html": b"one", "old.html": b"old", "kept.html": b"ours"})
    (SITE / "kept.html").write_bytes(b"edited")
    (SITE / "notes.html").write_bytes(b"theirs")
    publish(SITE, {"index.html": b"two"})
    assert files() == {"index.html": b"two", "kept.html": b"edited", "notes.html": b"theirs"}


def test_an_edited_page_stops_the_whole_build():
    publish(SITE, {"a.html": b"one", "index.html": b"one"})
    (SITE / "index.html").write_bytes(b"edited")
    with pytest.raises(HandoutError, match=r"index\.html"):
        publish(SITE, {"a.html": b"two", "index.html": b"two"})
    assert files() == {"a.html": b"one", "index.html": b"edited"}


def test_the_command_leaves_a_strangers_index_alone(capsys):
    SITE.mkdir()
    (SITE / "index.html").write_bytes(b"theirs")
    assert main(["site", "site", "--lessons", "0"]) == 2
    assert "index.html, which mslib did not write" in capsys.readouterr().err
    assert files() == {"index.html": b"theirs"}
    assert main(["site", "site/index.html", "--lessons", "0"]) == 2
    assert "is a file" in capsys.readouterr().err
