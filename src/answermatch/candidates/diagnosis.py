"""Diagnosing a candidate: one reading, the most lenient there is, and why a selector could not use it."""

import re

from msgspec.structs import replace

from answermatch.candidates import alignment, recovery
from answermatch.candidates.pool import Defect, Diagnosis, Task
from answermatch.candidates.residue import without_residue
from answermatch.extract.reader import Reading
from answermatch.records import Answer, State
from answermatch.values.dates import parse_moment
from answermatch.values.numbers import parse_number
from answermatch.values.scanner import scan
from answermatch.values.value import has_prose

VERSION = 2
"""Raised when the same text would be diagnosed differently."""

_PARTIAL_WORDS = 12
_WORKED_CHARS = 150
_OPENS_A_STEP = re.compile(r"(?::\*\*|\n\n *\d\.)\Z")
_ONLY_REASONING = re.compile(r"\s*(?:<\w+>)?(?s:.*?)</\w+>\s*")
_HAS_VALUE = re.compile(r"[\d\\π∞√½]")
PLACEHOLDER = re.compile(r"[.…?_ ]*|(?i:n/a|tbd)|[<\[](?i:[a-z ]*(?:answer|number|letter|value)[a-z ]*)[>\]]")


def diagnose(text: str, task: Task, finish_reason: str | None = None) -> Diagnosis:
    reading = recovery.reading_of(text, task, finish_reason)
    body = reading.body.strip()
    working = without_residue(body, task.question)
    if len(working) == len(body):
        residue = len(body) != len(text) and reading.loop_start < 0 and _has_more_than_reasoning(text.strip(), body)
        return _diagnosis(reading, residue, task)
    # A run-on question is all that the cut took.
    clean = _diagnosis(
        recovery.reading_of(working, task, finish_reason if body.endswith(working) else None), True, task
    )
    found = recovery.answer_of(reading, task)
    if clean.answer is None or (found.state == "answered" and _in_mode(found, task) == clean.answer):
        return clean
    return replace(clean, defect=clean.defect or "scaffold_residue")


def _has_more_than_reasoning(text: str, body: str) -> bool:
    return bool(body) and text != body and not (text.endswith(body) and _ONLY_REASONING.fullmatch(text[: -len(body)]))


def _diagnosis(reading: Reading, residue: bool, task: Task) -> Diagnosis:
    found, working = recovery.answer_of(reading, task), reading.body.strip()
    if not working and (inner := recovery.without_reasoning_tags(reading.response, task)) != reading.response.strip():
        if reading.is_reasoning:
            return _unfinished(recovery.reading_of(inner, task), found.state, residue, task)
        if found.state == "no_final_answer":
            return replace(diagnose(inner, task, "stop"), defect="scaffold_residue", residue=True, marked=False)
    if found.state == "answered" and not (found.marked or reading.finish_reason) and _stops_midway(working, task):
        return _unfinished(reading, found.state, residue, task)
    # Several roots are joined by "or" too, and only the reference could tell them from a hedge.
    if found.state == "answered" or (found.state == "hedged" and task.kind == "math" and found.marked):
        if (answer := _in_mode(found, task)) is not None:
            drift: Defect | None = "wrapper_drift" if task.strict and not found.marked else None
            return Diagnosis(answer, drift, "complete", residue, found.marked, False, working)
    elif found.state in ("cut_off", "looping", "empty", "refused"):
        return _unfinished(reading, found.state, residue, task)
    answer, defect = _misplaced(reading, found, task)
    if answer is None and found.state == "no_final_answer" and not found.text:
        return _unfinished(reading, found.state, residue, task)
    is_marked = found.marked and defect == "mode_mismatch" and answer is not None
    return Diagnosis(answer, defect, "complete", residue, is_marked, False, working)


def _stops_midway(working: str, task: Task) -> bool:
    """Whether a calculation that the reader took for finished had announced a step that it never took."""
    if task.kind not in ("number", "math") or len(working) < _WORKED_CHARS:
        return False
    if working.rfind("\\[") > working.rfind("\\]") or _OPENS_A_STEP.search(working[-20:]):
        return True
    sentence = working[-300:].rpartition("\n")[2].rpartition(". ")[2]
    return sentence[-1].isalpha() and not scan(sentence)


def _in_mode(found: Answer, task: Task) -> str | None:
    """The answer, if it is one of the sort that the task wants."""
    text, kind = found.text, task.kind
    if kind == "choice":
        return text
    whole = parse_number(f"{text} {found.suffix}") if found.suffix else None
    if whole and whole.notation != "percent" and (whole.notation or whole.unit):
        return f"{text} {found.suffix}"
    if text.isdigit():
        return text if kind != "date" or len(text) == 4 else None
    if PLACEHOLDER.fullmatch(text) or alignment.option_text(text, task):
        return None
    text = alignment.without_letter(text, task)
    if kind == "date":
        return text if parse_moment(text) else None
    if kind == "number":
        is_formula = _HAS_VALUE.search(text) and not has_prose(text) and not text.startswith("[[")
        return text if is_formula or parse_number(text) else None
    return text


def _misplaced(reading: Reading, found: Answer, task: Task) -> tuple[str | None, Defect]:
    """The text reached its end, but its answer is not where or what it should be."""
    if found.state == "hedged" or (found.state == "no_final_answer" and found.text):
        return None, "invalid_final_answer"
    if task.kind == "choice" and found.text:
        if letter := recovery.option_valued(reading, found, task):
            return letter, "mode_mismatch"
    elif value := alignment.option_text(found.text, task):
        return value, "mode_mismatch"
    if (wrapped := recovery.from_other_wrapper(found.body, task)) and _in_mode(Answer(wrapped), task):
        return wrapped, "wrapper_drift"
    if found.span is None:
        finished = task.kind == "choice" and found.body.endswith((".", "$", "]", ")"))
        return recovery.concluded(reading, task, len(found.body)) if finished else None, "mode_mismatch"
    if _HAS_VALUE.search(found.text):
        # The candidate has committed to this value, so nothing before it is its answer.
        return None, "mode_mismatch" if task.kind == "choice" else "invalid_final_answer"
    earlier = recovery.concluded(reading, task, found.span[0])
    is_other_mode = found.state == "wrong_mode" and task.kind != "choice"
    return earlier and _in_mode(Answer(earlier), task), "mode_mismatch" if is_other_mode else "invalid_final_answer"


def _unfinished(reading: Reading, state: State, residue: bool, task: Task) -> Diagnosis:
    working = reading.body.strip()
    if state in ("empty", "refused") or not working:
        return Diagnosis(None, "fragment", "fragment", residue, False, False, working)
    is_partial = state != "looping" and len(working.split(None, _PARTIAL_WORDS)) > _PARTIAL_WORDS
    recovered = recovery.from_unfinished(reading, task)
    answer = _in_mode(Answer(recovered.answer), task) if recovered else None
    is_guess = bool(answer and recovered and recovered.guessed)
    return Diagnosis(answer, "fragment", "partial" if is_partial else "fragment", residue, False, is_guess, working)
