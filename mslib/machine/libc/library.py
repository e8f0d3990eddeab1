"""One process's C library: what it remembers, and the way into and out of a call."""

from contextlib import suppress
from functools import cached_property, lru_cache
from types import GeneratorType
from typing import TYPE_CHECKING, Any

from mslib.arm64.floats import to_bits
from mslib.arm64.registers import ARGUMENTS, VIEWS
from mslib.asm import c_library
from mslib.asm.program import Program
from mslib.base import plural
from mslib.machine.decode import instruction_at, instructions
from mslib.machine.libc.chance import Chance
from mslib.machine.libc.offers import WORK, Callback, CallsBack
from mslib.machine.libc.streams import Stream, standard_streams
from mslib.machine.linux import Failure
from mslib.machine.linux.files import Full
from mslib.machine.processor import LINK, STACK_POINTER
from mslib.machine.registers import SPOILT
from mslib.machine.request import Request, Stopped, as_type
from mslib.machine.startup import ERRNO, SPARE, STREAMS

if TYPE_CHECKING:
    from mslib.machine.process import Process

_WHOLE = (1 << 64) - 1
_WHOLE_IN_GLIBC = frozenset(["atoi", "strcmp", "strncmp"])
"""Their `int` happens to fill x0, and programs that are allowed to rely on that do."""
_FAIL_WITH_MINUS_ONE = ("mmap", "sbrk")
_DEEPEST_CALLBACK = 10_000


