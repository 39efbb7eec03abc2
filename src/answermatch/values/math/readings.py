"""Two formulas that differ as the parser reads them may agree as their writers meant them. Then nothing is proved."""

import re
from collections.abc import Callable, Iterator

from answermatch.values import units
from answermatch.values.finding import GRANTED, PARTLY, UNKNOWN, Finding, Terms, unsure
from answermatch.values.math.compare import compare_formulas, read_formula
from answermatch.values.math.nodes import SCALAR_OPS, Node, ParseError, variables, walk
from answermatch.values.math.spelling import one_by_one

_RUN_AFTER_OPERATOR = re.compile(r"([/^])(-?\d+[a-zπ]|-[a-z])(?![\w(^])")
_RUN_AFTER_SLASH = re.compile(r"/ ?((?:(?:\d++|[^\W\d_]|\\(?!right|cdot|times|text)[a-zA-Z]++)(?:[_^]\w)* ?){2,9}+)")
_TIMES_AS_X = re.compile(r"(?<=[\d)]) ?[xX] ?(?=[\d(])|(?<=\w) [xX] (?=\w)")
_GRAVITY_AS_FUNCTION = re.compile(r"(?<!\\lo)(?<![\\l])g(?= ?(?:\\left)?\()")
_POINT_NAME = re.compile(r"(?<![\\\w])[A-Z](?:_\{?\d\}?)? ?(?=(?:\\left)?\([^()]*[,;])")
_TRAILER = re.compile(
    r"(?<=[^-+=/\s])(?:\s|\\[ ,;]|\\cdot)*+(?:\\hat ?\{?(?:\\\w+\{)?\\?\w+\}{0,2}|(?:\\\w+\{e\}|\be)_\{?\\?[a-z]+\}?"
    r"|u\([tn]\)|u\[n\]|(?<=[\s,;])\[[\\a-zA-Z{}/ ]+\])$"
)
_SQUARE_BRACKETS = re.compile(r"(?:\\left)?\[([^\[\],;]+?)(?:\\right)?\]")
_EXCEPTION = re.compile(r",(?: |\\q?quad|\\[ ,;])*+([^,()=]{1,12}?(?:[<>≤≥≠]|\\[lgn]e)[^,()=]{1,30})$")
_AXIS = re.compile(
    r"\\hat ?(?:([xyz])|\{(?:([xyz])|\\\w+\{([xyz])\})\})"
    r"|(?:\\\w+\{e\}|\\hat\{\\\w+\{e\}\}|\be)_(?:([xyz])|\{([xyz])\})"
)
_J = re.compile(r"(?<![a-zA-Z\\])j(?![a-zA-Z])")
_ORDER = re.compile(r"(?:[OΘ]|\\Theta|\\mathcal\{O\}) ?(?:\\left)?\((.+?)(?:\\right)?\)")
_ARRANGEMENTS = re.compile(r"^(?:P\()?(\d+)(?:, ?(?=\d+\))| ?P ?)(\d+)\)?$")
_CONSTANT_FACTOR = re.compile(r"\||(?<=log)_\{?\d+\}?|^\d+(?= ?[a-zA-Z])")
_CAPITAL = re.compile(r"(?<![\\a-z])[A-Z]")
_FIGURE = re.compile(r"\d+")
_MEASURE = re.compile(
    r"(?:.*[=≈] ?)?(-?) ?(?:\\?\$)?(\d{1,9}+(?:,\d{3}){0,3}+(?:\.\d{1,9}+)?|\.\d{1,9}+)"
    r"(?: ?(?:[×x*]|\\times) ?10\^\{?(-?\d\d?)\}?)?((?:[^\d+=<>]|(?<=[\^{-])\d)*+)"
)
_UNIT_LIKE = re.compile(r"\\(?:text|mathrm)|(?<![\\a-z])(?![a-dx-z]{2}|pi|sqrt|l[no])[a-zA-Z]{2}|^ [^\W\dx]$")
_NO_UNIT = re.compile(r"^ ?\^|\\(?:sqrt|pi)\b|\b(?:sin|cos|tan|l(?:n|og))\b")
_IN_WORDS = re.compile(r"\b(?:is|are|all|any|every|if|odd|even|prime|multiples?)\b|\\[pb]?mod")
_UNCOMPUTED = re.compile(r"(?:dots|\.\.\.|…).*\w|\d ?(?:\\angle|∠)")
_NAMED_MATRIX = re.compile(r"(?<![\\a-zA-Z])I(?![a-zA-Z])|diag")
_PHYSICAL_CONSTANTS = frozenset("cgR")
_WHOLE_NAMES = frozenset("kmn")
_ROUNDING = 0.01


