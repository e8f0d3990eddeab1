"""How each learning platform names the files that it exports, and so whose each file is."""

import os
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import datetime
from statistics import median

import yaml

from mslib.base import MslibError, decode_text
from mslib.classroom.grading.uploads import ZIP_ERRORS, Upload, meant_path

LONGEST_NAME = 1_000
LONGEST_GROUP_NUMBER = 4
METADATA = "submission_metadata.yml"
MAX_METADATA_BYTES = 64 << 20
RECEIPT_BYTES = 1_000

# `file` is the name that the student gave it. They may choose any, so the first fit counts.
MOODLE = re.compile(r"(?P<name>.+?)(?:_(?P<id>\d+))?_assignsubmission_[a-z]+_?(?P<file>.*)")
BLACKBOARD = re.compile(r"(?P<who>.+?_.+?)_attempt_(?P<when>\d{4}(?:-\d\d){5})_?(?P<file>.*)")
BRIGHTSPACE = re.compile(
    r"(?P<id>\d+)-\d+ - (?P<name>.+?) - (?P<when>(?:(?! - ).)*\d{4}.*?)(?: - (?P<file>.+))?"
)
_CANVAS_END = r"_(?:(?P<upload>\d{3,})_(?P<file>.+)|(?P<entry>(?:text|link)\.html))"
CANVAS = re.compile(rf"(?P<name>.*?)_(?P<late>LATE_|late_)?(?P<id>\d+){_CANVAS_END}")
ANONYMOUS = re.compile(rf"(?P<late>LATE_)?(?P<name>anon)_(?P<id>[A-Za-z0-9]{{5}}){_CANVAS_END}")
BRIGHTSPACE_TIMES = ("%b %d, %Y %I%M %p", "%B %d, %Y %I%M %p", "%d %B, %Y %I%M %p", "%d %B %Y %H%M")


class RosterError(MslibError, ValueError):
    """There is no class to be read here, or it cannot be told who is who."""


@dataclass(frozen=True)
class Label:
    """What an export says of one of its files or folders."""

    platform: str
    id: str
    name: str
    file: str = ""
    late: bool = False
    when: str = ""
    time: datetime | None = None
    doubt: str = ""
    """Why the id may have been misread."""


Labels = dict[str, list[Label]]
"""By the name of a file or folder at the top of an export. A group's work has several."""
Tops = Mapping[str, Upload]


def read_labels(uploads: Sequence[Upload]) -> Labels:
    """By the platform that explains most of them, so that no student's file name decides it."""
    tops = {each.parts[0]: each for each in uploads if len(each.parts[0]) <= LONGEST_NAME}
    if METADATA in tops:
        return dict(_gradescope(tops[METADATA]))
    matches, reader = max(
        (({top: m for top in tops if (m := fit(top))}, reader) for fit, reader in PLATFORMS),
        key=lambda pair: len(pair[0]),
    )
    labels = dict(reader(matches, tops)) if matches else {}
    _refuse_shared_ids(labels)
    return {top: [label] for top, label in labels.items()}


def is_labelled(name: str) -> bool:
    return len(name) <= LONGEST_NAME and any(fit(name) for fit, _ in PLATFORMS)


def _refuse_shared_ids(labels: Mapping[str, Label]) -> None:
    first: dict[str, tuple[str, str]] = {}
    for top, label in labels.items():
        # Brightspace follows a group's name with that of whoever handed its work in.
        name = label.name.split(" - ")[0]
        other, its_name = first.setdefault(label.id, (top, name))
        if label.id and its_name != name:
            raise RosterError(
                f"{other!r} and {top!r} look like {label.platform}'s names, but they give the id "
                f"{label.id} to two people. Put each one's files in a folder under their name."
            )


Matches = Mapping[str, re.Match[str]]
Found = Iterator[tuple[str, Label]]


