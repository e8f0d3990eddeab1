"""What a compiler made at each optimisation level, and what each version did when it ran."""

from collections import defaultdict
from collections.abc import Mapping

from mslib.asm import Program
from mslib.machine import Trace, instructions
from mslib.views.layout import note, preformatted, stacked, table
from mslib.views.listings import listing
from mslib.views.picture import Picture, escape
from mslib.views.profiles import profile

SHOWN_CHARACTERS = 4_000


def compare_levels(
    programs: Mapping[str, Program],
    traces: Mapping[str, Trace],
    results: Mapping[str, str],
    cells: int | None = None,
) -> Picture:
    """A row for each level, then its code: folded away if there are several, profiled if it ran."""
    columns = {
        "level": list(programs),
        "instructions": [f"{len(program.lines):,}" for program in programs.values()],
        "with vectors": [f"{_vector_instructions(program):,}" for program in programs.values()],
    }
    if traces:
        columns["executed"] = [f"{len(trace):,}" for trace in traces.values()]
        if cells:
            columns["a cell"] = [f"{len(trace) / cells:.2f}" for trace in traces.values()]
        columns["result"] = list(results.values())
    findings = [
        note(f"{level}, in the assembly at {trace.findings[0]}", "red")
        for level, trace in traces.items()
        if trace.findings
    ]
    code = [
        _folded(level, profile(traces[level]) if traces else listing(program), len(programs) == 1)
        for level, program in programs.items()
    ]
    return stacked(
        table(zip(*columns.values(), strict=True), list(columns)),
        *_printed(traces),
        *findings,
        *code,
    )


def _printed(traces: Mapping[str, Trace]) -> list[Picture]:
    """What was printed: once, unless the levels differ."""
    levels = defaultdict(list)
    for level, trace in traces.items():
        levels[(trace.stdout + trace.stderr).decode(errors="replace")].append(level)
    return [
        stacked(
            f"{', '.join(names)} printed:" if len(levels) > 1 else "It printed:",
            preformatted(
                text[:SHOWN_CHARACTERS].rstrip("\n") + "..." * (len(text) > SHOWN_CHARACTERS)
            ),
        )
        for text, names in levels.items()
        if text
    ]


def _vector_instructions(program: Program) -> int:
    code = instructions(program).values()
    return sum(any(name[0] == "v" for name in each.reads | each.writes) for each in code)


def _folded(level: str, code: Picture, is_open: bool) -> Picture:
    html = (
        f"<details{' open' if is_open else ''}>"
        f"<summary style=cursor:pointer>What <code>{escape(level)}</code> made</summary>"
        f"<div style=max-height:32em;overflow:auto tabindex=0>{code.html}</div></details>"
    )
    return Picture(html, code.text if is_open else "", code.assets)
