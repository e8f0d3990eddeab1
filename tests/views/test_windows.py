"""The kernel's answers to a stepper, against a plain walk through the trace."""

import json
import random
import re

import pytest

from mslib import Buffer, run
from mslib.views import stepper
from mslib.views.stepping import windows
from tests.support.programs_to_step import FIBONACCI


def payload(picture):
    return json.loads(re.search("application/json>(.*)</script>", picture.html)[1])


@pytest.fixture(scope="module")
def trace():
    return run(FIBONACCI, 11, Buffer(16, "tally"))


def ask(trace, **question):
    name = payload(stepper(trace, limit=50))["run"]
    return json.loads(json.dumps(windows.answer({"run": name, **question})))


def test_over_out_and_run_stop_where_a_walk_does(trace):
    steps, chance = list(trace), random.Random(1)
    depths = [*(step.depth for step in steps), 0]
    for _ in range(30):
        at = chance.randrange(len(trace))
        depth = chance.choice([depths[at], depths[at] - 1, -1])
        breaks, faults = chance.choice([[], [], [14], [3, 9]]), chance.choice([[], [2000]])
        stops = (
            p
            for p in range(at + 1, len(trace))
            if depths[p] <= depth or p in faults or steps[p - 1].line in breaks
        )
        found = ask(trace, at=at, depth=depth, breaks=breaks, faults=faults)
        assert found["start"] == next(stops, len(trace))
        assert found["first"] < found["start"] <= found["last"]


def test_a_cell_leads_to_its_last_write_or_its_next(trace):
    address = trace.region("tally").address + 11
    assert ask(trace, at=3000, address=address)["start"] == trace.last_write(address) + 1
    assert ask(trace, at=0, address=address)["start"] == trace.last_write(address) + 1
    found = ask(trace, at=7, address=address + 1, name="tally+12")
    assert (found["start"], found["notice"]) == (7, "No step reads or writes tally+12.")


def test_a_run_is_named_by_what_it_did(trace):
    again, other = (run(FIBONACCI, 11, Buffer(bytes([n]) * 16, "tally")) for n in (0, 1))
    names = [payload(stepper(each, limit=50))["run"] for each in (trace, again, other)]
    assert names[0] == names[1] != names[2]
    assert "run" not in payload(stepper(trace, limit=len(trace)))


def test_old_runs_are_let_go_and_say_so(monkeypatch):
    def kept(n):
        return payload(stepper(run("nop\nnop\nret", n), limit=1))["run"]

    names = [kept(n) for n in range(windows.KEPT_RUNS + 1)]
    assert "Run the cell again" in windows.answer({"run": names[0], "position": 2})["error"]
    assert windows.answer({"run": names[1], "position": 2})["start"] == 2
    monkeypatch.setattr(windows, "KEPT_BYTES", 1)
    last = kept(99)
    assert "error" in windows.answer({"run": names[1], "position": 2})
    assert windows.answer({"run": last, "position": 2})["start"] == 2
