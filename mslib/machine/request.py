"""One call to the C library or to Linux while it is answered: its arguments, and checked memory."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, NoReturn

from mslib.arm64.floats import to_float
from mslib.arm64.registers import ARGUMENTS, VIEWS, to_signed
from mslib.asm.c_library import Function
from mslib.machine import limits
from mslib.machine.calls import ConsoleText, LibraryCall, Passed, Use
from mslib.machine.space import Stray

if TYPE_CHECKING:
    from mslib.machine.process import Process

_FIRST_LOOK = 128
_KEPT_TEXT = 200
_CONVERT: dict[str, Callable[[int], Any]] = {
    "int": lambda bits: to_signed(bits & 0xFFFF_FFFF, 32),
    "unsigned": lambda bits: bits & 0xFFFF_FFFF,
    "long": lambda bits: to_signed(bits, 64),
    "double": to_float,
    "float": lambda bits: to_float(bits, 32),
}


class Stopped(Exception):
    """The run cannot go on. The reason has already been noted."""


def as_type(bits: int, c_type: str) -> Any:
    return _CONVERT.get(c_type, int)(bits)


_PLANS: dict[str, list[tuple[str, Callable[[int], Any]]]] = {}


def _plan(function: Function) -> list[tuple[str, Callable[[int], Any]]]:
    plan = [(VIEWS[p.register].register, _CONVERT.get(p.type, int)) for p in function.parameters]
    return _PLANS.setdefault(function.declaration, plan)


class Request:
    """Nearly every call needs only a few of these fields, so the rest start as the class's."""

    error = 0
    resumed = False
    fresh: range | None = None
    copies: tuple[tuple[int, int, int], ...] = ()
    _named: list[Passed] | None = None
    _answer: tuple[Passed, ...] = ()
    _general = _vector = _stacked = 0

    def __init__(self, process: "Process", function: Function, site: int) -> None:
        self.process = process
        self.space = process.space
        self.function = function
        self.site = site
        plan, read = _PLANS.get(function.declaration) or _plan(function), process.register
        self.values = [convert(read(register)) for register, convert in plan]
        self._more: list[Passed] = []
        self._uses: list[Use] = []
        self._console: list[ConsoleText] = []
        self._texts: dict[float, bytes] = {}

    @property
    def arguments(self) -> list[Passed]:
        if self._named is None:
            named = zip(self.function.parameters, self.values, strict=True)
            self._named = [Passed(*parameter, value) for parameter, value in named]
        return self._named + self._more

    def next_argument(self, name: str, c_type: str) -> Any:
        """The next of those that `...` stands for."""
        general = len(self.values) + self._general
        if c_type == "double" and self._vector < len(ARGUMENTS):
            register, bits = f"d{self._vector}", self.process.register(f"v{self._vector}")
            self._vector += 1
        elif c_type != "double" and general < len(ARGUMENTS):
            letter = "w" if c_type in ("int", "unsigned") else "x"
            register, bits = f"{letter}{general}", self.process.register(ARGUMENTS[general])
            self._general += 1
        else:
            register = f"[sp, #{self._stacked}]"
            address = self.process.register("sp") + self._stacked
            self._stacked += 8
            self._more.append(Passed(name, c_type, register, 0))  # in case reading it goes wrong
            bits = self.number(address, 4 if c_type in ("int", "unsigned") else 8, self._more[-1])
            self._more.pop()
        return self.took(name, c_type, register, bits)

    def took(self, name: str, c_type: str, register: str, bits: int) -> Any:
        value = as_type(bits, c_type)
        self._more.append(Passed(name, c_type, register, value))
        return value

    @property
    def latest(self) -> Passed:
        return self._more[-1]

    def pointer_to(self, address: int) -> Passed | None:
        """The argument from which an address was most likely reached."""
        nearest, gap = None, limits.HEAP
        for each in self.arguments:
            if 0 <= address - each.value <= gap and each.is_pointer:
                nearest, gap = each, int(address - each.value)
        return nearest

    def allow(self, address: int, size: int, is_write: bool) -> None:
        """Note an access that goes astray, and stop the run if a real one would crash."""
        room, reach = self.space.extent(address, is_write)
        if size > room and (self.stray(address, size, is_write) or size > reach):
            raise Stopped
        self.process.calls += size // limits.BYTES_A_CALL

    def stray(self, address: int, size: int, is_write: bool) -> bool:
        pointer = self.pointer_to(address)
        length = next((each for each in self.arguments if each.name == "size"), None)
        stray = Stray(self.site, address, size, is_write)
        stray.passed = pointer and (pointer.register, int(pointer.value))
        stray.length = length and (length.register, int(length.value))
        return self.space.note(stray)

    def read(
        self, address: int, size: int, *, carry: bool = False, by: Passed | None = None
    ) -> bytes:
        if not size:
            return b""
        self.allow(address, size, False)
        self._use("carry" if carry else "read", address, size, by)
        return self.space.read(address, size)

    def write(self, address: int, data: bytes) -> None:
        if data:
            self.allow(address, len(data), True)
            self._use("write", address, len(data))
            self.space.write(address, data)

    def fill(self, address: int, byte: int, size: int) -> None:
        if size > self.space.extent(address, True)[1]:
            self.allow(address, size, True)  # before making bytes that could not fit in memory
        self.write(address, bytes([byte & 0xFF]) * size)

    def copy(self, to: int, source: int, size: int) -> None:
        self.write(to, self.read(source, size, carry=True))
        self.copies += ((to, source, size),)

    def number(self, address: int, size: int = 8, by: Passed | None = None) -> int:
        return int.from_bytes(self.read(address, size, by=by), "little")

    def store(self, address: int, value: int, size: int = 8) -> None:
        self.write(address, (value & ((1 << 8 * size) - 1)).to_bytes(size, "little"))

    def look(self, address: int, limit: int = limits.MEMORY, until: int = 0) -> bytes:
        """The bytes up to and with the first `until`, without relying on any of them."""
        room, reach = self.space.extent(address)
        if limit and not room:
            self.allow(address, 1, False)
        room, data = min(room or reach, limit), b""
        while until not in data and len(data) < room:
            data = self.space.peek(address, min(max(4 * len(data), _FIRST_LOOK), room))
        return data[: data.find(until) + 1 or len(data)]

    def string(self, address: int, limit: int = limits.MEMORY) -> bytes:
        """A string without its NUL, or its first `limit` bytes."""
        data = self.look(address, limit)
        self.rely(address, data, ran_out=len(data) < limit and not data.endswith(b"\0"))
        return data.removesuffix(b"\0")

    def rely(self, address: int, data: bytes, ran_out: bool = False) -> None:
        """Count part of a string that `look` gave as read. `ran_out` means that more was needed."""
        process = self.process
        process.calls += len(data) // limits.BYTES_A_CALL
        if ran_out or address in process.unended_strings:
            process.check_string(self, address, data, ran_out)
        if process.recorded is not None and data:
            self._texts.setdefault(address, data[:_KEPT_TEXT].removesuffix(b"\0"))
            self._use("string", address, len(data))
            self.space.note_read(address, len(data))

    def _use(self, how: Any, address: int, size: int, by: Passed | None = None) -> None:
        if self.process.recorded is not None:
            self._uses.append(Use(how, address, size, by or self.pointer_to(address)))

    def show(self, stream: int | None, data: bytes) -> None:
        """Note bytes that came from the console or went to it, if that is where they went."""
        if self.process.recorded is not None and stream is not None and data:
            self._console.append(ConsoleText(self.space.current_step() or 0, stream, data))

    def complain(self, did: str, advice: str, kind: str = "") -> None:
        kind = kind or ("library-call" if self.function.header else "system-call")
        self.process.complain(kind, self.site, did, advice)

    def refuse(self, did: str, advice: str, kind: str = "") -> NoReturn:
        self.complain(did, advice, kind)
        raise Stopped

    def resume(self, result: int | None) -> None:
        """Start a new step of the same call, now that a callback has given its result."""
        self.resumed, self._uses, self._console = True, [], []
        self._answer = () if result is None else (Passed("answer", "int", "w0", result),)

    def record(
        self, result: int | float | None, writes: dict[str, int], callback: int | None = None
    ) -> LibraryCall:
        texts = self._texts
        arguments = tuple(
            Passed(*each[:4], texts[each.value])
            if each.value in texts and each.is_pointer
            else each
            for each in (self._answer if self.resumed else self.arguments)
        )
        return LibraryCall(
            self.function,
            self.site,
            arguments,
            result,
            self.error,
            callback,
            self.resumed,
            writes,
            tuple(self._uses),
            self.copies,
            self.fresh,
            tuple(self._console),
        )
