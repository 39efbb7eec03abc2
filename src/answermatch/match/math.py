"""Matching formulas."""

import re
from dataclasses import dataclass
from fractions import Fraction
from itertools import pairwise

from answermatch.match.base import verdict
from answermatch.records import Answer, Reference, Verdict
from answermatch.values.finding import Finding, Terms
from answermatch.values.limits import LimitError
from answermatch.values.markup import unwrap
from answermatch.values.math.compare import compare_formulas
from answermatch.values.math.nodes import ParseError
from answermatch.values.units import is_unit

_SAME_TEXT = Verdict("correct", 1.0, "math", "the formulas are written alike")
_LAYOUT = re.compile(r"\\(?:(?:left|right|displaystyle)\b|[,;!$])")
_SPACED_DIGITS = re.compile(r" (?<=\d )(?=\d)")
_OPERATION = re.compile(r"\w[)}]?(?:[-+*^!]|\\times|\\cdot|\\div)|\\(?:sin|cos|tan|log|ln|binom|sum|prod)|\|\w\|")
_ASKS_TO_REWRITE = re.compile(
    r"\b(?:simplify|solve|evaluate|compute|calculate|expand|factor\w*|rationali[sz]e|what is|value of)\b", re.IGNORECASE
)
_ASKS_TO_FIND = re.compile(r"\b(?:find|evaluate|compute|calculate|determine|what is|value of)\b", re.IGNORECASE)
_NAMES_A_VALUE = re.compile(
    r"(?:\\displaystyle ?)?(?:\\(?:lim|i*int|oint|sum|prod|det|dim|deg|max|min|sup|inf|arg|Pr|operatorname)(?![a-zA-Z])"
    r"|lim\b|[∫∑∏]|(?:[PE]|\\mathbb\{[PE]\}|(?:\\\w+\{)?(?:Var|Cov)\}?) ?(?:\\left)?[(\[])"
)
_SUBSCRIPT = re.compile(r"_\{[^{}]*\}|(?<=[PE])[(\[][^()\[\]]*[)\]]")
_EQUALS = re.compile(r"(?<![<>!:])=")
_FURTHER_STATEMENT = re.compile(r"(?:\b(?:or|and|if|for|when)\b|[,;]|\\\\|\\quad)[^=]*=|\\neq?\b|≠")
_VALUE_THEN_LETTERS = re.compile(r"(.*?(?:[\dπ})]|\\?pi)) ([a-zA-Z][a-zA-Z/·^\d ]*)")
_CIRCLED = re.compile("[①-⑳]")
_BRACKETED_DIGITS = re.compile(r"(?:\(\d\))+")
_JOINS = "0123456789+-*/^"
_RATIO_IN_WORDS = re.compile(r"(?<=\d) to (?=\d)")


@dataclass(frozen=True, slots=True)
class MathMatcher:
    """Parses both sides and compares what they denote."""

    tolerance: Fraction | None

    def match(self, answer: Answer, reference: Reference) -> Verdict | None:
        if answer.text == reference.text:
            return _SAME_TEXT
        compact = _compact(answer.text)
        if compact == _compact(reference.text):
            return _SAME_TEXT
        terms = Terms(reference.question, self.tolerance)
        try:
            texts = answer.text, reference.text
            given, wanted = map(_with_unit_as_text, texts) if reference.kind == "number" else texts
            finding = _compare(given, wanted, terms)
        except ParseError:
            return None
        except LimitError as limit:
            return Verdict("undecided", 0.02, "limit", f"past a limit: {limit}")
        if finding.score == 1 and _repeats_question(compact, reference.question):
            finding = Finding(0.1, "the value is right, but the answer only repeats the question's expression")
        return verdict(finding, "math")


def _compact(text: str) -> str:
    """Without what only lays a formula out. A space between digits stays, as in "2 1/2"."""
    text = _LAYOUT.sub("", _SPACED_DIGITS.sub("\0", " ".join(text.split())))
    return text.replace(" ", "").replace("$", "").replace("\\dfrac", "\\frac").replace("\\tfrac", "\\frac")


def _compare(answer: str, reference: str, terms: Terms) -> Finding:
    if ("=" in answer) != ("=" in reference) or ("=" in answer and _NAMES_A_VALUE.match(reference)):
        answer, reference = _stated_value(answer, terms.question), _stated_value(reference, terms.question)
    if _CIRCLED.search(reference) and _BRACKETED_DIGITS.fullmatch(answer):
        answer = answer.replace(")(", "), (")
    if ":" in reference:
        answer = _RATIO_IN_WORDS.sub(":", answer)
    try:
        return compare_formulas(answer, reference, terms)
    except ParseError:
        # A remark in brackets, as in "12 (the area of the square)", is no part of the value.
        head, bracket, remark = answer.rpartition(" (")
        if not bracket or not remark.endswith(")") or re.search(r"\b(?:or|not|maybe)\b", remark):
            raise
        return compare_formulas(unwrap(head), reference, terms)


def _with_unit_as_text(text: str) -> str:
    """Beside a number, the V/m of "600π V/m" is a unit and not two variables."""
    found = _VALUE_THEN_LETTERS.fullmatch(text) if len(text) < 100 else None
    return rf"{found[1]} \text{{{found[2]}}}" if found and len(found[2]) > 1 and is_unit(found[2]) else text


def _stated_value(text: str, question: str) -> str:
    """The 1 of "lim ... = 1", and the 14 of "a + b = 14" where the question asks for a + b."""
    sides = _EQUALS.split(_SUBSCRIPT.sub(lambda script: script.group().replace("=", "\0"), text))
    if len(sides) < 2 or _FURTHER_STATEMENT.search(text, len(sides[0])):
        return text
    if not _NAMES_A_VALUE.match(text):
        subject = _compact(sides[0])
        if len(subject) < 3 or subject not in _compact(question[-600:]):
            return text
        _, *asked = _ASKS_TO_FIND.split(question[-600:])
        if not asked or not _stands_alone(subject, _compact(asked[-1]), "=", "=<>"):
            return text
    return text[len(text) - len(sides[-1]) :].strip()


def _repeats_question(compact: str, question: str) -> bool:
    if len(compact) < 3 or not _OPERATION.search(compact) or not _stands_alone(compact, _compact(question)):
        return False
    return bool(_ASKS_TO_REWRITE.search(question))


def _stands_alone(formula: str, text: str, not_before: str = "", not_after: str = "") -> bool:
    """Whether the formula occurs in the text as more than a piece of a longer one."""
    pieces = f" {text} ".split(formula)
    return any(
        before[-1:] not in _JOINS + not_before and after[:1] not in _JOINS + "(" + not_after
        for before, after in pairwise(pieces)
    )
