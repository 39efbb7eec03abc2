"""Comparing two values as formulas, once the words and units around them are set aside."""

import re
from functools import lru_cache
from itertools import pairwise

from answermatch.values import units
from answermatch.values.finding import (
    GRANTED,
    SAME,
    UNKNOWN,
    Finding,
    Terms,
    unsure,
)
from answermatch.values.language import any_of
from answermatch.values.latex import usual_latex
from answermatch.values.markup import INEQUALITY, plain, standard_characters
from answermatch.values.math.cases import by_cases
from answermatch.values.math.descriptions import has_a_class
from answermatch.values.math.members import by_members
from answermatch.values.math.nodes import ParseError
from answermatch.values.math.readings import by_every_reading
from answermatch.values.numbers import ROUGHLY_BEFORE, parse_number
from answermatch.values.quantities import compare_quantities
from answermatch.values.spoken import as_interval
from answermatch.values.value import Value, has_prose

UNREAD = unsure(UNKNOWN, "unread", "the answer could not be read as a value")
_TYPED_ALIKE = unsure(GRANTED, "other_spacing", "the same signs in the same order, set otherwise")
_LAYOUT = re.compile(r"\\[,;!$]")
_ONE_IN_BRACES = re.compile(r"(?<=[_^])\{([^\W_])\}(?!\w)|^\\(?:text\w*|mathrm)\{ ?([A-Za-z]) ?\}$")
_SPACED_DIGITS = re.compile(r" (?<=\d )(?=\d)")
_ASKS_TO_FIND = re.compile(
    r"\b(?:find|expand|simplify|evaluate|compute|calculate|determine|what is|(?:value|range) of)\b", re.IGNORECASE
)
_VALUE_THEN_LETTERS = re.compile(r"(.*?(?:[\dπ})]|\\?pi)) ([a-zA-Z][a-zA-Z/·^\d ²³]*)")
_WORDS_AFTER_MATH = re.compile(r"^(\$[^$]++\$|\\\(.+\\\)) ([a-zA-Z][a-zA-Z/ ]*+)$")
_UNIT_IN_BRACKETS = re.compile(rf"(?<=[$\d}}] )\(({any_of(units.SYMBOLS)}(?:/[a-z]{{1,3}})?(?:\^\d)?)\)$")
_CLOSING_TEXT = re.compile(r"\\(?:text|mathrm)\{[ ~]*+([a-zA-Z/]++) ?\}$")
_DECIMAL_COMMA = re.compile(r"-?\d+,(?!0$)(?:\d\d?|\d{4,})")
_IS_REGION = re.compile(rf"{INEQUALITY}|^[\[(].*,")
_BETWEEN_BOUNDS = re.compile(r"(.+?{0}) ?(.+?) ?({0}.+)".format(r"(?:[<≤]=?+|\\le)"))
_REMARK = re.compile(r"(?:\\quad|\\[ ,;]| )*+(?:\\text\{ ?|(?<= ))\(([^\d\\{}()=<>]*[a-z]{3}[^\d\\{}()=<>]*)\)\}?$")
PRODUCT_WITH_X = re.compile(r"[\d^]++(?: x [\d^]++)+")
_MULTIPLE = re.compile(r"(\d++(?:\.\d++)?) ?(?:[x×]|times)")
_ASKS_FOR_A_MULTIPLE = r"\bratio|multiple|times|turnover|coverage|leverage|speed-?up|magnif|by what factor"
_IS_A_QUOTIENT = re.compile(r"(?:[/÷]|\}\{) ?\(?\\?\$?\d")
_QUALIFIES = r"<or>|<not>|<hedge>|<wrong>|\b(?:for|if|when|where|only|unless|except|mod\w*)\b"


def compact(text: str) -> str:
    """Without what only lays a formula out. A space between digits stays, as in "2 1/2"."""
    text = _LAYOUT.sub("", _SPACED_DIGITS.sub("\0", " ".join(usual_latex(text).split()))).replace(" !=", "≠")
    text = _ONE_IN_BRACES.sub(r"\1\2", text) if "{" in text else text
    return text.replace(" ", "").replace("$", "").replace("\\dots", "...")


def is_asked(subject: str, terms: Terms) -> bool:
    _, *asked = _ASKS_TO_FIND.split(terms.question[-600:])
    return bool(asked) and stands_alone(compact(subject), compact(asked[-1]), "=", "=<>")


def stands_alone(formula: str, text: str, not_before: str = "", not_after: str = "") -> bool:
    """Whether the formula occurs in the text as more than a piece of a longer one."""
    joins = "0123456789+-*/^"
    return bool(formula) and any(
        before[-1:] not in joins + not_before and after[:1] not in joins + "(" + not_after
        for before, after in pairwise(f" {text} ".split(formula))
    )


