"""Scratch registers that a caller may no longer trust when a call returns.

A learner's own helper may keep any private arrangement with its caller, so a register counts as
lost only if the helper really did overwrite a value that the caller was keeping. A foreign
function is held to the convention alone: it may spoil them all.
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from mslib.arm64.registers import SCRATCH, whole
from mslib.asm import c_library
from mslib.machine.checks.shadow import Origin, Unset
from mslib.machine.history import Step
from mslib.machine.registers import SPOILT_BY_ANY_CALL
from mslib.machine.setup import Setup

_LOW = (1 << 64) - 1
_WATCHED = frozenset(SCRATCH[2:18])  # x0 and x1 may carry a result


@dataclass
class _Value:
    written: int
    wanted: int = -1
    """The last step that read it, or that wrote the same value again."""
    left_by_helper: bool = False
    last_branch: int = -1
    """The last conditional branch before it was written."""
    lost_at: int | None = None
    """The address of the call that put it in place of a value that the caller was keeping."""


class ScratchWatch:
    def __init__(self, setup: Setup) -> None:
        self._foreign = setup.foreign
        self._public = {setup.program.symbols.get(name) for name in setup.program.exported}
        self._values = {name: _Value(-1) for name in _WATCHED.intersection(setup.given)}
        self._calls: list[tuple[Step, dict[str, tuple[_Value, int]]]] = []
        self._entry = setup.entry
        self._last_read: dict[str, int] = {}
        self._last_branch = -1
        self._results: set[tuple[int, str]] = set()
        """Calls that have run with this register not yet set, so that it may be their result."""

    def after(self, step: Step, before: Mapping[str, int]) -> Iterator[tuple[str, Unset]]:
        """Follow one step. If it ends a call, give each register that is now lost."""
        reads = step.instruction.reads
        if answered := step.library or step.system:
            reads |= {whole(each.register) or "" for each in answered.arguments}
        for name in _WATCHED & reads:
            self._last_read[name] = step.index
            if name in self._values:
                self._values[name].wanted = step.index
        for name in _WATCHED.intersection(step.writes):
            if name in self._values and step.writes[name] == before[name]:
                self._values[name].wanted = step.index
            self._values[name] = _Value(step.index, last_branch=self._last_branch)
        if step.instruction.flow == "branch":
            self._last_branch = step.index
        elif step.instruction.flow == "call" and step.next_address in c_library.CODE:
            self._calls.append((step, {}))
        elif step.instruction.flow == "call":
            held = {name: (value, before[name]) for name, value in self._values.items()}
            self._calls.append((step, held))
            self._results |= {(step.address, name) for name in _WATCHED - held.keys()}
        elif self._calls and step.next_address == self._calls[-1][0].instruction.address + 4:
            call, held = self._calls.pop()
            if not call.library and call.next_address not in c_library.CODE:
                yield from self._lost(call, held, before)
        if step.library:  # which leaves them all unset itself
            self._values.clear()

    def _lost(
        self, call: Step, held: dict[str, tuple[_Value, int]], now: Mapping[str, int]
    ) -> Iterator[tuple[str, Unset]]:
        if call.next_address in self._foreign:
            for name, mask in SPOILT_BY_ANY_CALL.items():
                yield name, Unset(mask, Origin("call", name, call.address))
            return
        caller = self._calls[-1][0].next_address if self._calls else self._entry
        public = call.next_address in self._public and call.next_address != caller
        for name, current in self._values.items():
            if current.written < call.index:
                continue
            # A helper that may or may not write a register, and never reads it, is giving a result
            # for which the caller set the default.
            optional = self._last_read.get(name, -1) < call.index < current.last_branch
            if name in held and held[name][0].lost_at == call.address:
                current.lost_at = call.address
            elif name in held and held[name][1] != now[name] and (public or not optional):
                value = held[name][0]
                # A public function promises only the convention, so an earlier read is no excuse.
                kept = value.wanted < 0 or (public and value.wanted < call.index)
                if kept and not value.left_by_helper and (call.address, name) not in self._results:
                    current.lost_at = call.address
            if current.lost_at == call.address:
                yield name, Unset(_LOW, Origin("overwritten", name, call.address))
            current.left_by_helper = True
