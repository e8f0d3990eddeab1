"""Each instruction and directive that the course uses, with an example that runs.

The entries are the files in `topics/`, except that `b.eq` and its kind come from `CONDITIONS`.
"""

import difflib
import tomllib
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from mslib.arm64.conditions import CONDITIONS, Condition
from mslib.asm.advice.vocabulary import FOREIGN
from mslib.base import MslibError
from mslib.machine import Buffer, Trace, run

TOPICS = {
    "moving": "Moving values",
    "arithmetic": "Arithmetic",
    "bits": "Bits and shifts",
    "memory": "Loads and stores",
    "comparing": "Comparing and choosing",
    "conditions": "Conditional branches",
    "branches": "Branches and calls",
    "vectors": "Vectors (NEON)",
    "directives": "Directives",
}


class NoEntry(MslibError, LookupError):
    """The reference lacks that name. The message suggests what was meant."""


@dataclass(frozen=True)
class Entry:
    name: str
    topic: str
    title: str
    """What the letters stand for."""
    says: str
    forms: Sequence[Sequence[str]]
    """Pairs of a line of assembly and its meaning, the commonest first."""
    example: str
    result: Sequence[str]
    """What holds once the example has run, such as `w0 = 3`. The tests check each."""
    text: str = ""
    """What x1 points at when the example starts, if anything."""
    reads_flags: bool = False
    sets_flags: str = ""
    also: Sequence[str] = ()
    """Other names that lead here."""

    @property
    def flags(self) -> str:
        """What it does with the flags, in words. Nothing, for a directive."""
        if self.topic == "directives":
            return ""
        if self.sets_flags:
            return f"{'Reads and sets' if self.reads_flags else 'Sets'} them. {self.sets_flags}"
        return "Reads them, and leaves them alone." if self.reads_flags else "Leaves them alone."

    @property
    def cell(self) -> str:
        """The example as a notebook cell."""
        given = f'x1="{self.text}"' if self.text else "--run"
        fragment = " --fragment" if "ret" in self.example.split() else ""
        return f"%%arm64 {given}{fragment}\n{self.example.rstrip()}"

    def run(self) -> Trace:
        given = {"x1": Buffer(self.text + "\0", "text")} if self.text else {}
        return run(self.example.rstrip(), registers=given, fragment=True)


@cache
def topic(name: str) -> tuple[Entry, ...]:
    """The entries of one of `TOPICS`."""
    if name == "conditions":
        return tuple(map(_branch, CONDITIONS))
    source = (Path(__file__).parent / "topics" / f"{name}.toml").read_text(encoding="utf-8")
    return tuple(Entry(key, name, **fields) for key, fields in tomllib.loads(source).items())


@cache
def entries() -> dict[str, Entry]:
    """Every entry, under each of its names."""
    every = (entry for name in TOPICS for entry in topic(name))
    return {name: entry for entry in every for name in (entry.name, *entry.also)}


def look_up(line: str) -> Entry:
    """The entry for a name in any case, or for a whole instruction. `eq` finds `b.eq`."""
    name = next(iter(line.lower().replace("`", " ").split()), "")
    for spelling in (name, f"b.{name}", f"b.{name.removeprefix('b')}", f".{name}"):
        if spelling in entries():
            return entries()[spelling]
    raise NoEntry(f"The reference has no `{name}`. {_advice(name)}`%ref` alone lists what it has.")


def _advice(name: str) -> str:
    if name in FOREIGN:
        return f"{FOREIGN[name]} "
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
