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
from answermatch.values.numbers import Quantity, parse_number
from answermatch.values.quantities import compare_quantities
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
_TIMES_LIGHT = re.compile(r"(?<=\d)(?:\\[ ,;]|[ *])?c$")
_NAMED = re.compile(r"^\w{1,8} ?(?:=|≈|\\approx) ?")
_ONLY_WORDS = re.compile(r"[A-Z]?[a-z]+(?: [a-z]{4,})+")
_MULTIPLE = re.compile(r"\d++(?:\.\d++)? ?[x×]")
_ASKS_FOR_MULTIPLE = re.compile(r"\b(?:ratio|multiple|times|turnover|coverage|leverage|magnification)\b", re.IGNORECASE)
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
        if "c" in (answer.text[-1:], reference.text[-1:]) and (speeds := _as_speeds(answer.text, reference.text)):
            return verdict(compare_quantities(*speeds, terms), "math")
        try:
            texts = _without_times(answer.text, terms.question), _without_times(reference.text, terms.question)
            given, wanted = map(_with_unit_as_text, texts) if reference.kind == "number" else texts
            finding = _compare(given, wanted, terms)
        except ParseError:
            return None
        except LimitError as limit:
            return Verdict("undecided", 0.02, "limit", f"past a limit: {limit}")
        if not finding.score and reference.kind == "number" and _ONLY_WORDS.fullmatch(answer.text):
            return None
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


def _as_speeds(answer: str, reference: str) -> tuple[Quantity, Quantity] | None:
    """Against a speed in m/s or km/s, the c of "0.96c" is the speed of light."""
    given, wanted = (
        parse_number(_TIMES_LIGHT.sub(r" \\text{c}", _NAMED.sub("", text))) for text in (answer, reference)
    )
    if given and wanted and {given.unit, wanted.unit} in ({"c", "m/s"}, {"c", "km/s"}):
        return given, wanted
    return None


def _without_times(text: str, question: str) -> str:
    """The x of "1.5x" means "times" where a ratio is asked for and no x is in play."""
    is_multiple = text[-1:] in "x×" and _MULTIPLE.fullmatch(text) and _ASKS_FOR_MULTIPLE.search(question)
    return text[:-1] if is_multiple and not re.search(r"(?<![A-Za-z])x(?![A-Za-z])", question) else text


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
