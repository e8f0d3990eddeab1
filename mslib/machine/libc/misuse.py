"""Arguments that glibc would take in silence, though they cannot be what was meant."""

from functools import lru_cache

from mslib.arm64.floats import to_bits
from mslib.asm.program import Program
from mslib.machine.memory import ARGV_START
from mslib.machine.request import Request
from mslib.machine.suspects import last_writer, takes_address


def check_printed(call: Request, letter: str) -> None:
    """Look at the value that `printf` has just taken for a conversion."""
    passed, setup = call.latest, call.process.setup
    name, register, value = f"`{passed.name}`", passed.register, passed.value
    if isinstance(value, float):
        writer = 0 < to_bits(value) < 1 << 32 and _writer_of(setup.program, call.site, register)
        if writer and writer[0] == "s":
            call.complain(
                f"takes a double from {register} for {name}, but was given a float in {writer}",
                f"printf takes only doubles. Widen it first: `fcvt {register}, {writer}`.",
            )
    elif letter in "dic" and (label := _address_in(setup.program, call.site, register)):
        if register[0] == "w":
            call.complain(
                f"was given the address of `{label}` in {register} for {name}, not what is there",
                f"Load the value first, as in `ldr{'b' * (letter == 'c')} {register}, "
                f"[x{register[1:]}]`. To print an address, use %p.",
            )
    elif letter in "diucs":
        _check_left_over(call)


def _check_left_over(call: Request) -> None:
    """`main` starts with x1 and x2 set, which would hide that its first call lacks them."""
    process, passed = call.process, call.latest
    if process.calls > 1 or passed.register[1:] not in ("1", "2"):
        return
    whole = f"x{passed.register[1:]}"
    if process.register(whole) == process.setup.registers.get(whole, 0) >= ARGV_START:
        call.complain(
            f"takes the argument for `{passed.name}` from {passed.register}, which still holds "
            "the address that `main` was given",
            "Set it first. For an argument of the program, load its pointer from `argv`.",
        )


@lru_cache(maxsize=1024)
def _writer_of(program: Program, site: int, register: str) -> str:
    """The name by which a register was set, just before a call."""
    writer = last_writer(program, site, register)
    return writer.operands[0] if writer else ""


@lru_cache(maxsize=1024)
def _address_in(program: Program, site: int, register: str) -> str | None:
    writer = last_writer(program, site, register)
    return takes_address(program, writer) if writer else None


def check_scanned(call: Request, address: int, size: int) -> None:
    """Look at where `scanf` is about to store a number."""
    program, passed = call.process.setup.program, call.latest
    _check_left_over(call)
    label = _address_in(program, call.site, passed.register)
    runs = program.declared.get(label or "", ())
    if not runs or runs[0].address != address or runs[0].width == size:
        return
    first, is_float = runs[0], passed.type in ("float *", "double *")
    too_wide = first.kind in ("int", "float") and first.size == first.width < size
    if (too_wide and _is_followed(program, address, size)) or (is_float and first.kind == "float"):
        call.complain(
            f"stores {size} bytes for `{passed.name}` at `{label}`, the address in "
            f"{passed.register}, which was declared with {first.width}",
            "%d and %f store 4 bytes, for a `.word` or a `.float`. "
            "%ld and %lf store 8, for a `.quad` or a `.double`.",
        )


def _is_followed(program: Program, address: int, size: int) -> bool:
    return any(address < other < address + size for other in program.symbols.values())
