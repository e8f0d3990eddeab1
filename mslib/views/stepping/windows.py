"""The kernel's side of a stepper that holds only part of its run: it answers with other parts."""

import hashlib
import threading
from bisect import bisect_left
from collections.abc import Mapping
from itertools import compress, count
from typing import Any

from mslib.views.stepping.recording import Recording
from mslib.views.stepping.run import Run

FETCHED_STEPS = 400
KEPT_RUNS = 16
KEPT_BYTES = 400 << 20
"""The run that was used last is kept whatever its size."""
_BYTES_A_STEP = 200

_runs: dict[str, Run] = {}
"""The most recently used is last."""
_lock = threading.Lock()


def keep(run: Run, choices: object) -> str:
    """Hold on to a run, and give its name, which is the same whenever the same run is shown."""
    name = hashlib.sha256(f"{run.trace.digest}{choices}".encode()).hexdigest()[:16]
    run.prepare()
    with _lock:
        _runs.pop(name, None)
        _runs[name] = run
        while len(_runs) > 1 and (
            len(_runs) > KEPT_RUNS or sum(map(_bytes, _runs.values())) > KEPT_BYTES
        ):
            del _runs[next(iter(_runs))]
    return name


def _bytes(run: Run) -> int:
    """An estimate. A trace has each region as it began, as it ended, and as it is replayed."""
    return _BYTES_A_STEP * len(run.trace) + 3 * sum(len(each.content) for each in run.trace.regions)


def answer(data: Mapping[str, Any]) -> dict[str, object]:
    """The window round the step that a stepper asks for, or an `error` to show.

    It asks for a `position`; or from where it is `at`, for a use of the byte at `address`, or
    for the next of some `breaks` (lines), `faults` (positions) or calls only `depth` deep.
    """
    with _lock:
        if run := _runs.pop(data["run"], None):
            _runs[data["run"]] = run
    if run is None:
        return {"error": "The kernel no longer has this run. Run the cell again to reach the rest."}
    notice = ""
    if "position" in data:
        position = max(0, min(data["position"], len(run.trace)))
    elif "address" not in data:
        position = _next_stop(run, data)
    elif not (position := _user(run, data["address"], data["at"])):
        position, notice = data["at"], f"No step reads or writes {data['name']}."
    return Recording(run, position, FETCHED_STEPS).data() | {"notice": notice}


def _next_stop(run: Run, data: Mapping[str, Any]) -> int:
    trace, at, depth = run.trace, data["at"], data["depth"]
    stop = min([len(trace), *(position for position in data["faults"] if position > at)])
    breaks = set(data["breaks"])
    if addresses := {address for address, lines in run.lines.items() if breaks & {*lines}}:
        first = at + bool(data.get("over"))
        hits = compress(count(first + 1), map(addresses.__contains__, trace.addresses[first:stop]))
        stop = next(hits, stop)
    if depth >= 0 and at < stop:
        # A call that has returned never comes back, so its end can be found by halving.
        call = trace.state(at + 1).calls[depth : depth + 1]

        def has_returned(position: int) -> bool:
            return not call or trace.state(position).calls[depth : depth + 1] != call

        stop = bisect_left(range(stop), True, at + 1, key=has_returned)
    return stop


def _user(run: Run, address: int, at: int) -> int:
    """The position after the last write to a byte, or else the next; failing that, a read; or 0."""
    uses = [a for a in run.trace.accesses if a.address <= address and address < a.address + a.size]
    positions = [a.step + 1 for a in uses if a.is_write] or [a.step + 1 for a in uses] or [0]
    return positions[max(0, bisect_left(positions, at) - 1)]
