"""Formulas may be meant otherwise than the parser reads them. A proof needs every reading to give the same outcome."""

import re
from collections.abc import Callable
from typing import NamedTuple

from answermatch.values import units
from answermatch.values.finding import DIFFERENT, GRANTED, PARTLY, SAME, UNKNOWN, Finding, Terms, best, unsure
from answermatch.values.markup import INEQUALITY, top_level
from answermatch.values.math import ambiguities
from answermatch.values.math.compare import compare_formulas
from answermatch.values.math.names import FUNCTIONS
from answermatch.values.math.nodes import ParseError
from answermatch.values.math.spelling import PERMUTED, as_binomial, has_digit_groups
from answermatch.values.math.unlike import as_unlike

_RUN_AFTER_OPERATOR = re.compile(r"([/^])(-?\d+[a-zπ]{1,2}|-[a-z]{1,3})(?![\w(^])")
_RUN_IN_A_SUBSCRIPT = re.compile(r"_([A-Za-z\d]{2,9}+)")
_RUN_AFTER_ROOT = re.compile(r"√(\w{2,6}+(?:/\w{1,4}+)?)")
_FRACTIONAL_POWER = re.compile(r"\^(-?1/\d|(?<=\)\^)-?\d/[23])(?![\d.])")
_RUN_AFTER_SLASH = re.compile(
    r"/ ?((?:(?!(?:or|and)\b)(?:\d++|√|[^\W\d_]|\\sqrt\{[^{}]++\}"
    r"|\\(?!cdot|times|text)[a-zA-Z]++)(?:[_^]\w)* ?){2,9}+)"
)
_TIMES_AS_X = re.compile(r"(?<=[\d)]) ?[xX] ?(?=[\d(])|(?<=\w) [xX] (?=\w)")
_GRAVITY_AS_FUNCTION = re.compile(r"(?<!\\lo)(?<![\\l])g(?= ?\()")
_POINT_NAME = re.compile(r"(?<![\\\w])[A-Z](?:_\{?\d\}?|'|\^\{\\(?:prime)?\})? ?(?=\([^()]*[,;，])")
_TRAILER = re.compile(
    r"(?<=[^-+=/\s])(?:\s|\\[ ,;]|\\cdot)*+(?:\\hat ?\{?(?:\\\w+\{)?\\?\w+\}{0,2}|(?:\\\w+\{e\}|\be)_\{?\\?[a-z]+\}?"
    r"|u\([tn]\)|u\[n\]|(?<=[\s,;])\[[\\a-zA-Z{}/ ]+\])$"
)
_UNIT_AFTER_BRACKET = re.compile(r"(?<=\)) ([a-zA-ZΩµ][a-zA-Z/·^{}\d-]*)$")
_LETTER = re.compile(r"[a-zA-Z]")
_NAMED = re.compile(rf"\\[a-zA-Z]+|{'|'.join(FUNCTIONS)}")
_CONSTANT_SIDE = re.compile(r"(?<=.{4})= ?[cC](?:_?\{?\d\}?)?$")
_SQUARE_BRACKETS = re.compile(r"\[([^\[\],;]+?)\]")
_CONDITION_SIGN = rf"{INEQUALITY}|\\in\b|∈"
_BEFORE_CONDITION = re.compile(rf"(?<!\\),(?=[^,=]{{1,40}}?(?:{_CONDITION_SIGN})[^=]{{1,30}}$)")
_ALONG = r"([xyzr]|\\(?:theta|(?:var)?phi|rho))"
_AXIS = re.compile(
    rf"\\hat ?(?:{_ALONG}|\{{(?:{_ALONG}|\\\w+\{{{_ALONG}\}})\}})"
    rf"|(?:\\\w+\{{e\}}|\\hat\{{\\\w+\{{e\}}\}}|\be)_(?:{_ALONG}|\{{{_ALONG}\}})"
)
_UNIT_VECTORS = {"x": "i", "y": "j", "z": "k"}
_I, _J = (re.compile(rf"(?<![a-zA-Z\\]){name}(?![a-z])") for name in "ij")
_E, _EULER = re.compile(r"(?<![\w.])E\b(?![(\[])"), re.compile(r"\be\b|exp\b")
_INVERSE = re.compile(r"^\\?(?:arc(?:sin|cos|tan)|(?:sin|cos|tan)\^\{?-1)")
_BARE_ANGLE = re.compile(r"(?<=sin|cos|tan) ?\(?(\d{2,3}(?:\.\d+)?)\)?(?![\w.^°\\])")
_THOUSANDS = re.compile(r"^(?:[a-z]+ |[^k]*= ?)?([\d.]++)k$")
_ORDER = re.compile(r"(?:[oOΘ]|\\Theta|\\mathcal\{O\}) ?\((.+?)\)")
_ARRANGEMENTS = re.compile(r"^(?:P\()?(\d{1,4})(?:, ?(?=\d+\))| ?P ?)(\d{1,4})\)?$")
_COMBINATIONS = re.compile(
    r"\bC\(([^(),]+), ?([^(),]+)\)|^(\w+?) ?(?:C|choose) ?(\w+)$|\{\}[_^]\{?(\w+)\}? ?C_\{?(\w+)\}?"
)
_ROWS = re.compile(r"[(\[]((?=[(\[]|[^()]*;)[-\d.,;/ ()\[\]]+)[)\]]")
_CONSTANT_FACTOR = re.compile(r"\||(?<=log)_\{?\d+\}?|^\d+(?= ?[a-zA-Z])")
_CAPITAL = re.compile(r"(?<![\\a-z])[A-Z]")


