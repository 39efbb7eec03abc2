"""The answer of a candidate that commits to none, from the reader's own findings: the model-free half of CCR."""

import re
from typing import NamedTuple

from answermatch.candidates import alignment
from answermatch.candidates.pool import Task
from answermatch.extract import options
from answermatch.extract.reader import VALUE_KINDS, Reading
from answermatch.extract.visible import control_tokens, tag_pattern
from answermatch.records import Answer

_UNCLOSED_BOX = re.compile(r"\\boxed\{(?:[^{}\n]|\{[^{}\n]*+\}){1,200}+\Z")
_OTHER_WRAPPER = re.compile(
    r"\[\[([^\[\]\n]{1,80})\]\]|<(\w{1,20})>([^<>\n]{1,80})</\2>"
    r"|\b(?i:choice|option|prediction|result|output|verdict|ans)[\"'*]{0,2} ?(?:[:=]|=>|->) ?[\"'*]{0,2}"
    r"([^\n\"'*}]{1,40})[\"'*} ]*$",
    re.MULTILINE,
)
_ENDS_IN_RESULT = re.compile(r"(?:=|>>) ?\$?-?[\d.,/]*\d%?(?: [^\d=+*/×-]*)?\Z")


class Recovered(NamedTuple):
    answer: str
    guessed: bool = False


def reading_of(text: str, task: Task, finish_reason: str | None = None) -> Reading:
    return Reading(text, task.question, finish_reason, tag_pattern(task.reasoning_tags))


def answer_of(reading: Reading, task: Task) -> Answer:
    usual = reading.usual_answer() if task.kind in ("number", "math") else None
    return usual or reading.commitment(task.kind, task.choices).answer


def without_reasoning_tags(text: str, task: Task) -> str:
    edges = [0, *(at for tag in control_tokens(text, tag_pattern(task.reasoning_tags)) for at in tag.span()), len(text)]
    return "\n".join(text[start:end] for start, end in zip(edges[::2], edges[1::2], strict=True)).strip()


def from_unfinished(reading: Reading, task: Task) -> Recovered | None:
    """What a cut or looping text had stated, or else the value that it had reached."""
    if _UNCLOSED_BOX.search(reading.body, max(0, len(reading.body) - 300)):
        reading = reading_of(reading.body + "}", task, "stop")
    found = reading.reached(task.kind, task.choices).answer
    if found.state == "answered" and (found.marked or found.rule in ("statement", "opening")):
        return Recovered(found.text)
    last = concluded(reading, task, len(whole_sentences(reading.body)))
    return Recovered(last, guessed=True) if last else None


def whole_sentences(text: str) -> str:
    """The text without the sentence in which it breaks off, unless that had reached its result."""
    end = max(text.rfind("\n"), text.rfind(". ") + 1)
    return text if end <= 0 or text[-1] in ".!" or _ENDS_IN_RESULT.search(text, end) else text[:end].rstrip()


def concluded(reading: Reading, task: Task, end: int, start: int = 0) -> str | None:
    """The last value that the text asserts between these places, or the option that has it."""
    values = alignment.option_values(task.choices) if task.kind == "choice" else []
    if not (task.kind in VALUE_KINDS or any(values)):
        return None
    claims = [each for each in reading.claims if start <= each.start and each.end <= end and each.role != "negated"]
    if task.kind == "choice":
        is_new = claims and claims[-1].start >= end - 200 and ("given" not in claims[-1].cues or claims[-1].value.sides)
        return alignment.letter_of_value(claims[-1].value.text, values) if is_new else None
    claims = [each for each in claims if each.role != "aside" and (task.kind != "date" or "date" in each.cues)]
    last = max(
        claims,
        key=lambda each: ("given" not in each.cues or not {"stated", "named"}.isdisjoint(each.cues), each.end),
        default=None,
    )
    return None if last is None else (last.value.sides or [last.value.text])[-1]


def option_valued(reading: Reading, found: Answer, task: Task) -> str | None:
    """The option that a marked answer names by its value or by its text."""
    named = options.options_named(found.text, task.choices) if not re.search(r"\d", found.text) else []
    start, end = found.span or (0, 0)
    return options.letter(named[0]) if len(named) == 1 else concluded(reading, task, end + 1, start)


def from_other_wrapper(text: str, task: Task) -> str | None:
    """An answer set off in a way that the reader does not know, such as [[B]] or <ans>B</ans>."""
    wrapped = list(_OTHER_WRAPPER.finditer(text, max(0, len(text) - 300)))
    if not wrapped:
        return None
    found = answer_of(reading_of(f"Answer: {wrapped[-1][wrapped[-1].lastindex or 0]}", task, "stop"), task)
    return found.text if found.state == "answered" else None
