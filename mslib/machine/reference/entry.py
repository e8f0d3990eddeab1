"""One entry of the reference."""

import json
from collections.abc import Sequence
from dataclasses import dataclass

from mslib.machine import Buffer, Trace, run


@dataclass(frozen=True)
class Entry:
    name: str
    topic: str
    title: str
    """What the letters stand for."""
    says: str
    forms: Sequence[Sequence[str]]
    """Pairs of a line of assembly and its meaning, the commonest first."""
    example: str = ""
    """Empty for the less common C functions."""
    result: Sequence[str] = ()
    """What holds once the example has run, such as `w0 = 3`. The tests check each."""
    text: str = ""
    """What x1 points at when the example starts, if anything."""
    stdin: str = ""
    reads_flags: bool = False
    sets_flags: str = ""
    also: Sequence[str] = ()
    """Other names that lead here."""

    @property
    def flags(self) -> str:
        """What it does with the flags, in words. Nothing, for a directive."""
        if self.topic == "directives":
            return ""
        if self.topic == "library":
            return "A call may change them, and every scratch register."
        if self.sets_flags:
            return f"{'Reads and sets' if self.reads_flags else 'Sets'} them. {self.sets_flags}"
        return "Reads them, and leaves them alone." if self.reads_flags else "Leaves them alone."

    @property
    def cell(self) -> str:
        """The example as a notebook cell."""
        given = f'x1="{self.text}"' if self.text else "--run"
        given += f" --stdin {json.dumps(self.stdin)}" if self.stdin else ""
        fragment = " --fragment" if "ret" in self.example.split() else ""
        return f"%%arm64 {given}{fragment}\n{self.example.rstrip()}"

    def run(self) -> Trace:
        given = {"x1": Buffer(self.text + "\0", "text")} if self.text else {}
        return run(self.example.rstrip(), registers=given, fragment=True, stdin=self.stdin)