def _grouped(text: str, other: str) -> str:
    text = _RUN_AFTER_ROOT.sub(r"√(\1)", _FRACTIONAL_POWER.sub(r"^(\1)", text))
    return _RUN_AFTER_SLASH.sub(r"/(\1)", text if "\\" in text else _RUN_AFTER_OPERATOR.sub(r"\1(\2)", text))


def _subscripted(text: str, other: str) -> str:
    return text if "\\" in text else _RUN_IN_A_SUBSCRIPT.sub(r"_{\1}", text)


def _multiplied(text: str, other: str) -> str:
    respelled = _TIMES_AS_X.sub(" * ", text)
    is_variable = any(re.search(r"(?<![\\a-z])x", each) for each in (respelled, _TIMES_AS_X.sub("", other)))
    return _GRAVITY_AS_FUNCTION.sub("g *", text if is_variable else respelled)


def _unnamed(text: str, other: str) -> str:
    """Unless both sides have names, and they are more than P, P_1 and P_2."""
    theirs = _POINT_NAME.findall(other)
    are_told_apart = theirs and len({name[0] for name in theirs + _POINT_NAME.findall(text)}) > 1
    return text if are_told_apart else _POINT_NAME.sub("", text)


def _ungrouped(text: str, other: str) -> str:
    is_listed = re.search(r", |;|\bor\b|\band\b|\\\{", other) and "(" not in text
    return re.sub(r",(?=[1-9]\d\d)", ", ", text) if is_listed and has_digit_groups(text) else text


def _untrailed(text: str, other: str) -> str:
    return text if _TRAILER.search(other[-60:]) else text[:-60] + _TRAILER.sub("", text[-60:])


def _without_unit(text: str, other: str) -> str:
    """As in "(6t - 5) m/s", where the other side has none of the unit's letters."""
    found = _UNIT_AFTER_BRACKET.search(text, max(0, len(text) - 24))
    is_unit = found and units.as_unit(found[1]) and units.meaning(found[1])
    is_foreign = found and set(_LETTER.findall(found[1])).isdisjoint(_LETTER.findall(_NAMED.sub("", other)))
    return text[: found.start()] if found and is_unit and is_foreign else text


def _without_constant(text: str, other: str) -> str:
    """An arbitrary constant takes up any factor of the other side."""
    return _CONSTANT_SIDE.sub("= 0", text) if _CONSTANT_SIDE.search(other) else text


def _along_axes(text: str, other: str) -> str:
    def respelled(axis: re.Match[str]) -> str:
        name = axis[axis.lastindex or 0].replace("varphi", "phi")
        return f" {_UNIT_VECTORS.get(name, f'u_{{{name}}}')} "

    return _AXIS.sub(respelled, text)


