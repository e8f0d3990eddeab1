"""Each instruction, directive and C function that the course uses, with an example that runs.

The entries are the files in `topics/`, except that `b.eq` and its kind come from `CONDITIONS`,
and the C library's from its table of functions.
"""

import difflib
import tomllib
from functools import cache
from pathlib import Path

from mslib.arm64.conditions import CONDITIONS, Condition
from mslib.asm.advice.vocabulary import FOREIGN
from mslib.asm.c_library import LACKING
from mslib.base import MslibError
from mslib.machine.reference.entry import Entry
from mslib.machine.reference.library import library_entries

__all__ = ["TOPICS", "Entry", "NoEntry", "entries", "look_up", "topic"]

TOPICS = {
    "moving": "Moving values",
    "arithmetic": "Arithmetic",
    "bits": "Bits and shifts",
    "memory": "Loads and stores",
    "comparing": "Comparing and choosing",
    "conditions": "Conditional branches",
    "branches": "Branches and calls",
    "floats": "Floating point",
    "vectors": "Vectors (NEON)",
    "directives": "Directives",
    "library": "The C library",
}


class NoEntry(MslibError, LookupError):
    """The reference lacks that name. The message suggests what was meant."""


@cache
def topic(name: str) -> tuple[Entry, ...]:
    """The entries of one of `TOPICS`."""
    if name == "conditions":
        return tuple(map(_branch, CONDITIONS))
    if name == "library":
        others = (entry for other in TOPICS if other != name for entry in topic(other))
        return tuple(library_entries({key for each in others for key in (each.name, *each.also)}))
    source = (Path(__file__).parent / "topics" / f"{name}.toml").read_text(encoding="utf-8")
    return tuple(Entry(key, name, **fields) for key, fields in tomllib.loads(source).items())


@cache
def entries() -> dict[str, Entry]:
    """Every entry, under each of its names."""
    every = (entry for name in TOPICS for entry in topic(name))
    return {name: entry for entry in every for name in (entry.name, *entry.also)}


def look_up(line: str) -> Entry:
    """The entry for a name in any case, or for a whole instruction. `eq` finds `b.eq`."""
    name, *rest = line.lower().replace("`", " ").split() or [""]
    called = f"{rest[0]}()" if name == "bl" and rest else name
    for spelling in (called, name, f"b.{name}", f"b.{name.removeprefix('b')}", f".{name}"):
        if spelling in entries():
            return entries()[spelling]
    raise NoEntry(f"The reference has no `{name}`. {_advice(name)}`%ref` alone lists what it has.")


def _advice(name: str) -> str:
    if name in FOREIGN:
        return f"{FOREIGN[name]} "
    if name in LACKING:
        return "Linux's C library has it, but the smaller one here does not. "
    words = {name, f"{name}s"}
    by_title = [key for key, entry in entries().items() if words & set(entry.title.split())]
    by_spelling = difflib.get_close_matches(name, [*entries(), *TOPICS], n=4)
    near = [f"`{key}`" for key in (by_title or by_spelling)[:6]]
    return f"Did you mean {' or '.join(near)}? " if near else ""


def _branch(condition: Condition) -> Entry:
    name, (a, b) = f"b.{condition.name}", condition.example
    synonyms = (f"b.{condition.synonym}",) if condition.synonym else ()
    return Entry(
        name,
        "conditions",
        f"branch if {condition.title}",
        f"Branches if {condition.flags}. After `cmp a, b` that means: {condition.meaning}."
        + "".join(f" `{synonym}` is the same." for synonym in synonyms),
        forms=[(f"{name} label", f"go to label if {condition.meaning}")],
        example=f"        mov     w0, #{a}\n"
        f"        cmp     w0, #{b}\n"
        f"        {name}    done\n"
        "        mov     w0, #0  // skipped\n"
        "done:   nop\n",
        result=[f"w0 = {a}"],
        reads_flags=True,
        also=synonyms,
    )
