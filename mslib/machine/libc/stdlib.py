"""`stdlib.h`: the heap, numbers from text, sorting, chance, and ending the program."""

from collections.abc import Callable

from mslib.asm import c_library
from mslib.machine.finding import cite, where
from mslib.machine.heap import Block
from mslib.machine.libc.chance import Chance
from mslib.machine.libc.numbers import Real, Whole, read_real, read_whole
from mslib.machine.libc.offers import Callback, CallsBack, library_of, offers
from mslib.machine.linux import Failure
from mslib.machine.linux.system_calls import allocate
from mslib.machine.request import Request

_FIRST_LOOK = 64
_MOST_HANDLERS = 10_000


@offers("malloc")
def malloc(call: Request, size: int) -> int:
    return allocate(call, size)


@offers("calloc")
def calloc(call: Request, count: int, size: int) -> int:
    return allocate(call, count * size, zeroed=True)


@offers("aligned_alloc")
def aligned_alloc(call: Request, alignment: int, size: int) -> int:
    return allocate(call, size, max(16, 1 << (alignment - 1).bit_length()))


@offers("realloc")
def realloc(call: Request, address: int, size: int) -> int:
    """It always moves the block, so that a pointer to the old one is found out."""
    if not address:
        return allocate(call, size)
    old, new = _live_block(call, address), 0
    if size:
        new = allocate(call, size)
        call.copy(new, address, min(size, old.size))
    call.space.heap.free(old, call.site, call.space.current_step())
    return new


@offers("free")
def free(call: Request, address: int) -> None:
    if address:
        call.space.heap.free(_live_block(call, address), call.site, call.space.current_step())


def _live_block(call: Request, address: int) -> Block:
    heap, setup = call.space.heap, call.process.setup
    block = heap.at(address)
    if block and block.freed_by is not None:
        call.refuse(
            f"was given a block in x0 that {cite(setup.program, block.freed_by)} had already freed",
            "Free each block once. Storing 0 in place of a freed pointer makes a second free safe.",
        )
    inside = heap.near(address) if setup.heap.holds(address, 1) else None
    if inside and inside.address != address:
        call.refuse(
            f"was given an address in x0 that is {address - inside.address:+,} from the start of "
            f"the block that {where(setup.program, inside.site)} made",
            "It needs the very address that `malloc` gave. Keep that, and walk with a copy.",
        )
    if not block or block.function == "mmap":
        call.refuse(
            f"was given {address:#x} in x0, which did not come from `malloc`",
            "Only heap blocks are freed: not labels, the stack, or a value that a block held.",
        )
    return block


def _parsed(call: Request, text: int, end: int, parse: Callable[[bytes], Whole | Real]) -> float:
    """Only the number and the byte after it are read, for the string may be long or unended."""
    limit = _FIRST_LOOK
    while True:
        data = call.look(text, limit)
        found = parse(data)
        reached = found.length or len(data) - len(data.lstrip())
        if len(data) < limit or reached + _FIRST_LOOK // 4 < limit:
            break
        limit *= 4
    call.rely(text, data[: reached + 1], ran_out=reached == len(data))
    if end:
        call.store(end, text + found.length)
    if found.out_of_range:
        library_of(call).fail(call, Failure("ERANGE"))
    return found.value


@offers("atoi", "atol", "atoll", "strtol", "strtoll", "strtoul", "strtoull")
def strtol(call: Request, text: int, end: int = 0, base: int = 10) -> float:
    if base and not 2 <= base <= 36:
        call.complain(
            f"was given the base {base} in w2", "A base is 2 to 36, or 0 to go by a prefix."
        )
        library_of(call).fail(call, Failure("EINVAL"))
        return 0
    signed = "u" not in call.function.name
    return _parsed(call, text, end, lambda data: read_whole(data, base, signed))


@offers("atof", "strtod", "strtof")
def strtod(call: Request, text: int, end: int = 0) -> float:
    bits = 32 if call.function.name == "strtof" else 64
    return _parsed(call, text, end, lambda data: read_real(data, bits))


@offers("abs", "labs", "llabs")
def absolute(call: Request, number: int) -> int:
    return abs(number)


def _function(call: Request, address: int) -> int:
    if address not in call.process.setup.program.lines and not c_library.function_at(address):
        register = call.function.parameters[-1].register
        call.refuse(
            f"was given {address:#x} in {register}, where the address of a function belongs",
            f"Load it with `adr {register}, name` or `ldr {register}, =name`.",
        )
    return address


@offers("qsort")
def qsort(call: Request, items: int, count: int, size: int, compare: int) -> CallsBack[None]:
    """A merge sort, as in glibc: equal items keep their order. They move only at the end."""
    if count < 2 or not size:
        return
    call.allow(items, count * size, True)
    order = yield from _merged(range(items, items + count * size, size), _function(call, compare))
    data = call.read(items, count * size, carry=True)
    call.write(items, b"".join(data[at - items : at - items + size] for at in order))
    call.copies = tuple((items + n * size, at, size) for n, at in enumerate(order))


def _merged(places: range, compare: int) -> CallsBack[list[int]]:
    if len(places) < 2:
        return list(places)
    left = yield from _merged(places[: len(places) // 2], compare)
    right = yield from _merged(places[len(places) // 2 :], compare)
    merged, i, j = [], 0, 0
    while i < len(left) and j < len(right):
        if (yield Callback(compare, (left[i], right[j]))) <= 0:
            merged.append(left[i])
            i += 1
        else:
            merged.append(right[j])
            j += 1
    return merged + left[i:] + right[j:]


@offers("bsearch")
def bsearch(
    call: Request, key: int, items: int, count: int, size: int, compare: int
) -> CallsBack[int]:
    low, high = 0, count
    while low < high:
        middle = (low + high) // 2
        item = (items + middle * size) % (1 << 64)
        answer = yield Callback(_function(call, compare), (key, item))
        if not answer:
            return item
        low, high = (low, middle) if answer < 0 else (middle + 1, high)
    return 0


@offers("rand", "random")
def rand(call: Request) -> int:
    return library_of(call).chance.next()


@offers("srand", "srandom")
def srand(call: Request, seed: int) -> None:
    library_of(call).chance = Chance(seed)


@offers("getenv")
def getenv(call: Request, name: int) -> int:
    call.string(name)
    return 0


@offers("atexit")
def atexit(call: Request, handler: int) -> int:
    handlers = library_of(call).exit_handlers
    if len(handlers) >= _MOST_HANDLERS:
        raise Failure("ENOMEM")
    handlers.append(_function(call, handler))
    return 0


@offers("exit")
def exit_tidily(call: Request, status: int) -> CallsBack[None]:
    handlers = library_of(call).exit_handlers
    while handlers:
        yield Callback(handlers.pop(), answers=False)
    call.process.exit_code = status & 0xFF


@offers("abort")
def abort(call: Request) -> None:
    call.refuse("stopped the program", "To end without a fault, call `exit` or return from `main`.")


@offers("__stack_chk_fail")
def stack_check_failed(call: Request) -> None:
    call.refuse(
        "stopped the program, because the function's stack frame has been overwritten",
        "Something wrote past the end of a local array.",
    )
