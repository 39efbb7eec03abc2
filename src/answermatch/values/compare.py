"""Comparing one value with another, by their types."""

import re

from msgspec.structs import replace

from answermatch.values import units
from answermatch.values.figures import compare_figures
from answermatch.values.finding import (
    GRANTED,
    PARTLY,
    SAME,
    UNKNOWN,
    Finding,
    Terms,
    best,
    same,
    unsure,
    worst,
)
from answermatch.values.formulas import as_formulas, compact, is_asked
from answermatch.values.language import Language
from answermatch.values.limits import LimitError
from answermatch.values.markup import plain
from answermatch.values.math.compare import is_formula
from answermatch.values.numbers import CURRENCY, DIGITS
from answermatch.values.periods import ASKS_FOR_A_RATIO, as_dates, as_ranges, in_narrow_interval
from answermatch.values.text import is_counted, normalise
from answermatch.values.value import FUNCTION, Value, has_prose, parse

ALIKE = same("the answer is written as the reference is")
_NAME = re.compile(
    r"(?:\\(?:lim|i*int|oint|sum|prod|det|dim|deg|max|min|sup|inf|arg|Pr|operatorname)(?![a-zA-Z])"
    r"|lim\b|[∫∑∏]|(?:[PE]|\\mathbb\{[PE]\}|(?:\\\w+\{)?(?:Var|Cov)\}?) ?[(\[]"
    r"|\\frac\{\|?[A-Z][^-+{}]*(?:\{[^{}]*\})*\}\{\|?[A-Z][^-+]*\}$|[A-Z]{2,} ?[:/] ?[A-Z]{2,}$|d[a-zA-Z]/d[a-z]$"
    r"|(?:[^\W\d]|\\(?!frac|sqrt|sin|cos|tan|log|ln)|\|)"
    r"(?:[^-+*/^={}()]|\{(?:[^{}]|\{[^{}]*+\})*+\}|\([^()]*+\)|\^(?:[*+-]|\\circ|(?=\{[(*+\\-]\D?))"
    r"|(?:(?<=[A-Z])|(?<=chi)|(?<=sigma))\^2)*+$|\[[^\[\]]*+\]$|(?:\(.*\)|[^|]*+\|)_(?:\\?\w+|\{.*\})$"
    r"|\\langle(?:(?!\\rangle ?[-+] ?\\langle).)*\\rangle$)"
)
_LABELLED = re.compile(
    r"(?:(?P<text>\\(?:text|math)\w*\{) ?)?\(?(?P<label>[a-hA-H]|i{2,3}|iv?)\)(?P<closed> ?\})?"
    r"(?(text)|(?=(?: |\\[ ,;:])++(?:-?\d|[A-Za-z\\])|\\quad))"
    r"(?:\\[ ,;:]|\\quad|[ ~:])*+(?!.*(?<!\w)\(?(?:[a-hA-H]|i{2,3}|iv)\))(?P<value>[^,;}].*)"
)
ROUGHLY = re.compile(r"≈|\\(?:approx|simeq|doteq)(?![a-z])")
VARIABLE = re.compile(r"(?<![\\a-zA-Z])[a-zA-Z]")
_RATIO = re.compile(r"(?<![a-zA-Z])(?:sin|cos|tan|cot)(?![a-z]{2})")
_IS_BUILT = re.compile(r"frac|/|\^\{?2|²")
_SYMBOL = re.compile(r"\\(?!frac)[a-zA-Z]++|(?<![\\a-z])[^\W\d_²]")
_RATIO_IN_WORDS = re.compile(r"\d+ to \d+")
_CALL = re.compile(r"[a-zA-Z][(\[]")
_IN_BRACKETS = re.compile(rf"^\(((?:\\?{CURRENCY})?(?:{DIGITS})(?:\\?%)?)\)((?:\\?%| [a-z]+)?)$")
_SUM_IN_BRACKETS = re.compile(rf"\(\\?{CURRENCY}")
_FIGURES = re.compile(r"([\d.]++(?:( ?(?:[/:×x]|\\times) ?)\d++)*+)(?(2)(?: \w+)?)")
_ONE_FIGURE = re.compile(rf"([A-Za-z ]*+)({DIGITS})([A-Za-z ]*+)")
_MAX_NAME_CHARS = 60
_ASKS_LAST = r"{}[^.?]{{0,200}}+\W{{0,3}}$"


