"""Turn some steps of a run into the data that the stepper's script plays."""

import re
from collections import defaultdict
from collections.abc import Iterator

from mslib.arm64.registers import VECTOR, to_signed
from mslib.machine import Access, Step
from mslib.machine.memory import STACK_TOP
from mslib.views.explain import MARK, Moment, explain
from mslib.views.explain.moment import UNSET, Registers
from mslib.views.explain.names import NEAR
from mslib.views.picture import escape, prose
from mslib.views.stepping.packing import pack
from mslib.views.stepping.panels import choose_panels
from mslib.views.stepping.registers import lane_size, spelt
from mslib.views.stepping.replay import MOST_NAMED, SLOT, Replay
from mslib.views.stepping.run import Run

_FRAMES_SHOWN = 16
_WHOLE_ACCESS = 64
"""Of a longer access, only the bytes that are drawn are kept."""

Event = tuple[object, ...]


class Recording:
    """At most `limit` steps of a run, round the `position` at which they are to be opened."""

    def __init__(self, run: Run, position: int, limit: int) -> None:
        self.run, self.position = run, position
        self.trace = trace = run.trace
        first = max(0, min(position - (limit + 1) // 2, len(trace) - limit))
        self.window = window = range(first, min(first + limit, len(trace)))
        self._state = trace.state(first)
        self._steps = steps = trace[first : window.stop]
        self.accesses = [access for step in steps for access in step.accesses]
        self.panels = choose_panels(trace, self.accesses, position, run.hidden)
        self.objects = run.shelf.choose(self.accesses, window, position)
        self._spans = [span for panel in self.panels for span in panel.spans]
        self._spans += [row.span for row in self.objects if row.span]
        self._replay = Replay(trace, first, run.names)
        self._stack_places = {self._state.registers["sp"]}
        self._stack_places |= {step.writes["sp"] for step in steps if "sp" in step.writes}
        self._stack_places |= {a.address for a in self.accesses if self._replay.on_stack(a.address)}
        self._writers = {
            name: trace[at]
            for name, at in run.last_writers(first).items()
            if name in run.rows or name == "nzcv"
        }
        self._catch_up()
        self._initial = self._replay.registers
        self._outer = max(0, min((step.depth for step in steps), default=0) - _FRAMES_SHOWN)
        """How many of the outermost calls are too far up the stack to be seen."""
        self._opening = list(self._opening_events())
        self._stacked = {s.value for s in self._replay.saved.values() if isinstance(s.value, int)}
        self._console: dict[int, list[Event]] = defaultdict(list)
        for index, stream, text in run.console_in(window):
            self._console[index].append(("console", stream, text))
        self.moments: list[Moment] = []
        depths = [*(step.depth for step in steps[1:]), len(trace.state(window.stop).calls)]
        self._records = list(map(self._record, steps, depths))
        self.about = run.about(_topic(step) for step in steps)

    def _catch_up(self) -> None:
        """Follow the earlier steps that still show: a comparison, and stores to the stack."""
        replay, first = self._replay, self.window.start
        if compared := self._writers.get("nzcv"):
            replay.jump(compared.index)
            replay.advance(compared)
            replay.jump(first)
        for index in self.run.last_stores(self._stack_places, first):
            replay.follow_stores(self.trace[index])

    @property
    def moment(self) -> Moment | None:
        """The step that led to `position`."""
        return self.moments[self.position - 1 - self.window.start] if self.position else None

    def lane(self, register: str, position: int) -> int:
        """The `lane_size` of a register at a position in this window."""
        if register not in VECTOR:
            return 1
        done = reversed(self._steps[: position - self.window.start])
        last = next((step for step in done if register in step.writes), self._writers.get(register))
        return self._lane(last, register)

    def _lane(self, step: Step | None, register: str) -> int:
        if register not in VECTOR:
            return 1
        shown = self.run.rows.get(register, register)
        return lane_size(self.run.names, step.instruction if step else None, shown)

    def data(self) -> dict[str, object]:
        run, window = self.run, self.window
        written = set(b"".join(access.data for access in self.accesses)) if self.panels else set()
        memory = self._memory()
        uses_flags = any("nzcv" in each.reads | each.writes for each in run.instructions.values())
        registers = []
        for name, shown in run.rows.items():
            lane = self.lane(name, window.start)
            value = self._value(self._initial, name, lane)
            registers.append((name, shown, self._alias(name), lane, value))
        return {
            **pack(self._records),
            "first": window.start,
            "last": window.stop,
            "start": self.position,
            "depth": len(self._state.calls),
            "outer": self._outer,
            "opening": self._opening,
            "next": self._next_line(),
            "ending": prose(run.ending()),
            "registers": registers,
            "flags": self._initial.flags() if uses_flags and "flags" not in run.hidden else None,
            "places": self._places(memory),
            "near": NEAR,
            "memory": self._with_unwritten(memory),
            "panels": [panel.data(memory, written) for panel in self.panels],
            "boards": any(panel.grid for panel in self.panels),
            "objects": [row.data() for row in self.objects],
            "stack": self._stack(),
            "hex": "hex" not in run.hidden,
            "reference": {name: entry.html for name, entry in self.about.items()},
        }

    def _next_line(self) -> int | None:
        return self.trace[self.window.stop].line if self.window.stop < len(self.trace) else None

    def _memory(self) -> dict[int, bytes]:
        """The bytes that are drawn, by where each run of them starts, before the first step."""
        return {span.start: self._state.read(span.start, len(span)) for span in self._spans}

    def _with_unwritten(self, memory: dict[int, bytes]) -> list[tuple[int, str]]:
        """In hexadecimal, with `??` for each byte of a heap block that nothing has written yet."""
        fresh = [row for row in self.objects if not row.thing.zeroed and row.span]
        unwritten = {address for row in fresh for address in row.span}
        if fresh:
            low, high, first = fresh[0].span.start, fresh[-1].span.stop, self.window.start
            earlier = {
                (a.address, a.size)
                for a in self.trace.accesses
                if a.is_write and a.step < first and low - a.size < a.address < high
            }
            for address, size in earlier:
                if size > _WHOLE_ACCESS:
                    unwritten = {each for each in unwritten if not 0 <= each - address < size}
                else:
                    unwritten.difference_update(range(address, address + size))
        return [
            (
                start,
                "".join(
                    "??" if at in unwritten else f"{byte:02x}"
                    for at, byte in enumerate(data, start)
                ),
            )
            for start, data in memory.items()
        ]

    def _alias(self, register: str) -> str:
        """What a register is called before the first step: as it was last written, or next used."""
        users = (s for s in self._steps if register in s.instruction.reads or register in s.writes)
        step = self._writers.get(register) or next(users, None)
        return self.run.names.alias(register, step.line) if step else ""

    def _record(self, step: Step, next_depth: int) -> list[object]:
        """A step: the part that is the same each time round a loop, then its values."""
        names, moment = self.run.names, self._replay.advance(step)
        self.moments.append(moment)
        pieces = explain(moment).split(MARK)
        lanes = {name: self._lane(step, name) for name in step.writes}
        accesses = [part for access in step.accesses for part in self._drawn(access)]
        inside = self.run.inside.get(step.address, ())
        shape = (
            step.line,
            _topic(step),
            escape(step.instruction.text) if step.line in names.macros or inside else "",
            None if step.library else inside,
            prose("\0".join(pieces[::2])).split("\0"),
            [(name, names.alias(name, step.line), lane) for name, lane in lanes.items()],
            [int(access.is_write) for access in accesses],
        )
        return [
            shape,
            *(escape(piece) for piece in pieces[1::2]),
            *(self._value(moment.after, name, lane) for name, lane in lanes.items()),
            *(part for a in accesses for part in (f"{a.address:x}", a.data.hex())),
            *self._stack_events(step),
            *self._events(moment, next_depth),
        ]

    def _drawn(self, access: Access) -> Iterator[Access]:
        if access.size <= _WHOLE_ACCESS:
            yield access
            return
        address = access.address
        start = range(
            address, address + (MOST_NAMED if self._replay.on_stack(address) else _WHOLE_ACCESS)
        )
        for span in (start, *self._spans):
            first, stop = max(span.start, address), min(span.stop, address + access.size)
            if first < stop:
                data = access.data[first - address : stop - address]
                yield access._replace(address=first, size=len(data), data=data)

    def _stack_events(self, step: Step) -> Iterator[Event]:
        """The stack slots that a step writes. Most of a long write is left blank."""
        for _, address, size, is_write, _ in step.accesses:
            if is_write and self._replay.on_stack(address):
                first = address - address % SLOT
                if size > MOST_NAMED:
                    yield ("filled", first, address + size)
                yield from map(
                    self._slot_event, range(first, address + min(size, MOST_NAMED), SLOT)
                )

    def _events(self, moment: Moment, depth: int) -> Iterator[Event]:
        step = moment.step
        if step.library or step.instruction.flow in ("return", "indirect", "jump"):
            # Coming back from a call can leave registers unset.
            for name in (*self.run.rows, "nzcv"):
                if moment.after.unset(name) != moment.before.unset(name):
                    lane = self.lane(name, step.index + 1)
                    yield ("unset", name, self._value(moment.after, name, lane))
        if depth > step.depth:
            yield self._call(step.next_address, moment.after.values["sp"])
        yield from [("return",)] * (step.depth - depth)
        vectors = (name for name in step.writes if self.run.rows.get(name) in VECTOR)
        yield from (self._lanes(name, step.index + 1) for name in vectors)
        yield from self._console.get(step.index, ())

    def _opening_events(self) -> Iterator[Event]:
        """What happened before the first step shown, as far as it still shows."""
        run, first = self.run, self.window.start
        frames = [(self.trace.entry, STACK_TOP), *((c.target, c.sp) for c in self._state.calls)]
        yield from (self._call(target, sp) for target, sp in frames[self._outer :])
        slots = {address - address % SLOT for address in self._replay.saved}
        yield from map(self._slot_event, sorted(slots))
        lanes = (self._lanes(name, first) for name in run.rows.values() if name in VECTOR)
        yield from (event for event in lanes if event[2:])
        yield from (("console", stream, text) for stream, text in run.console_before(first))

    def _lanes(self, register: str, steps: int) -> Event:
        """The memory that a vector's bytes line up with, if there is one such place."""
        sources = [each[:3] for each in self.trace.lanes(register, steps) if each.in_place]
        return ("lanes", register, *(sources[0] if len(sources) == 1 else ()))

    def _value(self, registers: Registers, name: str, lane: int) -> str:
        """Hexadecimal, as JavaScript's numbers stop at 53 bits; or `~`, then words to show."""
        if name == "nzcv":
            return registers.flags()
        shown = spelt(self.run.rows.get(name, name), lane)
        unknown = registers.unknown(shown)
        if shown[0] == "v" and unknown != UNSET:
            return registers.digits(name).lstrip("0") or "0"
        return f"~{unknown}" if unknown else f"{registers.read(shown):x}"

    def _call(self, target: int, sp: int) -> Event:
        names = self.run.names
        return ("call", names.labels.get(target) or names.code(target), sp)

    def _slot_event(self, slot: int) -> Event:
        """A slot's label and content. A whole register is left for the script to format."""
        saved = self._replay.saved
        parts = [saved[at] for at in range(slot, slot + SLOT) if at in saved]
        if not parts:
            wide = saved.get(slot - SLOT)
            return ("slot", slot, wide.name if wide else "", "~(top half)" if wide else "~data")
        if len(parts) == 1 and parts[0].size == SLOT and isinstance(parts[0].value, int):
            return ("slot", slot, parts[0].name, f"{parts[0].value:x}")
        shown = (
            part.value
            if isinstance(part.value, str)
            else f"{part.value % 2**64:#x}"
            if part.size > SLOT
            else str(to_signed(part.value, 32) if part.size == 4 else part.value)
            for part in parts
        )
        names = " ".join(dict.fromkeys(part.name for part in parts))
        return ("slot", slot, names, "~" + " ".join(shown))

    def _places(self, memory: dict[int, bytes]) -> dict[str, str]:
        """The name of each pointer that the script cannot work out from a buffer's address."""
        values = {self._initial.values[name] for name in self.run.rows} | self._stacked
        values.update(value for step in self._steps for value in step.writes.values())
        values.update(s.value for s in self._replay.saved.values() if isinstance(s.value, int))
        words = [a.data for a in self.accesses if a.size == 8]
        words += [
            memory[row.span.start][offset - row.items[0][0] :][:8]
            for row in self.objects
            for offset, shape in row.items
            if shape.style == "auto"
        ]
        values.update(int.from_bytes(word, "little") for word in words)
        drawn = {panel.region.name for panel in self.panels}
        places = ((value, self.run.names.place(value)) for value in sorted(values) if value < 2**64)
        return {
            f"{value:x}": place
            for value, place in places
            if place and re.sub(r"[-+]\d+$", "", place) not in drawn
        }

    def _stack(self) -> dict[str, object] | None:
        """The part of the stack that these steps may show, if the run uses it."""
        if not self.run.has_stack:
            return None
        reached = [
            STACK_TOP,
            *self.run.arguments,
            *filter(self._replay.on_stack, self._stack_places),
        ]
        low, high = min(reached), max(reached)
        return {
            "low": low - low % SLOT - SLOT,
            "high": high - high % SLOT,
            "sp": f"{self._initial.values['sp']:x}",
        }


def _topic(step: Step) -> str:
    """The name of a step's reference entry."""
    return step.instruction.mnemonic + "()" * bool(step.library)