def _moodle(matches: Matches, _: Tops) -> Found:
    for top, match in matches.items():
        yield top, Label("Moodle", match["id"] or "", match["name"], match["file"])


def _brightspace(matches: Matches, _: Tops) -> Found:
    for top, match in matches.items():
        label = Label("Brightspace", match["id"], match["name"], match["file"] or "")
        yield top, replace(label, when=match["when"], time=_time(match["when"], *BRIGHTSPACE_TIMES))


def _canvas(matches: Matches, _: Tops) -> Found:
    """`team_1_104_9004_a.s` is user 104's, and `oak_104_9004_2026_a.s` is too."""
    readings = {top: _canvas_readings(match) for top, match in matches.items()}
    sure = [each[0] for each in readings.values() if len(each) == 1]
    people = {(each["name"], each["id"]) for each in sure}
    uploads = [int(each["upload"]) for each in sure if each["upload"]]
    usual = median(uploads) if uploads else None
    work = [top for top in matches if meant_path(top).suffix.lower() in (".s", ".ipynb")]
    if len(work) > 1 and len({matches[top].group("id", "upload") for top in work}) == 1:
        # No two of Canvas's files have one number, so these are like `lab_2_2026_ann.s`.
        return

    def oddness(reading: Mapping[str, str]) -> tuple[bool, float]:
        unknown = (reading["name"], reading["id"]) not in people
        if not usual:
            # So short a number is likelier to be a group's than a user's.
            return unknown, len(reading["id"]) <= 2
        # Files are numbered as they arrive, so those of one assignment lie close together.
        return unknown, abs(int(reading["upload"]) - usual) if reading["upload"] else usual / 10

    for top, options in readings.items():
        best, *others = sorted(options, key=oddness)
        doubt = ""
        if others and (best["name"], best["id"]) not in people:
            doubt = f"{top} was read as user {best['id']}'s, but could be user {others[0]['id']}'s."
        anonymous = matches[top].re is ANONYMOUS
        platform = "anonymous Canvas" if anonymous else "Canvas"
        name = f"anon_{best['id']}" if anonymous else best["name"] or best["id"]
        file = best["file"] or best["entry"]
        yield top, Label(platform, best["id"], name, file, bool(best["late"]), doubt=doubt)


def _canvas_readings(match: re.Match[str]) -> list[dict[str, str]]:
    """Canvas takes `_12_` out of a name, so only a number at the name's end can mislead."""
    first = match.groupdict("")
    shifted = CANVAS.fullmatch(f"_{first['upload']}_{first['file']}")
    certain = first["late"] or match.re is ANONYMOUS or len(first["id"]) > LONGEST_GROUP_NUMBER
    if certain or not shifted or shifted["name"]:
        return [first]
    return [first, shifted.groupdict("") | {"name": f"{first['name']}_{first['id']}"}]


def _blackboard(matches: Matches, tops: Tops) -> Found:
    """`TITLE_USER`, where both may hold `_`. Each attempt's receipt says which is which."""
    receipts = {}
    for top, match in matches.items():
        if top == f"{match['who']}_attempt_{match['when']}.txt":
            first_line = _read(tops[top], RECEIPT_BYTES).partition("\n")[0]
            told = re.fullmatch(r"[^:]*:\s*(.+?)\s*\(([^()]+)\)\s*", first_line)
            if told and match["who"].endswith(f"_{told[2]}"):
                receipts[match["who"]] = told[1], told[2]
    titles = {who.removesuffix(user) for who, (_, user) in receipts.items()}
    everyone = {match["who"] for match in matches.values()}
    shared = os.path.commonprefix(list(everyone)).rpartition("_")[0]
    for top, match in matches.items():
        who, doubt = match["who"], ""
        if who in receipts:
            name, user = receipts[who]
        elif title := max(filter(who.startswith, titles), key=len, default=""):
            name = user = who.removeprefix(title)
        else:
            name, doubt = _user_name(who, shared, len(everyone))
            user = name
        file = match["file"] if match["file"] != ".txt" else "receipt.txt"
        label = Label("Blackboard", user, name, file, when=match["when"], doubt=doubt)
        yield top, replace(label, time=_time(match["when"], "%Y-%m-%d-%H-%M-%S"))