def compare_values(answer: Value, reference: Value, terms: Terms) -> Finding:
    """Raises LimitError."""
    if answer.text == reference.text:
        return ALIKE
    finding = _by_type(answer, reference, terms)
    if finding.level < SAME and (pair := _unlabelled(answer, reference, terms)):
        return compare_values(*pair, terms)
    if answer.text.startswith(("(", "[")) or reference.text.startswith("("):
        finding = _despite_brackets(finding, answer, reference, terms)
    if finding.level < SAME and reference.aside and (restated := parse(reference.aside, terms.language)).is_plain:
        finding = best(finding, _by_type(answer, restated, terms))
    if finding.level < PARTLY and answer.aside and _by_type(parse(answer.aside), reference, terms).level == SAME:
        return unsure(PARTLY, "in_brackets", "the answer gives the reference's value only in brackets")
    if not finding.level and (reread := _twice(answer, reference, terms)):
        return reread
    if finding.level < GRANTED and (count := _as_counts(answer, reference, terms)):
        return count
    if finding.level < GRANTED and _has_its_digits(answer, reference):
        return unsure(GRANTED, "bare_digits", "equal if the answer's letters are numerals")
    if not finding.level and (_is_among_words(answer, reference) or _is_among_words(reference, answer)):
        return unsure(UNKNOWN, "words", "the figures agree, but the words around one could not be read")
    if finding.level and _are_other_names(answer.text, reference.text, terms):
        return unsure(PARTLY, "other_digits", "equal as numbers, but the question asks for the figures as written")
    if finding.level and answer.aside and answer.aside != reference.aside:
        return _with_aside(finding, answer, terms)
    return finding


def _twice(answer: Value, reference: Value, terms: Terms) -> Finding | None:
    """ "π/6 (30°)" is no product, if both are the reference."""
    head, bracket, rest = answer.text.rpartition(" (")
    if not (bracket and rest.endswith(")")) or " (" in head:
        return None
    finding = worst(*(_by_type(parse(half, terms.language), reference, terms) for half in (head, rest[:-1])))
    return finding.at_most(GRANTED, "aside", "equal if the brackets restate it") if finding.level >= GRANTED else None


def _as_counts(answer: Value, reference: Value, terms: Terms) -> Finding | None:
    """What a question counts may look like more of the value, as in "6 π electrons" and "three quarters"."""
    sides = [_count(side, terms) for side in (answer, reference)]
    if sides == [answer, reference] or _by_type(sides[0], sides[1], terms).level < GRANTED:
        return None
    return unsure(GRANTED, "aside", "equal if what follows the figure is only what the question counts")


def _count(value: Value, terms: Terms) -> Value:
    figure, _, rest = value.text.partition(" ")
    size = parse(figure).quantity if rest and is_counted(rest[:_MAX_NAME_CHARS], terms.question) else None
    return parse(figure) if size and not (value.quantity and value.quantity.value == size.value) else value


def _has_its_digits(answer: Value, reference: Value) -> bool:
    """As FF has those of 0xff, and IV stands for 4."""
    if answer.text.isupper() and reference.text.isdigit():
        return normalise(answer.text) == reference.text
    if not (reference.quantity and reference.quantity.notation == "base") or answer.text.isdigit():
        return False
    return re.findall("[0-9a-f]+", reference.text.lower().removeprefix("0x"))[:1] == [answer.text.lower()]


def _is_among_words(unread: Value, number: Value) -> bool:
    """The parser takes "At least 385 observations" and "25 ma" for products, which differ from every number."""
    found = _ONE_FIGURE.fullmatch(plain(unread.text)) if number.quantity and not unread.quantity else None
    figure = parse(found[2]).quantity if found and _has_words(found[1] + found[3]) else None
    if not (figure and number.quantity and figure.value):
        return False
    return abs(number.quantity.value) == abs(figure.value)


def _has_words(text: str) -> bool:
    return (
        text == "X"
        or any(len(word) > 1 and not re.fullmatch(FUNCTION, word) for word in f"x{text}".split()[1:])
        or has_prose(text)
    )


