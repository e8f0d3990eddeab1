"""The errors that building a source can raise."""

from mslib.base import MslibError

SHOWN_WIDTH = 120


class AssemblyError(MslibError):
    """A source that cannot be built. Its text is what the learner reads.

    `line` counts from 1, `message` gives the cause and the fix, and `text` is the line as written.
    `place` names the line for the learner, with its file where there are several.
    """

    def __init__(self, line: int, message: str, text: str = "", place: str = "") -> None:
        super().__init__(line, message, text, place)
        self.line = line
        self.message = message
        self.text = text
        self.place = place or f"line {line}"

    def __str__(self) -> str:
        text = " ".join(self.text.split())
        if not text:
            return f"{self.place}: {self.message}"
        if len(text) > SHOWN_WIDTH:
            text = text[:SHOWN_WIDTH] + "..."
        return f"{self.place}: {text}\n{self.message}"


class UndefinedName(AssemblyError):
    """A name that no unit defines, and that another one might."""

    name = ""


class CompileError(AssemblyError):
    """C that cannot be compiled. `line` is a line of the C."""
