"""An answer that is kept in a `.s` file, which the exercise's cell only names."""

from pathlib import Path

from mslib.asm import AssemblyError
from mslib.asm.source import parse
from mslib.exercises.answers import MAX_ANSWER_BYTES, AnswerError, decode_answer


def named_file(cell: str) -> str | None:
    """The file, if the cell holds comments, one `.include "FILE.s"`, and nothing else."""
    try:
        statements = parse(cell).statements
    except AssemblyError:
        return None
    match statements:
        case [only] if only.name == ".include" and not only.labels:
            return only.rest.strip('"“”')
    return None


def read_answer(name: str | Path) -> str:
    path = Path(name)
    if not path.is_file():
        raise AnswerError(
            f"There is no file `{name}` beside this notebook. File ▸ New ▸ Text File makes one, "
            "and a right click on its tab renames it."
        )
    try:
        with path.open("rb") as file:
            return decode_answer(file.read(MAX_ANSWER_BYTES + 1))
    except (AnswerError, OSError) as error:
        raise AnswerError(f"`{name}` cannot be read: {error}.") from None