def _are_other_names(given: str, wanted: str, terms: Terms) -> bool:
    """Version 3.1 is not 3.10, and a score of 4:2 is not one of 2:1."""
    ours, theirs = _FIGURES.fullmatch(given), _FIGURES.fullmatch(wanted)
    if not (ours and theirs) or bool(ours[2]) != bool(theirs[2]):
        return False
    figures = [re.findall(r"[\d.]+", side[1].removesuffix(".0")) for side in (ours, theirs)]
    return figures[0] != figures[1] and terms.asks(_ASKS_LAST.format("<joined>" if ours[2] else "<identifier>"))


def _despite_brackets(finding: Finding, answer: Value, reference: Value, terms: Terms) -> Finding:
    """Brackets may mark a negative figure, as in accounts, or only hold one, as "Answer: [your answer]" asks."""
    if finding.level >= GRANTED:
        may_be_a_loss = bool(_SUM_IN_BRACKETS.match(answer.text)) != bool(_SUM_IN_BRACKETS.match(reference.text))
        reason = "equal unless the brackets mark a negative figure"
        return finding.at_most(GRANTED, "aside", reason) if may_be_a_loss else finding
    for sign, doubt, meaning in (("-", "sign_in_words", "mark a negative figure"), ("", "aside", "hold one figure")):
        ours, theirs = (_IN_BRACKETS.sub(rf"{sign}\1\2", side.text) for side in (answer, reference))
        given = parse(ours[1:-1] if ours[:1] + ours[-1:] == "[]" else ours, terms.language)
        wanted = parse(theirs, terms.language)
        if given.is_plain and wanted.is_plain and (sign == "" or "(" in answer.text[:1] + reference.text[:1]):
            own = _by_type(given, wanted, terms)
            finding = best(finding, own.at_most(GRANTED, doubt, f"equal if the brackets {meaning}"))
    return finding


def _unlabelled(answer: Value, reference: Value, terms: Terms) -> tuple[Value, Value] | None:
    """Both without the "(b)" of "(b) 33 m", if one has such a label and the other has no other."""
    ours, theirs = (_LABELLED.fullmatch(side.text) if ")" in side.text[:14] else None for side in (answer, reference))
    if not (ours or theirs) or (ours and theirs and ours["label"].lower() != theirs["label"].lower()):
        return None
    return without_letter(answer, terms.language), without_letter(reference, terms.language)


def without_letter(value: Value, language: Language) -> Value:
    if not (found := _LABELLED.fullmatch(value.text)):
        return value
    return parse(found["value"] if found["closed"] else (found["text"] or "") + found["value"], language)


def same_value(one: str, other: str) -> bool:
    """Whether two texts are one answer in two spellings, as "1/2" and "0.5" are."""
    if one == other:
        return True
    a, b = parse(one), parse(other)
    try:
        if (a.is_plain or is_formula(one)) and (b.is_plain or is_formula(other)):
            return compare_values(a, b, Terms()).level == SAME == compare_values(b, a, Terms()).level
    except LimitError:
        return False
    return normalise(one) == normalise(other)


def _by_type(answer: Value, reference: Value, terms: Terms) -> Finding:
    if " to " in answer.text + reference.text and terms.asks(ASKS_FOR_A_RATIO):
        answer, reference = (
            Value(each.text.replace(" to ", ":")) if _RATIO_IN_WORDS.fullmatch(each.text) else each
            for each in (answer, reference)
        )
    if (answer.moment or reference.moment) and (finding := as_dates(answer, reference, terms)):
        return finding
    if answer.quantity and reference.text.startswith("[") and (inside := in_narrow_interval(answer, reference, terms)):
        return inside
    if (answer.ends or reference.ends) and (finding := as_ranges(answer, reference, terms)):
        return finding
    if answer.is_plain and reference.is_plain and answer.quantity and reference.quantity:
        return compare_figures(answer, reference, answer.quantity, reference.quantity, terms)
    if compact(answer.text) == compact(reference.text):
        return ALIKE
    if answer.sides and answer.text.startswith("\\{") and "=" in reference.text:
        return as_formulas(answer, reference, terms)  # {x, y} = {1, 2} says less than x = 1, y = 2
    if answer.sides and reference.sides and are_other_subjects(answer.sides[0], reference.sides[0]):
        return as_formulas(answer, reference, terms)
    results = _result(answer, terms), _result(reference, terms)
    if (
        answer.sides
        and reference.sides
        and (answer is results[0] or is_name(answer.sides[0]))
        and (reference is results[1] or is_name(reference.sides[0]))
    ):
        finding = as_formulas(answer, reference, terms)
        if finding.level == SAME and _end_apart(answer, reference, terms):
            return unsure(PARTLY, "only_approximation", "the formulas agree, but not the figures that they come to")
        if finding.level == SAME or answer is results[0] or reference is results[1] or "other_step" in finding.doubts:
            return finding
        is_named_alike = compact(answer.sides[0]) == compact(reference.sides[0])
        if is_named_alike or finding.level == UNKNOWN or (results[1].quantity and results[1].quantity.unit):
            by_result = _by_type(*results, terms)
            reason = f"the same value, named {answer.sides[0][:30]} rather than {reference.sides[0][:30]}"
            return best(finding, by_result if is_named_alike else by_result.at_most(GRANTED, "other_name", reason))
        return finding
    if results == (answer, reference) or any(each.sides for each in results):
        return as_formulas(answer, reference, terms)
    finding = _by_type(*results, terms)
    # "√2 ≈ 1.41" is exact by its earlier side, and "y = 2x" may match as an equation.
    if finding.level < SAME and (whole := as_formulas(answer, reference, terms)).level > max(finding.level, UNKNOWN):
        return whole
    return finding


