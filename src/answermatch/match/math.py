"""Matching formulas."""

import re
from dataclasses import dataclass
from fractions import Fraction

from answermatch.match.base import verdict
from answermatch.records import Answer, Reference, Verdict
from answermatch.values.finding import Finding, Terms
from answermatch.values.limits import LimitError
from answermatch.values.markup import unwrap
from answermatch.values.math.compare import compare_formulas
from answermatch.values.math.nodes import ParseError

_SAME_TEXT = Verdict("correct", 1.0, "math", "the formulas are written alike")
_LAYOUT = re.compile(r"(?<!\d)\s+|\s+(?!\d)|\\(?:left|right|displaystyle)\b|\\[,;!]|\\?\$|(?<=\\)[dt](?=frac)")
_OPERATION = re.compile(r"\w[)}]?(?:[-+*^!]|\\times|\\cdot|\\div)|\\(?:sin|cos|tan|log|ln|binom)")
_ASKS_TO_REWRITE = re.compile(
    r"\b(?:simplify|evaluate|compute|calculate|expand|factor\w*|rationali[sz]e|what is|value of)\b", re.IGNORECASE
)


@dataclass(frozen=True, slots=True)
class MathMatcher:
    """Parses both sides and compares what they denote."""

    tolerance: Fraction | None

    def match(self, answer: Answer, reference: Reference) -> Verdict | None:
        if answer.text == reference.text:
            return _SAME_TEXT
        compact = _LAYOUT.sub("", answer.text)
        if compact == _LAYOUT.sub("", reference.text):
            return _SAME_TEXT
        terms = Terms(reference.question, self.tolerance)
        try:
            finding = _compare(answer.text, reference.text, terms)
        except ParseError:
            return None
        except LimitError as limit:
            return Verdict("undecided", 0.02, "limit", f"past a limit: {limit}")
        if finding.score == 1 and _repeats_question(compact, reference.question):
            finding = Finding(0.1, "the value is right, but the answer only repeats the question's expression")
        return verdict(finding, "math")


def _compare(answer: str, reference: str, terms: Terms) -> Finding:
    try:
        return compare_formulas(answer, reference, terms)
    except ParseError:
        # A remark in brackets, as in "12 (the area of the square)", is no part of the value.
        head, bracket, remark = answer.rpartition(" (")
        if not bracket or not remark.endswith(")") or re.search(r"\b(?:or|not|maybe)\b", remark):
            raise
        return compare_formulas(unwrap(head), reference, terms)


def _repeats_question(compact: str, question: str) -> bool:
    if len(compact) < 3 or not _OPERATION.search(compact) or not _ASKS_TO_REWRITE.search(question):
        return False
    return bool(re.search(rf"(?<![\d+*/^-]){re.escape(compact)}(?![\d+*/^(-])", _LAYOUT.sub("", question)))
