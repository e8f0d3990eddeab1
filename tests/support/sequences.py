"""Seeded random instruction sequences that mix set and unset values, for property tests."""

import random

_PATTERNS = (
    "mov {x}, #{n}",
    "mov {w}, #{n}",
    "mov {x}, {x}",
    "mov {w}, {w}",
    "movk {x}, #{n}, lsl #16",
    "add {x}, {x}, {x}",
    "adds {w}, {w}, #{n}",
    "subs {x}, {x}, {x}",
    "and {x}, {x}, {x}",
    "ands {w}, {w}, #0xf0",
    "orr {w}, {w}, #0xff",
    "eor {x}, {x}, {x}",
    "mul {w}, {w}, {w}",
    "lsl {x}, {x}, #{n}",
    "asr {x}, {x}, #{n}",
    "ubfx {x}, {x}, #4, #8",
    "bfi {x}, {x}, #8, #8",
    "sxtb {x}, {w}",
    "cmp {x}, {x}",
    "tst {w}, #1",
    "ccmp {w}, #3, #4, {c}",
    "csel {x}, {x}, {x}, {c}",
    "cset {w}, {c}",
    "str {x}, [sp, #{s}]",
    "strb {w}, [sp, #{s}]",
    "stp {w}, {w}, [sp, #{s}]",
    "ldr {x}, [sp, #{s}]",
    "ldrb {w}, [sp, #{s}]",
    "ldrsb {x}, [sp, #{s}]",
    "ldp {x}, {x}, [sp, #{s}]",
    "ldr q{v}, [sp]",
    "movi v{v}.16b, #{n}",
    "ins v{v}.s[1], {w}",
    "add v{v}.16b, v{v}.16b, v{v}.16b",
    "umov {w}, v{v}.b[5]",
    "fcmp d{v}, d{v}",
)


def sequence(seed, length=24):
    """A fragment that starts by making room on the stack. Give it x0 and x1."""
    chance = random.Random(seed)
    choices = {
        "x": ["x0", "x1", "x2", "x3", "x9"],
        "w": ["w0", "w1", "w2", "w3", "w9"],
        "v": "012",
        "n": range(1, 40),
        "s": (0, 8, 16),
        "c": ("eq", "lo", "lt", "mi"),
    }

    class Fresh:
        def __getitem__(self, kind):
            return chance.choice(choices[kind])

    lines = ["sub sp, sp, #32"]
    while len(lines) < length:
        line = chance.choice(_PATTERNS).format_map(Fresh())
        if not (line.startswith("ldp") and line[4:6] == line[8:10]):
            lines.append(line)
    return "\n".join(lines)