def _floored(text: str, other: str) -> str:
    return _SQUARE_BRACKETS.sub(r"\\lfloor \1 \\rfloor", text) if re.search("floor|ceil|[⌊⌈]", other) else text


def _tied(text: str, other: str) -> str:
    """The signs of (±1, ±2) are free as they are read, and are often meant to go together."""
    return text.replace("±", r"\pm").replace(r"\pm", r"-\mp", 1) if len(re.findall(r"±|\\pm", text)) > 1 else text


def _emptied(text: str, other: str) -> str:
    return "∅" if text in (r"\phi", r"\Phi", "φ", "ϕ", "Φ") else text


def _conditioned(text: str, other: str) -> str:
    if _BEFORE_CONDITION.search(other):
        return text
    cut = next(reversed(list(top_level(_BEFORE_CONDITION, text))), None)
    return text[: cut.start()] if cut and not re.search(_CONDITION_SIGN, text[: cut.start()]) else text


def _imaginary(text: str, other: str) -> str:
    return text if _I.search(text) else _J.sub(" i ", text)


def _as_constants(text: str, other: str) -> str:
    """SymPy's E and I, where no LaTeX stands beside them and the other spelling does."""
    if "\\" in text:
        return text
    text = _E.sub("e", text) if "E" in text and _EULER.search(f"{text} {other}") else text
    return re.sub(r"\bI\b", "i", text) if "I" in text and _I.search(other) else text


def _arranged(text: str, other: str) -> str:
    found = _ARRANGEMENTS.fullmatch(text)
    return found.expand(r"\\binom{\1}{\2} \2!") if found and int(found[1]) >= int(found[2]) else text


def _chosen(text: str, other: str) -> str:
    return _COMBINATIONS.sub(as_binomial, text)


def _nested(text: str, other: str) -> str:
    """Rows of numbers may be the rows of a matrix or a list of tuples, in any brackets."""
    found = _ROWS.fullmatch(text)
    rows = re.split(r"[)\]],? ?[(\[]|;", found[1].strip("()[] ")) if found else []
    if len(rows) < 2 or "," not in rows[0] or other.startswith(text[:2]):
        return text
    return f"[[{'], ['.join(rows)}]]" if "matrix" in other or "[[" in other else f"({'), ('.join(rows)})"


def _by_growth(text: str, other: str) -> str:
    """An order of growth has no constant factors, and the order of what a series leaves out is no term."""
    if order := _ORDER.fullmatch(text):
        bound = "o" if text.startswith("o") else "O"
        return f"{bound}({_CONSTANT_FACTOR.sub('', order[1])})" if _ORDER.search(other) else order[1]
    series, _, last = text.rpartition("+")
    return series if series and _ORDER.fullmatch(last.strip()) else text


def _lowered(text: str, other: str) -> str:
    """Unless one formula has a letter in both cases."""
    if any(re.search(rf"(?<![\\a-z]){letter.lower()}(?![a-z])", text) for letter in set(_CAPITAL.findall(text))):
        return text
    capitals = {letter for letter in _CAPITAL.findall(text) if letter not in other and letter.lower() in other}
    return _CAPITAL.sub(lambda letter: letter[0].lower() if letter[0] in capitals else letter[0], text)


def _in_degrees(text: str, other: str) -> str:
    """As the 30 of sin 30 is, and a bare decimal beside an arctangent."""
    is_angle = text.replace(".", "", 1).isdigit() and _INVERSE.search(other)
    return f"{text}°" if is_angle else _BARE_ANGLE.sub(r"(\1°)", text)


def _binary(text: str, other: str) -> str:
    return re.sub(r"\\?l(?:og|g)(?![_a-z])", r"\\log_{2}", text) if re.search(r"log_\{?2\b", other) else text


class _Reading(NamedTuple):
    doubt: str
    respelled: Callable[[str, str], str]
    meaning: str
    alone: int = GRANTED
    """The level of formulas that agree only under it."""
    against: int = SAME
    """The level of formulas that differ only under it. Where that is SAME, agreeing shows what was meant."""


