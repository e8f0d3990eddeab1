"""Everything that is settled before the first instruction runs."""

import difflib
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache

from mslib.arm64.registers import ARGUMENTS, GENERAL, VECTOR, view
from mslib.asm import c_library
from mslib.asm.program import Program
from mslib.machine import limits
from mslib.machine.arguments import Argument, Array, Buffer, Float32, Int32, fit, fit_float, pack
from mslib.machine.entry import default_entry, end_of_code, process_entry
from mslib.machine.finding import KINDS
from mslib.machine.memory import (
    ARGV_START,
    BUFFER_OFFSET,
    BUFFER_SPACING,
    RETURN_ADDRESS,
    STACK_RUBBISH,
    STACK_TOP,
    Region,
    heap_areas,
)
from mslib.machine.registers import RUBBISH
from mslib.machine.startup import Arguments, library_data

UPPER_HALF = 0xFFFF_FFFF << 32
_HEAP_AREAS = {rubbish: heap_areas(rubbish) for rubbish in (0, STACK_RUBBISH)}
_ZEROS = dict.fromkeys((*GENERAL, *VECTOR), 0)


class Setup:
    """A call, checked and laid out: where it starts, its registers, and its memory."""

    def __init__(
        self,
        program: Program,
        args: Sequence[Argument],
        *,
        entry: str | None,
        returns: str | None,
        registers: Mapping[str, Argument],
        fragment: bool,
        foreign: Iterable[str],
        stack_size: int | None,
        decoy: int,
        argv: Sequence[str | bytes] | None,
        warn: str | Iterable[str],
        spoil: bool,
    ) -> None:
        self.program = program
        self.fragment = fragment
        self.returns = returns
        self.spoil = spoil
        self.warn = _lowered(warn)
        if returns not in (None, "auto"):
            view(returns)
        if argv is not None and (args or fragment):
            raise ValueError("A run with argv is a whole program: it takes no other arguments.")
        plain = not (args or registers or fragment)
        self.entry = _entry(program, entry, argv is not None, plain)
        self.ends = (end_of_code(program), program.text.address + len(program.code))
        """Where a run falls off: after the last instruction, or after any data that follows."""
        at_start = self.entry == program.symbols.get("_start") and not fragment
        self.has_caller = not at_start
        self.is_process = (
            at_start or argv is not None or (plain and self.entry == program.symbols.get("main"))
        )
        self.foreign = {_label(program, name) for name in foreign}
        self.buffers: dict[Buffer, Region] = {}
        self.narrow: set[str] = set()
        """Registers that hold a 32-bit argument."""
        self.narrow_slots: list[int] = []
        """The addresses of 32-bit arguments on the stack."""
        self.registers: dict[str, int] = {}
        self._lists: list[tuple[object, Array]] = []
        self._decoy = fit(decoy, 8, "decoy")

        above = self._pass(args)
        system = [library_data()] if program.imports else []
        self.arguments = (
            Arguments(["program"] if argv is None else argv) if self.is_process else None
        )
        if self.arguments:
            system.append(self.arguments.region)
            if at_start:
                above = above or self.arguments.on_stack
            else:
                count, environment = self.arguments.count, self.arguments.environment
                self.registers |= {"x0": count, "x1": ARGV_START, "x2": environment}
        for name, argument in registers.items():
            self._give(name, argument, f"The value for {name}")
        self.given = tuple(self.registers)
        self.registers.setdefault("sp", STACK_TOP)
        self.registers.setdefault("x30", 0 if at_start else self._way_out())

        # A program that is allowed to bend a rule finds the zeros that Linux would have left.
        lenient = self.warn if self.is_process else frozenset()
        rubbish = 0 if "uninitialised" in lenient else STACK_RUBBISH
        self.start = self.registers if rubbish else _ZEROS | self.registers
        """The registers that do not start as `RUBBISH`."""
        after_data = 0 if "out-of-bounds-read" in lenient else self._decoy
        if stack_size is None:
            stack_size = limits.PROCESS_STACK if self.is_process else limits.DEFAULT_STACK
        self.stack = _stack(stack_size, above, rubbish)
        self.sections = _sections(program, after_data)
        self.regions = (*self.buffers.values(), *self.sections, *system, self.stack)
        self.heap, self.break_area = _HEAP_AREAS[rubbish]
        self.areas = (*self.regions, self.heap, self.break_area)
        """All the memory that there can be."""

    @property
    def initial(self) -> dict[str, int]:
        return RUBBISH | self.start

    def region(self, which: str | Buffer | list[object]) -> Region:
        wanted = next((array for given, array in self._lists if given is which), which)
        for region in self.regions:
            if region.name == wanted or (
                isinstance(wanted, Buffer) and self.buffers.get(wanted) is region
            ):
                return region
        known = ", ".join(region.name for region in self.regions)
        raise ValueError(f"This run was given no buffer {which!r}. It has: {known}.")

    def _way_out(self) -> int:
        """`main` returns into `exit` only if that may have functions to call."""
        has_handlers = self.is_process and "atexit" in self.program.imports
        return c_library.ADDRESSES["exit"] if has_handlers else RETURN_ADDRESS

    def _pass(self, args: Sequence[Argument]) -> bytes:
        """Whole numbers and floats each fill their own eight registers. Gives the rest."""
        general = vector = 0
        stacked = b""
        for number, argument in enumerate(args, 1):
            what, is_float = f"Argument {number}", isinstance(argument, float | Float32)
            if is_float and vector < len(ARGUMENTS):
                self._give(f"d{vector}", argument, what)
                vector += 1
            elif not is_float and general < len(ARGUMENTS):
                self._give(f"x{general}", argument, what)
                general += 1
            else:
                if isinstance(argument, Int32 | Float32):
                    self.narrow_slots.append(STACK_TOP + len(stacked))
                stacked += self._value(argument, 64, what).to_bytes(8, "little")
        return stacked

    def _give(self, name: str, argument: Argument, what: str) -> None:
        register, bits = view(name)
        if isinstance(argument, float | Float32) and (register not in VECTOR or bits < 16):
            raise TypeError(f"{what} must be a whole number. A float goes in d0 or s0, say.")
        self.registers[register] = self._value(argument, bits, what)
        if isinstance(argument, Int32) and bits == 64:
            self.narrow.add(register)

    def _value(self, argument: Argument, bits: int, what: str) -> int:
        if isinstance(argument, Int32):
            rubbish = RUBBISH["x0"] & UPPER_HALF if bits == 64 else 0
            return rubbish | fit(argument.value, 32, what)
        if isinstance(argument, Float32):
            return fit_float(argument.value, min(bits, 32), what)
        if isinstance(argument, float):
            return fit_float(argument, min(bits, 64), what)
        if not isinstance(argument, Buffer | list):
            return fit(argument, bits, what)
        if bits < 64:
            raise ValueError(f"{what} is an address, which needs a 64-bit x register.")
        return self._address(self._array(argument) if isinstance(argument, list) else argument)

    def _array(self, items: list[object]) -> Array:
        """One list given twice is one place, as a Buffer is."""
        if not any(given is items for given, _ in self._lists):
            self._lists.append((items, Array(items)))
        return next(array for given, array in self._lists if given is items)

    def _address(self, buffer: Buffer) -> int:
        if buffer not in self.buffers:
            region = self.buffers[buffer] = self._place(buffer)
            if isinstance(buffer, Array) and buffer.targets:
                pointers = [0 if each is None else self._address(each) for each in buffer.targets]
                self.buffers[buffer] = self._region(
                    buffer, region.name, region.address, pack(pointers, "pointer")
                )
        return self.buffers[buffer].address

    def _place(self, buffer: Buffer) -> Region:
        number = len(self.buffers)
        name = buffer.name or f"buffer{number}"
        if any(region.name == name for region in self.buffers.values()):
            raise ValueError(f"Two buffers are called {name!r}. Give each its own name.")
        if number == limits.BUFFERS or sum(map(len, self.buffers)) + len(buffer) > limits.MEMORY:
            raise ValueError(
                f"The limit for a run is {limits.BUFFERS} buffers, "
                f"holding {limits.MEMORY:,} bytes in all."
            )
        address = (number + 1) * BUFFER_SPACING + BUFFER_OFFSET
        return self._region(buffer, name, address, buffer.content)

    def _region(self, buffer: Buffer, name: str, address: int, content: bytes) -> Region:
        element = buffer.element if isinstance(buffer, Array) else None
        writable, grid = buffer.writable, buffer.grid
        return Region(name, address, content, "buffer", writable, grid, self._decoy, 0, element)


