"""Recovering an answer by rule from a text that the reader gives up on: the model-free half of CCR."""

import re
from typing import NamedTuple

from answermatch.candidates import alignment
from answermatch.candidates.pool import Task
from answermatch.extract import options
from answermatch.extract.claims import claims_in
from answermatch.extract.reader import read
from answermatch.extract.sentences import Span
from answermatch.records import Answer
from answermatch.values.language import ENGLISH

_UNCLOSED_BOX = re.compile(r"\\boxed\{(?:[^{}\n]|\{[^{}\n]*+\}){1,200}+\Z")
_SENTENCE_BREAK = re.compile(r"(?<=[.!?]) |\n")
_OTHER_WRAPPER = re.compile(
    r"\[\[([^\[\]\n]{1,80})\]\]|<(\w{1,20})>([^<>\n]{1,80})</\2>"
    r"|\b(?i:choice|option|prediction|result|output|verdict|ans)[\"'*]{0,2} ?(?:[:=]|=>|->) ?[\"'*]{0,2}"
    r"([^\n\"'*}]{1,40})[\"'*} ]*$",
    re.MULTILINE,
)
_ENDS_IN_RESULT = re.compile(r"(?:=|>>) ?\$?-?[\d.,/]*\d%?(?: [^\d=+*/×-]*)?\Z")
_LOOKED_AT = 1_500
"""How many characters from the end may hold the last value."""


class Recovered(NamedTuple):
    answer: str
    guessed: bool = False


def reading(text: str, task: Task, finish_reason: str | None = None) -> Answer:
    return read(
        text,
        kind=task.kind,
        choices=task.choices,
        question=task.question,
        finish_reason=finish_reason,
        reasoning_tags=task.reasoning_tags,
    )


def without_reasoning_tags(text: str, task: Task) -> str:
    return re.sub(rf"(?i)</?(?:{'|'.join(map(re.escape, task.reasoning_tags))})>", "\n", text).strip()


def without_repeats(text: str) -> str:
    return "\n".join(dict.fromkeys(_SENTENCE_BREAK.split(text)[:-1])).strip() or text


def from_unfinished(text: str, task: Task, *, hidden: bool) -> Recovered | None:
    """What a cut or looping text had stated, or else the last value that it reached.

    `hidden` says that the reader may have passed over a statement: in a reasoning block, in a loop, or at the cut.
    """
    if _UNCLOSED_BOX.search(text, max(0, len(text) - 300)):
        text, hidden = text + "}", True
    if hidden:
        found = reading(text, task, "stop")
        if found.state == "answered" and (found.marked or found.rule in ("statement", "opening")):
            return Recovered(found.text)
    last = last_value(whole_sentences(text[-_LOOKED_AT:]), task)
    return Recovered(last, guessed=True) if last else None


def whole_sentences(text: str) -> str:
    """The text without the sentence in which it breaks off, unless that had reached its result."""
    end = max(text.rfind("\n"), text.rfind(". ") + 1)
    return text if end <= 0 or text[-1] in ".!" or _ENDS_IN_RESULT.search(text, end) else text[:end].rstrip()


def last_value(text: str, task: Task) -> str | None:
    if task.kind in ("text", "exact") or not text:
        return None
    if task.kind == "choice":
        return option_concluded(text, task)
    return _value_of(reading(text, task, "stop"), task)


def _value_of(found: Answer, task: Task) -> str | None:
    if found.state != "answered":
        return None
    return found.text.rpartition("=")[2].strip(" $") if task.kind == "math" else found.text


def option_concluded(text: str, task: Task) -> str | None:
    """The option whose value the last sentence that has one arrives at."""
    if not any(character.isdigit() for choice in task.choices[:3] for character in choice):
        return None
    start = max(0, len(text) - 200)
    claims = claims_in(text, Span(start, len(text)), task.question, ENGLISH)
    if not claims or ("given" in claims[-1].cues and not claims[-1].value.sides):
        return None
    return alignment.letter_of_value(claims[-1].value.text, alignment.option_values(task.choices))


def option_valued(text: str, task: Task) -> str | None:
    """The option that a marked answer names by its value or by its text."""
    named = options.options_named(text, task.choices) if not re.search(r"\d", text) else []
    return options.letter(named[0]) if len(named) == 1 else option_concluded(text, task)


def from_other_wrapper(text: str, task: Task) -> str | None:
    """An answer set off in a way that the reader does not know, such as [[B]] or <ans>B</ans>."""
    wrapped = list(_OTHER_WRAPPER.finditer(text, max(0, len(text) - 300)))
    if not wrapped:
        return None
    found = reading(f"Answer: {wrapped[-1][wrapped[-1].lastindex or 0]}", task, "stop")
    return found.text if found.state == "answered" else None


def before_marker(text: str, span: tuple[int, int], task: Task) -> str | None:
    """What the working concluded before a final line that holds no usable answer."""
    start = max(text.rfind("\n", 0, span[0]), text.rfind(". ", 0, span[0]) + 1)
    found = reading(text[:start], task, "stop") if start > 0 else None
    return _value_of(found, task) if found else None
