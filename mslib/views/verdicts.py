"""A verdict as the learner sees it: what went wrong, on which input, and where to look."""

import os
import shlex
from collections.abc import Iterator, Sequence

from mslib.base import plural
from mslib.exercises import Exercise, Verdict
from mslib.exercises.cell_sets import CellSet, ClueBuffer, show_set
from mslib.exercises.checker import examine
from mslib.exercises.compare import Mismatch, is_text, register_bits, show_number, show_value
from mslib.exercises.sessions import GameCase
from mslib.exercises.spec import UNWRITTEN
from mslib.exercises.verdict import Cost, Failure
from mslib.machine import Array, Buffer, Finding, Float32, Grid, Int32
from mslib.machine.arguments import unpack
from mslib.machine.structures import ELEMENT_CODES, Packed, packed_array
from mslib.views import Picture, draw_board, note, preformatted, side_by_side, stacked, table
from mslib.views.bitboards import draw_bits
from mslib.views.coaching import Asking, inputs_note, rules_note
from mslib.views.picture import escape
from mslib.views.sessions import game_evidence, move_begins

LESSONS_BEFORE_HEX = (0, 1)
SHOWN_BYTES = 24
SHOWN_LINES = 24
SHOWN_FIELDS = 10
SHOWN_CELLS = 1_200


def verdict_picture(
    verdict: Verdict, asking: Asking | None, *, with_stepper: bool = True
) -> Picture:
    """`asking` says how to get help. A marked answer's feedback offers none."""
    exercise = verdict.exercise
    title = _lead_in(exercise.spec.title)
    offer = _offer(asking.offer(exercise)) if asking else []
    buttons = [_buttons(verdict)] if asking else []
    if verdict.status == "not-tried":
        change = "Replace each `?`" if exercise.spec.predict else "Edit the code"
        opening = f"{title} not tried yet. {change} and run it again."
        return stacked(note(opening, "grey"), *rules_note(exercise), *offer, *buttons)
    warnings = [note(f"Warning, {warning}", "orange") for warning in verdict.warnings]
    if verdict.passed:
        return stacked(*_passed(verdict, asking), *warnings, *buttons)
    parts = [note(f"✗ {title} not yet. {_summary(verdict)}".strip(), "red"), *warnings]
    parts += (_finding(finding, verdict.source) for finding in verdict.findings)
    parts += buttons
    if verdict.failure:
        parts += inputs_note(exercise)
        parts += _evidence(verdict.failure)
        if with_stepper:
            parts += _stepper(verdict.failure, exercise.spec.lesson)
    return stacked(*parts, *offer)


def starter_picture(exercise: Exercise) -> Picture:
    """What the starter does as it stands, so that a bug can be seen before it is mended."""
    if exercise.spec.predict:
        return note("Running this would give the answers away. Replace each `?` with a guess.")
    return verdict_picture(examine(exercise, exercise.starter), None)


def _offer(text: str) -> list[Picture]:
    """Commands that ask for help. The extension hides them, since it has buttons."""
    return [Picture(f"<div class=ms-offer>{note(text).html}</div>", text)] if text else []


def _buttons(verdict: Verdict) -> Picture:
    """The place for the extension's buttons, with those that this exercise has no use for."""
    exercise = verdict.exercise
    wanted = {
        "run": verdict.status == "not-tried" and not exercise.spec.predict,
        "hint": bool(exercise.spec.hints),
        "solution": exercise.solution is not None,
    }
    classes = "".join(f" ms-no-{button}" for button, is_wanted in wanted.items() if not is_wanted)
    return Picture(f'<div class="ms-buttons{classes}"></div>', "")


def _lead_in(title: str) -> str:
    return f"{title} —" if title.endswith(("?", "!")) else f"{title}:"


def _passed(verdict: Verdict, asking: Asking | None) -> Iterator[Picture | str]:
    exercise = verdict.exercise
    spec, count = exercise.spec, verdict.cases
    how = "."
    if spec.predict and count > 1:
        how = ". Both predictions right." if count == 2 else f". All {count} predictions right."
    elif spec.input_names and not spec.predict:
        how = (
            ", proved for every input."
            if verdict.proved
            else f", tested on {plural(count, 'case')}."
        )
    yield note(f"✓ {_lead_in(spec.title)} passed{how}", "green")
    if verdict.proved:
        yield from inputs_note(exercise)
    if verdict.cost:
        yield _costs(verdict.cost, verdict.par)
    if asking and exercise.solution is not None:
        yield from _offer(f"`{asking.solution} {exercise.name}` shows our answer and explains it.")


