"""The lines inside a macro or a repeat that each instruction came from.

The assembler gives every instruction of a macro the line that used it.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import cycle, islice, takewhile

from mslib.asm import Program
from mslib.asm.source import Source
from mslib.asm.statements import BLOCK_ENDS, Statement


def inner_lines(program: Program) -> dict[int, tuple[int, ...]]:
    """For each such instruction's address, its lines from the outermost macro inwards.

    Where a condition leaves that in doubt, it has every line of the body.
    """
    source, made = program.parsed, defaultdict(list)
    for address, line in sorted(program.lines.items()):
        made[line].append(address)
    inner: dict[int, tuple[int, ...]] = {}
    for line, addresses in made.items():
        statements = source.on_line(line)
        if any(BLOCK_ENDS.get(each.name) == ".endr" for each in statements):
            statements = _repeated(source, line)
        elif not any(each.name in source.macros for each in statements):
            continue
        body = list(islice(_expanded(source, statements, line, ()), 10_000))
        paths = [path for path in body if path is not None]
        if not paths:
            continue
        if len(paths) < len(body) or len(addresses) % len(paths):
            paths = [tuple(sorted({each for path in paths for each in path}))]
        inner.update(zip(addresses, cycle(paths)))
    return inner


def _repeated(source: Source, line: int) -> tuple[Statement, ...]:
    """The body of the repeat that starts on a line."""
    below = [pair for pair in source.with_depths() if pair[0].line > line]
    return tuple(each for each, _ in takewhile(lambda pair: pair[1] >= below[0][1], below))


def _expanded(
    source: Source, statements: Sequence[Statement], line: int, within: tuple[str, ...]
) -> Iterator[tuple[int, ...] | None]:
    """The lines behind each instruction, or None for what may skip or repeat some of them."""
    for each in statements:
        own = (each.line,) * (each.line != line)
        if each.name in within or each.name in BLOCK_ENDS or each.name.startswith(".if"):
            yield None
        elif each.name in source.macros:
            for path in _expanded(source, source.body(each.name), line, (*within, each.name)):
                yield path and own + path
        elif source.is_instruction(each):
            yield own
