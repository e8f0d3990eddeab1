"""What Unicorn calls each register, and what each holds before the program sets it."""

from unicorn import arm64_const

from mslib.arm64.registers import ALL, GENERAL, VECTOR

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
