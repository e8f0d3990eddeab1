"""Short whole programs for tests, written on one line with ` | ` between statements."""

from mslib import assemble

DATA = r"""
d: .asciz "%d\n"
s: .asciz "%s\n"
f: .asciz "%f\n"
in: .asciz "%d"
word: .asciz "mine"
r: .asciz "r"
w: .asciz "w"
.balign 8
n: .word 5
m: .word 7
room: .skip 16
"""
_BEFORE = ".global main; main: stp x29, x30, [sp, #-64]!; stp x19, x20, [sp, #16]; "
_AFTER = "mov w0, #0\nleave: ldp x19, x20, [sp, #16]\nldp x29, x30, [sp], #64\nret"


def main_source(body, data="", functions=""):
    """The body starts on line 2. It may use x19, x20 and the 32 bytes at sp + 32."""
    parts = (_BEFORE, body, _AFTER, functions, ".data", DATA, data, "")
    return "\n".join(parts).replace(" | ", "\n")


def main(body, data="", functions=""):
    return assemble(main_source(body, data, functions))