class Library:
    def __init__(self, process: "Process") -> None:
        self._process = process
        self.streams: dict[int, Stream] = standard_streams(process.linux)
        self.exit_handlers: list[int] = []
        self.rest_of_words = 0
        """Where `strtok` carries on."""
        self.failed_scans = 0
        self.stuck_at: object = None
        """Where in which stream `scanf` last read nothing."""
        self._adopted = 2
        self._constants: dict[bytes, int] = {}
        self._spare = SPARE.start
        self._sites: dict[tuple[int, int], int] = {}
        self._suspended: list[tuple[Request, CallsBack[Any], int, bool]] = []

    @cached_property
    def chance(self) -> Chance:
        return Chance()

    def call(self, address: int) -> None:
        """Answer the trap at `address`, and send the program on its way."""
        process = self._process
        if address % c_library.STUB_BYTES:
            self._resume(address)
            return
        function, back = c_library.function_at(address), process.trapped[LINK]
        assert function is not None
        call = Request(process, function, self._site(address, back))
        process.called.add(function.name)
        if off := process.trapped[STACK_POINTER] % 16:
            call.complain(*misaligned(off), "stack-alignment")
        self._answer(call, back, WORK[function.name], call, *call.values)

    def _resume(self, address: int) -> None:
        process = self._process
        if not self._suspended:
            advice = "Only a function that the library called may return there."
            site = self._site(address, process.trapped[LINK])
            process.complain("bad-return", site, "went into the middle of the C library", advice)
            raise Stopped
        call, work, back, answers = self._suspended.pop()
        answer = as_type(process.register("x0"), "int")
        call.resume(answer if answers else None)
        self._answer(call, back, self._continue, call, work, back, answer)

    def _continue(self, call: Request, work: CallsBack[Any], back: int, answer: Any) -> Any:
        try:
            callback = work.send(answer)
        except StopIteration as finished:
            return finished.value
        if len(self._suspended) >= _DEEPEST_CALLBACK:
            call.refuse(
                f"is inside {_DEEPEST_CALLBACK:,} callbacks that have not returned, the limit",
                "Check that the function that it is given ends in `ret`.",
            )
        self._suspended.append((call, work, back, callback.answers))
        return callback

    def _answer(self, call: Request, back: int, work: Any, *arguments: Any) -> None:
        process, function = self._process, call.function
        try:
            try:
                result = work(*arguments)
                if isinstance(result, GeneratorType):
                    result = self._continue(call, result, back, None)
            except Failure as failure:
                self.fail(call, failure)
                is_pointer = function.result and function.result.type.endswith("*")
                result = 0 if is_pointer and function.name not in _FAIL_WITH_MINUS_ONE else -1
            except Full as full:
                call.refuse(str(full), "Check that the loop round it ends.")
        except Stopped:
            if process.recorded is not None:
                process.keep(call.record(None, {}))
            raise
        if isinstance(result, Callback):
            writes = dict(zip(ARGUMENTS, result.arguments, strict=False))
            writes["x30"] = c_library.ADDRESSES[function.name] + 4
            self._leave(call, result.address, writes, None, result.address)
        elif function.result is None:
            self._leave(call, back, {"x30": back} if call.resumed else {}, None)
        else:
            name, bits = _in_register(function, result)
            writes = {name: bits, "x30": back} if call.resumed else {name: bits}
            self._leave(call, back, writes, result)

    def _leave(
        self,
        call: Request,
        pc: int,
        writes: dict[str, int],
        result: Any,
        callback: int | None = None,
    ) -> None:
        process = self._process
        if process.setup.spoil:
            process.traps.spoil()
        process.traps.leave(pc, writes)
        if process.recorded is not None:
            if result is not None and call.function.result and isinstance(result, int):
                result = as_type(result & _WHOLE, call.function.result.type)
            process.keep(
                call.record(result, SPOILT | writes if process.setup.spoil else writes, callback)
            )

    def fail(self, call: Request, failure: Failure) -> None:
        call.error = failure.number
        call.space.write(ERRNO, failure.number.to_bytes(4, "little"))

    def adopt(self, stream: Stream) -> int:
        """Give a stream its FILE pointer. They take turns, so that a closed one stays closed."""
        for _ in STREAMS:
            self._adopted = (self._adopted + 1) % len(STREAMS)
            if self._adopted > 2 and STREAMS[self._adopted] not in self.streams:
                self.streams[STREAMS[self._adopted]] = stream
                return STREAMS[self._adopted]
        raise Failure("EMFILE")

    def constant(self, call: Request, data: bytes) -> int:
        """The address of bytes that the library lends out, such as a table or a message."""
        if data not in self._constants:
            if self._spare + len(data) > SPARE.stop:
                raise Failure("ENOMEM")
            self._constants[data] = self._spare
            call.space.write(self._spare, data)
            self._spare += len(data) + -len(data) % 8
        return self._constants[data]

    def _site(self, address: int, back: int) -> int:
        """The instruction that made the call."""
        previous = self._process.space.previous_address()
        if previous is not None and previous not in c_library.CODE:
            return previous
        if back in c_library.CODE and self._suspended:
            return self._suspended[-1][0].site  # one library function has called back another
        if (address, back) not in self._sites:
            setup = self._process.setup
            self._sites[address, back] = _likely_site(setup.program, setup.entry, address, back)
        return self._sites[address, back]

    def abandon_output(self, call: Request) -> None:
        """The exit system call knows nothing of what the library was saving up."""
        if lost := sum(len(stream.waiting) for stream in self.streams.values()):
            call.complain(
                f"ended the program with {plural(lost, 'byte')} of the C library's output "
                "still waiting to be written, so that is lost",
                "The library saves up what goes to a file or a pipe. End with `bl exit`, or return "
                "from `main`, and it is written first.",
                "library-call",
            )
        self.streams.clear()

    def finish(self) -> None:
        for stream in self.streams.values():
            with suppress(Failure, Full):
                stream.flush()


def _in_register(function: c_library.Function, result: Any) -> tuple[str, int]:
    assert function.result is not None
    part = VIEWS[function.result.register]
    if part.register == "v0":
        return "v0", to_bits(result, part.bits)
    return "x0", result & (_WHOLE if function.name in _WHOLE_IN_GLIBC else part.mask)


def misaligned(off: int) -> tuple[str, str]:
    return f"made a call while sp was {off} off a multiple of 16", (
        "The function will use sp, and a real processor then stops the program. "
        "Move sp in steps of 16, even to keep a single register."
    )


@lru_cache(maxsize=1024)
def _likely_site(program: Program, entry: int, address: int, back: int) -> int:
    """Without a recording, a tail call is taken to be the first in the function last called."""
    call = instruction_at(program, back - 4) if back - 4 in program.lines else None
    if call and call.flow == "call" and call.target in (address, None):
        return call.address
    jumps = [at for at, each in instructions(program).items() if each.target == address]
    start = call.target if call and call.target else entry
    return next((at for at in jumps if at >= start), jumps[0] if jumps else start)
