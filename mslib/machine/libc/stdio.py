"""`stdio.h`: formatted, character, line and block input and output."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress

from mslib.asm.c_library import ADDRESSES
from mslib.machine import limits
from mslib.machine.libc.offers import WORK, library_of, offers
from mslib.machine.libc.printing import ListedValues, Values, formatted, shown
from mslib.machine.libc.scanning import Scan
from mslib.machine.libc.stdlib import realloc
from mslib.machine.libc.streams import AT_ONCE, BY_BLOCK, Stream, TextStream
from mslib.machine.linux import Failure, files, reason
from mslib.machine.linux.system_calls import WORKING_FOLDER, note_read, path_at
from mslib.machine.request import Request
from mslib.machine.startup import ERRNO, STREAMS

STDIN, STDOUT, STDERR = STREAMS[:3]
END = -1
_FIRST_LINE_BYTES = 120
_MOST_PUT_BACK = 4096
_MODES = {
    b"r": files.READ_ONLY,
    b"w": files.WRITE_ONLY | files.CREATE | files.TRUNCATE,
    b"a": files.WRITE_ONLY | files.CREATE | files.APPEND,
}


def _stream(call: Request, file: int) -> Stream:
    stream = library_of(call).streams.get(file)
    if stream is None:
        call.refuse(*_not_a_stream(call, file))
    return stream


def _not_a_stream(call: Request, file: int) -> tuple[str, str]:
    register = next((each.register for each in call.arguments if each.type == "FILE *"), "")
    name = next((n for n in ("stdin", "stdout", "stderr") if ADDRESSES[n] == file), "")
    if file in STREAMS:
        where = f", in {register}," if register else ""
        return f"used a file{where} that is closed", "After `fclose` a FILE must not be used."
    belongs = f"in {register}, where a FILE pointer belongs"
    if name:
        return f"was given the address of `{name}` {belongs}", (
            f"`{name}` holds the pointer. Load that first: `ldr {register}, [{register}]`."
        )
    advice = "Pass what `fopen` gave, or the pointer stored at `stdin`, `stdout` or `stderr`."
    if not file:
        advice += " `fopen` gives 0 when it fails, so check for that."
    elif file < limits.OPEN_FILES:
        advice += " A small number is a file descriptor, which is for `read` and `write`."
    return f"was given {file if file < 10 else hex(file)} {belongs}", advice


def _put(call: Request, file: int, data: bytes) -> int:
    stream = _stream(call, file)
    stream.write(data)
    call.show(stream.console, data)
    return len(data)


def _got(call: Request, stream: Stream, data: bytes) -> bytes:
    if stream.put_back:
        seen = min(stream.put_back, len(data))
        stream.put_back -= seen
        call.show(stream.console, data[seen:])
    else:
        call.show(stream.console, data)
    note_read(call, bool(data) or not stream.ended)
    return data


def _text(call: Request, template: int, listed: int | None) -> bytes:
    return formatted(Values(call) if listed is None else ListedValues(call, listed), template)


@offers("printf", "vprintf")
def printf(call: Request, template: int, listed: int | None = None) -> int:
    return fprintf(call, STDOUT, template, listed)


@offers("fprintf", "vfprintf")
def fprintf(call: Request, file: int, template: int, listed: int | None = None) -> int:
    _stream(call, file)
    return _put(call, file, _text(call, template, listed))


@offers("dprintf")
def dprintf(call: Request, descriptor: int, template: int) -> int:
    linux, data = call.process.linux, _text(call, template, None)
    linux.send(descriptor, data)
    call.show(linux.file(descriptor).console, data)
    return len(data)


@offers("sprintf", "vsprintf")
def sprintf(call: Request, to: int, template: int, listed: int | None = None) -> int:
    return snprintf(call, to, limits.MEMORY, template, listed)


@offers("snprintf", "vsnprintf")
def snprintf(call: Request, to: int, size: int, template: int, listed: int | None = None) -> int:
    data = _text(call, template, listed)
    if size:
        call.write(to, data[: size - 1] + b"\0")
    return len(data)


@offers("__printf_chk", "__fprintf_chk", "__sprintf_chk", "__snprintf_chk")
def fortified(call: Request, *values: int) -> int:
    """Their extra arguments ask for checks, which every call here has anyway."""
    named = zip(call.function.parameters, values, strict=True)
    plain = WORK[call.function.name.removeprefix("__").removesuffix("_chk")]
    return int(plain(call, *(value for each, value in named if each.name not in ("flag", "room"))))


@offers("scanf")
def scanf(call: Request, template: int) -> int:
    return fscanf(call, STDIN, template)


@offers("fscanf")
def fscanf(call: Request, file: int, template: int) -> int:
    library, stream = library_of(call), _stream(call, file)
    scan = Scan(call, stream)
    try:
        result = scan.run(template)
    finally:
        _got(call, stream, bytes(scan.taken))
    place = None if scan.taken or scan.ended else (file, stream.place)
    library.failed_scans = library.failed_scans + 1 if place and place == library.stuck_at else 0
    library.stuck_at = place
    if library.failed_scans > limits.EMPTY_READS:
        call.refuse(
            f"keeps failing at {shown(stream.peek(20).decode('latin-1'))}, which does not fit "
            "its format",
            "It leaves such input unread, and gives 0. Check that it gave the number of values "
            "that you asked for, and if not, leave the loop or read past the line.",
        )
    return result


@offers("sscanf")
def sscanf(call: Request, text: int, template: int) -> int:
    return Scan(call, TextStream(call.string(text))).run(template)


@offers("putchar", "fputc", "putc")
def fputc(call: Request, character: int, file: int = STDOUT) -> int:
    _put(call, file, bytes([character & 0xFF]))
    return character & 0xFF


@offers("puts")
def puts(call: Request, text: int) -> int:
    return _put(call, STDOUT, call.string(text) + b"\n")


@offers("fputs")
def fputs(call: Request, text: int, file: int) -> int:
    _put(call, file, call.string(text))
    return 1


@offers("getchar", "fgetc", "getc")
def fgetc(call: Request, file: int = STDIN) -> int:
    stream = _stream(call, file)
    data = _got(call, stream, stream.read(1))
    return data[0] if data else END


@offers("ungetc")
def ungetc(call: Request, character: int, file: int) -> int:
    stream = _stream(call, file)
    if character == END or stream.put_back >= _MOST_PUT_BACK:
        return END
    stream.unread(bytes([character & 0xFF]))
    return character & 0xFF


def _line(call: Request, file: int, size: int = limits.HEAP) -> bytes:
    stream = _stream(call, file)
    return _got(call, stream, stream.line(size))


@offers("fgets")
def fgets(call: Request, to: int, size: int, file: int) -> int:
    line = _line(call, file, max(size - 1, 0))
    if not line and size != 1:
        return 0
    call.write(to, line + b"\0")
    return to


@offers("gets")
def gets(call: Request, to: int) -> int:
    if not (line := _line(call, STDIN)):
        return 0
    call.write(to, line.removesuffix(b"\n") + b"\0")
    return to


@offers("getline")
def getline(call: Request, place: int, size_place: int, file: int) -> int:
    line, block = _line(call, file), call.number(place)
    size = call.number(size_place) if block else 0
    if len(line) >= size:
        size = max(len(line) + 1, 2 * size or _FIRST_LINE_BYTES)
        block = realloc(call, block, size)
        call.copies = ()
        call.store(place, block)
        call.store(size_place, size)
    if not line:
        return END
    call.write(block, line + b"\0")
    return len(line)


def _flags(call: Request, mode: int) -> int:
    text = call.string(mode)
    if text[:1] not in _MODES:
        call.complain(
            f"was given the mode {shown(text.decode('latin-1'))} in x1",
            'A mode is a string that starts with "r", "w" or "a".',
        )
        raise Failure("EINVAL")
    flags = _MODES[text[:1]] | files.EXCLUSIVE * (b"x" in text)
    return flags & ~files.ACCESS | files.READ_WRITE if b"+" in text else flags


def _attach(call: Request, descriptor: int, flags: int) -> int:
    linux, access = call.process.linux, flags & files.ACCESS
    stream = Stream(linux, descriptor, access != files.WRITE_ONLY, access != files.READ_ONLY)
    if flags & files.APPEND and not stream.reads:
        with suppress(Failure):
            stream.seek(0, files.FROM_END)
    return library_of(call).adopt(stream)


@offers("fopen")
def fopen(call: Request, path: int, mode: int) -> int:
    call.look(path)  # a bad address crashes here, where the system call would only fail
    name, flags = path_at(call, WORKING_FOLDER, path), _flags(call, mode)
    return _attach(call, call.process.linux.open(name, flags, 0o666), flags)


@offers("fdopen")
def fdopen(call: Request, descriptor: int, mode: int) -> int:
    return _attach(call, descriptor, _flags(call, mode))


@offers("fclose")
def fclose(call: Request, file: int) -> int:
    stream = _stream(call, file)
    del library_of(call).streams[file]
    try:
        stream.flush()
    finally:
        call.process.linux.close(stream.descriptor)
    return 0


@offers("fflush")
def fflush(call: Request, file: int) -> int:
    for stream in [_stream(call, file)] if file else library_of(call).streams.values():
        stream.flush()
    return 0


@offers("fread")
def fread(call: Request, to: int, size: int, count: int, file: int) -> int:
    stream, data = _stream(call, file), b""
    if size and count:
        # One byte more than can be touched is enough to show an overrun.
        wanted = min(size * count, call.space.extent(to, True)[1] + 1)
        with _noting_failure(call):
            data = _got(call, stream, stream.read(wanted))
        call.write(to, data)
    return len(data) // (size or 1)


@offers("fwrite")
def fwrite(call: Request, source: int, size: int, count: int, file: int) -> int:
    data = call.read(source, size * count, carry=_stream(call, file).console is None)
    with _noting_failure(call):
        return _put(call, file, data) // (size or 1)
    return 0


@contextmanager
def _noting_failure(call: Request) -> Iterator[None]:
    """For the functions that give a count, and so not -1, when they fail."""
    try:
        yield
    except Failure as failure:
        library_of(call).fail(call, failure)


@offers("fseek")
def fseek(call: Request, file: int, offset: int, whence: int) -> int:
    stream = _stream(call, file)
    if whence not in (files.FROM_START, files.FROM_HERE, files.FROM_END):
        raise Failure("EINVAL")
    stream.seek(offset, whence)
    return 0


@offers("ftell")
def ftell(call: Request, file: int) -> int:
    return _stream(call, file).tell()


@offers("rewind")
def rewind(call: Request, file: int) -> None:
    clearerr(call, file)
    fseek(call, file, 0, files.FROM_START)


@offers("feof")
def feof(call: Request, file: int) -> int:
    return int(_stream(call, file).ended)


@offers("ferror")
def ferror(call: Request, file: int) -> int:
    return int(_stream(call, file).failed)


@offers("clearerr")
def clearerr(call: Request, file: int) -> None:
    stream = _stream(call, file)
    stream.ended = stream.failed = False


@offers("fileno")
def fileno(call: Request, file: int) -> int:
    return _stream(call, file).descriptor


@offers("setvbuf")
def setvbuf(call: Request, file: int, buffer: int, mode: int, size: int) -> int:
    stream = _stream(call, file)
    if not BY_BLOCK <= mode <= AT_ONCE:
        return END
    stream.flush()
    stream.pace = mode
    return 0


@offers("setbuf")
def setbuf(call: Request, file: int, buffer: int) -> None:
    setvbuf(call, file, buffer, BY_BLOCK if buffer else AT_ONCE, 0)


@offers("perror")
def perror(call: Request, text: int) -> None:
    start = call.string(text) if text else b""
    words = reason(call.number(ERRNO, 4)).encode()
    _put(call, STDERR, start + b": " * bool(start) + words + b"\n")


@offers("__assert_fail")
def assert_fail(call: Request, test: int, file: int, line: int, function: int) -> None:
    claim = call.string(test)
    place = b"%s:%d: %s: " % (call.string(file), line, call.string(function))
    _put(call, STDERR, place + b"Assertion `%s' failed.\n" % claim)
    call.refuse(f"stopped the program: the assertion `{claim.decode('latin-1')}` is false", "")
