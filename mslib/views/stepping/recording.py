"""Turn some steps of a trace into the data that the stepper's script plays."""

import re
from collections.abc import Collection, Iterator, Sequence

from mslib.arm64.registers import ALL, LETTER_BYTES, VECTOR, VIEWS, lanes_of, to_signed
from mslib.base import plural
from mslib.machine import Step, Trace, instructions, linux
from mslib.machine.decode import named_registers
from mslib.machine.memory import STACK_TOP
from mslib.views.explain import MARK, Moment, explain
from mslib.views.explain.moment import UNSET, Registers
from mslib.views.explain.names import NEAR
from mslib.views.picture import escape, prose
from mslib.views.stepping.packing import pack
from mslib.views.stepping.panels import choose_panels
from mslib.views.stepping.replay import SLOT, Replay

_RUN_UP = 10_000
"""How many steps before the first one shown are followed, to learn what is on the stack."""
_OUTPUT_LIMIT = 4_000

Event = tuple[object, ...]


class Recording:
    """The steps in `window`, to be opened with `position` of the trace's steps done."""

    def __init__(self, trace: Trace, window: range, position: int, hidden: Collection[str]) -> None:
        self.trace, self.window, self.position, self.hidden = trace, window, position, hidden
        begin = max(0, window.start - _RUN_UP)
        self._replay = Replay(trace, begin)
        self.names = self._replay.names
        for step in trace[begin : window.start]:
            self._replay.advance(step)
        self._state = trace.state(window.start)
        self._initial = self._replay.registers
        steps = trace[window.start : window.stop + 1]
        self.rows = self._register_rows(steps[: len(window)])
        """The name shown for each register in use: w3 if the code never touches all of x3."""
        self._opening = list(self._opening_events())
        self.registers: Registers = self._initial
        """The registers at `position`."""
        self.moment: Moment | None = None
        """The step that led to `position`."""
        self.moments: list[Moment] = []
        self._records = [
            self._record(step, following.depth)
            for _, step, following in zip(window, steps, steps[1:] + steps[-1:], strict=False)
        ]
        self.accesses = [access for moment in self.moments for access in moment.step.accesses]
        self.panels = choose_panels(trace, self.accesses, position, hidden)
        self.used = {moment.mnemonic for moment in self.moments}

    def data(self) -> dict[str, object]:
        trace, window = self.trace, self.window
        written = {byte for access in self.accesses for byte in access.data}
        if "flags" in self.hidden or not any(map(_uses_flags, self.moments)):
            flags = None
        else:
            flags = self._value(self._initial, "nzcv")
        return {
            **pack(self._records),
            "first": window.start,
            "total": len(trace),
            "start": self.position - window.start,
            "opening": self._opening,
            "entry": trace.program.lines.get(trace.entry),
            "next": trace.program.lines.get(trace.state(window.stop).pc),
            "ending": prose(self.ending()) if window.stop == len(trace) else "",
            "registers": [
                (name, shown, self.alias(name), self._value(self._initial, name))
                for name, shown in self.rows.items()
            ],
            "flags": flags,
            "places": self._places(),
            "near": NEAR,
            "panels": [panel.data(self._state, written) for panel in self.panels],
            "stack": self._stack(),
            "output": "output" not in self.hidden and bool(trace.stdout or trace.stderr),
            "hex": "hex" not in self.hidden,
        }

    def ending(self) -> str:
        trace = self.trace
        if trace.exit_code is not None:
            return f"The program has ended with exit status {trace.exit_code}."
        if trace.ran_out:
            return "The recording stops here."
        if not trace.finished:
            return "The run stopped here."
        return "That was the last instruction." if trace.fragment else "The routine has finished."

    def alias(self, register: str) -> str:
        """What a register is called before the first step: the name that is first used for it."""
        for moment in self.moments:
            step = moment.step
            if register in step.instruction.reads or register in step.writes:
                return self.names.alias(register, step.line)
        return ""

    def _record(self, step: Step, next_depth: int) -> list[object]:
        """A step: the part that is the same each time round a loop, then its values."""
        moment = self._replay.advance(step)
        self.moments.append(moment)
        if step.index + 1 == self.position:
            self.moment, self.registers = moment, moment.after
        pieces = explain(moment).split(MARK)
        shape = (
            step.line,
            moment.mnemonic,
            escape(step.instruction.text) if step.line in self.names.macros else "",
            prose("\0".join(pieces[::2])).split("\0"),
            [(name, self.names.alias(name, step.line), _lane_size(step)) for name in step.writes],
            [int(access.is_write) for access in step.accesses],
        )
        return [
            shape,
            *(escape(piece) for piece in pieces[1::2]),
            *(self._value(moment.after, name) for name in step.writes),
            *(part for a in step.accesses for part in (f"{a.address:x}", a.data.hex())),
            *map(self._slot_event, self._slots(step)),
            *self._events(moment, next_depth),
        ]

    def _slots(self, step: Step) -> Iterator[int]:
        """The stack slots that a step writes."""
        for access in step.accesses:
            if access.is_write and self._replay.on_stack(access.address):
                first = access.address - access.address % SLOT
                yield from range(first, access.address + access.size, SLOT)

    def _events(self, moment: Moment, depth: int) -> Iterator[Event]:
        step = moment.step
        if step.instruction.flow in ("return", "indirect", "jump"):
            # Coming back from a call can leave registers unset.
            for name in (*self.rows, "nzcv"):
                if moment.after.unset(name) != moment.before.unset(name):
                    yield ("unset", name, self._value(moment.after, name))
        if depth > step.depth:
            yield self._call(step.next_address, moment.after.values["sp"])
        yield from [("return",)] * (step.depth - depth)
        yield from (self._lanes(name, step.index + 1) for name in step.writes if name[0] == "v")
        if moment.mnemonic == "svc":
            yield from self._output(step.index)

    def _opening_events(self) -> Iterator[Event]:
        """What happened before the first step shown, as far as it still shows."""
        trace, first = self.trace, self.window.start
        yield self._call(trace.entry, STACK_TOP)
        for call in self._state.calls:
            yield self._call(call.target, call.sp)
        sp = self._initial.values["sp"]
        slots = {address - address % SLOT for address in self._replay.saved}
        yield from (self._slot_event(slot) for slot in sorted(slots) if abs(slot - sp) < 2048)
        lanes = (self._lanes(name, first) for name in self.rows if name in VECTOR)
        yield from (event for event in lanes if event[2:])
        calls = {at for at, found in instructions(trace.program).items() if found.mnemonic == "svc"}
        if calls:
            earlier = [i for i, address in enumerate(trace.addresses[:first]) if address in calls]
            for index in earlier[-100:]:
                yield from self._output(index)

    def _lanes(self, register: str, steps: int) -> Event:
        """The memory that a vector's bytes line up with, if there is one such place."""
        sources = [each[:3] for each in self.trace.lanes(register, steps) if each.in_place]
        return ("lanes", register, *(sources[0] if len(sources) == 1 else ()))

    def _value(self, registers: Registers, name: str) -> str:
        """Hexadecimal, as JavaScript's numbers stop at 53 bits; or `~`, then words to show."""
        if name == "nzcv":
            return registers.flags()
        unknown = registers.unknown(self.rows.get(name, name))
        if name[0] == "v" and unknown != UNSET:
            return registers.digits(name).lstrip("0") or "0"
        return f"~{unknown}" if unknown else f"{registers.values[name]:x}"

    def _call(self, target: int, sp: int) -> Event:
        return ("call", self.names.labels.get(target) or self.names.code(target), sp)

    def _output(self, index: int) -> Iterator[Event]:
        state = self.trace.state(index)
        size = to_signed(self.trace[index].writes.get("x0", 0), 64)
        if state.registers["x8"] == linux.WRITE and size > 0:
            content = state.read(state.registers["x1"], min(size, _OUTPUT_LIMIT))
            yield ("output", content.decode("utf-8", "replace") + "…" * (size > _OUTPUT_LIMIT))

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

    def _register_rows(self, steps: Sequence[Step]) -> dict[str, str]:
        widths: dict[str, int] = {}
        for name in self.trace.given:
            widths[name] = 32 if name in self.trace.narrow else 0
        for instruction in {step.address: step.instruction for step in steps}.values():
            for register, bits in map(VIEWS.__getitem__, named_registers(*instruction.operands)):
                widths[register] = max(widths.get(register, 0), bits)
            if instruction.flow == "call":
                widths["x30"] = 64
        widths.pop("nzcv", None)
        return {
            name: f"w{name[1:]}" if widths[name] == 32 and name[0] == "x" else name
            for name in sorted(widths, key=ALL.index)
            if ("vectors" if name[0] == "v" else "registers") not in self.hidden
        }

    def _places(self) -> dict[str, str]:
        """The name of each pointer that the script cannot work out from a buffer's address."""
        values = {self._initial.values[name] for name in self.rows}
        values.update(value for moment in self.moments for value in moment.step.writes.values())
        values.update(s.value for s in self._replay.saved.values() if isinstance(s.value, int))
        drawn = {panel.region.name for panel in self.panels if panel.region.kind == "buffer"}
        places = ((value, self.names.place(value)) for value in sorted(values) if value < 2**64)
        return {
            f"{value:x}": place
            for value, place in places
            if place and re.sub(r"[-+]\d+$", "", place) not in drawn
        }

    def _stack(self) -> dict[str, object] | None:
        """The stack's extent, if the run uses it."""
        top = STACK_TOP
        reached = [a.address for a in self.accesses if self._replay.on_stack(a.address)]
        reached += self._replay.arguments
        pointers = {moment.after.values["sp"] for moment in self.moments}
        if "stack" in self.hidden or not (reached or pointers - {top}):
            return None
        low = min([top, *reached, *filter(self._replay.on_stack, pointers)])
        high = max([top, *reached])
        return {
            "low": low - low % SLOT - SLOT,
            "high": high - high % SLOT,
            "sp": f"{self._initial.values['sp']:x}",
        }

    def window_note(self) -> str:
        if len(self.window) == len(self.trace):
            return ""
        return (
            f"This run has {plural(len(self.trace), 'step')}, and the stepper holds steps "
            f"{self.window.start + 1:,} to {self.window.stop:,}. For others, pass `start=` to "
            "`stepper`, or `--start` to `%%arm64`."
        )


def _lane_size(step: Step) -> int:
    """The bytes in each lane of the vector that a step writes. A q register is shown as bytes."""
    first = step.instruction.operands[0].strip("{ ") if step.instruction.operands else ""
    if lanes := lanes_of(first.partition(",")[0].partition("}")[0]):
        return lanes.size
    return LETTER_BYTES[first[0]] if first in VIEWS and first[0] in "hsd" and first != "sp" else 1


def _uses_flags(moment: Moment) -> bool:
    return "nzcv" in moment.step.instruction.writes or "nzcv" in moment.step.instruction.reads
