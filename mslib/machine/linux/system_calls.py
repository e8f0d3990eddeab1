"""Each system call: its number, declaration, meaning and work. The C library shares the work."""

import os
import struct
from collections.abc import Callable
from typing import TYPE_CHECKING, TypeVar

from mslib.asm.c_library import Function, declare
from mslib.machine import limits
from mslib.machine.decode import instruction_at
from mslib.machine.linux import files
from mslib.machine.linux.errors import Failure
from mslib.machine.memory import BREAK_START, PAGE
from mslib.machine.registers import UNICORN_ID
from mslib.machine.request import Request, Stopped

if TYPE_CHECKING:
    from mslib.machine.process import Process

Work = TypeVar("Work", bound=Callable[..., int | None])

READ, WRITE, EXIT, EXIT_GROUP = 63, 64, 93, 94
CALLS: dict[int, Function] = {}
WORK: dict[int, Callable[..., int | None]] = {}

WORKING_FOLDER = -100
_LONGEST_PATH = 4096
_MOST_PIECES = 1024
_MOST_RANDOM_BYTES = (32 << 20) - 1
_MAP_SHARED, _MAP_FIXED, _MAP_ANONYMOUS = 0x1, 0x10, 0x20
_REAL_TIME, _PROCESSOR_TIME, _CLOCKS = (0, 5), (2, 3), range(8)


def system_call(process: "Process", site: int) -> None:
    """Answer the `svc` at `site`."""
    number = process.register("x8") & 0xFFFF_FFFF
    if number not in CALLS:
        process.complain("system-call", site, *_unknown(process, site, number))
        raise Stopped
    call = Request(process, CALLS[number], site)
    result = None
    try:
        result = WORK[number](call, *call.values)
    except Failure as failure:
        call.error, result = failure.number, -failure.number
    except files.Full as full:
        call.refuse(str(full), "Check the length in x2, and that the loop round it ends.")
    finally:
        if process.recorded is not None:
            process.keep(call.record(result, {}))
    if result is not None:
        process.uc.reg_write(UNICORN_ID["x0"], result % (1 << 64))


def _unknown(process: "Process", site: int, number: int) -> tuple[str, str]:
    usual = f"read is {READ}, write is {WRITE} and exit is {EXIT}"
    if instruction_at(process.setup.program, site).operands == ("#0x80",):
        return "is a system call for Apple's macOS, and this machine runs Linux", (
            f"Put the call's number in x8, not x16, and use `svc #0`. In Linux {usual}."
        )
    if number >= 1 << 16:
        return "asks for no known system call", f"Put the call's number in x8 first: {usual}."
    return lacking(number, "x8")


def lacking(number: int, register: str) -> tuple[str, str]:
    offered = ", ".join(f"{each.name} ({n})" for n, each in sorted(CALLS.items()))
    return f"asks for system call {number}, which this machine lacks", (
        f"The number goes in {register}, and Arm64's numbers are its own. It has {offered}."
    )


def _call(number: int, line: str) -> Callable[[Work], Work]:
    def register(work: Work) -> Work:
        CALLS[number], WORK[number] = declare(line), work
        return work

    return register


def _usable(call: Request, address: int, size: int, is_write: bool) -> int:
    """How much of a span Linux would use. A bad address fails the call, and is no crash."""
    room, reach = call.space.extent(address, is_write)
    if size and not reach:
        call.stray(address, 1, is_write)
        raise Failure("EFAULT")
    return size if size <= reach else room or reach


def _put(call: Request, address: int, data: bytes) -> None:
    call.write(address, data[: _usable(call, address, len(data), True)])


def _pair(call: Request, address: int) -> tuple[int, int]:
    if _usable(call, address, 16, False) < 16:
        raise Failure("EFAULT")
    first, second = struct.unpack("<qq", call.read(address, 16))
    return first, second


def path_at(call: Request, folder: int, address: int) -> str:
    _usable(call, address, 1, False)
    path = call.string(address)
    if len(path) >= _LONGEST_PATH:
        raise Failure("ENAMETOOLONG")
    if not path:
        raise Failure("ENOENT")
    if folder != WORKING_FOLDER and not path.startswith(b"/"):
        call.process.linux.file(folder)
        raise Failure("ENOTDIR")
    return os.fsdecode(path)


def note_read(call: Request, got_any: bool) -> None:
    """A program that ignores the end of its input would otherwise run to the step limit."""
    linux = call.process.linux
    linux.empty_reads = 0 if got_any else linux.empty_reads + 1
    if linux.empty_reads > limits.EMPTY_READS:
        name = call.function.name
        ending = {"fgets": "0", "gets": "0", "fread": "0", "read": "0", "readv": "0"}.get(
            name, "-1"
        )
        call.refuse(
            "keeps reading after the input has ended",
            f"When `{name}` gives {ending}, there is no more: leave the loop.",
        )


