"""A call to the C library or to Linux: what it was given, what it did, and what it gave back."""

from collections.abc import Iterator

from mslib.arm64.floats import float_text, to_bits
from mslib.arm64.registers import VIEWS
from mslib.base import plural
from mslib.machine import LibraryCall, Passed, linux
from mslib.machine.arguments import unpack
from mslib.machine.startup import STREAMS
from mslib.views.explain.moment import Moment, mark
from mslib.views.explain.names import character

_LONGEST_TEXT = 40
_MOST_LISTED = 8
_STANDARD_FILES = dict(zip(STREAMS, ("stdin", "stdout", "stderr"), strict=False))
_ESCAPES = {
    **{ord(c): f"\\{e}" for c, e in zip('\n\t\r\0\\"', 'ntr0\\"', strict=True)},
    96: r"\x60",
}
_STORED_AS = {"float *": "float", "double *": "double"}


def explain(m: Moment) -> str | None:
    call = m.step.library or m.step.system
    if m.mnemonic == "svc" and not (call and m.step.completed):
        return f"Linux could not do the system call numbered in `x8` ({m.value('x8')})."
    if call is None:
        return None
    if m.step.system:
        return _system_call(m, call)
    if not m.step.completed:
        return f"{_given(m, call)} It stops the program."
    return " ".join([_given(m, call), *_effects(m, call), *_result(m, call)])


def quoted(data: bytes) -> str:
    """Bytes as a string in assembly, cut short if they are many."""
    text = data[:_LONGEST_TEXT].decode(errors="backslashreplace").translate(_ESCAPES)
    shown = "".join(c if c.isprintable() else f"\\x{ord(c):02x}" for c in text)
    return mark(f'"{shown}"' + "..." * (len(data) > _LONGEST_TEXT))


def _listed(phrases: list[str]) -> str:
    if len(phrases) > _MOST_LISTED:
        phrases = [*phrases[: _MOST_LISTED - 1], f"{len(phrases) - _MOST_LISTED + 1} more"]
    return " and ".join(filter(None, [", ".join(phrases[:-1]), *phrases[-1:]]))


def _function(m: Moment, address: int) -> str:
    return mark(m.names.labels.get(address) or m.names.code(address))


def _value(m: Moment, passed: Passed) -> str:
    value = passed.value
    if isinstance(value, float):
        width = 32 if passed.type == "float" else 64
        return mark(float_text(to_bits(value, width), width))
    if passed.text is not None:
        return quoted(passed.text)
    if passed.type == "FILE *" and value in STREAMS:
        return mark(_STANDARD_FILES.get(value, f"file {STREAMS.index(value)}"))
    if passed.type == "function":
        return _function(m, value)
    if passed.is_pointer:
        return mark(m.names.place(value) or (f"{value:#x}" if value else 0))
    is_character = passed.name == "character" or (passed.name[0], passed.name[-1]) == ("%", "c")
    return mark(f"{value} {character(value)}".strip() if is_character else value)


def _argument(m: Moment, passed: Passed) -> str:
    # `printf` needs only a character's low byte, so a register that is partly unset may be fine.
    is_unset = passed.register in VIEWS and m.before.unset(passed.register) & 0xFF
    value = mark(m.before.unknown(passed.register)) if is_unset else _value(m, passed)
    place = f" in `{passed.register}`" if passed.register else ""
    if passed.name[0] in "%*":
        return f"{value}{place} for `{passed.name[:_LONGEST_TEXT].replace('`', '')}`"
    return f"`{passed.name}` {value}{place}"


def _given(m: Moment, call: LibraryCall) -> str:
    if call.resumed:
        answers = "".join(f", whose answer is {_value(m, each)}" for each in call.arguments)
        return f"`{call.name}` carries on after your function{answers}."
    given = _listed([_argument(m, each) for each in call.arguments])
    return f"The C library runs `{call.name}`{', with ' * bool(given)}{given}."


def _effects(m: Moment, call: LibraryCall) -> Iterator[str]:
    done = [f"reads {quoted(call.consumed)}"] if call.consumed else []
    if call.printed:
        done.append(f"prints {quoted(call.printed)}")
    done += [
        _stored(m, use.address, use.size, use.argument) for use in call.uses if use.how == "write"
    ]
    if call.fresh is not None and not call.copies:
        done.append(f"sets aside {mark(plural(len(call.fresh), 'byte'))}")
    if call.name == "free" and call.arguments[0].value:
        done.append("takes the block back")
    if call.callback is not None:
        items = [m.value(name, after=True) for name in ("x0", "x1") if call.name != "exit"]
        done.append(f"calls {_function(m, call.callback)}{' on ' * bool(items)}{_listed(items)}")
    elif call.name in ("exit", "_exit"):
        done.append(f"ends the program, with exit status {mark(m.names.trace.exit_code)}")
    if done:
        yield f"It {_listed(done)}."
    if call.error:
        yield f"It sets errno to {mark(call.error)}: {linux.reason(call.error).lower()}."


def _stored(m: Moment, address: int, size: int, through: Passed | None) -> str:
    kind = through.type if through else ""
    what = mark(plural(size, "byte"))
    if kind == "char *" or (kind != "void *" and size in (1, 2, 4, 8) and kind != "char **"):
        access = next(
            a for a in m.step.accesses if a.is_write and 0 <= address - a.address < a.size
        )
        data = access.data[address - access.address :][:size]
        if kind == "char *":
            what = quoted(data.removesuffix(b"\0") or data)
        elif kind in _STORED_AS:
            what = mark(float_text(int.from_bytes(data, "little"), 8 * size))
        elif kind:
            what = mark(unpack(data, f"int{8 * size}")[0])
    return f"stores {what} at {mark(m.names.place(address) or hex(address))}"


def _result(m: Moment, call: LibraryCall) -> Iterator[str]:
    result = call.function.result
    if result and call.result is not None:
        name = "character" if "getc" in call.name or call.name.startswith("to") else result.name
        value = _value(m, Passed(name, result.type, result.register, call.result))
        yield f"`{result.register}` is now {value}."


def _system_call(m: Moment, call: LibraryCall) -> str:
    if call.result is None:
        return f"Ask Linux to end the program, with exit status {m.value('w0')}."
    result = mark(call.result)
    if call.name in ("read", "write") and not call.error:
        size = m.value("x2") + (" byte" if m.before.read("x2") == 1 else " bytes")
        where, first = m.value("x1"), m.value("w0")
        if call.name == "read":
            request = f"read up to {size} from stream {first} into {where}"
            return f"Ask Linux to {request}. `x0` says how many came: {result}."
        request = f"write {size} from {where} to stream {first}"
        return f"Ask Linux to {request}. `x0` says how many went: {result}."
    meaning = call.function.meaning.partition(".")[0]
    given = _listed([_argument(m, each) for each in call.arguments])
    request = f"Ask Linux to {meaning[0].lower()}{meaning[1:]} (`{call.name}`)"
    request += f", with {given}." if given else "."
    if call.error:
        return f"{request} It fails, and `x0` is {result}: {linux.reason(call.error).lower()}."
    return f"{request} `x0` is now {m.value('x0', after=True)}."
