"""All that answers a running program from outside: Linux, the C library, and their complaints."""

from functools import cached_property

from unicorn import Uc

from mslib.machine.calls import LibraryCall
from mslib.machine.finding import Finding, blame
from mslib.machine.libc import Library
from mslib.machine.linux import Linux, Outside
from mslib.machine.processor import TRAPPED, Traps
from mslib.machine.registers import UNICORN_ID
from mslib.machine.request import Request, Stopped
from mslib.machine.space import Space, Stray
from mslib.machine.suspects import describe_address, unended_strings

_PLACES = {name: place for place, name in enumerate(TRAPPED)}


class Process:
    """Lasts for one run."""

    def __init__(self, uc: Uc, traps: Traps, space: Space, outside: Outside) -> None:
        self.uc = uc
        self.traps = traps
        self.trapped: list[int] = []
        """The values of `TRAPPED` when the trap that is being answered was met."""
        self.space = space
        self.setup = space.setup
        self.linux = Linux(outside)
        self.exit_code: int | None = None
        self.calls = 0
        """Calls to Linux and the library so far. One that moves many bytes counts as several."""
        self.called: set[str] = set()
        self.complaints: dict[tuple[str, int], Finding] = {}
        self.recorded: dict[int, LibraryCall] | None = {} if space.on_transfer else None
        """Each call by its step, in a recording."""
        self.library = Library(self) if self.setup.program.imports else None

    def register(self, name: str) -> int:
        """Its value when the trap was met."""
        if name in _PLACES:
            return self.trapped[_PLACES[name]]
        return int(self.uc.reg_read(UNICORN_ID[name]))

    def complain(self, kind: str, site: int, did: str, advice: str) -> None:
        if (kind, site) not in self.complaints:
            step = self.space.current_step()
            self.complaints[kind, site] = blame(self.setup.program, site, kind, did, advice, step)

    def keep(self, call: LibraryCall) -> None:
        assert self.recorded is not None
        self.recorded[self.space.current_step() or 0] = call

    def touch(self, pc: int, address: int, size: int, is_write: bool) -> None:
        """Check an access that Python makes for an instruction."""
        room, reach = self.space.extent(address, is_write)
        if size > room and (self.space.note(Stray(pc, address, size, is_write)) or size > reach):
            raise Stopped

    @cached_property
    def unended_strings(self) -> dict[int, tuple[str, bytes]]:
        return unended_strings(self.setup.program)

    def check_string(self, call: Request, address: int, data: bytes, ran_out: bool) -> None:
        """Complain of a string that ran off its memory, or on into other data."""
        if not self.space.extent(address)[0]:
            return  # it has been noted as a stray
        if ran_out:
            end = f"before the end of {describe_address(self.space, address)}"
        else:
            label, both = self.unended_strings[address]
            if not data.startswith(both):
                return
            end = f"before `{label}`, so it ran on into that"
        pointer = call.pointer_to(address)
        given = f" in {pointer.register}" if pointer and pointer.register else ""
        is_declared = any(each.holds(address, 1) for each in self.setup.sections)
        call.complain(
            f"was given a string{given} that has no NUL {end}",
            "A string ends at a zero byte. "
            + ("`.asciz` adds one, and `.ascii` does not." if is_declared else "")
            + ("" if is_declared else "Leave room for one, and store it after the last character."),
        )

    def finish(self, returned: bool) -> None:
        """Write out what is waiting. After a crash too, as what it printed shows how far it got."""
        if returned and self.setup.is_process:
            self.exit_code = self.uc.reg_read(UNICORN_ID["x0"]) & 0xFF
        if self.library:
            self.library.finish()
        self.linux.close_all()