def are_other_subjects(one: str, other: str) -> bool:
    """Of two left sides. A sine is no other name for a cosine, nor a/b for b/a, nor σ for σ²."""
    ours, theirs = _RATIO.findall(one), _RATIO.findall(other)
    if ours and theirs:
        return ours != theirs
    if one == other or not _IS_BUILT.search(one + other) or has_prose(one) or has_prose(other):
        return False
    given, wanted = (sorted(_SYMBOL.findall(compact(side))) for side in (one, other))
    return bool(given) and given == wanted and not same_value(one, other)


def _end_apart(answer: Value, reference: Value, terms: Terms) -> bool:
    """Whether two chains that agree in a formula go on to different figures."""
    are_chains = min(len(answer.sides), len(reference.sides)) > 2 and answer.quantity and reference.quantity
    return bool(are_chains) and not _by_type(answer.result, reference.result, terms).level


def _result(value: Value, terms: Terms) -> Value:
    """The 1 of "lim ... = 1", and the 14 of "a + b = 14" where the question asks for a + b. An equation stays whole."""
    if not value.sides:
        return value
    head, last = value.sides[0], value.sides[-1]
    is_worked_out = len(value.sides) > 2 or (
        value.quantity and value.quantity.unit and (ROUGHLY.search(value.text) or _is_measure(head))
    )
    is_result = is_worked_out or not VARIABLE.search(head) or _NAME.match(head) or is_asked(head, terms)
    is_recursive = not value.quantity and (head in VARIABLE.findall(last) or (_CALL.match(head) and head[:2] in last))
    if not is_result or is_recursive or (VARIABLE.search(last) and not value.quantity and not _NAME.match(head)):
        return value
    return value.result if value.quantity else parse(last, terms.language)


def _is_measure(text: str) -> bool:
    """Other than the "1 mile" of a definition."""
    size = parse(text).quantity
    return bool(size and size.value != 1 and units.meaning(size.unit) and size.letter != "joined")


def is_name(formula: str) -> bool:
    """As "v_0", "P(A)" and "lim ..." are, which an equation defines and does not constrain."""
    return _NAME.match(formula) is not None


def _with_aside(finding: Finding, answer: Value, terms: Terms) -> Finding:
    """Brackets after a number may name it or give it again, and may also offer another."""
    if not re.search(r"(?<![A-Za-z_{\d])\d|π", answer.aside) or re.search("[=<>]", answer.aside):
        is_doubt = terms.language.pattern("<or>|<not>|<hedge>").search(answer.aside)
        return finding.at_most(PARTLY, "hedged", "the brackets cast doubt on the value") if is_doubt else finding
    other = parse(re.sub(r"^or ", "", answer.aside), terms.language)
    restated = _by_type(other, replace(answer, aside="", text=answer.before_aside), terms)
    if restated.level == SAME:
        return finding
    is_other_measure = (
        other.quantity and answer.quantity and not units.conversion(other.quantity.unit, answer.quantity.unit)
    )
    return finding.at_most(
        GRANTED if restated.level or is_other_measure else PARTLY, "aside", f"the brackets give {answer.aside[:40]}"
    )
