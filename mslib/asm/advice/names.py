"""Labels, constants and register names that are misspelt, missing or in the wrong place."""

import re
from collections.abc import Iterable, Iterator
from itertools import islice

from mslib.arm64 import conditions
from mslib.arm64.registers import register_named
from mslib.asm import c_library
from mslib.asm.advice.habits import CONDITION_LIST
from mslib.asm.advice.mistake import Advice, Mistake, lookalikes
from mslib.asm.advice.punctuation import MODIFIER
from mslib.asm.advice.vocabulary import EXAMPLES
from mslib.asm.errors import AssemblyError
from mslib.asm.program import Diagnostic
from mslib.asm.source import Source
from mslib.asm.statements import Statement

DECLARING = (".global", ".type", ".size", ".extern", ".weak", ".hidden")


def first_use(name: str | None, source: Source) -> Statement | None:
    uses = (each for each in source.statements if name in each.names)
    return next((each for each in uses if each.name not in DECLARING), None)


def undefined(name: str, source: Source) -> str:
    """Why a name means nothing, and the likeliest fix."""
    if register_named(name):
        return f"`{name}` is a register, and cannot go there. An address is written `[{name}]`."
    if re.fullmatch(r"\$\d\w*", name):
        return (
            f"A number goes after `#`, not `$`: write `#{name[1:]}`. The destination comes first."
        )
    if found := re.fullmatch(r"([xwvqXW])(\d+)(\..*)?", name):
        letter = found[1].lower()
        last = 30 if letter in "xw" else 31
        return f"There is no `{name}`: the registers run from {letter}0 to {letter}{last}."
    if name in source.labels and len(source.units.all) > 1:
        return (
            f"`{name}` is defined on {source.where(source.labels[name])}, but only that file can "
            f"see it. Put `.global {name}` there."
        )
    if name in c_library.LACKING and not lookalikes(name, source.labels):
        return (
            f"`{name}` is in Linux's C library, but not in the smaller one here. "
            "Write it yourself, or use another function: `%ref library` lists them."
        )
    if name.startswith("_") and name[1:] in c_library.ADDRESSES:
        return f"`{name}` is how macOS spells a C function. On Linux, write `{name[1:]}`."
    for each in source.named(".req"):
        if each.operands[0].lower() == name.lower():
            return (
                f"`{name}` is not a register here. Its `.req` is on {source.where(each.line)}, and "
                "the name works only from there down to its `.unreq`."
            )
    cause = f"`{name}` is not defined."
    if any(name in macro.names[1:] for macro in source.macros.values()):
        return f"{cause} Inside a macro, a parameter takes a backslash: `\\{name}`."
    if guesses := lookalikes(name, [*source.labels, *source.constants, *source.aliases()]):
        case = " Capital letters matter." if guesses[0].lower() == name.lower() else ""
        return f"{cause} Did you mean `{guesses[0]}`?{case}"
    if any(re.match(rf"\s*#\s*define\s+{re.escape(name)}\b", line) for line in source.lines):
        return f"{cause} `#define` is only a comment here: write `.equ {name}, value`."
    if re.fullmatch(r"[xw][oOlI]|[xw]z", name):
        return f"{cause} A register is x or w and then digits, such as `x0`, or `xzr` for zero."
    use = first_use(name, source)
    if use and use.name == "bl":
        guesses = lookalikes(name, c_library.ADDRESSES) if len(name) > 3 else []
        guess = f", or did you mean the C library's `{guesses[0]}`?" if guesses else "."
        return f"{cause} `bl` calls a function: write one under the label `{name}:`{guess}"
    return (
        f"{cause} Check its spelling, or define it: `{name}:` for a label, "
        f"`.equ {name}, 10` for a constant, `{name} .req x9` for a register."
    )


def exported_twice(name: str, source: Source) -> AssemblyError:
    lines = [each.line for each in source.statements if name in each.labels]
    lines = lines or [each.line for each in source.statements if name in each.names] or [1]
    return source.error(
        lines[-1],
        f"`{name}` is already defined, on {source.where(lines[0])}, and both are `.global`. "
        "Leave one of the files out, or rename one of the two.",
    )


def unused_exports(undefined_names: Iterable[str], source: Source) -> Iterator[Diagnostic]:
    """The linker says nothing of a `.global` or `.weak` name that no label has."""
    missing = set(undefined_names)
    if not missing:
        return
    for each in source.statements:
        if each.name not in DECLARING and (used := missing.intersection(each.names)):
            raise source.error(each.line, undefined(min(used), source))
    exports = ((each, name) for each in source.named(".global") for name in each.names)
    for each, name in islice((pair for pair in exports if pair[1] in missing), 10):
        guesses = lookalikes(name, source.labels)
        fix = f"Did you mean `{guesses[0]}`?" if guesses else f"Add `{name}:` above its code."
        yield Diagnostic(each.line, f"`.global` names `{name}`, but no label does. {fix}")


def operands(mistake: Mistake) -> Iterator[Advice]:
    source = mistake.source
    if mistake.complaint.startswith("directional label"):
        yield Advice(
            "A numbered label is missing. `1f` means the next `1:` below, and `1b` the last above."
        )
    above, last = source.before(mistake.statement), "".join(mistake.operands[-1:])
    if mistake.name == "add" and above and above.name == "adrp" and last in above.operands[1:]:
        fixed = mistake.replacing(-1, f":lo12:{last}")
        yield Advice(f"After `adrp`, add only the low 12 bits of the address. Try `{fixed}`.")
    example = EXAMPLES.get(mistake.name, "")
    if example.endswith(", eq") and mistake.statement.rest[-2:].lower() not in conditions.BY_NAME:
        yield Advice(f"`{mistake.name}` ends with a condition, as in `{example}`. {CONDITION_LIST}")
    for name in mistake.statement.names:
        if name in source.constants:
            line = source.constants[name].line
            if line > mistake.statement.line and source.number(name) is None:
                yield Advice(
                    f"`{name}` is not known until {source.where(line)}, and `{mistake.name}` needs "
                    "it now. Move the definition, with any data that it measures, above this "
                    "line."
                )
        elif not _is_known(name, mistake):
            yield Advice(undefined(name, source))


def _is_known(name: str, mistake: Mistake) -> bool:
    return bool(
        name in mistake.source.labels
        or name.startswith(".")
        and not name.startswith(".L")
        or mistake.register(name.split(".")[0])
        or name.lower() in conditions.BY_NAME
        or MODIFIER.fullmatch(name)
        or mistake.name not in EXAMPLES  # system instructions have words of their own
        or any(name in each.operands[:1] for each in mistake.source.named(".comm", ".lcomm"))
    )
