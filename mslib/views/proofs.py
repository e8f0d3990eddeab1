"""A proof's result: proved, unknown, or a counterexample in two steppers."""

from mslib.analysis.proofs import Proof
from mslib.base import listed
from mslib.exercises.compare import show_number
from mslib.machine import Buffer
from mslib.views import Picture, note, stacked, stepper, table

SHOWN_BYTES = 32


def proof_picture(proof: Proof) -> Picture:
    outputs = listed((f"`{name}`" for name in proof.outputs), "and")
    assuming = f", assuming that {listed(proof.assumptions, 'and')}" if proof.assumptions else ""
    if proof.status == "proved":
        return note(
            f"✓ Proved: the two leave the same {outputs} for every input{assuming}.", "green"
        )
    if proof.counterexample is None:
        return note(f"? Unknown: neither proved nor refuted. {proof.reason}", "orange")
    given = [(name, _show(value)) for name, value in proof.counterexample.items()]
    results = [(name, *map(_show, values)) for name, values in proof.differences.items()]
    parts: list[Picture | str] = [
        note(f"✗ Refuted: the two differ on {'this' if given else 'every'} input{assuming}.", "red")
    ]
    if given:
        parts.append(table(given, ("Given", "Value")))
    parts.append(table(results, ("Result", "The first", "The second")))
    for which, trace in zip(("first", "second"), proof.traces, strict=True):
        if len(trace):
            parts += f"The {which}, on that input:", stepper(trace, findings=())
    return stacked(*parts)


def _show(value: int | bytes | Buffer) -> str:
    if isinstance(value, int):
        return show_number(value)
    data = value.content if isinstance(value, Buffer) else value
    shown = data[: max(len(data.rstrip(b"\0")), 1)][:SHOWN_BYTES]
    rest = "" if shown == data else " ..." if any(data[len(shown) :]) else ", then zeros"
    return f"{'the address of ' * isinstance(value, Buffer)}the bytes {shown.hex(' ')}{rest}"