def _user_name(who: str, shared: str, class_size: int) -> tuple[str, str]:
    """With no receipt: a user name has no space, and the title is common to the class."""
    pieces = who.split("_")
    spaced = [at for at, piece in enumerate(pieces[:-1], start=1) if " " in piece]
    least, most = max(spaced, default=1), len(shared.split("_"))
    while least < min(most, len(pieces) - 1) and pieces[least].isdigit():
        least += 1
    if most <= least:
        return "_".join(pieces[least:]), ""
    # The more who share a piece, the likelier it is to be the title's.
    user = "_".join(pieces[most if class_size > (2 if spaced else 1) else least :])
    return user, f"No receipt says where the title ends in {who}. {user} was taken for the user."


def _gradescope(metadata: Upload) -> Iterator[tuple[str, list[Label]]]:
    if metadata.size > MAX_METADATA_BYTES:
        raise RosterError(f"{METADATA} is larger than the limit of {MAX_METADATA_BYTES >> 20} MiB.")
    try:
        # This loader makes nothing but text, so an id keeps its leading zeros.
        loader = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
        stored = yaml.load(_read(metadata, MAX_METADATA_BYTES), loader)
        listed = [
            (str(top), str(work.get(":created_at", "")), *_submitter(person))
            for top, work in stored.items()
            for person in work[":submitters"]
        ]
    except (yaml.YAMLError, AttributeError, KeyError, TypeError):
        raise RosterError(f"{METADATA} is damaged, so it cannot say who is who.") from None
    # Students may type their own ids, so two can have the same.
    holders = Counter(sid for sid, _ in {(sid, email or name) for *_, name, sid, email in listed})
    labels = defaultdict(list)
    for top, when, name, sid, email in listed:
        doubt = f"Someone else also has the id {sid}." if sid and holders[sid] > 1 else ""
        number = sid if sid and not doubt else email or f"{top} {name}"
        time = _time(when, "%Y-%m-%d %H:%M:%S.%f %z", "%Y-%m-%d %H:%M:%S %z", "%Y-%m-%d %H:%M:%S")
        label = Label("Gradescope", number, name or number, top, when=when, time=time, doubt=doubt)
        labels[top].append(label)
    return iter(labels.items())


def _submitter(person: Mapping[str, str]) -> tuple[str, ...]:
    values = (person.get(key, "").strip() for key in (":name", ":sid", ":email"))
    return tuple("" if value in ("~", "null") else value for value in values)


def _read(upload: Upload, limit: int) -> str:
    if upload.open:
        with suppress(*ZIP_ERRORS), upload.open() as file:
            return decode_text(file.read(min(limit, upload.size)))
    return ""


def _time(text: str, *forms: str) -> datetime | None:
    # `100 PM` is one o'clock, and Ruby writes nine decimals where Python reads six.
    text = re.sub(r"(\.\d{6})\d+", r"\1", re.sub(r" (\d{3}(?: [AP]M)?)$", r" 0\1", text))
    for form in forms:
        with suppress(ValueError, OverflowError, OSError):
            return datetime.strptime(text, form).astimezone()
    return None


# The stricter come first, and win a tie.
PLATFORMS: Sequence[tuple[Callable[[str], re.Match[str] | None], Callable[[Matches, Tops], Found]]]
PLATFORMS = (
    (MOODLE.fullmatch, _moodle),
    (BLACKBOARD.fullmatch, _blackboard),
    (BRIGHTSPACE.fullmatch, _brightspace),
    (lambda name: ANONYMOUS.fullmatch(name) or CANVAS.fullmatch(name), _canvas),
)