@lru_cache(maxsize=256)  # the samples of one question tend to give the same few answers
def as_formulas(answer: Value, reference: Value, terms: Terms) -> Finding:
    texts = (each.before_aside if each.is_plain else each.text for each in (answer, reference))
    given, wanted = (ROUGHLY_BEFORE.sub("≈ ", usual_latex(text)) for text in texts)
    given, wanted = _without_remark(given, wanted, terms)
    given = given.replace("{,}", ",") if _DECIMAL_COMMA.fullmatch(given.replace("{,}", ",")) else given
    has_a_comma = not reference.sides and _DECIMAL_COMMA.fullmatch(given)
    if reference.quantity and has_a_comma and (number := parse_number(given.replace(",", "."))):
        finding = compare_quantities(number, reference.quantity, terms)
        return finding.at_most(GRANTED, "separator", "equal if the comma is a decimal point")
    if multiples := _as_multiples(given, wanted, answer.sides, terms):
        return multiples
    given, wanted = _with_units_marked(given, wanted, has_number=bool(answer.quantity or reference.quantity))
    if answer.is_plain and answer.quantity and answer.quantity.value % 1 and _DECIMAL_COMMA.fullmatch(wanted):
        return as_formulas(reference, answer, terms)
    for worded, other in ((answer, reference), (reference, answer)):
        intervals = _as_intervals(worded) if _IS_REGION.search(other.text) else ()
        if any(as_formulas(Value(each), other, terms).level >= GRANTED for each in intervals):
            return unsure(GRANTED, "open_end", f"{worded.text[:40]} has the ends of {other.text[:40]}")
    if PRODUCT_WITH_X.fullmatch(wanted):
        finding = as_formulas(*(Value(text.replace(" x ", " * ")) for text in (given, wanted)), terms)
        return finding.at_most(GRANTED, "product", "equal if an x multiplies")
    given, wanted = (_with_its_subject_named(text, terms) for text in (given, wanted))
    if ":" in wanted:
        given = re.sub(r"(?<=\d) to (?=\d)", ":", given)
    try:
        finding = by_every_reading(given, wanted, terms)
    except ParseError:
        finding = _TYPED_ALIKE if compact(plain(given)) == compact(plain(wanted)) else UNREAD
    # The parser takes the words of "all even n" for a mere label.
    is_settled = finding.level == SAME and not has_a_class(f"{given} {wanted}")
    members = None if is_settled else as_described(given, wanted, terms)
    return finding if members is None or finding.level >= members.level >= GRANTED else members


def _as_multiples(given: str, wanted: str, chain: tuple[str, ...], terms: Terms) -> Finding | None:
    """The x of "1.5x" may mean times, where a question has no such variable. Nor has the sum of "3 / 2 = 1.5x"."""
    is_worked = len(chain) > 1 and _IS_A_QUOTIENT.search(chain[-2]) and "x" not in chain[-2]
    given = chain[-1] if is_worked else given
    texts = [found[1] if (found := _MULTIPLE.fullmatch(text)) else text for text in (given, wanted)]
    if texts == [given, wanted] or not terms.question or terms.asks(r"(?<![a-z])x(?![a-z])"):
        return None
    ours, theirs = map(parse_number, texts)
    if not (ours and theirs):
        return None
    finding = compare_quantities(ours, theirs, terms)
    if terms.asks(_ASKS_FOR_A_MULTIPLE):
        return finding
    is_a_decimal = texts[1] != wanted and theirs.step  # as coefficients seldom are
    return finding.at_most(GRANTED, "variable_as_unit", "equal if x means times") if is_a_decimal or is_worked else None


def as_described(given: str, wanted: str, terms: Terms) -> Finding | None:
    """Where words belong to the formula: they give its cases, or describe a set."""
    return by_cases(given, wanted, terms) or by_members(given, wanted, terms)


def _without_remark(given: str, wanted: str, terms: Terms) -> tuple[str, str]:
    """As in "x + 1 (the area of the square)", it is no part of the value. Two remarks may contradict each other."""
    ours, theirs = (
        _REMARK.search(text, max(1, len(text) - 160)) if ")" in text[-2:] else None for text in (given, wanted)
    )
    remark = ours or theirs
    if not remark or (ours and theirs) or not has_prose(remark[1]) or terms.language.finds(_QUALIFIES, remark[1]):
        return given, wanted
    return (given[: ours.start()], wanted) if ours else (given, wanted[: remark.start()])


def _with_its_subject_named(text: str, terms: Terms) -> str:
    """Where the range of x + y is asked for, "2 < x + y < 6" is solved."""
    found = _BETWEEN_BOUNDS.fullmatch(text) if len(text) < 200 and _IS_REGION.search(text) else None
    return f"{found[1]} x {found[3]}" if found and len(found[2]) > 1 and is_asked(found[2], terms) else text


def _as_intervals(value: Value) -> list[str]:
    """Words seldom say whether a range holds its ends."""
    if value.ends:
        return [f"{left}{value.ends[0].value}, {value.ends[1].value}{right}" for left, right in ("[]", "()")]
    return [interval] if (interval := as_interval(value.text)) else []


def _with_units_marked(given: str, wanted: str, *, has_number: bool) -> tuple[str, str]:
    """As text, so that the parser takes none for a product of variables."""
    given, wanted = (
        _UNIT_IN_BRACKETS.sub(r"\\text{\1}", text) if text[-1:] == ")" else text for text in (given, wanted)
    )
    given, wanted = (_WORDS_AFTER_MATH.sub(r"\1 \\text{\2}", text) for text in (given, wanted))
    given, wanted = _with_unit_of(wanted, given), _with_unit_of(given, wanted)
    return (_with_unit_as_text(given), _with_unit_as_text(wanted)) if has_number else (given, wanted)


def _with_unit_of(other: str, text: str) -> str:
    """Letters that end one side as text are no variables where they end the other, as in "T < 3 K"."""
    marked = _CLOSING_TEXT.search(other, max(0, len(other) - 40)) if other.endswith("}") else None
    is_bare = marked and text.endswith(f" {marked[1]}") and not re.search(r"[-+*/=<>,] $", text[: -len(marked[1])])
    return text.removesuffix(marked[1]) + marked[0] if marked and is_bare else text


def _with_unit_as_text(text: str) -> str:
    """Beside a number, the V/m of "600π V/m" is a unit and not two variables."""
    found = _VALUE_THEN_LETTERS.fullmatch(text) if len(text) < 100 else None
    unit = units.as_unit(standard_characters(found[2])) if found and len(found[2]) > 1 else None
    is_unit = unit and unit != "hbar" and (units.meaning(unit) or len(unit) > 3 or unit.islower())
    return rf"{found[1]} \text{{{found[2]}}}" if found and is_unit else text
