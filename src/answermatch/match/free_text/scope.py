"""Which rows are free text. Grading math runs only this, so it stays cheap."""

import re
from collections.abc import Sequence
from functools import lru_cache

from answermatch.extract.prose import has_prose
from answermatch.records import Answer, Kind, Reference, Verdict
from answermatch.values import units

_VALUE_MATCHERS = frozenset({"number", "math", "date", "reader"})
_UNMARKED = frozenset({None, "conclusion", "bare"})
_UNFINISHED = frozenset({"empty", "looping", "cut_off"})
_WORD = re.compile(r"(?<![^\W\d])[^\W\d_]{2,}(?![^\W\d]|\()")
_NOTATION = re.compile(r"[\\π√]|\$[^$\d]")
_CAPITALS = re.compile(r"[A-Z]{3}[A-Z ,'’.]*")
_COMPOUNDS = re.compile(r"(?:(?:[A-Z][a-z]?(?:_?\d{1,3})?){2,}+(?:, |,? and )?)++")
_MEASUREMENTS = re.compile(r"(?:[$€£]\d[\d,.]*|\d ?[%°]\w?|\d [A-Za-z][\w/^-]*)(?:[,;]| and) .*\d")
_ALSO_AS = re.compile(r"\d[\d,.]* ?[a-z]+ \(\d[\w ,.]+\)")
_YEARS = re.compile(r"(?:1\d|20)\d\d ?[-–] ?\d\d(?:\d\d)?")
_SCAN_CHARS = 400


def is_open(verdict: Verdict, kind: Kind) -> bool:
    """Whether reading the response as text may change the verdict."""
    if verdict.status == "correct" or kind not in ("auto", "text") or verdict.kind == "choice":
        return False
    if verdict.decided_by == "estimate":
        return True
    if verdict.kind == "text" or verdict.decided_by not in _VALUE_MATCHERS or verdict.state in _UNFINISHED:
        return False
    # One value was picked from a sentence, and may be the wrong one; or words were taken for algebra.
    return verdict.read_by in _UNMARKED or verdict.kind == "math"


def is_value(reference: Reference) -> bool:
    """Whether it is a number, a date or a formula. "but-2-ene" and "ABBA" parse as products, and are words."""
    return reference.kind != "text" and not (reference.kind == "math" and _has_words(reference.text[:_SCAN_CHARS]))


@lru_cache(maxsize=4_096)
def _has_words(text: str) -> bool:
    if _NOTATION.search(text):
        return False
    if _CAPITALS.fullmatch(text) or _COMPOUNDS.fullmatch(text):
        return True
    return any(has_prose(word) and word not in units.SYMBOLS for word in _WORD.findall(text))


def needs_words(answer: Answer, references: Sequence[Reference]) -> bool:
    """Whether there is anything here that the value matchers have not already compared."""
    if not all(map(is_value, references)):
        return True
    text = references[0].text[:_SCAN_CHARS]
    if references[0].kind == "math":
        if _NOTATION.search(text):
            return False
        if _MEASUREMENTS.search(text) or _ALSO_AS.fullmatch(text) or _YEARS.fullmatch(text):
            return True
    if answer.marked or not references[0].question:
        return False
    return has_prose(answer.text[:_SCAN_CHARS]) or any(reference.kind == "date" for reference in references)
