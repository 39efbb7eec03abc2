"""Arithmetic in English words around figures: "negative 4", "3 and a half", "n minus 1", "the square root of 5"."""

import re

_BEFORE = {"plus or minus": "±{}", "negative": "-{}", "minus": "-{}", "reciprocal of": "1/{}", "square of": "{}^2"}
_BEFORE |= {"cube of": "{}^3", "square root of": "√{}", "cube root of": r"\sqrt[3]{{{}}}"}
_BETWEEN = {"plus or minus": "±", "plus": "+", "minus": "-", "times": "*", "multiplied by": "*", "divided by": "/"}
_BETWEEN |= {"to the power of": "^", "raised to the power of": "^", "choose": r"\choose", "equals": "="}
_AFTER = {"squared": "^2", "cubed": "^3", "and a half": " 1/2", "and a quarter": " 1/4"}
_BOUNDS = {
    "(?:more|greater|larger) than|over|above": "({}, ∞)",
    "(?:less|fewer|smaller) than|under|below": "(-∞, {})",
    "at least": "[{}, ∞)",
    "at most": "(-∞, {}]",
}

OPENERS = ("the ", *_BEFORE)
BEFORE = rf"(?:[Tt]he )?(?i:({'|'.join(_BEFORE)})) (?=\$?\d)"
BETWEEN = rf" ({'|'.join(_BETWEEN)}) (?=[$(\d]|[b-z]\b(?!['’])|(?:the )?square root|negative \d)"
AFTER = rf" ({'|'.join(_AFTER)})\b"
BELOW_ZERO = re.compile(r"( degrees?)? below zero")

_MAY_HAVE_ONE = re.compile(r"egative|inus|plus|half|quar|ube|ecipro|times |ed by|power|choose|zero|equals")
_OPERAND_END = r"(?:(?<=[\d)])|(?<=\b[b-z]))"


def in_symbols(text: str) -> str:
    """The same text where it has no such words."""
    if not _MAY_HAVE_ONE.search(text):
        return text
    text = re.sub(_OPERAND_END + AFTER, lambda found: _AFTER[found[1]], text)
    text = re.sub(_OPERAND_END + BETWEEN, lambda found: f" {_BETWEEN[found[1]]} ", text)
    text = re.sub(rf"\b{BEFORE}(\$?\d++(?:[.,]\d++)*+)", lambda found: _BEFORE[found[1].lower()].format(found[2]), text)
    return "-" + BELOW_ZERO.sub(r"\1", text) if text.endswith(" below zero") and text[0].isdigit() else text


def as_interval(text: str) -> str | None:
    """Of a bound such as "at least 5"."""
    words, _, figure = text.lower().rpartition(" ")
    return next((form.format(figure) for bound, form in _BOUNDS.items() if words and re.fullmatch(bound, words)), None)
