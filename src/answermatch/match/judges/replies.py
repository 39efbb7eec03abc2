"""Reading a verdict from a judge's reply."""

import re

from answermatch.models.base import Completion
from answermatch.models.logprobs import label_masses

_OPENING = re.compile(r"<verdict>", re.IGNORECASE)
_TAGGED = re.compile(r"([^<>]{0,40})</verdict>", re.IGNORECASE)
_VALUES = {"1": 1.0, "yes": 1.0, "0": 0.0, "no": 0.0}
_DECORATION = " \t\r\n*`\"'.$"
_LEAST_MASS = 0.1


def tagged_verdict(completion: Completion) -> float | None:
    """1.0 or 0.0 from the last tag. If that one is unreadable there is no verdict, whatever came before it."""
    text = completion.text.rpartition("</think>")[2]
    if "<think>" in text:
        return None
    *before, last = _OPENING.split(text)
    if not before:
        return None if completion.finish_reason == "length" else _value(text)
    found = _TAGGED.match(last)
    # A reply that ran on after its tag, and was cut off, might have changed its mind.
    if not found or (completion.finish_reason == "length" and last[found.end() :].strip()):
        return None
    return _value(found[1])


def token_verdict(completion: Completion) -> float | None:
    """The chance of yes, given that the first token is yes or no."""
    if not completion.top_logprobs:
        return _value(completion.text)
    masses = label_masses(completion.top_logprobs, list(_VALUES))
    if sum(masses) < _LEAST_MASS:
        return None
    return round(sum(mass * value for mass, value in zip(masses, _VALUES.values(), strict=True)) / sum(masses), 4)


def _value(text: str) -> float | None:
    return _VALUES.get(text.strip(_DECORATION).lower())
