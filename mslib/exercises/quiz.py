"""Quick multiple-choice questions, kept in one TOML file a lesson."""

import tomllib
from dataclasses import dataclass
from pathlib import Path

from mslib.base import decode_text
from mslib.exercises.library import ExerciseError, local_folders, suggestion

FOLDER = Path(__file__).parent / "questions"


@dataclass(frozen=True)
class Choice:
    answer: str
    why: str
    right: bool = False


@dataclass(frozen=True)
class Question:
    ask: str
    choices: tuple[Choice, ...]
    code: str = ""


def read_questions(path: Path) -> dict[str, Question]:
    return {name: _question(path, name, fields) for name, fields in _tables(path).items()}


def find_question(name: str) -> Question:
    """The question of this name, from a teacher's folder or from the course."""
    known: list[str] = []
    for folder in [*local_folders(), FOLDER]:
        for path in sorted(folder.glob("*.toml")):
            tables = _tables(path)
            if name in tables:
                return _question(path, name, tables[name])
            known += tables
    raise ExerciseError(f"There is no question `{name}`.{suggestion(name, known)}")


def _tables(path: Path) -> dict[str, object]:
    try:
        return tomllib.loads(decode_text(path.read_bytes()))
    except ValueError as error:
        raise ExerciseError(f"{path}: {error}") from None


def _question(path: Path, name: str, fields: object) -> Question:
    match fields:
        case {"ask": str(ask), "choices": list(listed), **rest}:
            choices = []
            for each in listed:
                match each:
                    case {"answer": answer, "why": str(why), "right": True} if why.strip():
                        choices.append(Choice(str(answer), why, right=True))
                    case {"answer": answer, "why": str(why)} if why.strip():
                        choices.append(Choice(str(answer), why))
                    case _:
                        raise ExerciseError(f"{path}: [{name}] has a choice with no answer or why.")
            if {choice.right for choice in choices} != {True, False}:
                raise ExerciseError(f"{path}: [{name}] needs a right choice and a wrong one.")
            return Question(ask, tuple(choices), str(rest.get("code", "")).strip("\n"))
    raise ExerciseError(f"{path}: [{name}] needs `ask` and `choices`.")
