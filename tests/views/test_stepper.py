import pytest

from mslib import Buffer, Grid, assemble, run
from mslib.game import Board
from mslib.routines import load
from mslib.views import heat_map, stepper, timeline
from mslib.views.charts import access_counts, register_values
from mslib.views.regions import grid_of, text_grid
from mslib.views.stepping.macros import inner_lines


def annotated(board, routine="checked"):
    content = board.to_bytes()
    return run(load(f"annotate_{routine}"), Buffer(len(content), "out"), Buffer(content, "board"))


SMALL = Board.parse("*.\n..")


def test_the_text_states_how_the_run_ended():
    text = stepper(annotated(SMALL)).text
    assert "The routine has finished." in text
    assert text.endswith("out    board\n*1     *.\n11     ..")
    fragment = stepper(run("mov w0, #-2\nadd x1, x2, #1", fragment=True), hide="findings")
    assert fragment.text.endswith("At the end: w0 = -2, x1 = unset, x2 = unset")


def test_it_is_the_same_each_time_and_small():
    first, second = (stepper(annotated(Board.random(5, 4, 4, 1))).page for _ in range(2))
    assert first == second
    assert len(first) < 65_000


def test_it_starts_at_a_step_a_label_or_a_finding():
    trace = annotated(SMALL, "unchecked")
    finding = trace.findings[0]
    assert f"Step {finding.step + 1} of {len(trace)}, line {finding.line}:" in str(
        stepper(trace, finding)
    )
    assert f"Step {len(trace)} of" in stepper(trace, "12,345").text
    assert f"Step {len(trace)} of" in stepper(trace, -1).text
    assert "Store the low byte of `wzr`" in stepper(trace, ".Ldone").text


def test_a_long_run_on_a_big_board_is_windowed_with_a_note():
    trace = annotated(Board.random(100, 100, 2000, 1), "neon")
    page = stepper(trace, 5_000, limit=300).page
    assert "the stepper holds steps 4,851 to 5,150" in page
    assert "of 100, columns" in page
    assert len(page) < 120_000


@pytest.mark.parametrize(
    "source",
    [
        "",
        "b .",
        "br x0",
        "ldr x0, [x0]",
        ".word 0",
        "brk #0",
        "ret x5",
        "f: stp x29, x30, [sp, #-16]!\nbl f",
        "mov x0, #8\nmov sp, x0\nstr x0, [sp]",
        "mov x8, #64\nsvc #0\nmov x8, #1\nsvc #0",
        "movi v0.2d, #0\nfmov d1, #1.5\nfadd d1, d1, d1\nbic v0.4s, #1",
        "prfm pldl1keep, [sp]\ndmb ish",
        "sub x1, sp, #16\nldxr x0, [x1]\nstxr w2, x0, [x1]\nld1 {v0.b}[3], [x1]",
    ],
)
def test_any_run_can_be_shown(source):
    trace = run(source, 0, max_steps=50)
    text = stepper(trace, -1).text
    assert text.startswith(f"{len(trace)} instruction")
    assert all(str(finding) in text for finding in trace.findings)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"hide": "regs"}, "no `regs` to hide"),
        ({"values": "octal"}, "cannot be shown as `octal`"),
        ({"start": "nowhere"}, "no label `nowhere`"),
        ({"start": "never"}, "never reaches `never`"),
        ({"limit": 0}, "at least 1"),
    ],
)
def test_bad_options_are_named(options, message):
    with pytest.raises(ValueError, match=message):
        stepper(run("ret\nnever: ret", 0), **options)


@pytest.mark.parametrize(
    ("values", "shown"),
    [
        ("auto", "w0 = -2, x1 = 42, d2 = 6.25"),
        ("hex", "w0 = 0xfffffffe, x1 = 0x000000000000002a, d2 = 0x4019000000000000"),
        ("unsigned", "w0 = 4294967294, x1 = 42"),
        ("char", "x1 = '*'"),
        ("binary", "x1 = 00101010"),
        ("bytes", "w0 = fe ff ff ff"),
        ("float", "w0 = nan"),
    ],
)
def test_the_text_follows_the_format_of_values(values, shown):
    trace = run("mov w0, #-2\nmov x1, #42\nfmov d2, #6.25", fragment=True)
    assert shown in stepper(trace, values=values).text


def test_an_instruction_of_a_macro_knows_its_lines():
    source = """.macro inner\nnop\nnop\n.endm
        .macro outer\ninner\nnop\n.endm
        .macro maybe n\n.if \\n\nnop\n.else\nnop\n.endif\n.endm
        outer\n.rept 2\ninner\n.endr\nmaybe 0\nret"""
    lines = [(6, 2), (6, 3), (7,), *[(18, 2), (18, 3)] * 2, (11, 13)]
    assert list(inner_lines(assemble(source)).values()) == lines


def test_an_unrecorded_run_is_refused():
    with pytest.raises(ValueError, match="record=True"):
        stepper(run("ret", 0, record=False))


def test_boards_are_recognised():
    assert text_grid(b"* \n  \n\0") == Grid(2, 2, 3)
    assert [text_grid(text) for text in (b"", b"\n\n", b"*\n**\n", b"hello\n", b"* *")] == [
        None
    ] * 5
    trace = annotated(SMALL)
    assert grid_of(trace, trace.region("out")) == Grid(2, 2, 3)


def test_the_heat_map_counts_each_byte_and_the_strays():
    source = "ldrh w1, [x0]\nldrb w1, [x0]\nldurb w1, [x0, #-2]\nstrb w1, [x0, #1]"
    trace = run(source, Buffer(b"* \n  \n", "board"), fragment=True)
    assert access_counts(trace, "board") == {0: 2, 1: 1, -2: 1}
    assert access_counts(trace, "board", "write") == {1: 1}
    plot = heat_map(trace, "board")
    assert plot.axes.images[0].get_array().filled(0).tolist() == [[0, 1, 0], [2, 1, 0], [0, 0, 0]]
    assert plot.text.endswith("at most 2 of one byte, and 1 outside it.")


def test_a_timeline_follows_names_and_pointers():
    source = "n .req w1\nmov n, #1\nadd x0, x0, #2\nsub n, n, #3"
    trace = run(source, Buffer(4, "bytes"), fragment=True)
    assert register_values(trace, "n") == [(1, 1), (3, -2)]
    assert timeline(trace, "x0", "n", "x9").text.split("\n") == [
        "x0 - bytes stays between 0 and 2, and ends at 2.",
        "n stays between -2 and 1, and ends at -2.",
        "x9 is never set.",
    ]


def test_a_write_is_explained_in_the_words_of_the_lesson():
    trace = run("mov x8, #64\nsvc #0", 1, Buffer("*", "text"), 1, fragment=True)
    assert "write 1 byte from text to stream 1." in stepper(trace, -1).text


def test_an_address_that_was_given_is_shown_whole():
    trace = run("mov w1, #0\nret", 0, Buffer(4, "row"))
    assert "<td>x1</td><td>row</td>" in stepper(trace).html
