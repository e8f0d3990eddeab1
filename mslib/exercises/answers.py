"""An answer as it comes in a file."""

import re

from mslib.base import MslibError, decode_text

MAX_ANSWER_BYTES = 256 * 1024


class AnswerError(MslibError, ValueError):
    """A file that cannot be an answer."""


def decode_answer(data: bytes) -> str:
    if len(data) > MAX_ANSWER_BYTES:
        raise AnswerError(f"it is larger than the limit of {MAX_ANSWER_BYTES // 1024} KiB")
    text = decode_text(data)
    if "\0" in text:
        raise AnswerError("it is a binary file, not assembly source")
    # A cell pasted into a file brings its magic along. The line stays, to keep the numbering.
    return re.sub(r"\A(\s*)%%exercise\b.*", r"\1", text)
