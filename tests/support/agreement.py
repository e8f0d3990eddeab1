"""Whether the words for a value say what a trace holds."""

from mslib.arm64.registers import FLAG_BITS, view


def digits(trace, name, steps):
    """Hexadecimal, with `?` for each digit that has an unset bit."""
    value, mask = trace.state(steps).register(name), trace.unset(name, steps)
    shifts = range(view(name).bits - 4, -4, -4)
    return "".join("?" if mask >> at & 15 else f"{value >> at & 15:x}" for at in shifts)


def flags(trace, steps):
    value, mask = trace.state(steps).registers["nzcv"], trace.unset("nzcv", steps)
    return ["?" if mask & bit else str(int(value & bit > 0)) for bit in FLAG_BITS.values()]


def agrees(shown, trace, name, steps):
    part, mask = view(name), trace.unset(name, steps)
    if not digits(trace, name, steps).strip("?"):
        return shown == "unset"
    if mask:
        return shown == f"partly unset: 0x{digits(trace, name, steps)}"
    return int(shown, 0) & part.mask == trace.state(steps).register(name)
