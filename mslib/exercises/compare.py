"""What a run left behind against what its case expects, and the step that made the difference."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import zip_longest
from math import isclose, isnan
from typing import Any

from mslib.arm64.floats import float_text, to_bits, to_float
from mslib.arm64.registers import FLAG_BITS, NICKNAMES, VIEWS
from mslib.base import plural
from mslib.exercises.cell_sets import CellSet, show_difference
from mslib.exercises.spec import At, Case, Expectation, Near, Satisfies, as_bytes
from mslib.machine import Finding, Grid, Trace
from mslib.machine.arguments import pack, unpack
from mslib.machine.structures import ELEMENT_CODES, Member, Packed, packed_array

FLAGS = tuple(FLAG_BITS)
STREAMS = {"stdout": 1, "stderr": 2}
_NO_FILE = "no file"
_SKIPPED = (
    "\nThis line was the last to set it, and may be right. Look at what it was given, and step "
    "on from here: a branch may have skipped the line that should have changed it."
)


@dataclass(frozen=True)
class Mismatch:
    """One wrong result. Where the expectation is not a plain value, it is put in words."""

    name: str
    expected: int | bytes | str
    actual: int | bytes | str
    address: int | None = None
    grid: Grid | None = None
    is_file: bool = False

    @property
    def is_stream(self) -> bool:
        """Whether it is lines of text that the program wrote out."""
        return self.is_file or self.name in STREAMS

    @property
    def offsets(self) -> list[int]:
        """Where the bytes differ."""
        expected, actual = self.expected, self.actual
        if not (isinstance(expected, bytes) and isinstance(actual, bytes)):
            return []
        pairs = enumerate(zip_longest(expected, actual))
        return [at for at, (wanted, got) in pairs if wanted != got]

    @property
    def members(self) -> list[tuple[str, str, str]]:
        """In a structure, each field that differs: its name, what it should be, and what it is."""
        expected, actual = self.expected, self.actual
        if not (isinstance(expected, Packed) and isinstance(actual, bytes)):
            return []
        rows = (
            (each.name, show_value(each.value_in(expected)), show_value(each.value_in(actual)))
            for each in expected.structure
        )
        return [row for row in rows if row[1] != row[2]]


def register_bits(name: str) -> int | None:
    """A register's width, or None if the name is not a register's."""
    # A buffer may be called `fp` or `lr`.
    return VIEWS[name].bits if name in VIEWS and name not in (*NICKNAMES, "nzcv") else None


def mismatches(case: Case, trace: Trace) -> Iterator[Mismatch]:
    expect = case.expect
    if trace.exit_code is not None and case.judge is None:
        expect = {**expect, "exit_code": expect.get("exit_code", 0)}
    for name, wanted in expect.items():
        if isinstance(wanted, Mapping):
            each = (_compare_file(file, as_bytes(text), trace) for file, text in wanted.items())
            yield from filter(None, each)
        elif found := _compare(name, as_bytes(wanted), trace):
            yield found


def _compare_file(name: str, wanted: bytes | Satisfies | None, trace: Trace) -> Mismatch | None:
    actual = trace.files.get(name)
    if actual is None or wanted is None:
        states = [_NO_FILE if each is None else "a file" for each in (wanted, actual)]
        return None if actual is wanted else Mismatch(name, states[0], states[1], is_file=True)
    if isinstance(wanted, Satisfies):
        return (
            None
            if wanted.accepts(actual)
            else Mismatch(name, wanted.description, actual, is_file=True)
        )
    return None if actual == wanted else Mismatch(name, wanted, actual, is_file=True)


def _is_close(actual: float, wanted: float, within: float) -> bool:
    return isclose(actual, wanted, rel_tol=within) or (isnan(actual) and isnan(wanted))


def _compare_float(name: str, wanted: Near, trace: Trace) -> Mismatch | None:
    assert isinstance(wanted.value, int | float)
    bits = min(VIEWS[name].bits, 64)
    expected = to_bits(wanted.value, bits)
    if _is_close(trace.float(name), to_float(expected, bits), wanted.within):
        return None
    about = "about " * (wanted.within > 0)
    actual = trace.register(name) & (1 << bits) - 1
    return Mismatch(name, about + float_text(expected, bits), float_text(actual, bits))


def _compare_list(name: str, wanted: Near, trace: Trace) -> Mismatch | None:
    assert isinstance(wanted.value, Sequence)
    region, count = trace.region(name), len(wanted.value)
    element = region.element or "uint8"
    actual = trace.values(name)[:count]
    if len(actual) < count:
        raise ValueError(f"expect holds more items than the list {name!r} does")
    expected = unpack(pack(wanted.value, element), element)
    # An item that is near enough is shown as right.
    shown = [
        got if isinstance(got, float) and _is_close(got, item, wanted.within) else item
        for got, item in zip(actual, expected, strict=True)
    ]
    sides = [packed_array(each, ELEMENT_CODES[element]) for each in (shown, actual)]
    return None if sides[0] == sides[1] else Mismatch(name, sides[0], sides[1], region.address)


def _compare(name: str, wanted: Any, trace: Trace) -> Mismatch | None:
    if isinstance(wanted, float | list | Near):
        near = wanted if isinstance(wanted, Near) else Near(wanted, within=0)
        return (_compare_float if register_bits(name) else _compare_list)(name, near, trace)
    actual: int | bytes
    address, grid, bits = None, None, register_bits(name)
    if bits:
        actual = trace.register(name)
        if isinstance(wanted, int):
            # Shown signed if that is how the exercise thinks of it.
            actual = trace.register(name, signed=wanted < 0)
        elif isinstance(wanted, bytes):
            actual = actual.to_bytes(bits // 8, "little")[: len(wanted)]
    elif name in FLAGS:
        actual = flag(trace, name)
    elif name in STREAMS:
        actual = getattr(trace, name)
    elif name == "exit_code":
        if trace.exit_code is None:
            return Mismatch(name, "set by the `exit` system call", "never set")
        actual = trace.exit_code
    elif region := next((each for each in trace.regions if each.name == name), None):
        address, grid, actual = region.address, region.grid, trace.buffer(name)
        if isinstance(wanted, bytes):
            if len(wanted) > len(actual):
                raise ValueError(f"expect holds more bytes than the buffer {name!r} does")
            actual = actual[: len(wanted)]
    else:
        return _compare_label(name, wanted, trace)

    if isinstance(wanted, Satisfies):
        right = wanted.accepts(actual)
        return None if right else Mismatch(name, wanted.description, actual, address, grid)
    if isinstance(wanted, At):
        assert isinstance(actual, int)
        if actual == trace.region(wanted.buffer).address + wanted.offset:
            return None
        return Mismatch(name, _place(wanted.buffer, wanted.offset), _pointer(actual, trace))
    return None if actual == wanted else Mismatch(name, wanted, actual, address, grid)


def _compare_label(name: str, wanted: Expectation, trace: Trace) -> Mismatch | None:
    if not isinstance(wanted, bytes):
        raise ValueError(f"expect names {name!r}, which is no register, flag, buffer or stream")
    address = trace.program.symbols.get(name)
    try:
        actual = None if address is None else trace.read(address, len(wanted))
    except ValueError:
        actual = None
    if actual is None:
        return Mismatch(name, f"a label with room for {len(wanted)} bytes", "missing or too small")
    return None if actual == wanted else Mismatch(name, wanted, actual, address)


def flag(trace: Trace, name: str) -> int:
    return int(trace.register("nzcv") & FLAG_BITS[name] > 0)


def _place(name: str, offset: int) -> str:
    return f"the address of `{name}` {'-' if offset < 0 else '+'} {abs(offset)}"


def _pointer(address: int, trace: Trace) -> str:
    found = trace.locate(address)
    return _place(found[0].name, found[1]) if found else show_number(address)


def show_number(value: int) -> str:
    """In decimal, with whichever other reading is likely to explain it."""
    for bits in (32, 64):
        if (1 << bits) - 0x10000 <= value < 1 << bits:
            return f"{value:#x} ({value - (1 << bits)} if signed)"
    if abs(value) >= 0x10000:
        return f"{value:#x}"
    return f"{value} ({value:#x})" if value > 9 else str(int(value))


def show_value(value: int | float) -> str:
    return repr(value) if isinstance(value, float) else show_number(value)


def is_text(data: bytes) -> bool:
    return all(32 <= byte < 127 or byte in b"\0\n" for byte in data)


def _show_bytes(mismatch: Mismatch, offset: int) -> list[str]:
    """The actual and the expected byte: as characters only where the buffer holds text."""
    actual, expected, grid = mismatch.actual, mismatch.expected, mismatch.grid
    assert isinstance(expected, bytes) and isinstance(actual, bytes)
    if grid.glyphs is None if grid else is_text(expected) and expected.strip(b"\0"):
        return [_character(each[offset : offset + 1]) for each in (actual, expected)]
    glyphs = (grid.glyphs if grid else None) or {}
    return [
        show_number(byte) + (f", drawn as `{glyphs[byte]}`" if glyphs.get(byte, "").strip() else "")
        for byte in (actual[offset], expected[offset])
    ]


def _character(data: bytes) -> str:
    if not data:
        return "the end"
    names = {0: "a NUL", 10: "a newline", 32: "a space", 96: "a backtick"}
    letter = names.get(data[0], f"`{chr(data[0])}`" if 32 < data[0] < 127 else "")
    return f"{data[0]} ({letter})" if letter else show_number(data[0])


def explain(mismatch: Mismatch, trace: Trace) -> Finding:
    """The mismatch in words. A full recording also gives the step that left the wrong value."""
    name, expected, actual = mismatch.name, mismatch.expected, mismatch.actual
    step = None
    if offsets := mismatch.offsets:
        assert isinstance(expected, bytes) and isinstance(actual, bytes)
        offset = offsets[0]
        if trace.recorded:
            step, offset = _first_wrong_byte(mismatch, trace)
        if mismatch.is_stream:
            message = _stream_message(mismatch, offset, trace)
        elif member := isinstance(expected, Packed) and expected.structure.member_at(offset):
            message = _member_message(mismatch, member)
        else:
            got, wanted = _show_bytes(mismatch, offset)
            message = f"{_byte_name(mismatch, offset)} is {got}, but should be {wanted}."
    else:
        if trace.recorded and not mismatch.is_file:
            step = _last_change(name, trace)
        subject = {"exit_code": "The exit status"}.get(name, f"`{name}`")
        subject = f"The {name} flag" if name in FLAGS else subject
        if isinstance(actual, bytes):
            message = f"{subject} should be {expected!s}, and is not."
        elif actual == _NO_FILE:
            message = f"There should be a file `{name}`, and there is none."
        elif expected == _NO_FILE:
            message = f"There should be no file `{name}`, and there is one."
        elif isinstance(expected, CellSet) and isinstance(actual, int):
            message = f"{subject} {show_difference(actual, expected)}."
        else:
            got, wanted = (v if isinstance(v, str) else show_number(v) for v in (actual, expected))  # type: ignore[arg-type]
            message = f"{subject} is {got}, but should be {wanted}."
            message += _lost_sign(mismatch) or _leftover_pointer(mismatch, trace)
            message += _not_a_double(name, trace)
    if step is not None:
        if not offsets and any(each.instruction.flow == "branch" for each in trace[step + 1 :]):
            message += _SKIPPED
        return Finding("wrong-result", trace[step].line, message, step)
    written_here = offsets and mismatch.address is not None or register_bits(name)
    if trace.recorded and written_here:
        message += " Your code never wrote to it."
    return Finding("wrong-result", None, message, None)


def _is_zero_extended(actual: object, expected: object) -> bool:
    """Whether a negative number is right in its low 32 bits, and has zeros above them."""
    return isinstance(expected, int) and expected < 0 and actual == expected + (1 << 32)


def _lost_sign(mismatch: Mismatch) -> str:
    """A negative result left in a `w` register would otherwise read as "-1, but should be -1"."""
    name = mismatch.name
    if not (name.startswith("x") and _is_zero_extended(mismatch.actual, mismatch.expected)):
        return ""
    return (
        f" Only its low 32 bits are right: writing `w{name[1:]}` clears the top half. "
        f"`sxtw {name}, w{name[1:]}` copies the sign there."
    )


def _not_a_double(name: str, trace: Trace) -> str:
    """A float or a small integer reads as a double so tiny that no task would ask for it."""
    if not (name[0] == "d" and register_bits(name) and 0 < trace.register(name) < 1 << 32):
        return ""
    return (
        f" Its top half is 0, so it holds a float or a whole number. `fcvt {name}, s{name[1:]}` "
        "widens a float, and `scvtf` converts a whole number."
    )


def _leftover_pointer(mismatch: Mismatch, trace: Trace) -> str:
    """A result that was never moved into its register leaves the argument's address there."""
    actual, expected = mismatch.actual, mismatch.expected
    if not (isinstance(actual, int) and isinstance(expected, int)) or trace.locate(expected):
        return ""
    found = trace.locate(actual)
    if not found or found[0].kind != "buffer" or not -1 <= found[1] <= found[0].size:
        return ""
    return f" It holds {_place(found[0].name, found[1])}. Is your result in another register?"


