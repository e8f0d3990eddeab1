from itertools import product

from mslib.exercises import (
    Case,
    Spec,
    byte_strings,
    holding,
    one_of,
    rules,
)


def sums(row: bytes) -> bytes:
    return bytes(row[lane : lane + 3].count(b"*") for lane in range(8))


def case(row: bytes) -> Case:
    return Case(registers={"x0": holding(row, "row")}, expect=lambda: {"x1": sums(row)})


ROWS = sorted(map(bytes, product(b" *", repeat=10)), key=lambda row: row.count(b"*"))

spec = Spec(
    title="Eight sums at once",
    lesson=11,
    order=40,
    task="x0 points at ten cells, each a space or a mine. In each lane k of x1, leave the number "
    "of mines among cells k, k + 1 and k + 2. Use no branch, and at most 10 instructions.",
    inputs=one_of(*ROWS[:56], *ROWS[56::9], ROWS[-1]).within(byte_strings(b" *", 10, 10)),
    case=case,
    rules=[rules.no_branches(), rules.no_vectors(), rules.max_instructions(10)],
    hints=[
        "Load eight bytes three times: from `[x0]`, `[x0, #1]` and `[x0, #2]`.",
        "Mask each with `#0x0202020202020202`, add them, and halve the sum with `lsr`.",
        "For par, add first and mask once: bits 1 and 2 of each lane hold its count.",
    ],
    explanation="Three cells add up to 126 at most, so no lane carries into the next, and the "
    "trick that counted one column counts eight.",
)