_READINGS = (
    _Reading("grouping", ambiguities.divided, "what follows / is taken together", against=PARTLY),
    _Reading("grouping", ambiguities.divided_after_a_figure, "what follows / is taken together", against=GRANTED),
    _Reading("whole_symbols", ambiguities.called, "the brackets hold a function's argument", against=UNKNOWN),
    _Reading("whole_symbols", ambiguities.directed, "a vector is not its length", against=UNKNOWN),
    _Reading("whole_symbols", ambiguities.ended, "a function's argument ends early", against=UNKNOWN),
    _Reading("whole_symbols", ambiguities.primed, "a derivative is one symbol", against=UNKNOWN),
    _Reading("whole_symbols", ambiguities.incremented, "Δ or d is part of a symbol", DIFFERENT, UNKNOWN),
    _Reading("whole_symbols", ambiguities.segmented, "two capitals are one name", DIFFERENT, UNKNOWN),
    _Reading("whole_symbols", ambiguities.in_places, "letters under a line are digits", against=UNKNOWN),
    _Reading("whole_symbols", ambiguities.with_euler, "e is Euler's number", against=UNKNOWN),
    _Reading("misprint", ambiguities.with_degrees, "^0 is a degree sign", against=UNKNOWN),
    _Reading("other_name", ambiguities.hatted, "a hat makes another symbol", DIFFERENT, GRANTED),
    _Reading("grouping", _grouped, "what follows ^, / or √ is taken together"),
    _Reading("grouping", _subscripted, "a subscript has several letters"),
    _Reading("product", _multiplied, "an x or a bracket multiplies"),
    _Reading("named_points", _unnamed, "the names of points do not count"),
    _Reading("separator", _ungrouped, "a comma between digits sets two numbers apart"),
    _Reading("trailer", _untrailed, "a direction, a step or a unit at the end of one side does not count", PARTLY),
    _Reading("unread_unit", _without_unit, "one side ends in a unit"),
    _Reading("scale_or_unit", lambda text, other: _THOUSANDS.sub(r"\1 * 1000", text), "k is a thousand"),
    _Reading("unknown_unit", _in_degrees, "the angle is in degrees"),
    _Reading("parameter_renamed", _without_constant, "the constant is an arbitrary one"),
    _Reading("axes", _along_axes, "both sides name the same unit vectors"),
    _Reading("floor", _floored, "square brackets round down"),
    _Reading("tied_signs", _tied, "the ± signs go together", PARTLY),
    _Reading("symbol_renamed", _emptied, "φ is the empty set"),
    _Reading("permuted", lambda text, other: PERMUTED.sub("", text), "one order stands for them all"),
    _Reading("last_is_condition", _conditioned, "what follows the last comma is a condition"),
    _Reading("imaginary_j", _imaginary, "j is the imaginary unit"),
    _Reading("imaginary_j", _as_constants, "E and I are the constants e and i"),
    _Reading("arrangements", _arranged, "P counts arrangements"),
    _Reading("arrangements", _chosen, "that is a binomial coefficient"),
    _Reading("brackets_as_list", _nested, "the brackets only set the rows apart"),
    _Reading("growth", _by_growth, "both are orders of growth"),
    _Reading("growth", _binary, "the logarithm is to base 2"),
    _Reading("other_case", _lowered, "capital and small letters name the same things", PARTLY),
)
_MAY_SET_APART = tuple(reading for reading in _READINGS if reading.against < SAME)
_MAY_JOIN = tuple(reading for reading in _READINGS if reading.alone)


def by_every_reading(given: str, wanted: str, terms: Terms) -> Finding:
    """Raises ParseError or LimitError."""
    finding = compare_formulas(given, wanted, terms)
    agree, others = finding.level >= GRANTED, []
    for reading in _MAY_SET_APART if agree else _MAY_JOIN:
        texts = reading.respelled(given, wanted), reading.respelled(wanted, given)
        try:
            other = finding if texts == (given, wanted) else compare_formulas(*texts, terms)
        except ParseError:
            continue
        if agree and other.level < finding.level:
            return finding.at_most(reading.against, reading.doubt, f"the formulas agree, but not if {reading.meaning}")
        if not agree and other.level >= GRANTED and not (reading.against < SAME and "other_name" in other.doubts):
            others.append(unsure(reading.alone, reading.doubt, f"equal if {reading.meaning}"))
    return finding if agree else best(finding, *others, *as_unlike(given, wanted, terms))
