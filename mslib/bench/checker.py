"""The checker: from an answer's text to its verdict's picture"""

import time
from collections.abc import Iterator
from dataclasses import replace
from statistics import median

from mslib.asm.source import parse
from mslib.bench import Row
from mslib.exercises import Exercise, Verdict, all_exercises, check
from mslib.views.coaching import IN_NOTEBOOK
from mslib.views.verdicts import verdict_picture

MEDIAN_SECONDS, ENDLESS_SECONDS, SLOWEST_SECONDS = 0.3, 0.4, 3
LEAST_PROVED = 30


def looping(exercise: Exercise) -> str:
    """The solution, going round for ever in place of each `ret`, or else of its last line."""
    source = parse(exercise.solution or "")
    ends = [each for each in source.statements if each.text == "ret"]
    lines = list(source.lines if ends else (*source.lines, "b ."))
    for each in ends or source.named("svc"):
        lines[each.line - 1] = "".join(f"{label}: " for label in each.labels) + "b ."
    return "\n".join(lines)


def measure() -> Iterator[Row]:
    exercises = all_exercises([])
    answers = {
        "right": [(each, each.solution or "") for each in exercises],
        "failing": [(each, each.starter) for each in exercises],
        "looping": [(each, looping(each)) for each in exercises if not each.spec.predict],
    }
    every: list[tuple[float, str]] = []
    for kind, pairs in answers.items():
        results = [_timed(*pair) for pair in pairs]
        times = [(seconds, f"{kind} `{verdict.exercise.name}`") for seconds, verdict in results]
        middle = median(seconds for seconds, _ in times)
        row = Row(
            f"{len(times)} {kind} answers", f"median {middle:.2f} s, most {max(times)[0]:.2f} s"
        )
        if kind == "looping":
            row = replace(row, target=f"median {ENDLESS_SECONDS} s", met=middle <= ENDLESS_SECONDS)
        yield row
        if proved := [
            seconds for seconds, verdict in results if verdict.proved and kind == "right"
        ]:
            measured = f"{len(proved)}, in a median of {median(proved):.2f} s"
            yield Row(
                "Of those, proved",
                measured,
                "",
                f"at least {LEAST_PROVED}",
                len(proved) >= LEAST_PROVED,
            )
        every += times
    middle, (most, which) = median(seconds for seconds, _ in every), max(every)
    yield Row(
        "Median check", f"{middle:.2f} s", "", f"under {MEDIAN_SECONDS} s", middle < MEDIAN_SECONDS
    )
    yield Row(
        f"Slowest: {which}",
        f"{most:.2f} s",
        "",
        f"under {SLOWEST_SECONDS} s",
        most < SLOWEST_SECONDS,
    )


def _timed(exercise: Exercise, source: str) -> tuple[float, Verdict]:
    start = time.perf_counter()
    # The comment makes a starter count as tried, and keeps the assembler's cache out of it.
    verdict = check(exercise, f"{source}\n// timed\n")
    assert verdict_picture(verdict, IN_NOTEBOOK).page
    return time.perf_counter() - start, verdict
