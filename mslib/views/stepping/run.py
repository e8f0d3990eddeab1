"""What every window on one run shares, worked out once so that each window is quick."""

import codecs
import gc
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from itertools import groupby

from mslib.arm64.registers import VECTOR
from mslib.machine import Trace
from mslib.machine.decode import instruction_at
from mslib.machine.memory import PAGE, STACK_TOP
from mslib.machine.reference import entries
from mslib.views.explain.names import Names
from mslib.views.picture import Picture
from mslib.views.reference import brief_picture
from mslib.views.stepping.data import Shelf
from mslib.views.stepping.macros import inner_lines
from mslib.views.stepping.registers import register_rows
from mslib.views.stepping.replay import SLOT

_WHOLE_LISTING = 120
"""A longer source is cut down to the parts that the run reaches."""
_STACK_BLOCK = 128
_CHUNK = 1 << 16
_CONSOLE_LIMIT = 4_000


class Run:
    """A recorded trace, with the choices of the stepper that shows it."""

    def __init__(
        self, trace: Trace, hidden: Collection[str], reference: Mapping[str, Picture] | None
    ) -> None:
        self.trace, self.hidden, self._reference = trace, hidden, reference
        self.names, program = Names(trace), trace.program
        self.instructions = {at: instruction_at(program, at) for at in sorted({*trace.addresses})}
        """Those that ran, by address."""
        self.rows = register_rows(self.names, self.instructions.values(), hidden)
        self.inside = inner_lines(program)
        self.lines = {
            at: (program.lines[at], *self.inside.get(at, ()))
            for at in self.instructions
            if at in program.lines
        }
        """The lines on which a breakpoint stops at each instruction."""
        self.reached = sorted({line for lines in self.lines.values() for line in lines})
        self.shelf = Shelf(trace, self.instructions, hidden)
        self._writers: list[dict[str, int]] = [{}]
        """`last_writers` before each chunk of steps."""
        self._stores: dict[int, dict[tuple[int, int], list[int]]] = defaultdict(dict)
        self.arguments = range(STACK_TOP, 0 if trace.is_process else self.names.stack.end, SLOT)
        """The slots in which a caller passed the arguments after the eighth."""
        self.has_stack = self._follow_stack() and "stack" not in hidden
        self.console = [] if "output" in hidden else _console(trace)
        """The step, stream and text of all that was read and printed."""

    def prepare(self) -> None:
        """Have the trace work out now what it would leave until asked, when a reader is waiting."""
        trace, stack = self.trace, self.names.stack
        end = trace.state(-1)
        trace.unset("x0")
        self.last_writers(len(trace))
        if any(name in VECTOR for name in self.rows.values()):
            trace.lanes("v0")
        for page in {a.address - a.address % PAGE for a in trace.accesses if a.is_write}:
            if page not in stack.mapped:
                end.read(page, 1)
        if len(trace) > _CHUNK:
            gc.collect()  # So many new objects make one due, and it takes tenths of a second.

    def _follow_stack(self) -> bool:
        """Note where each step stores, and say whether the run uses the stack at all."""
        stack, used = self.names.stack, False
        low, high = stack.address, stack.end
        for step, address, size, is_write, _ in self.trace.accesses:
            if low <= address < high:
                used = True
                if is_write:
                    first, last = address // _STACK_BLOCK, (address + size - 1) // _STACK_BLOCK
                    if (steps := self._stores[first].get((address, size))) is None:
                        steps = []
                        for block in range(first, last + 1):
                            self._stores[block][address, size] = steps
                    steps.append(step)
        moved = any("sp" in each.writes for each in self.instructions.values())
        return used or moved or bool(self.arguments)

    def last_stores(self, near: Iterable[int], before: int) -> list[int]:
        """The steps before this one whose stores may still show on the stack round these places."""
        blocks = {address // _STACK_BLOCK + n for address in near for n in (-1, 0, 1)}
        stores = (steps for block in blocks for steps in self._stores.get(block, {}).values())
        return sorted({each[bisect_left(each, before) - 1] for each in stores if each[0] < before})

    def last_writers(self, before: int) -> dict[str, int]:
        """For each register, the last step before this one that wrote it."""
        chunks, known = before // _CHUNK, self._writers
        for first in range((len(known) - 1) * _CHUNK, chunks * _CHUNK, _CHUNK):
            known.append(known[-1] | self._writers_in(range(first, first + _CHUNK)))
        return known[chunks] | self._writers_in(range(chunks * _CHUNK, before))

    def _writers_in(self, steps: range) -> dict[str, int]:
        latest = dict(zip(self.trace.addresses[steps.start : steps.stop], steps, strict=True))
        in_order = sorted(latest, key=latest.__getitem__)
        return {name: latest[at] for at in in_order for name in self.instructions[at].writes}

    def about(self, mnemonics: Iterable[str]) -> dict[str, Picture]:
        """The reference entries that a reader can open for these."""
        if self._reference is not None:
            return {
                name: self._reference[name] for name in sorted({*mnemonics} & {*self._reference})
            }
        return {
            name: brief_picture(entries()[name]) for name in sorted({*mnemonics} & {*entries()})
        }

    def listed(self) -> list[range]:
        """The spans of lines that the listing shows."""
        every = range(1, len(self.trace.program.source.rstrip().split("\n")) + 1)
        if len(every) <= _WHOLE_LISTING:
            return [every]
        near = {each for line in self.reached or [1] for each in range(line - 3, line + 3)}
        spans = (list(lines) for shown, lines in groupby(every, near.__contains__) if shown)
        return [range(lines[0], lines[-1] + 1) for lines in spans]

    def console_in(self, steps: range) -> list[tuple[int, int, str]]:
        first, last = (bisect_left(self.console, (step,)) for step in (steps.start, steps.stop))
        return self.console[first:last]

    def console_before(self, step: int) -> list[tuple[int, str]]:
        """The last screenfuls of text, in as few pieces as their streams allow."""
        pieces, room = [], _CONSOLE_LIMIT
        for _, stream, text in reversed(self.console_in(range(step))):
            pieces.append((stream, text if len(text) < room else "…" + text[-room:]))
            if (room := room - len(text)) <= 0:
                break
        streams = groupby(reversed(pieces), key=lambda piece: piece[0])
        return [(stream, "".join(text for _, text in run)) for stream, run in streams]

    def ending(self) -> str:
        trace = self.trace
        if trace.exit_code is not None:
            return f"The program has ended with exit status {trace.exit_code}."
        if trace.ran_out:
            return "The recording stops here."
        if not trace.finished:
            return "The run stopped here."
        return "That was the last instruction." if trace.fragment else "The routine has finished."


def _console(trace: Trace) -> list[tuple[int, int, str]]:
    # A character's bytes may come in several calls.
    decoders = [codecs.getincrementaldecoder("utf-8")("replace") for _ in range(3)]
    return [
        (
            step,
            stream,
            decoders[stream].decode(data[:_CONSOLE_LIMIT]) + "…" * (len(data) > _CONSOLE_LIMIT),
        )
        for step, stream, data in trace.console
    ]