def _member_message(mismatch: Mismatch, member: Member) -> str:
    assert isinstance(mismatch.expected, bytes) and isinstance(mismatch.actual, bytes)
    got, wanted = (member.value_in(each) for each in (mismatch.actual, mismatch.expected))
    name, place = mismatch.name, f"at `{mismatch.name}` + {member.offset}"
    subject = f"`{name}{member.name}`" if member.name.startswith("[") else f"`{member.name}`"
    message = f"{subject}, {place}, is {show_value(got)}, but should be {show_value(wanted)}."
    if _is_zero_extended(got, wanted):
        message += " Only its low 32 bits are right: writing a w register clears the top half."
    return message


def _byte_name(mismatch: Mismatch, offset: int) -> str:
    grid = mismatch.grid
    if grid is not None and grid.stride > 0:
        row, col = divmod(offset - grid.offset, grid.stride)
        if 0 <= row < grid.height and col < grid.width:
            return f"Row {row}, column {col} of `{mismatch.name}` (byte {offset})"
    return f"Byte {offset} of `{mismatch.name}`"


def _stream_message(mismatch: Mismatch, offset: int, trace: Trace) -> str:
    name, expected, actual = mismatch.name, mismatch.expected, mismatch.actual
    assert isinstance(expected, bytes) and isinstance(actual, bytes)
    if mismatch.is_file:
        name = f"the file `{name}`"
    elif not actual:
        how = (
            f" To print there, `svc #0` needs 64 in x8, {STREAMS[name]} in x0, the address in x1 "
            "and the length in x2."
        )
        uses_library = trace.program.imports or (trace.has_caller and trace.is_process)
        return f"Your program printed nothing on {name}.{'' if uses_library else how}"
    line = expected.count(b"\n", 0, offset) + 1
    got, wanted = (_character(each[offset : offset + 1]) for each in (actual, expected))
    length = plural(offset, "byte")
    if offset == len(actual):
        return (
            f"Your output stops after {length}, on line {line} of {name}. It needs {wanted} next."
        )
    if offset == len(expected):
        where = f"{'in' if mismatch.is_file else 'on'} {name}"
        return f"Your output {where} should stop after {length}, but goes on with {got}."
    return f"Byte {offset}, on line {line} of {name}, is {got}, but should be {wanted}."