def _note_attempt(call: Request) -> None:
    linux = call.process.linux
    linux.idle_calls += 1
    if linux.idle_calls > limits.IDLE_CALLS:
        call.refuse(
            "keeps being called, and moves no bytes",
            "Check the file descriptor in x0 and the length in x2, and that the loop ends.",
        )


@_call(READ, "long read(int descriptor, void *to, size_t size) | Read up to size bytes")
def read(call: Request, descriptor: int, to: int, size: int) -> int:
    linux = call.process.linux
    _note_attempt(call)
    file = linux.file(descriptor)
    if not file.readable:
        raise Failure("EBADF")
    if not size:
        return 0
    _usable(call, to, size, True)
    data = linux.receive(descriptor, min(size, call.space.extent(to, True)[1]))
    note_read(call, bool(data))
    if data:
        linux.idle_calls = 0
        call.show(file.console, data)
        call.write(to, data)
    return len(data)


@_call(WRITE, "long write(int descriptor, const void *from, size_t size) | Write bytes")
def write(call: Request, descriptor: int, source: int, size: int) -> int:
    linux = call.process.linux
    _note_attempt(call)
    file = linux.file(descriptor)
    if not file.writable:
        raise Failure("EBADF")
    usable = _usable(call, source, size, False)
    if usable < size:
        call.stray(source, size, False)
    # A structure's padding may go to a file unset.
    if data := call.read(source, usable, carry=file.console is None):
        linux.idle_calls = 0
        linux.send(descriptor, data)
        call.show(file.console, data)
    return usable


def _by_pieces(
    call: Request, move: Callable[..., int], descriptor: int, at: int, count: int
) -> int:
    if not 0 <= count <= _MOST_PIECES:
        raise Failure("EINVAL")
    total = 0
    for address, size in [_pair(call, at + 16 * number) for number in range(count)]:
        if size < 0:
            raise Failure("EINVAL")
        moved = move(call, descriptor, address % (1 << 64), size)
        total += moved
        if moved < size:
            break
    return total


@_call(65, "long readv(int descriptor, void *pieces, int count) | Read into several places")
def readv(call: Request, descriptor: int, pieces: int, count: int) -> int:
    return _by_pieces(call, read, descriptor, pieces, count)


@_call(66, "long writev(int descriptor, void *pieces, int count) | Write from several places")
def writev(call: Request, descriptor: int, pieces: int, count: int) -> int:
    return _by_pieces(call, write, descriptor, pieces, count)


@_call(56, "long openat(int folder, const char *path, int flags, ...) | Open a file")
def openat(call: Request, folder: int, path: int, flags: int) -> int:
    mode = call.next_argument("mode", "unsigned") if flags & files.CREATE else 0
    return call.process.linux.open(path_at(call, folder, path), flags, mode)


@_call(57, "long close(int descriptor) | Close a file")
def close(call: Request, descriptor: int) -> int:
    call.process.linux.close(descriptor)
    return 0


@_call(62, "long lseek(int descriptor, long offset, int whence) | Move within a file")
def lseek(call: Request, descriptor: int, offset: int, whence: int) -> int:
    file = call.process.linux.file(descriptor)
    if whence not in (files.FROM_START, files.FROM_HERE, files.FROM_END):
        raise Failure("EINVAL")
    return file.seek(offset, whence)


@_call(35, "long unlinkat(int folder, const char *path) | Delete a file")
def unlinkat(call: Request, folder: int, path: int) -> int:
    call.process.linux.folder.remove(path_at(call, folder, path))
    return 0


@_call(38, "long renameat(int folder, const char *path, int to, const char *name) | Rename a file")
def renameat(call: Request, folder: int, path: int, new_folder: int, new_path: int) -> int:
    names = path_at(call, folder, path), path_at(call, new_folder, new_path)
    call.process.linux.folder.rename(*names)
    return 0


@_call(48, "long faccessat(int folder, const char *path) | See whether a file is there")
def faccessat(call: Request, folder: int, path: int) -> int:
    call.process.linux.folder.open(path_at(call, folder, path), files.READ_ONLY, 0).close()
    return 0


