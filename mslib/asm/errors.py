"""The errors that building a source can raise."""

from mslib.base import MslibError

SHOWN_WIDTH = 120


class AssemblyError(MslibError):
    """A source that cannot be built. Its text is what the learner reads.

    `line` counts from 1, `message` gives the cause and the fix, and `text` is the line as written.
    """

    def __init__(self, line: int, message: str, text: str = "") -> None:
        super().__init__(line, message, text)
        self.line = line
        self.message = message
        self.text = text

    def __str__(self) -> str:
        text = " ".join(self.text.split())
        if not text:
            return f"line {self.line}: {self.message}"
        if len(text) > SHOWN_WIDTH:
            text = text[:SHOWN_WIDTH] + "..."
        return f"line {self.line}: {text}\n{self.message}"


class CompileError(AssemblyError):
    """C that cannot be compiled. `line` is a line of the C."""
