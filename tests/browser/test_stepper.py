"""The stepper and the frame player on a bare page, checked against the trace itself."""

import random

import pytest
from playwright.sync_api import expect

from mslib import Buffer, Int32, run
from mslib.arm64.floats import float_text, to_bits
from mslib.asm import assemble_files
from mslib.game import Board
from mslib.routines import load
from mslib.views import draw_board, note, player, stepper
from tests.support import agreement
from tests.support.sequences import sequence

BOARD = Board.parse(".*.\n...\n*..").to_bytes()
FACTORIAL = """fact:
    stp x29, x30, [sp, #-32]!
    str x19, [sp, #16]
    mov x19, x0
    mov x0, #1
    cbz x19, done
    sub x0, x19, #1
    bl fact
    mul x0, x0, x19
done:
    ldr x19, [sp, #16]
    ldp x29, x30, [sp], #32
    ret
"""


PROGRAM = """.global main
main:   stp x19, x30, [sp, #-16]!
        ldr x0, =ask
        ldr x1, =count
        bl scanf
        mov x0, #24
        bl malloc
        mov x19, x0
        ldr x1, =scale
        ldr d0, [x1]
        str d0, [x19]
        ldr x1, =count
        str x1, [x19, #8]
filled: ldr w1, [x1]
        ldr x0, =names
        ldr x0, [x0, #8]
        nop
        nop
        bl printf
        mov x0, x19
        bl free
        mov w0, #0
        ldp x19, x30, [sp], #16
        ret
        .data
ask:    .asciz "%d"
say:    .asciz "<b>%d %g\\n"
        .balign 8
names:  .quad ask, say
scale:  .double 2.5
        .bss
count:  .skip 4
"""


def items(page):
    """The text of each item that is drawn, by the name of its label or block."""
    script = """rows => rows.map(row => [row.cells[0].firstChild.data.trim(),
        [...row.cells[1].children].map(item => item.firstChild.textContent)])"""
    return dict(page.locator(".data tr:visible").evaluate_all(script))


def annotated(routine="checked"):
    return run(load(f"annotate_{routine}"), Buffer(len(BOARD), "out"), Buffer(BOARD, "board"))


def position(page):
    return int(page.locator(".ms-bar span").inner_text().split()[1])


def line(page):
    return int(page.locator(".ran td").first.inner_text())


def press(page, *names):
    for name in names:
        page.locator(".ms-bar button", has_text=name).click()


def rows(page, selector):
    script = "rows => rows.map(row => [...row.cells].map(cell => cell.textContent.trim()))"
    return page.locator(f"{selector} tr").evaluate_all(script)


def register(page, name):
    return next(row[1] for row in rows(page, ".registers") if row[0].split()[0] == name)


