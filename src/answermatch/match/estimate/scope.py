"""Which rows are free text. Grading math runs only this, so it stays cheap."""

import re
from collections.abc import Sequence
from functools import lru_cache

from answermatch.extract.prose import has_prose
from answermatch.records import Answer, Kind, Reference, Verdict
from answermatch.values import units
from answermatch.values.numbers import parse_number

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
_SHORT_UNIT = re.compile(
    rf"(?<=\d) ?[{''.join(sorted(units.LETTERS))}](?:/[a-z])?(?:\^-?\d)?(?!\w)| ?[x×*] ?10\^|(?<=\d0)'?s\b"
)
_ONLY_SYMBOLS = re.compile(r"(?:[^A-Za-z]|(?:pi|sqrt|ln|log|sin|cos|tan|exp|[xyzab]{2,3}|[A-Za-z])(?![A-Za-z]))++")
_ONLY_ARITHMETIC = re.compile(r"[-\d\s.,:+*/^²³()\[\]{}]++")
_DIGITS = re.compile(r"\d+")
_YEAR = re.compile(r"\d{4}")
_BEYOND_FIGURES = re.compile(r"[A-Za-zα-ωħ√!<>≤≥±|]|^\(.*, .*\)$")
_SCAN_CHARS = 400


def is_open(verdict: Verdict, kind: Kind, references: Sequence[Reference]) -> bool:
    """Whether reading the response as text may change the verdict."""
    if verdict.status == "correct" or kind not in ("auto", "text") or verdict.kind == "choice":
        return False
    first = references[0]
    if first.kind == "math" and _NOTATION.search(first.text, 0, _SCAN_CHARS) and all(map(is_value, references)):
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


def _is_algebra(text: str) -> bool:
    """Read as text, 2x, ln 2 and x < 2 would each be the figure 2."""
    if text.replace("-", "").replace(".", "").isalpha() and text.isupper():
        return False  # a word spelled out, as in Y-M-C-A
    bare = _SHORT_UNIT.sub("", text[:_SCAN_CHARS])
    return _ONLY_SYMBOLS.fullmatch(bare) is not None and _BEYOND_FIGURES.search(bare) is not None


def _times_in(text: str, figure: str) -> int:
    return _DIGITS.findall(text).count(figure) if figure.isdecimal() else text.count(figure)


def _is_same_figure(read: str, reference: str) -> bool:
    """Whether they differ only in a stated scale, a currency or the answer's sign, as $5 billion and $5 million do."""
    given, wanted = parse_number(read), parse_number(reference)
    if given is None or wanted is None or wanted.value < 0 or bool(given.notation) != bool(wanted.notation):
        return False
    return abs(given.face or given.value) == (wanted.face or wanted.value) and bool(given.notation or given.value < 0)


def _is_settled(verdict: Verdict, response: str, reference: str) -> bool:
    """Whether a formula was rejected in which the words would find only a piece, as they find 2 in 2x or 2 1/2."""
    if verdict.decided_by == "math" and _is_algebra(reference) and reference not in response:
        return True
    piece = _misleading_piece(verdict, reference)
    return piece is not None and _times_in(verdict.answer or "", piece) == _times_in(response, piece)


def _misleading_piece(verdict: Verdict, reference: str) -> str | None:
    """What the words would take for the reference in the value that was read."""
    read = verdict.answer or ""
    if verdict.status == "incorrect" and verdict.kind == "number":
        if _is_same_figure(read, reference):
            return next(iter(_DIGITS.findall(reference)), None)
        if _ONLY_ARITHMETIC.fullmatch(read) and _times_in(read, reference) and not _YEAR.fullmatch(reference):
            return reference
    return reference if verdict.decided_by == "math" and _is_algebra(read) else None


def needs_words(verdict: Verdict, answer: Answer, references: Sequence[Reference]) -> bool:
    """Whether there is anything here that the value matchers have not already compared."""
    if not all(map(is_value, references)):
        return True
    text = references[0].text[:_SCAN_CHARS]
    if all(_is_settled(verdict, answer.text, reference.text[:_SCAN_CHARS]) for reference in references):
        return False
    if references[0].kind == "math" and (
        _MEASUREMENTS.search(text) or _ALSO_AS.fullmatch(text) or _YEARS.fullmatch(text)
    ):
        return True
    if answer.marked or not references[0].question:
        return False
    return has_prose(answer.text[:_SCAN_CHARS]) or any(reference.kind == "date" for reference in references)