def _costs(cost: Cost, par: Cost | None) -> Picture:
    labels = {"steps": "Instructions executed, on a typical input", "code_bytes": "Bytes of code"}
    if par is None:
        return table([(label, f"{getattr(cost, key):,}") for key, label in labels.items()])
    rows = []
    for key, label in labels.items():
        yours, ours = getattr(cost, key), getattr(par, key)
        against = f"{abs(yours - ours):,} {'over' if yours > ours else 'under'}"
        rows.append((label, f"{yours:,}", f"{ours:,}", "level" if yours == ours else against))
    return table(rows, ("", "Yours", "Par (ours)", ""))


def _summary(verdict: Verdict) -> str:
    kinds = {finding.kind for finding in verdict.findings}
    if "assembly" in kinds:
        return "It cannot be run."
    if verdict.exercise.spec.predict:
        return f"{plural(verdict.cases, 'prediction')} right so far." if verdict.cases else ""
    if kinds == {"rule"}:
        return "Its results are right, but it breaks a rule."
    failure = verdict.failure
    if not (failure and failure.trace and failure.trace.finished) or "wrong-result" in kinds:
        return ""
    trace = failure.trace
    if any(register_bits(name) and trace.unset(name) for name in failure.case.expect):
        return "There is no result: it is left unset."
    return (
        ""
        if failure.mismatches
        else "The result came out right, but there is a mistake all the same."
    )


def _finding(finding: Finding, source: str) -> Picture:
    lines = source.split("\n")
    if not finding.line or finding.line > len(lines):
        return note(finding.message)
    text = " ".join(lines[finding.line - 1].split())[:120]
    where = f"line {finding.line}: "
    html = f"<p><b>{where}</b><code>{escape(text)}</code></p>{note(finding.message).html}"
    return Picture(html, f"{where}{text}\n{finding.message}")


def _evidence(failure: Failure) -> Iterator[Picture]:
    if isinstance(failure.case, GameCase):
        yield from game_evidence(failure, failure.case, _text)
        return
    given = list(_given(failure))
    if given:
        simplest = "The simplest input found on which it goes wrong:"
        yield note(simplest if failure.inputs else "It starts with:")
    pairs = [side_by_side(*_pair(each)) for each in failure.mismatches[:3] if _is_drawn(each)]
    if given or pairs:
        row = side_by_side(*given, *pairs)
        yield Picture(
            f"<div class=ms-evidence>{row.html}</div>", row.text, (*row.assets, "verdict.css")
        )


def _given(failure: Failure) -> Iterator[Picture]:
    """What the code was handed: its buffers and standard input, then its registers."""
    case = failure.case
    numbers = []
    for name, value in case.handed.items():
        if isinstance(value, Int32):
            numbers.append((name.replace("x", "w"), show_number(value.value)))
        elif isinstance(value, Float32):
            numbers.append((name.replace("d", "s"), show_value(value.value)))
        elif isinstance(value, Array) and value.targets:
            yield from (
                _buffer(each, f"`{value.name}[{n}]` points at")
                for n, each in enumerate(value.targets[:4])
                if each
            )
        elif isinstance(value, CellSet):
            yield draw_bits(value, f"{name} = {value:#x}")
        elif isinstance(value, ClueBuffer) and value.clues:
            rows = [(show_set(cells), number) for cells, number in value.clues]
            yield table(rows, ("Cells", "Number"), caption=f"`{value.name}` ({name})")
        elif not isinstance(value, Buffer):
            numbers.append((name, show_value(value)))
        elif not _is_blank(value):
            yield _buffer(value, f"`{value.name or 'buffer'}` ({name})")
    if case.argv:
        yield _text(shlex.join(map(os.fsdecode, case.argv)).encode(errors="replace"), "the command")
    yield from (_text(text, f"the file `{name}`") for name, text in list(case.files.items())[:3])
    if case.stdin:
        yield _text(case.stdin, "stdin")
    if case.read_size:
        numbers.append(("each `read`", f"gives at most {plural(case.read_size, 'byte')}"))
    # The spec's own names say what the registers mean.
    named = [f"{k} = {v}" for k, v in failure.inputs.items() if isinstance(v, int)]
    if any(isinstance(value, CellSet) for value in (*case.args, *case.registers.values())):
        named = []  # A set in decimal would say less than its picture.
    if numbers:
        yield table(numbers, caption=", ".join(named))


def _buffer(buffer: Buffer, caption: str) -> Picture:
    content = buffer.content
    if isinstance(buffer, Array) and content:
        content = packed_array(unpack(content, buffer.element), ELEMENT_CODES[buffer.element])
    if not isinstance(content, Packed):
        return _bytes(content, caption, buffer.grid)
    fields = [(each.name, show_value(each.value_in(content))) for each in content.structure]
    if len(fields) > SHOWN_FIELDS:
        caption += f", the last {SHOWN_FIELDS} of {len(fields)}"
    return table(fields[-SHOWN_FIELDS:], caption=caption)


