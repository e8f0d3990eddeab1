"""The conditions that follow `b.`, and end `csel` and its kind."""

from typing import NamedTuple

from mslib.arm64.registers import ALL_FLAGS, FLAG_BITS


class Condition(NamedTuple):
    name: str
    title: str
    meaning: str
    """When it holds, after `cmp a, b`."""
    flags: str
    example: tuple[int, int]
    """An `a` and a `b`, of 32 bits, for which it holds."""
    synonym: str = ""


CONDITIONS = (
    Condition("eq", "equal", "a == b", "Z == 1", (3, 3)),
    Condition("ne", "not equal", "a != b", "Z == 0", (3, 5)),
    Condition("lo", "lower", "a < b, unsigned", "C == 0", (3, 5), "cc"),
    Condition("ls", "lower or same", "a <= b, unsigned", "C == 0 or Z == 1", (5, 5)),
    Condition("hi", "higher", "a > b, unsigned", "C == 1 and Z == 0", (-1, 5)),
    Condition("hs", "higher or same", "a >= b, unsigned", "C == 1", (-1, 5), "cs"),
    Condition("lt", "less than", "a < b, signed", "N != V", (-1, 5)),
    Condition("le", "less or equal", "a <= b, signed", "Z == 1 or N != V", (5, 5)),
    Condition("gt", "greater than", "a > b, signed", "Z == 0 and N == V", (5, 3)),
    Condition("ge", "greater or equal", "a >= b, signed", "N == V", (5, 5)),
    Condition("mi", "minus", "a - b has its top bit set", "N == 1", (3, 5)),
    Condition("pl", "plus or zero", "a - b has its top bit clear", "N == 0", (5, 3)),
    Condition("vs", "overflow set", "a - b overflows, signed", "V == 1", (-(2**31), 1)),
    Condition("vc", "overflow clear", "a - b fits, signed", "V == 0", (5, 3)),
)

ENCODED = "eq ne hs lo mi pl vs vc hi ls ge lt gt le al nv".split()  # noqa: SIM905
"""By their number in an instruction. Each has its opposite beside it; the last two always hold."""
BY_NAME = {name: each for each in CONDITIONS for name in (each.name, each.synonym) if name}
"""Every condition that can fail, under each of its names."""
NAMES = (*BY_NAME, *ENCODED[-2:])


def opposite(name: str) -> str:
    return ENCODED[ENCODED.index(BY_NAME[name].name) ^ 1]


def holds(name: str, nzcv: int) -> bool:
    if name not in BY_NAME:
        return True
    n, z, c, v = (bool(nzcv & bit) for bit in FLAG_BITS.values())
    test, negated = divmod(ENCODED.index(BY_NAME[name].name), 2)
    return (z, c, n, v, c and not z, n == v, n == v and not z)[test] != negated


def depends_on(name: str, nzcv: int, flags: int) -> bool:
    """Whether other values of these bits of `nzcv` could change the answer."""
    every = range(0, ALL_FLAGS + 1, min(FLAG_BITS.values()))
    return len({holds(name, nzcv ^ (other & flags)) for other in every}) > 1
