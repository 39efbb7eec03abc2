"""A short cut. Most rows of a math set end in a number that has the reference's digits or plainly lacks them."""

import re
from fractions import Fraction

from answermatch.extract.question import has_many_answers
from answermatch.extract.reader import Reading
from answermatch.extract.rivals import rivals
from answermatch.records import Kind, Status, Verdict
from answermatch.values.finding import DIFFERENT, SAME, different, same
from answermatch.values.language import ENGLISH
from answermatch.values.number_words import SCALES
from answermatch.values.numbers import parse_number
from answermatch.values.quantities import SIGN_IS_A_CONVENTION
from answermatch.values.units import meaning

_WHOLE_NUMBER = re.compile(r"-?[1-9](?:\d?\d?(?:(?:,|\{,\})\d{3})++|\d*+)|0", re.ASCII)
_MAY_SET_SCALE = re.compile(r"10 ?\^|illion|housand|undred|lakh|crore|dozen")
_SHORT_DECIMAL_CHARS = 16
"""A longer one may carry the error of floating point."""
_DECIMAL = re.compile(r"-?\d++(?:\.\d++)?", re.ASCII)
_SURE: dict[int, tuple[Status, float]] = {SAME: ("correct", 1.0), DIFFERENT: ("incorrect", 0.0)}
_EQUAL, _UNEQUAL = same("the values are equal"), different("the values differ")


def usual_verdict(reading: Reading, wanted: str, kind: Kind, is_exact: bool, strict: bool) -> Verdict | None:
    """The one that the whole cascade would give, or None. `is_exact`: there is no tolerance."""
    answer = reading.usual_answer()
    if answer is None or reading.shown is not reading.response or answer.suffix.rstrip("s") in SCALES:
        return None
    given, is_whole = answer.text, _WHOLE_NUMBER.fullmatch(wanted)
    ours, theirs = (given.replace(",", ""), wanted.replace(",", "").replace("{}", "")) if is_whole else (given, wanted)
    if ours == theirs and (is_whole or kind != "number"):
        if strict and rivals(answer, "math", ()) != []:
            return None
        finding = _EQUAL
    elif is_whole and is_exact and not (answer.suffix and meaning(answer.suffix)):
        question = reading.prompt
        if not _is_other_number(ours, theirs, question, answer.rule == "boxed") or has_many_answers(question):
            return None
        finding = _UNEQUAL
    else:
        return None
    kind = "number" if kind != "math" and (is_whole or parse_number(wanted)) else "math"
    status, score = _SURE[finding.level]
    return Verdict(
        status,
        score,
        "number" if is_whole else kind,
        finding.reason,
        given,
        "answered",
        answer.rule,
        answer.span,
        kind,
    )


def _is_other_number(given: str, wanted: str, question: str, is_boxed: bool) -> bool:
    """Other zeros alone may be a scale that the question sets, as by "in units of 10^3". Words may give a sign."""
    if not _DECIMAL.fullmatch(given):
        return False
    if len(given) > _SHORT_DECIMAL_CHARS and given.partition(".")[2][:2] in ("00", "99"):
        return False
    if given.replace(".", "").strip("-0") != wanted.strip("-0"):
        return True
    if len(given + wanted) >= 100 or not question.isascii() or _MAY_SET_SCALE.search(question):
        return False
    if given.startswith("0.") and "ercent" in question:
        return False
    ours, theirs = Fraction(given), Fraction(wanted)
    return ours != theirs and (ours != -theirs or not (is_boxed or ENGLISH.finds(SIGN_IS_A_CONVENTION, question)))