def _grouped(text: str, other: str) -> str:
    return _RUN_AFTER_SLASH.sub(r"/(\1)", text if "\\" in text else _RUN_AFTER_OPERATOR.sub(r"\1(\2)", text))


def _multiplied(text: str, other: str) -> str:
    respelled = _TIMES_AS_X.sub(" * ", text)
    is_variable = any(re.search(r"(?<![\\a-z])x", each) for each in (respelled, _TIMES_AS_X.sub("", other)))
    return _GRAVITY_AS_FUNCTION.sub("g *", text if is_variable else respelled)


def _unnamed(text: str, other: str) -> str:
    return text if _POINT_NAME.search(other) else _POINT_NAME.sub("", text)


def _untrailed(text: str, other: str) -> str:
    return text if _TRAILER.search(other[-60:]) else text[:-60] + _TRAILER.sub("", text[-60:])


def _along_axes(text: str, other: str) -> str:
    return _AXIS.sub(lambda axis: f" {'ijk'['xyz'.index(axis[axis.lastindex or 0])]} ", text)


def _floored(text: str, other: str) -> str:
    return _SQUARE_BRACKETS.sub(r"\\lfloor \1 \\rfloor", text) if re.search("floor|ceil|[⌊⌈]", other) else text


def _emptied(text: str, other: str) -> str:
    return "∅" if text in (r"\phi", r"\Phi", "φ", "ϕ", "Φ") else text


def _conditioned(text: str, other: str) -> str:
    return _EXCEPTION.sub(r" (\1)", text) if "=" in text else text


def _imaginary(text: str, other: str) -> str:
    return _J.sub(" i ", text) if re.search(r"(?<![a-zA-Z\\])i(?![a-zA-Z])", other) and "i" not in text else text


def _arranged(text: str, other: str) -> str:
    return _ARRANGEMENTS.sub(r"\\binom{\1}{\2} \2!", text)


def _by_growth(text: str, other: str) -> str:
    """An order of growth has no constant factors, and the order of what a series leaves out is no term."""
    if order := _ORDER.fullmatch(text):
        return f"O({_CONSTANT_FACTOR.sub('', order[1])})"
    series, _, last = text.rpartition("+")
    return series if series and _ORDER.fullmatch(last.strip()) else text


def _lowered(text: str, other: str) -> str:
    """Unless one formula has a letter in both cases."""
    if any(re.search(rf"(?<![\\a-z]){letter.lower()}(?![a-z])", text) for letter in set(_CAPITAL.findall(text))):
        return text
    return _CAPITAL.sub(lambda letter: letter[0] if letter[0] in other else letter[0].lower(), text)


_READINGS: dict[str, tuple[Callable[[str, str], str], int, str]] = {
    "grouping": (_grouped, GRANTED, "equal if what follows ^ or / is taken together"),
    "product": (_multiplied, GRANTED, "equal if an x or a bracket multiplies"),
    "named_points": (_unnamed, GRANTED, "equal but for the names of points"),
    "trailer": (_untrailed, PARTLY, "equal but for a direction, a step or a unit at the end of one side"),
    "axes": (_along_axes, GRANTED, "equal if both sides name the same unit vectors"),
    "floor": (_floored, GRANTED, "equal if square brackets round down"),
    "symbol_renamed": (_emptied, GRANTED, "equal if φ is the empty set"),
    "shared_value": (lambda text, other: one_by_one(text), GRANTED, "equal if the chain gives each name its value"),
    "last_is_condition": (_conditioned, GRANTED, "equal if what follows the last comma is a condition"),
    "imaginary_j": (_imaginary, GRANTED, "equal if j is the imaginary unit"),
    "arrangements": (_arranged, GRANTED, "equal if P counts arrangements"),
    "growth": (_by_growth, GRANTED, "equal as orders of growth"),
    "other_case": (_lowered, PARTLY, "equal if capital and small letters name the same things"),
}


