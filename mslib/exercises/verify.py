"""Whether an exercise is sound."""

from collections.abc import Callable, Iterator, Mapping
from typing import Any

from capstone import arm64_const

from mslib.arm64 import conditions
from mslib.exercises.checker import examine
from mslib.exercises.inputs import Inputs
from mslib.exercises.library import Exercise, suggestion
from mslib.exercises.rules import Rule
from mslib.machine import KINDS

SEEDS = (0, "a teacher's seed")
WARNABLE = (*KINDS, "rule")


def _is(*kinds: type) -> Callable[[Any], bool]:
    return lambda value: type(value) in kinds


def _list_of(kind: type) -> Callable[[Any], bool]:
    return lambda value: isinstance(value, list | tuple) and all(isinstance(v, kind) for v in value)


FIELDS: Mapping[str, tuple[Callable[[Any], bool], str]] = {
    "title": (_is(str), "text"),
    "task": (_is(str), "text"),
    "explanation": (_is(str), "text"),
    "case": (callable, "a function that returns a `Case`"),
    "hints": (_list_of(str), 'a list of texts, such as `["one hint"]`'),
    "lesson": (_is(int, type(None)), "a whole number, with no quotes"),
    "order": (_is(int, float), "a number, with no quotes"),
    "entry": (_is(str, type(None)), "a label, in quotes"),
    "inputs": (lambda value: isinstance(value, Inputs), "a family, such as `one_of(1, 2)`"),
    "rules": (_list_of(Rule), "a list of rules, such as `[rules.no_multiply()]`"),
    "keeps_state": (_is(bool), "`True` or `False`"),
    "predict": (_is(bool), "`True` or `False`"),
    "stack_size": (lambda value: type(value) is int and value >= 0, "a number of bytes"),
    "equivalent": (
        lambda value: isinstance(value, Mapping) and _list_of(str)([*value, *value.values()]),
        "a dictionary of texts",
    ),
    "warn": (_list_of(str), 'a list of kinds, such as `["callee-saved"]`'),
}


def spec_problems(exercise: Exercise) -> Iterator[str]:
    """What is wrong with the fields of its spec. Nothing is run."""
    spec = exercise.spec
    wrong = [name for name, (fits, _) in FIELDS.items() if not fits(getattr(spec, name))]
    for name in wrong:
        yield f"`{name}` must be {FIELDS[name][1]}, and it is {getattr(spec, name)!r:.60}"
    if wrong:
        return
    for kind in spec.warn:
        if kind not in WARNABLE:
            guess = suggestion(kind, WARNABLE) or f" The kinds are {', '.join(WARNABLE)}."
            yield f"`warn` names `{kind}`, which is no finding that can be a warning.{guess}"
    for name in (name for rule in spec.rules for name in rule.mnemonics):
        if not _is_mnemonic(name):
            yield f"a rule names `{name}`, which is not one Arm64 instruction in lower case"


def _is_mnemonic(name: object) -> bool:
    if not isinstance(name, str) or name != name.lower():
        return False
    if name.startswith("b."):
        return name[2:] in (*conditions.BY_NAME, "cond")
    return name.startswith(".") or hasattr(arm64_const, f"ARM64_INS_{name.upper()}")


def problems(exercise: Exercise, seeds: tuple[int | str, ...] = SEEDS) -> Iterator[str]:
    """Its solution must pass, with no warning, and its starter must fail, whatever the seed."""
    if faults := list(spec_problems(exercise)):
        yield from faults
        return
    if exercise.solution is None:
        yield "it has no solution.s"
        return
    for seed in seeds:
        verdict = examine(exercise, exercise.solution, seed)
        # A finding that the spec lowers is one that its author has chosen to allow.
        warnings = exercise.assemble(exercise.solution).warnings if verdict.warnings else ()
        yield from (f"solution.s, {warning}" for warning in warnings)
        if not verdict.passed:
            inputs = verdict.failure.inputs if verdict.failure else {}
            lines = [f"solution.s fails with seed {seed!r}", *map(str, verdict.findings)]
            lines += (f"{name} = {value!r:.200}" for name, value in inputs.items())
            yield "\n    ".join(lines)
            return
        if examine(exercise, exercise.starter, seed).passed:
            yield f"starter.s passes with seed {seed!r}"
            return