def test_every_position_shows_the_state_of_the_trace(show):
    trace = annotated()
    page = show(stepper(trace, len(trace) // 2, values="hex", limit=300))
    first = len(trace) // 2 - 150
    for at in random.Random(1).sample(range(1, 301), 12):
        page.get_by_role("slider").fill(str(first + at))
        state = trace.state(first + at)
        assert (position(page), line(page)) == (first + at, trace[first + at - 1].line)
        registers = {name.split()[0]: value for name, value, _ in rows(page, ".side .values")}
        assert len(registers) > 5
        assert registers == {
            name: f"{state.register(name):#0{10 if name[0] == 'w' else 18}x}" for name in registers
        }
        out = page.locator(".bytes").first.locator("td:not(.void)")
        shown = out.evaluate_all("cells => cells.map(cell => cell.firstChild.data)")
        assert bytes.fromhex("".join(shown)) == state.buffer("out")
        flags = page.locator(".flags span").all_inner_texts()
        assert [flag.endswith("1") for flag in flags] == list(state.flags)


def test_values_keep_all_64_bits_in_every_format(show):
    page = show(stepper(run("mov x0, #-2\nmov w1, #42\nmov x2, x3", fragment=True), -1))
    expected = {
        "signed": ["-2", "42"],
        "unsigned": [str(2**64 - 2), "42"],
        "hex": ["0xfffffffffffffffe", "0x0000002a"],
        "char": [str(2**64 - 2), "'*'"],
        "bytes": ["fe ff ff ff ff ff ff ff", "2a 00 00 00"],
    }
    for name, values in expected.items():
        page.get_by_label("Show values as").select_option(name)
        assert [row[1] for row in rows(page, ".values")] == [*values, "unset", "unset"]


def test_a_pointer_keeps_its_name_among_characters(show):
    trace = run("ldrb w1, [x0]", registers={"x0": Buffer("*", "board")}, fragment=True)
    page = show(stepper(trace, -1, values="char"))
    assert [row[1] for row in rows(page, ".values")] == ["board", "'*'"]


def test_over_out_breakpoints_and_the_stack(show):
    page = show(stepper(run(FACTORIAL, 3)))
    page.get_by_label("Breakpoint on line 8").click()
    press(page, "Run", "Run")
    assert (position(page), line(page)) == (14, 8)
    page.get_by_label("Breakpoint on line 8").click()
    stack = rows(page, ".stack")
    assert ["sp+16", "x19", "3", ""] in stack
    assert ["sp+8", "x30", "line 9", ""] in stack
    assert [row[3] for row in stack if row[3]][-3:] == ["fact", "fact", "free"]
    press(page, "Out", "Out")
    assert (line(page), register(page, "x0")) == (13, "2")
    press(page, "Start", *["Step"] * 6, "Over")
    assert (line(page), register(page, "x0")) == (13, "2")
    press(page, "Over")
    expect(page.locator(".says")).to_contain_text("Multiply x0 (2) by x19 (3)")


def test_a_breakpoint_inside_a_macro_stops_at_each_use(show):
    source = ".macro twice\nadd x0, x0, #1\nlsl x0, x0, #1\n.endm\ntwice\nnop\ntwice\nret"
    page = show(stepper(run(source, 0)))
    page.get_by_label("Breakpoint on line 3").click()
    for expected in ((2, 5), (5, 7)):
        press(page, "Run")
        assert (position(page), line(page)) == expected
        expect(page.locator(".inside")).to_contain_text("lsl")


def test_it_works_from_the_keyboard_alone(show):
    trace = annotated()
    page = show(stepper(trace))
    for key in ("Tab", "ArrowRight", "ArrowRight", "ArrowRight", "ArrowLeft"):
        page.keyboard.press(key)
    assert position(page) == 2
    page.keyboard.press("End")
    assert position(page) == len(trace)
    page.locator(".ms-stepper .ms-board td").first.focus()
    for key in ("ArrowDown", "ArrowRight", "Enter"):
        page.keyboard.press(key)
    assert position(page) == trace.last_write(trace.region("out").address + 5) + 1
    expect(page.locator(":focus")).to_have_attribute("aria-label", "out+5: 50 '2' written")
    expect(page.locator(".says")).to_have_attribute("aria-live", "polite")


def test_play_stops_at_a_breakpoint(show):
    page = show(stepper(run(FACTORIAL, 3), breakpoints=[3]))
    page.clock.install()
    press(page, "Play")
    page.clock.run_for(10_000)
    assert position(page) == 2


def test_a_stray_read_lights_up_beyond_the_edge(show):
    trace = annotated("unchecked")
    page = show(stepper(trace, hide="bytes"))
    page.get_by_role("button", name="Show me").first.click()
    assert position(page) == trace.findings[0].step + 1
    stray = page.locator("td.stray.read")
    expect(stray).to_have_attribute("aria-label", "board-5, outside: 42 '*' read")
    expect(stray).to_contain_text("x7")
    press(page, "Start")
    page.get_by_label("board-5, outside").click()
    assert position(page) == trace.findings[0].step + 1


def test_lanes_are_drawn_over_the_cells_that_they_came_from(show):
    source = "movi v1.8b, #42\nldur d0, [x0, #1]\ncmeq v0.8b, v0.8b, v1.8b"
    page = show(stepper(run(source, Buffer(BOARD, "board"), fragment=True), -1))
    lanes = ["ff" if byte == ord("*") else "00" for byte in BOARD[1:9]]
    assert page.locator(".lane sub").all_inner_texts() == lanes
    assert rows(page, ".lanes")[0][1:9] == lanes


def test_text_stays_text_and_output_appears_when_written(show):
    markup = "</script><img src=x>&lt;"
    source = f"mov x8, #64 // {markup}\nsvc #0"
    trace = run(source, 1, Buffer(markup, markup), len(markup), fragment=True)
    page = show(stepper(trace, reference={"svc": note("Calls Linux.")}))
    expect(page.locator("pre")).to_have_text("")
    press(page, "Run")
    page.locator(".bytes td").first.click()
    for selector in ("pre", ".source", ".side", ".says", "section >> nth=0"):
        expect(page.locator(selector)).to_contain_text(markup)
    expect(page.locator("img")).to_have_count(0)
    expect(page.locator("details")).to_contain_text("Calls Linux.")


def test_floats_read_as_python_prints_them(show):
    chance = random.Random(1)
    doubles = [6.25, -0.0, 1e16, 1e-5, 0.1, 3.0, float("inf"), float("nan"), 5e-324, 1e22]
    doubles = [*map(to_bits, doubles), *(chance.getrandbits(64) for _ in range(30))]
    singles = [to_bits(0.1, 32), *(chance.getrandbits(32) for _ in range(30))]
    source = f"""adr x1, wide\nldr d0, [x1]\nfcvt s1, d0\nfmov x2, d0\nldr s2, narrow\nret
        wide: .quad {str(doubles)[1:-1]}\nnarrow: .word {str(singles)[1:-1]}"""
    page = show(stepper(run(source, returns=None), -1))
    assert [register(page, name) for name in ("d0", "s1")] == ["6.25", "6.25"]
    assert page.locator(".data td > span").first.inner_text().startswith("6.25")
    page.get_by_label("Show values as").select_option("float")
    assert register(page, "x2") == "6.25"
    assert items(page) == {
        "wide": [float_text(bits) for bits in doubles],
        "narrow": [float_text(bits, 32) for bits in singles],
    }


def test_data_and_heap_blocks_are_shown_as_they_are_used(show):
    trace = run(PROGRAM, stdin=b"42\n")
    page = show(stepper(trace, "filled"))
    assert items(page) == {
        "ask": [*"%d", "\\0"],
        "say": [*"<b>%d %g", "\\n", "\\0"],
        "names": ["ask", "say"],
        "scale": ["2.5"],
        "count": ["42"],
        "block1": ["2.5", "count", "?"],
    }
    assert register(page, "x19") == "block1"
    expect(page.locator("section pre")).to_have_text("42")
    page.get_by_label("Breakpoint on line 19").click()
    press(page, "Run", "Step")
    expect(page.locator(".says")).to_contain_text("printf")
    expect(page.locator("pre .stream1")).to_have_text("<b>42 2.5")
    press(page, "Run")
    expect(page.locator(".freed")).to_contain_text("block1")


def test_a_process_shows_its_arguments(show):
    trace = run("_start: ldr x0, [sp, #16]\nldrb w0, [x0]\nmov x8, #93\nsvc #0", argv=["a", "7"])
    page = show(stepper(trace, 1))
    assert items(page) == {"argv": ["argv+32", "argv+34", "0", "0", "a", "\\0", "7", "\\0"]}
    assert ["sp", "argc", "2"] in [row[:3] for row in rows(page, ".stack")]


def test_what_the_library_leaves_is_shown_and_what_it_overwrote_is_not(show):
    source = """f: str x30, [sp, #-16]!\nsub sp, sp, #512\nfmov d0, #6.25\nstr d0, [sp, #400]
        fcvt s0, d0\nbl sqrtf\nroot: mov x0, sp\nmov w1, #0\nmov x2, #512\nbl memset
        after: ldr x0, [sp, #400]\nadd sp, sp, #512\nldr x30, [sp], #16\nret"""
    page = show(stepper(run(source), 4))
    expect(page.locator(".stack .written")).to_contain_text("6.25")
    press(page, "Step", "Over")
    assert register(page, "s0") == "2.5"
    press(page, *["Over"] * 5)
    expect(page.locator(".stack .read")).not_to_contain_text("6.25")


def test_each_file_keeps_its_own_line_numbers(show, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "a.s").write_text(".global _start\n_start: mov x0, #1\nb leave\n")
    (tmp_path / "b.s").write_text(".global leave\nleave: mov x8, #93\nsvc #0\n")
    page = show(stepper(run(assemble_files("a.s", "b.s"))))
    page.get_by_label("Breakpoint on line 2 of b.s").click()
    press(page, "Run")
    assert (position(page), line(page)) == (3, 2)
    expect(page.locator(".says")).to_contain_text("Line 2 of b.s has just run")


def test_source_registers_boards_and_buttons_fit_a_laptop(show):
    """JupyterLab leaves an output 930 by 530 of a window of 1366 by 650."""
    board = Board.random(9, 9, 10, 1).to_bytes()
    trace = run(load("annotate_unchecked"), Buffer(len(board), "out"), Buffer(board, "board"))
    page = show(stepper(trace, 300))
    page.set_viewport_size({"width": 946, "height": 650})
    page.add_style_tag(content="body { font: 14px sans-serif }")
    page.wait_for_timeout(200)
    upper = page.locator(".upper").bounding_box()
    assert upper["y"] + upper["height"] < 530
    expect(page.locator(".upper .ms-board")).to_have_count(2)


def test_the_player_shows_each_frame(show):
    frames = [draw_board(["1" * at + "H" * (4 - at)] * (1 + at % 2)) for at in range(5)]
    page = show(player(frames))
    for at in (4, 1, 2, 0):
        page.get_by_role("slider").fill(str(at))
        assert ["".join(row[1:]) for row in rows(page, ".ms-board")[1:]] == frames[at].text.split()


def test_it_fills_the_screen_for_a_projector(show):
    page = show(stepper(annotated(), 40))
    before = page.locator(".says").bounding_box()["height"]
    press(page, "Enlarge")
    expect(page.locator(".ms-element:fullscreen")).to_have_count(1)
    assert page.locator(".says").bounding_box()["height"] > 1.2 * before


def test_arguments_on_the_stack_are_shown_before_anything_reads_them(show):
    page = show(stepper(run("ret", *range(8), 41, 42)))
    slots = page.locator("table.stack tr")
    expect(slots.filter(has_text="argument 9")).to_contain_text("41")
    expect(slots.filter(has_text="argument 10")).to_contain_text("42")


@pytest.mark.parametrize("seed", range(6))
def test_unset_values_are_the_traces_at_every_step(show, seed):
    trace = run(sequence(seed), seed, Int32(-seed), fragment=True)
    page = show(stepper(trace, values="hex"))
    for at in range(len(trace) + 1):
        page.get_by_role("slider").fill(str(at))
        for name, shown, _ in rows(page, ".side .values:not(.stack)"):
            assert name == "sp" or agreement.agrees(shown, trace, name, at)
        for name, *lanes in rows(page, ".lanes"):
            shown = "?" * 32 if lanes == ["unset"] else "".join(reversed(lanes))
            assert shown == agreement.digits(trace, name, at)
        flags = [flag[-1] for flag in page.locator(".flags span").all_inner_texts()]
        assert flags == agreement.flags(trace, at)