def other_readings(given: str, wanted: str, terms: Terms) -> Iterator[Finding]:
    """Raises ParseError or LimitError."""
    for doubt, (respelled, level, reason) in _READINGS.items():
        texts = respelled(given, wanted), respelled(wanted, given)
        try:
            if texts != (given, wanted) and compare_formulas(*texts, terms).level >= GRANTED:
                yield unsure(level, doubt, reason)
        except ParseError:
            continue
    if _are_one_measure(given, wanted):
        yield unsure(PARTLY, "unread_unit", "the figures agree, but what follows them could not be read as units")
    ours, theirs = read_formula(given)[0], read_formula(wanted)[0]
    if _is_formula_for(ours, theirs) or _is_formula_for(theirs, ours):
        yield unsure(UNKNOWN, "formula_and_measure", "one side is a formula, and the other may be its value")
    sorts = {_sort(ours), _sort(theirs)}
    if (
        len(sorts) > 1
        and "matrix" in sorts
        and any(_NAMED_MATRIX.search(text) for text in (given, wanted) if len(text) < 40)
    ):
        yield unsure(UNKNOWN, "no_value", "one side names a matrix that the other may write out")
    if ours.number or theirs.number:
        return
    if "region" in sorts and not _WHOLE_NAMES.isdisjoint(variables(ours) | variables(theirs)) and terms.asks("integer"):
        yield unsure(UNKNOWN, "other_layout", "the sets differ as sets of reals, but the question speaks of integers")
    if (_IN_WORDS.search(given) or _IN_WORDS.search(wanted)) and (variables(ours) or variables(theirs)):
        yield unsure(UNKNOWN, "condition", "one side states a condition that we cannot compare")
    if _undefined(ours) != _undefined(theirs) or any(_UNCOMPUTED.search(text[-200:]) for text in (given, wanted)):
        yield unsure(UNKNOWN, "no_value", "one side has a part that we cannot compute")
    fewer, more = sorted((set(_FIGURE.findall(text)) for text in (given, wanted)), key=len)
    if (
        fewer
        and len(sorts) > 1
        and (fewer == more or (fewer < more and sorts in ({"region", "list"}, {"ratio", "list"})))
    ):
        yield unsure(UNKNOWN, "other_layout", "the same figures, laid out as another kind of object")


def _undefined(node: Node) -> set[str]:
    """The functions with no definition, apart from one that is being defined."""
    body = node.args[-1] if node.op == "relation" else node
    return {part.name for part in walk(body) if part.op == "unknown" and part.name not in "fg"}


def _is_formula_for(formula: Node, measure: Node) -> bool:
    """As gR²/G is for a mass in kilograms."""
    formula, measure = (node.args[-1] if node.op == "relation" else node for node in (formula, measure))
    is_measure = measure.op == "unit" and not variables(measure) and units.meaning(measure.name.strip()) is not None
    names = variables(formula)
    may_have_value = len(names) > 1 or (names & _PHYSICAL_CONSTANTS and formula.op != "variable")
    return is_measure and formula.op in SCALAR_OPS and bool(may_have_value)


def _are_one_measure(given: str, wanted: str) -> bool:
    """As "53.4eu" and "53.4 eu/mol" are, where the parser takes a unit for variables."""
    ours, theirs = (_MEASURE.fullmatch(text) if len(text) < 200 else None for text in (given, wanted))
    if not (ours and theirs and ours.group(1, 3) == theirs.group(1, 3)):
        return False
    rests = [rest for rest in (ours[4], theirs[4]) if rest.strip()]
    one, other = (float("0" + found[2].replace(",", "")) for found in (ours, theirs))
    is_near = abs(one - other) <= _ROUNDING * other * ("." in ours[2] + theirs[2])
    return is_near and bool(rests) and all(_UNIT_LIKE.search(rest) and not _NO_UNIT.search(rest) for rest in rests)


def _sort(node: Node) -> str:
    if node.op in SCALAR_OPS:
        return "scalar"
    is_region = node.op in ("union", "difference", "builder", "and") or (node.op == "brackets" and len(node.args) == 2)
    has_bound = any(part.op == "relation" and part.name != "=" for part in walk(node))
    return "region" if is_region or has_bound else "list" if node.op in ("list", "set") else node.op