def _is_blank(buffer: Buffer) -> bool:
    """Whether it is only room for an output or for working."""
    return (
        not isinstance(buffer, Array)
        and buffer.writable
        and set(buffer.content) in ({0}, set(UNWRITTEN))
    )


def _is_drawn(mismatch: Mismatch) -> bool:
    return isinstance(mismatch.actual, bytes) or isinstance(mismatch.expected, CellSet)


def _pair(mismatch: Mismatch) -> Iterator[Picture]:
    name, wrong = mismatch.name, mismatch.offsets
    if fields := mismatch.members:
        yield table(fields[:SHOWN_FIELDS], ("Field", "Should be", "Yours"), caption=f"`{name}`")
        return
    sides = {f"`{name}` should be": mismatch.expected, f"your `{name}`": mismatch.actual}
    for caption, data in sides.items():
        if isinstance(data, bytes) and mismatch.is_stream:
            yield _text(data, caption, wrong[0] if wrong else 0)
        elif isinstance(data, bytes):
            yield _bytes(data, caption, mismatch.grid, wrong)
        elif isinstance(data, int):
            yield draw_bits(data, caption, "green" if isinstance(data, CellSet) else "orange")


def _bytes(data: bytes, caption: str, grid: Grid | None, wrong: Sequence[int] = ()) -> Picture:
    """A board if the bytes are one and all that differs is on it; otherwise a strip of bytes."""
    if grid and grid.width * grid.height > SHOWN_CELLS:
        caption += f", a board {grid.width:,} wide and {grid.height:,} high"
    elif grid and grid.width and grid.height:
        # The newlines are drawn only if one of them is wrong.
        has_newlines = grid.glyphs is None and grid.stride == grid.width + 1
        columns = ((offset - grid.offset) % grid.stride for offset in wrong)
        width = grid.stride if has_newlines and grid.width in columns else grid.width
        places = {
            grid.offset + row * grid.stride + col: (row, col)
            for row in range(grid.height)
            for col in range(width)
        }
        on_board = [places[offset] for offset in wrong if offset in places]
        if max(places) < len(data) and (on_board or not wrong):
            symbols = [_symbol(data[offset], grid) for offset in places]
            rows = [symbols[at : at + width] for at in range(0, len(symbols), width)]
            return draw_board(rows, caption, marks=dict.fromkeys(on_board, "red"))
    elif grid and not wrong:
        caption += ", a board with no " + ("columns" if grid.height else "rows")
    if not data:
        return note(f"{caption}: no bytes")
    start = max(0, min(wrong[0] - 4, len(data) - SHOWN_BYTES)) if wrong else 0
    offsets = range(start, min(start + SHOWN_BYTES, len(data)))
    if len(offsets) < len(data):
        caption += f" (bytes {offsets[0]} to {offsets[-1]} of {len(data)})"
    as_text = is_text(data) and (grid.glyphs is None if grid else any(data))
    cells = [chr(data[at]) if as_text else f"{data[at]:02x}" for at in offsets]
    marks = {(0, at - start): "red" for at in wrong if at in offsets}
    caption += "" if as_text else ", in hex"
    return draw_board([cells], caption, marks=marks, numbers=False, size=26)


def _symbol(byte: int, grid: Grid) -> str:
    if grid.glyphs is not None:
        return grid.glyphs.get(byte, f"{byte:02x}")
    return chr(byte) if 32 <= byte < 127 or byte in b"\0\n" else f"{byte:02x}"


def _text(data: bytes, caption: str, focus: int = 0) -> Picture:
    """Lines of text round `focus`, with the ends of lines and stray bytes made visible."""
    lines = data.splitlines(keepends=True)
    start = max(0, data.count(b"\n", 0, focus) - SHOWN_LINES // 2)
    shown = [repr(line[:120])[2:-1] for line in lines[start : start + SHOWN_LINES]]
    if len(shown) < len(lines):
        caption += f" (from line {start + 1} of {len(lines)})"
    return stacked(caption, preformatted("\n".join(shown) or "(nothing)"))


def _stepper(failure: Failure, lesson: int | None) -> Iterator[Picture]:
    from mslib.views import stepper

    trace = failure.trace
    if trace is None or not len(trace):
        return
    if isinstance(failure.case, GameCase) and (begins := move_begins(failure.case, trace)):
        yield note("The stepper is open where your program has just read that move.")
        yield stepper(trace, begins + 1)
        return
    if failure.step is not None:
        yield note("The stepper is open at the line named above. Go back to see what led to it.")
    start = len(trace) if failure.step is None else min(failure.step + 1, len(trace))
    hide = "bytes hex" if lesson in LESSONS_BEFORE_HEX else ""
    # The recording's own step limit is not the one that the answer was held to.
    findings = (each for each in trace.findings if each.kind != "step-limit")
    start = start if trace.finished or failure.step is not None else 0
    yield stepper(trace, start, hide=hide, findings=findings)
