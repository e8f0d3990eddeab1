"""The functions that only pass a request on to Linux."""

from mslib.machine.libc.offers import offers
from mslib.machine.linux import Failure, files
from mslib.machine.linux import system_calls as linux
from mslib.machine.linux.system_calls import CALLS, WORK, WORKING_FOLDER
from mslib.machine.request import Request
from mslib.machine.startup import ERRNO

for _work in (
    *(linux.read, linux.write, linux.close, linux.lseek, linux.mmap, linux.munmap, linux.getpid),
    *(linux.clock_gettime, linux.gettimeofday, linux.nanosleep, linux.getrandom),
):
    offers(_work.__name__)(_work)
offers("_exit")(linux.exit_now)


@offers("open")
def open_file(call: Request, path: int, flags: int) -> int:
    return linux.openat(call, WORKING_FOLDER, path, flags)


@offers("creat")
def creat(call: Request, path: int, mode: int) -> int:
    flags = files.WRITE_ONLY | files.CREATE | files.TRUNCATE
    return call.process.linux.open(linux.path_at(call, WORKING_FOLDER, path), flags, mode)


@offers("unlink", "remove")
def unlink(call: Request, path: int) -> int:
    return linux.unlinkat(call, WORKING_FOLDER, path)


@offers("rename")
def rename(call: Request, path: int, new_path: int) -> int:
    return linux.renameat(call, WORKING_FOLDER, path, WORKING_FOLDER, new_path)


@offers("isatty")
def isatty(call: Request, descriptor: int) -> int:
    return int(descriptor in range(3) and call.process.linux.outside.terminal)


@offers("sleep", "usleep")
def sleep(call: Request, amount: int) -> int:
    call.process.linux.outside.sleep(amount * (10**9 if call.function.name == "sleep" else 1000))
    return 0


@offers("sbrk")
def sbrk(call: Request, change: int) -> int:
    old = call.space.heap.break_end
    if linux.brk(call, old + change) != old + change:
        raise Failure("ENOMEM")
    return old


@offers("syscall")
def syscall(call: Request, number: int) -> int:
    if number not in CALLS:
        call.refuse(*linux.lacking(number, "x0"), "system-call")
    values = [call.next_argument(each.name, each.type) for each in CALLS[number].parameters]
    return WORK[number](call, *values) or 0


@offers("time")
def time(call: Request, also: int) -> int:
    seconds = call.process.linux.outside.nanoseconds(since_1970=True) // 10**9
    if also:
        call.store(also, seconds)
    return seconds


@offers("clock")
def clock(call: Request) -> int:
    return call.process.linux.outside.processor_time() // 1000


@offers("difftime")
def difftime(call: Request, later: int, earlier: int) -> float:
    return float(later - earlier)


@offers("__errno_location")
def errno_location(call: Request) -> int:
    return ERRNO
