"""Exercises in which the code is given, and the learner says what it will do."""

import ast
import re
from dataclasses import replace

from mslib.exercises.compare import FLAGS, Mismatch, explain, flag, register_bits, show_number
from mslib.exercises.trial import Sample, Trial
from mslib.exercises.verdict import Failure, Verdict
from mslib.machine import Finding, Trace

PREDICTION = re.compile(r"//\s*predict:?\s*([\w\[\] ]+?)\s*=\s*('(?:\\?.)'|.*?)\s*(?://.*)?$", re.I)
LONGEST = 100_000


def read_predictions(source: str) -> dict[str, tuple[int, str]]:
    """The line and the text of the answer to each `// predict: NAME = ...`."""
    found = (PREDICTION.search(text[:200]) for text in source.split("\n"))
    return {
        match[1].replace(" ", ""): (line, match[2])
        for line, match in enumerate(found, start=1)
        if match
    }


def judge_predictions(trial: Trial, verdict: Verdict) -> Verdict:
    exercise = trial.exercise
    given = exercise.assemble(exercise.starter)
    if trial.program.sections != given.sections:
        message = (
            "Here the code stays as it was given: change only the `?` in each `// predict:` "
            "comment. Start again from a fresh copy if you have changed more."
        )
        return replace(verdict, findings=(Finding("rule", None, message, None),))
    sample = Sample.of(exercise, exercise.spec.par_input)
    trace = trial.record(sample, LONGEST).trace
    answers = {name.lower(): answer for name, answer in read_predictions(verdict.source).items()}
    asked = read_predictions(exercise.starter)
    if not asked:
        raise ValueError("its starter has no `// predict: NAME = ?` line")
    judged = (_judge(name, answers.get(name.lower(), (None, "?")), trace) for name in asked)
    findings = tuple(finding for finding in judged if finding)
    verdict = replace(verdict, findings=findings, cases=len(asked) - len(findings))
    if not findings:
        return replace(verdict, status="passed")
    wrong = [each for each in findings if each.kind == "wrong-result"]
    if not wrong:
        return verdict
    return replace(verdict, failure=Failure({}, sample.case, (), trace, wrong[0].step))


def _judge(name: str, answer: tuple[int | None, str], trace: Trace) -> Finding | None:
    line, text = answer
    truth, bits = _truth(name, trace)
    guess = _number(text)
    if guess is None:
        message = f"Write your prediction as `// predict: {name} = 5`."
        if text not in ("", "?"):
            message = f"`{text}` is not a number. Write one like `12`, `-3`, `0x2a` or `'*'`."
        elif line is not None:
            message = f"Replace the `?` with your prediction for `{name}`."
        return Finding("prediction", line, message, None)
    # A negative number and its two's complement are the same bits.
    if guess == truth or (bits > 1 and guess == truth - (1 << bits) and truth >> (bits - 1)):
        return None
    step = explain(Mismatch(name, guess, truth), trace).step
    shown = f"{truth:#0{len(text)}b}" if text.startswith("0b") else show_number(truth)
    message = f"You predicted {text} for `{name}`, but it is {shown}."
    advice = _missing_prefix(text, truth) or "Follow the code one instruction at a time to see why."
    return Finding("wrong-result", line, f"{message} {advice}", step)


def _missing_prefix(text: str, truth: int) -> str | None:
    """Advice for digits that are right in another base than the one they were read in."""
    for prefix, base in (("0b", "binary"), ("0x", "hexadecimal")):
        if _number(prefix + text) == truth:
            return f"If you meant {base}, write `{prefix}{text}`."
    return None


def _truth(name: str, trace: Trace) -> tuple[int, int]:
    """The real value, and its width in bits."""
    if name == "steps":
        return len(trace), 1
    if name in FLAGS:
        return flag(trace, name), 1
    if bits := register_bits(name):
        return trace.register(name), bits
    if byte := re.fullmatch(r"(\w+)\[(\d+)\]", name):
        start = trace.program.symbols.get(byte[1]) or trace.region(byte[1]).address
        return trace.read(start + int(byte[2]), 1)[0], 8
    raise ValueError(f"cannot predict {name!r}: name a register, a flag, buffer[2] or steps")


def _number(text: str) -> int | None:
    text = text.translate(str.maketrans('\u2018\u2019\u201c\u201d\u2212"', "''''-'"))
    text = text.removeprefix("#")
    if text.lower() in ("true", "false"):
        return int(text.lower() == "true")
    if re.fullmatch(r"'([^\\']|\\[0nrt\\'])'", text):
        return ord(ast.literal_eval(text))
    if re.fullmatch(r"-?\d{1,3}(,\d{3})+", text):
        text = text.replace(",", "")
    try:
        return int(text.replace(" ", ""), 10 if text.lstrip("-").isdigit() else 0)
    except ValueError:
        return None