@_call(80, "long fstat(int descriptor, void *to) | Describe a file, with its size at offset 48")
def fstat(call: Request, descriptor: int, to: int) -> int:
    size = call.process.linux.file(descriptor).size()
    mode = 0o010600 if size is None else 0o100644
    blocks = -(-(size or 0) // 512)
    _put(call, to, struct.pack("<16xII24xqi4xq56x", mode, 1, size or 0, PAGE, blocks))
    return 0


@_call(82, "long fsync(int descriptor) | Make sure that a file is stored")
def fsync(call: Request, descriptor: int) -> int:
    call.process.linux.file(descriptor)
    return 0


@_call(29, "long ioctl(int descriptor) | Control a device. There is none here")
def ioctl(call: Request, descriptor: int) -> int:
    call.process.linux.file(descriptor)
    raise Failure("ENOTTY")


@_call(EXIT_GROUP, "void exit_group(int status) | End the program")
@_call(EXIT, "void exit(int status) | End the program")
def exit_now(call: Request, status: int) -> None:
    call.process.exit_code = status & 0xFF
    if call.process.library:
        call.process.library.abandon_output(call)


@_call(172, "long getpid() | Give the number of this process")
def getpid(call: Request) -> int:
    outside = call.process.linux.outside
    return outside.ask(os.getpid) if outside.live else 1000


@_call(214, "void *brk(void *end) | Move the end of the program's data, or with 0 find it")
def brk(call: Request, end: int) -> int:
    space, heap = call.space, call.space.heap
    old = heap.break_end
    if end != old and BREAK_START <= end <= BREAK_START + limits.HEAP:
        space.grow_heap(space.setup.break_area, end)
        heap.move_break(end, call.site, space.current_step())
        call.fill(old, 0, max(end - old, 0))
    return heap.break_end


@_call(222, "void *mmap(long hint, size_t size, int protection, int flags, ...) | Get zeroed pages")
def _mmap(call: Request, hint: int, size: int, protection: int, flags: int) -> int:
    if flags & _MAP_ANONYMOUS:
        return mmap(call, hint, size, protection, flags, -1, 0)
    place = call.next_argument("file", "int"), call.next_argument("at", "long")
    return mmap(call, hint, size, protection, flags, *place)


def mmap(
    call: Request, hint: int, size: int, protection: int, flags: int, descriptor: int, at: int
) -> int:
    """A file is copied in, so a mapping that would write back to one is refused."""
    if not size or not flags & 3 or flags & _MAP_FIXED or at % PAGE:
        raise Failure("EINVAL")
    file = None if flags & _MAP_ANONYMOUS else call.process.linux.file(descriptor)
    if file and (file.size() is None or (flags & _MAP_SHARED and protection & 2)):
        raise Failure("ENODEV")
    if file and not file.readable:
        raise Failure("EACCES")
    address = allocate(call, -(-size // PAGE) * PAGE, PAGE, zeroed=True)
    if file:
        position = file.seek(0, files.FROM_HERE)
        file.seek(at, files.FROM_START)
        call.write(address, file.read(size))
        file.seek(position, files.FROM_START)
    return address


def allocate(call: Request, size: int, alignment: int = 16, zeroed: bool = False) -> int:
    space, name = call.space, call.function.name
    block = space.heap.allocate(size, alignment, zeroed, name, call.site, space.current_step())
    if block is None:
        raise Failure("ENOMEM")
    space.grow_heap(space.setup.heap, block.end)
    if zeroed:
        call.fill(block.address, 0, size)
    else:
        call.fresh = range(block.address, block.end)
    return block.address


@_call(215, "long munmap(void *address, size_t size) | Give back pages")
def munmap(call: Request, address: int, size: int) -> int:
    if address % PAGE or not size:
        raise Failure("EINVAL")
    block = call.space.heap.at(address)
    if block and block.freed_by is None and size > block.size - PAGE:  # a part stays usable
        call.space.heap.free(block, call.site, call.space.current_step())
    return 0


@_call(113, "long clock_gettime(int clock, void *to) | Store the seconds and nanoseconds")
def clock_gettime(call: Request, clock: int, to: int) -> int:
    outside = call.process.linux.outside
    if clock not in _CLOCKS:
        raise Failure("EINVAL")
    is_work = clock in _PROCESSOR_TIME
    now = outside.processor_time() if is_work else outside.nanoseconds(clock in _REAL_TIME)
    _put(call, to, struct.pack("<qq", *divmod(now, 10**9)))
    return 0


@_call(169, "long gettimeofday(void *to) | Store the seconds and microseconds since 1970")
def gettimeofday(call: Request, to: int, zone: int = 0) -> int:
    if to:
        now = call.process.linux.outside.nanoseconds(since_1970=True)
        _put(call, to, struct.pack("<qq", *divmod(now // 1000, 10**6)))
    return 0


@_call(101, "long nanosleep(const void *time) | Wait for some seconds and nanoseconds")
def nanosleep(call: Request, time: int, left: int = 0) -> int:
    seconds, nanoseconds = _pair(call, time)
    if seconds < 0 or not 0 <= nanoseconds < 10**9:
        raise Failure("EINVAL")
    call.process.linux.outside.sleep(min(seconds, 10**9) * 10**9 + nanoseconds)
    return 0


@_call(278, "long getrandom(void *to, size_t size) | Fill memory with random bytes")
def getrandom(call: Request, to: int, size: int, flags: int = 0) -> int:
    usable = _usable(call, to, min(size, _MOST_RANDOM_BYTES), True)
    if usable < min(size, _MOST_RANDOM_BYTES):
        call.stray(to, size, True)
    call.write(to, call.process.linux.outside.random_bytes(usable))
    return usable
