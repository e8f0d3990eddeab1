"""What Unicorn calls each register, and what each holds before the program sets it."""

from unicorn import arm64_const

from mslib.arm64.registers import ALL, ALL_FLAGS, GENERAL, SAVED_VECTORS, SCRATCH, VECTOR

UNICORN_ID: dict[str, int] = {
    name: getattr(arm64_const, "UC_ARM64_REG_" + name.upper().replace("V", "Q", name in VECTOR))
    for name in (*ALL, "pc")
}


def _rubbish(number: int) -> int:
    return 0xBAD0_0000_0000_0000 | (0x9E37_79B9_7F4B * (number + 7)) % (1 << 48)


# Zeroes would hide a forgotten `mov w5, #0`. No two are alike, and none is a usable address.
RUBBISH = {
    **{name: _rubbish(n) for n, name in enumerate(GENERAL)},
    **{name: _rubbish(n + 32) << 64 | _rubbish(n + 64) for n, name in enumerate(VECTOR)},
    "nzcv": 0,
}

_LOW, _WHOLE = (1 << 64) - 1, (1 << 128) - 1
SPOILT_BY_ANY_CALL = {
    **dict.fromkeys(SCRATCH[1:], _LOW),
    **dict.fromkeys(VECTOR[1:], _WHOLE),
    **dict.fromkeys(SAVED_VECTORS, _WHOLE - _LOW),
    "nzcv": ALL_FLAGS,
}
"""The bits that a function may change, but for x0 and v0, which may hold its result."""
SPOILT_BY_THE_LIBRARY = {"x0": _LOW, "v0": _WHOLE, **SPOILT_BY_ANY_CALL}
SPOILT = {name: RUBBISH[name] for name in SPOILT_BY_THE_LIBRARY if name not in SAVED_VECTORS}
"""What a run with `spoil` finds in the scratch registers after a library call."""
