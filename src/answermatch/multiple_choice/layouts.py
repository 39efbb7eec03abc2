"""Where benchmarks keep a question's options and its right answer."""

import re
from collections.abc import Mapping
from hashlib import blake2b
from typing import Any

from msgspec import Struct

from answermatch.extract import options
from answermatch.extract.inputs import UnusableError, as_text, choice_texts, question_text
from answermatch.files.cells import from_cell
from answermatch.files.columns import simplify
from answermatch.notation.readings import labelled_letter

_OPTION_COLUMN = re.compile(r"(?:options?|choices?|op)?([a-z])|(?:option|choice)(\d\d?)")
_WRONG_COLUMN = re.compile(r"(?:incorrectanswer|wronganswer|distractor)\d\d?|bestincorrectanswer")
_FIRST_LISTED = re.compile(r"(?:^|\s)\(?A[.):]")
_PADDING = "N/A"


class Layout(Struct, frozen=True):
    """A row's question, before its right answer has been located among the options."""

    text: str
    choices: tuple[str, ...]
    gold: Any
    columns: tuple[str, ...] = ()
    """The columns, apart from the canonical ones, that held the options or the right answer."""


def unpack(fields: Mapping[str, Any]) -> Layout:
    """Raises UnusableError."""
    question = fields.get("question")
    text = question_text(question.get("stem") if isinstance(question, Mapping) else question)
    if not text.strip():
        raise UnusableError("the question is empty")
    names = {simplify(name): name for name in fields}
    for layout in (_listed, _converted, _one_column_each, _right_and_wrong, _flagged, _inside_question):
        if found := layout(text, fields, names):
            return found
    return Layout(text, (), fields.get("reference"))


def _listed(text: str, fields: Mapping[str, Any], names: Mapping[str, str]) -> Layout | None:
    """MMLU and MMLU-Pro have a list, and ARC labels its options."""
    question, gold = fields.get("question"), fields.get("reference")
    listed = question.get("choices") if isinstance(question, Mapping) else fields.get("choices")
    if isinstance(listed, list) and listed and all(isinstance(one, Mapping) and "text" in one for one in listed):
        listed = {key: [one.get(key) for one in listed] for key in ("text", "label")}
    if not (choices := list(choice_texts(listed))):
        return None
    gold = fields.get("answer_index") if gold is None else gold
    if isinstance(listed, Mapping):
        gold = labelled_letter(gold, listed) or gold
    # MMLU-Pro's first release filled every question up to ten options.
    while len(choices) > 2 and choices[-1] == _PADDING and gold not in (options.letter(len(choices) - 1), _PADDING):
        choices.pop()
    return Layout(text, tuple(choices), gold, ("answer_index",))


def _converted(text: str, fields: Mapping[str, Any], names: Mapping[str, str]) -> Layout | None:
    choices = choice_texts(from_cell("choices", fields.get("original_choices")))
    if not choices:
        return None
    gold = fields.get("original_letter") or fields.get("reference")
    return Layout(text, tuple(choices), gold, ("original_choices", "original_letter"))


def _one_column_each(text: str, fields: Mapping[str, Any], names: Mapping[str, str]) -> Layout | None:
    """Columns such as A, B, C or option_1, option_2."""
    places = {
        ord(found[1]) - ord("a") + 1 if found[1] else int(found[2]): name
        for simple, name in names.items()
        if (found := _OPTION_COLUMN.fullmatch(simple))
    }
    columns, place = [], 0 if 0 in places else 1
    while place in places:
        columns.append(places[place])
        place += 1
    if len(columns) < 2:
        return None
    choices = [as_text(fields[name], "option") for name in columns]
    while choices and not choices[-1].strip():
        choices.pop()
    return Layout(text, tuple(choice_texts(choices)), fields.get("reference"), tuple(columns))


def _right_and_wrong(text: str, fields: Mapping[str, Any], names: Mapping[str, str]) -> Layout | None:
    """GPQA gives no order, so one is drawn from the question. It is the same in every run."""
    columns = [name for simple, name in names.items() if _WRONG_COLUMN.fullmatch(simple)]
    if not columns:
        return None
    best = names.get("bestanswer")
    right = as_text(fields[best] if best else fields.get("reference"), "reference").strip()
    if not right:
        raise UnusableError("the reference is empty")
    wrong = [option for name in columns if (option := as_text(fields[name], "option").strip())]
    choices = sorted([right, *wrong], key=lambda option: blake2b(f"{text}\0{option}".encode(errors="replace")).digest())
    gold = options.letter(choice_texts(choices).index(right))
    return Layout(text, tuple(choices), gold, (*columns, *([best] if best else [])))


def _flagged(text: str, fields: Mapping[str, Any], names: Mapping[str, str]) -> Layout | None:
    """TruthfulQA marks each option with 0 or 1."""
    targets = from_cell("choices", fields.get("mc1_targets"))
    if not isinstance(targets, Mapping):
        return None
    listed, flags = targets.get("choices", list(targets)), targets.get("labels", list(targets.values()))
    choices = choice_texts(listed)
    gold = [options.letter(index) for index, flag in enumerate(flags[: len(choices)]) if flag]
    return Layout(text, tuple(choices), gold, ("mc1_targets", "mc2_targets"))


def _inside_question(text: str, fields: Mapping[str, Any], names: Mapping[str, str]) -> Layout | None:
    gold = fields.get("reference")
    if not (isinstance(gold, str) and re.fullmatch(r"\(?[A-Z]\)?", gold.strip())):
        return None
    choices = options.options_in(text)
    starts = [found for found in _FIRST_LISTED.finditer(text) if choices and choices[0] in text[found.end() :]]
    if len(choices) < 2 or not starts:
        return None
    stem = re.sub(r"\s*(?:Options|Choices|Answer choices):\s*$", "", text[: starts[-1].start()], flags=re.IGNORECASE)
    return Layout(stem.strip(), tuple(choices), gold)
