"""Writing a candidate out again, clean and in the one wrapper, so that any reader finds the answer that we found."""

import re

from msgspec.structs import replace

from answermatch.candidates import recovery
from answermatch.candidates.alignment import wrapper
from answermatch.candidates.diagnosis import diagnose
from answermatch.candidates.pool import Candidate, Diagnosis, Task
from answermatch.candidates.residue import tidy

_BARE_MARKER = re.compile(r"(?i:(?:the )?(?:final )?answer(?: is|:)|####|A:) ?")


def cleaned(candidate: Candidate, task: Task) -> Candidate:
    diagnosis = candidate.diagnosis
    if not diagnosis.residue:
        return candidate
    text = tidy(diagnosis.working)
    return replace(candidate, text=text, diagnosis=diagnose(text, task, candidate.finish_reason))


def wrapped(candidate: Candidate, answer: str, task: Task) -> Candidate:
    """The working, then the answer in the wrapper. The working goes if it would hide that answer from the reader."""
    found = candidate.diagnosis
    finish_reason = candidate.finish_reason and "stop"
    line = wrapper(answer, task.kind)
    working = tidy(found.working if found.form == "complete" else recovery.whole_sentences(found.working))
    before, _, last_line = working.rpartition("\n")
    marker = _BARE_MARKER.match(last_line)
    said = last_line[marker.end() :].strip("(). ") if marker else None
    is_replaced = (
        said == answer or last_line in (line, answer, f"{answer}.") or (found.mended and said and " " not in said)
    )
    text = f"{before if is_replaced else working}\n{line}".lstrip()
    if task.kind == "math":
        is_certain = working.count("\\boxed") == 1 and f"\\boxed{{{answer}}}" in working[-100:] and not found.mended
    else:
        is_certain = bool(is_replaced) and found.marked and answer.isdigit() and task.kind == "number"
    if not is_certain and recovery.answer_of(recovery.reading_of(text, task, finish_reason), task).text != answer:
        # Free text of several lines fits behind no marker, and stays as it was said.
        text = working if "\n" in answer else line
    diagnosis = Diagnosis(answer, None, "complete", False, found.marked, False, text, found.mended)
    return replace(candidate, text=text, diagnosis=diagnosis, finish_reason=finish_reason)