def _first_wrong_byte(mismatch: Mismatch, trace: Trace) -> tuple[int | None, int]:
    """The earliest step whose wrong byte was never put right, and that byte's offset."""
    offsets = mismatch.offsets
    if mismatch.is_file:
        return None, offsets[0]
    if mismatch.name in STREAMS:
        return _printing_step(STREAMS[mismatch.name], offsets[0], trace), offsets[0]
    if mismatch.address is None:
        return _last_change(mismatch.name, trace), offsets[0]
    writes = ((trace.last_write(mismatch.address + offset), offset) for offset in offsets[:64])
    return min(((s, at) for s, at in writes if s is not None), default=(None, offsets[0]))


def _printing_step(stream: int, offset: int, trace: Trace) -> int | None:
    printed = 0
    for text in trace.console:
        printed += len(text.data) * (text.stream == stream)
        if printed > offset:
            return text.step
    return None


def _last_change(name: str, trace: Trace) -> int | None:
    if name == "exit_code":
        return len(trace) - 1 if trace.exit_code is not None else None
    if name in FLAGS:
        name = "nzcv"
    elif not register_bits(name):
        return None
    else:
        name = VIEWS[name].register
    steps = reversed(range(len(trace)))
    return next((index for index in steps if name in trace[index].instruction.writes), None)
