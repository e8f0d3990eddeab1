"""The course on one page."""

from collections.abc import Sequence

from mslib.arm64.conditions import CONDITIONS
from mslib.machine.reference import TOPICS, entries
from mslib.views.highlighting import highlight
from mslib.views.layout import align
from mslib.views.picture import Picture, escape

Rows = Sequence[Sequence[str]]

_REGISTERS = [
    ("x0 to x30", "64 bits each"),
    ("w0 to w30", "low halves; a write clears the top"),
    ("xzr, wzr", "always 0"),
    ("x0 to x7", "arguments; the result in x0"),
    ("x0 to x17", "scratch: a call may change them"),
    ("x18", "the platform's: leave it alone"),
    ("x19 to x28", "saved: hand them back as found"),
    ("x29, x30", "frame pointer, return address"),
    ("sp", "a multiple of 16; nothing below it"),
    ("d0, s0", "a double, a float; arguments to d7"),
    ("v0 to v31", "128 bits; d8 to d15 are saved"),
]
_ADDRESSES = [
    ("[x1]", "x1"),
    ("[x1, #8]", "x1 + 8"),
    ("[x1, x2]", "x1 + x2"),
    ("[x1, x2, lsl #3]", "x1 + x2 * 8, for 8 bytes"),
    ("[x1], #8", "x1, and then x1 += 8"),
    ("[x1, #8]!", "x1 += 8, and then x1"),
]
_FRAME = [
    ("stp x29, x30, [sp, #-32]!", "make the frame"),
    ("mov x29, sp", ""),
    ("stp x19, x20, [sp, #16]", "save"),
    ("bl label", "the work"),
    ("ldp x19, x20, [sp, #16]", "restore"),
    ("ldp x29, x30, [sp], #32", "take it down"),
    ("ret", ""),
]
_DATA = [
    (".data", "or .section .rodata, .bss, .text"),
    (".word 1, 2", "4 bytes each; also .byte, .quad"),
    ('.asciz "%d"', "text and a NUL; .double 0.1"),
    ("adrp x0, label", "its page, and then..."),
    ("add x0, x0, :lo12:label", "its address"),
]
_LIBRARY = [
    ("main", "w0 = argc, x1 = argv"),
    ("printf", "%d w, %ld x, %s address, %f d"),
    ("scanf", "addresses, for %d, %ld, %lf, %s"),
    ("malloc, free", "x0 = size; x0 = the block"),
    ("svc #0", "x8 = 63 read, 64 write, 93 exit"),
]
_BOARD = [
    ("stride", "width + 1, for the newline"),
    ("offset", "row * stride + column"),
    ("neighbours", "±1, ±stride, ±stride ± 1"),
    *((repr(symbol), f"{ord(symbol)}, or {ord(symbol):#04x}") for symbol in "\n *0"),
]
_NOTEBOOK = [
    ("%%arm64 x0=5", "step through this cell"),
    ("%ref ldrb", "explain an instruction"),
    ("%hint NAME", "a hint; or %solution NAME"),
    ("%progress", "what is done, and what is next"),
]


def cheat_sheet() -> Picture:
    conditions = [(c.name, c.meaning) for c in CONDITIONS[:10]]
    boxes = [
        _box("Registers", _REGISTERS, code=False),
        _forms("moving", "mov movk adr sxtw"),
        _forms("arithmetic", "add sub subs neg mul madd msub udiv adc"),
        _forms("bits", "and orr eor bic lsl lsr asr ubfx clz"),
        _forms("memory", "ldrb strb ldrh ldr str ldrsb"),
        _box("Addresses", _ADDRESSES, code=False),
        _forms("comparing", "cmp tst csel cset cinc"),
        _box("Conditions, after cmp a, b", conditions),
        _box("Branches", [("b.eq label", "go to label if eq"), *_first("b cbz tbz bl ret")]),
        _box("A function that calls another", _FRAME),
        _box("Data", _DATA),
        _box("The C library and Linux", _LIBRARY, code=False),
        _forms("floats", "fadd fmul fdiv fcmp scvtf fcvtzs"),
        _forms("vectors", "movi ld1 cmeq cnt addv"),
        _box("The board", _BOARD, code=False),
        _box("In a notebook", _NOTEBOOK, code=False),
    ]
    html = f"<div class=ms-sheet>{''.join(box.html for box in boxes)}</div>"
    return Picture(html, "\n\n".join(box.text for box in boxes), ("listing.css", "reference.css"))


def _first(names: str) -> Rows:
    return [entries()[name].forms[0] for name in names.split()]


def _forms(topic: str, names: str) -> Picture:
    return _box(TOPICS[topic], _first(names))


def _box(title: str, rows: Rows, *, code: bool = True) -> Picture:
    body = "".join(
        f"<tr><td><span class=ms-code>{highlight(left)[0] if code else escape(left)}</span>"
        f"<td>{escape(right)}"
        for left, right in rows
    )
    html = f"<section><strong>{escape(title)}</strong><table>{body}</table></section>"
    return Picture(html, f"{title}\n{align(rows)}")