def _lowered(warn: str | Iterable[str]) -> frozenset[str]:
    kinds = frozenset([warn] if isinstance(warn, str) else warn)
    if unknown := kinds.difference(KINDS, ["all"]):
        raise ValueError(
            f"There is no kind of finding called {min(unknown)!r}. "
            f"Choose from all, {', '.join(KINDS)}."
        )
    return frozenset(KINDS) if "all" in kinds else kinds


@lru_cache(maxsize=64)
def _sections(program: Program, decoy: int) -> tuple[Region, ...]:
    return tuple(
        Region(each.name, each.address, each.data, "section", each.writable, decoy=decoy * bool(n))
        for n, each in enumerate(program.sections)
    )


@lru_cache(maxsize=4)
def _stack(size: int, above: bytes, rubbish: int) -> Region:
    if not 0 <= size <= limits.STACK or size % 16:
        raise ValueError(f"stack_size must be a multiple of 16, up to {limits.STACK:,}.")
    return Region("stack", STACK_TOP - size, above, "stack", True, decoy=rubbish, blank=size)


def _label(program: Program, name: str) -> int:
    text = program.text
    code = {
        label: address
        for label, address in program.symbols.items()
        if text.address <= address <= text.address + len(text.data)
    }
    if name in code:
        return code[name]
    close = difflib.get_close_matches(str(name), code, n=1)
    advice = f"Did you mean `{close[0]}`?" if close else f"Write `{name}:` where it starts."
    raise ValueError(f"The code has no label `{name}`. {advice}")


@lru_cache(maxsize=64)
def _entry(program: Program, name: str | None, has_argv: bool, plain: bool) -> int:
    """`plain` means that it is given nothing, so that it may be a whole program."""
    if name is not None:
        return _label(program, name)
    start = process_entry(program)
    if start is None and has_argv:
        raise ValueError("The code has no `main:` or `_start:`, the label where a program begins.")
    looks_whole = plain and ("main" in program.exported or program.imports)
    return start if start is not None and (has_argv or looks_whole) else default_entry(program)
