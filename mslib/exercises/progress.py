"""What the learner has done, kept in one file in the working folder."""

import json
from collections.abc import Callable, Mapping
from dataclasses import asdict, dataclass, replace
from itertools import count
from pathlib import Path

from filelock import FileLock, Timeout

from mslib.base import decode_text, write_file
from mslib.exercises.verdict import Verdict

FILE_NAME = "mslib-progress.json"
VERSION = 1
LOCK_SECONDS = 5


@dataclass(frozen=True)
class Record:
    """One exercise. A pass stays a pass, whatever is tried after it."""

    attempts: int = 0
    hints: int = 0
    source: str | None = None
    """The last answer that passed."""

    @property
    def state(self) -> str:
        return "passed" if self.source else "tried" if self.attempts else "not tried"


def coming_next(lessons: Mapping[str, int | None], records: Mapping[str, Record]) -> str | None:
    """The exercise to do next, given each one's lesson, in course order.

    Someone who skipped ahead wants to go on from there, not to be sent back to the start.
    """
    to_do = [name for name in lessons if not records.get(name, Record()).source]
    touched = [lesson or 0 for name, lesson in lessons.items() if name in records]
    onward = (name for name in to_do if (lessons[name] or 0) >= (touched[-1] if touched else 0))
    return next(onward, to_do[0] if to_do else None)


class _NewerFormat(Exception):
    pass


class Progress:
    """Trouble with the file never raises: it is described in `notices`, for the caller to show."""

    def __init__(self, folder: Path | str = ".") -> None:
        self.path = Path(folder).absolute() / FILE_NAME
        self.notices: list[str] = []

    def records(self) -> dict[str, Record]:
        try:
            return self._read()
        except (ValueError, OSError, _NewerFormat):
            return self._update(lambda records: records)

    def peek(self) -> dict[str, Record]:
        """The records, or none if there is trouble. It leaves the file for a verdict to report."""
        try:
            return self._read()
        except (ValueError, OSError, _NewerFormat):
            return {}

    def passed(self) -> dict[str, str]:
        """The last passing source of each exercise that has been passed."""
        return {name: each.source for name, each in self.records().items() if each.source}

    def add(self, verdict: Verdict) -> None:
        """Note an attempt. An untouched starter is none, so Run All writes nothing."""

        def tried(old: Record) -> Record:
            source = verdict.source if verdict.passed else old.source
            return replace(old, attempts=old.attempts + 1, source=source)

        if verdict.status != "not-tried":
            self._change(verdict.exercise.name, tried)

    def take_hint(self, name: str, available: int) -> int:
        """Unlock one more hint. Returns how many to show: all, if the count cannot be kept."""
        record = self._change(name, lambda old: replace(old, hints=min(old.hints + 1, available)))
        return record.hints if record else available

    def return_hint(self, name: str) -> int:
        """Lock the latest hint again. Returns how many are still unlocked."""
        record = self._change(name, lambda old: replace(old, hints=max(old.hints - 1, 0)))
        return record.hints if record else 0

    def _change(self, name: str, change: Callable[[Record], Record]) -> Record | None:
        records = self._update(lambda old: {**old, name: change(old.get(name, Record()))})
        return records.get(name)

    def _update(
        self, change: Callable[[dict[str, Record]], dict[str, Record]]
    ) -> dict[str, Record]:
        """Read, change and write under a lock, since two notebooks are two processes."""
        try:
            with FileLock(self.path.with_name(f".{FILE_NAME}.lock"), timeout=LOCK_SECONDS):
                try:
                    before = self._read()
                except ValueError:
                    self._set_aside()
                    before = {}
                after = change(before)
                if after != before:
                    self._write(after)
                return after
        except _NewerFormat:
            self.notices.append(
                f"{FILE_NAME} was written by a newer mslib, so it is left as it is and progress "
                "is not being saved. Upgrade mslib to carry on with it."
            )
        except Timeout:
            self.notices.append(f"Progress was not saved: another program is using {FILE_NAME}.")
        except OSError as error:
            self.notices.append(f"Progress cannot be kept in {FILE_NAME}: {error.strerror}.")
        return {}

    def _read(self) -> dict[str, Record]:
        try:
            stored = json.loads(decode_text(self.path.read_bytes()))
        except FileNotFoundError:
            return {}
        except RecursionError:
            raise ValueError("nested too deeply") from None
        match stored:
            case {"version": int(version)} if version > VERSION:
                raise _NewerFormat
            case {"version": 1, "exercises": dict(exercises)}:
                return {name: _record(fields) for name, fields in exercises.items()}
        raise ValueError("not a progress file")

    def _write(self, records: dict[str, Record]) -> None:
        exercises = {name: asdict(record) for name, record in sorted(records.items())}
        stored = {"version": VERSION, "exercises": exercises}
        write_file(self.path, json.dumps(stored, indent=1).encode())

    def _set_aside(self) -> None:
        names = (self.path.with_suffix(f".damaged-{number}.json") for number in count(1))
        aside = next(name for name in names if not name.exists())
        self.path.rename(aside)
        self.notices.append(
            f"{FILE_NAME} was damaged, so it has been set aside as {aside.name}. Your answers are "
            "still in your notebooks: run them again to tick them off."
        )


def _record(fields: object) -> Record:
    match fields:
        case {"attempts": int(attempts), "hints": int(hints), "source": str() | None as source}:
            return Record(attempts, max(hints, 0), source)
    raise ValueError("not a record")
