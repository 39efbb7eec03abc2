"""Two formulas that differ as the parser reads them may agree as their writers meant them. Then nothing is proved."""

import re
from collections.abc import Callable, Iterator

from answermatch.values import units
from answermatch.values.finding import GRANTED, PARTLY, UNKNOWN, Finding, Terms, unsure
from answermatch.values.markup import INEQUALITY, top_level
from answermatch.values.math.compare import compare_formulas, read_formula
from answermatch.values.math.names import FUNCTIONS
from answermatch.values.math.nodes import SCALAR_OPS, Node, ParseError, variables, walk
from answermatch.values.math.regions import is_clearly_region
from answermatch.values.math.shapes import items_of, split_name
from answermatch.values.math.spelling import PERMUTED
from answermatch.values.math.work import unsigned

_RUN_AFTER_OPERATOR = re.compile(r"([/^])(-?\d+[a-zπ]|-[a-z])(?![\w(^])")
_FRACTIONAL_POWER = re.compile(r"\^(-?1/\d|(?<=\)\^)-?\d/[23])(?![\d.])")
_RUN_AFTER_SLASH = re.compile(r"/ ?((?:(?:\d++|[^\W\d_]|\\(?!right|cdot|times|text)[a-zA-Z]++)(?:[_^]\w)* ?){2,9}+)")
_UNSPACED_DIVISOR = re.compile(
    r"/ ?((?:\d++|[^\W\d_])(?:[^\W\d_]|\\(?:pi|mu|omega|lambda)(?![a-z]))(?:_\w)?)(?![\w({^])"
)
_PLAIN_FRACTION = re.compile(r"(?<![\w^])\d+ ?/ ?\d")
_TIMES_AS_X = re.compile(r"(?<=[\d)]) ?[xX] ?(?=[\d(])|(?<=\w) [xX] (?=\w)")
_GRAVITY_AS_FUNCTION = re.compile(r"(?<!\\lo)(?<![\\l])g(?= ?(?:\\left)?\()")
_POINT_NAME = re.compile(r"(?<![\\\w])[A-Z](?:_\{?\d\}?|'|\^\{\\(?:prime)?\})? ?(?=(?:\\left)?\([^()]*[,;，])")
_TRAILER = re.compile(
    r"(?<=[^-+=/\s])(?:\s|\\[ ,;]|\\cdot)*+(?:\\hat ?\{?(?:\\\w+\{)?\\?\w+\}{0,2}|(?:\\\w+\{e\}|\be)_\{?\\?[a-z]+\}?"
    r"|u\([tn]\)|u\[n\]|(?<=[\s,;])\[[\\a-zA-Z{}/ ]+\])$"
)
_UNIT_AFTER_BRACKET = re.compile(r"(?<=\)) ([a-zA-ZΩµ][a-zA-Z/·^{}\d-]*)$")
_LETTER = re.compile(r"[a-zA-Z]")
_NAMED = re.compile(rf"\\[a-zA-Z]+|{'|'.join(FUNCTIONS)}")
_CONSTANT_SIDE = re.compile(r"(?<=.{4})= ?[cC](?:_?\{?\d\}?)?$")
_WITH_ITS_WORKING = re.compile(r"(-?[\d.,/]{1,20}+)(?: \(|: )([-+*/×÷^ \d.,]{3,90}+)\)?")
"""A number, and then the sum that gives it or the things that it counts."""
_SQUARE_BRACKETS = re.compile(r"(?:\\left)?\[([^\[\],;]+?)(?:\\right)?\]")
_CONDITION_SIGN = rf"{INEQUALITY}|\\in\b|∈"
_BEFORE_CONDITION = re.compile(rf"(?<!\\),(?=[^,=]{{1,40}}?(?:{_CONDITION_SIGN})[^=]{{1,30}}$)")
_AXIS = re.compile(
    r"\\hat ?(?:([xyz])|\{(?:([xyz])|\\\w+\{([xyz])\})\})"
    r"|(?:\\\w+\{e\}|\\hat\{\\\w+\{e\}\}|\be)_(?:([xyz])|\{([xyz])\})"
)
_J = re.compile(r"(?<![a-zA-Z\\])j(?![a-zA-Z])")
_ORDER = re.compile(r"(?:[oOΘ]|\\Theta|\\mathcal\{O\}) ?(?:\\left)?\((.+?)(?:\\right)?\)")
_ARRANGEMENTS = re.compile(r"^(?:P\()?(\d+)(?:, ?(?=\d+\))| ?P ?)(\d+)\)?$")
_CONSTANT_FACTOR = re.compile(r"\||(?<=log)_\{?\d+\}?|^\d+(?= ?[a-zA-Z])")
_CAPITAL = re.compile(r"(?<![\\a-z])[A-Z]")
_FIGURE = re.compile(r"\d+")
_MEASURE = re.compile(
    r"(?:.*[=≈] ?)?(-?) ?(?:\\?\$)?(\d{1,9}+(?:,\d{3}){0,3}+(?:\.\d{1,9}+)?|\.\d{1,9}+)"
    r"(?: ?(?:[×x*]|\\times) ?10\^\{?(-?\d\d?)\}?)?((?:[^\d+=<>]|(?<=[\^{-])\d)*+)"
)
_UNIT_LIKE = re.compile(r"\\(?:text|mathrm)|(?<![\\a-z])(?![a-dx-z]{2}|pi|sqrt|l[no])[a-zA-Z]{2}|^ [^\W\dx]$")
_NO_UNIT = re.compile(r"^ ?\^|\\(?:sqrt|pi)\b|\b(?:sin|cos|tan|l(?:n|og)|or|and)\b")
_UNREAD = {
    "a condition": re.compile(r"\b(?:is|are|all|any|every|if|odd|even|prime|multiples?)\b|\\[pb]?mod"),
    "a part that we cannot compute": re.compile(r"(?:dots|\.\.\.|…).*\w|\d ?(?:\\angle|∠)"),
}
_SINGLE, _REGION, _WHOLE_BOUND = "a single value", "a region or an array", "a bound on an integer"
_WHOLE_NAMES = frozenset("kmn")
_ROUNDING = 0.01


def _grouped(text: str, other: str) -> str:
    text = _FRACTIONAL_POWER.sub(r"^(\1)", text)
    return _RUN_AFTER_SLASH.sub(r"/(\1)", text if "\\" in text else _RUN_AFTER_OPERATOR.sub(r"\1(\2)", text))


def _multiplied(text: str, other: str) -> str:
    respelled = _TIMES_AS_X.sub(" * ", text)
    is_variable = any(re.search(r"(?<![\\a-z])x", each) for each in (respelled, _TIMES_AS_X.sub("", other)))
    return _GRAVITY_AS_FUNCTION.sub("g *", text if is_variable else respelled)


def _unnamed(text: str, other: str) -> str:
    return text if _POINT_NAME.search(other) else _POINT_NAME.sub("", text)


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
    return _AXIS.sub(lambda axis: f" {'ijk'['xyz'.index(axis[axis.lastindex or 0])]} ", text)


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
    "unread_unit": (_without_unit, GRANTED, "equal but for a unit at the end of one side"),
    "parameter_renamed": (_without_constant, GRANTED, "equal if the constant is an arbitrary one"),
    "axes": (_along_axes, GRANTED, "equal if both sides name the same unit vectors"),
    "floor": (_floored, GRANTED, "equal if square brackets round down"),
    "tied_signs": (_tied, PARTLY, "equal if the ± signs go together"),
    "symbol_renamed": (_emptied, GRANTED, "equal if φ is the empty set"),
    "permuted": (lambda text, other: PERMUTED.sub("", text), GRANTED, "equal if one order stands for them all"),
    "last_is_condition": (_conditioned, GRANTED, "equal but for a condition after a comma"),
    "imaginary_j": (_imaginary, GRANTED, "equal if j is the imaginary unit"),
    "arrangements": (_arranged, GRANTED, "equal if P counts arrangements"),
    "growth": (_by_growth, GRANTED, "equal as orders of growth"),
    "other_case": (_lowered, PARTLY, "equal if capital and small letters name the same things"),
}


def unless_grouped(finding: Finding, given: str, wanted: str, terms: Terms) -> Finding:
    """Formulas that agree only if "a/bc" is "(a/b)c" are not proved equal. Raises ParseError or LimitError."""
    texts = [_UNSPACED_DIVISOR.sub(r"/(\1)", text) for text in (given, wanted)]
    if texts == [given, wanted] or compare_formulas(texts[0], texts[1], terms).level >= finding.level:
        return finding
    level = GRANTED if _PLAIN_FRACTION.search(f"{given} {wanted}") and "π" not in given + wanted else PARTLY
    return finding.at_most(level, "grouping", "equal only if what follows / is not taken together")


def other_readings(given: str, wanted: str, terms: Terms) -> Iterator[Finding]:
    """Raises ParseError or LimitError."""
    for doubt, (respelled, level, reason) in _READINGS.items():
        texts = respelled(given, wanted), respelled(wanted, given)
        try:
            if texts != (given, wanted) and compare_formulas(*texts, terms).level >= GRANTED:
                yield unsure(level, doubt, reason)
        except ParseError:
            continue
    if worked := _WITH_ITS_WORKING.fullmatch(given):
        working = str(worked[2].count(",") + 1) if ", " in worked[2] else worked[2]
        if compare_formulas(worked[1], working, terms).level:
            yield compare_formulas(worked[1], wanted, terms).at_most(GRANTED, "aside", "equal but for its working")
    if _are_one_measure(given, wanted):
        yield unsure(PARTLY, "unread_unit", "the figures agree, but what follows them could not be read as units")
    yield from _unlike(given, wanted, terms)


def _unlike(given: str, wanted: str, terms: Terms) -> Iterator[Finding]:
    """A difference is proof only between like and like, or against a bare number."""
    one, other = read_formula(given)[0], read_formula(wanted)[0]
    if unsigned(one).number or unsigned(other).number:
        return
    ours, theirs = _makings(one, given, terms), _makings(other, wanted, terms)
    if unshared := ours ^ theirs | ours & {*_UNREAD, _WHOLE_BOUND}:
        reason = f"the sides differ, which is no proof where one has {min(unshared)}"
        fewer, more = sorted((set(_FIGURE.findall(text)) for text in (given, wanted)), key=len)
        if fewer and fewer <= more and "symbols" not in unshared:
            yield unsure(UNKNOWN, "other_layout", reason)
        elif {one.op, other.op} != {"list", "brackets"} or len(one.args) != len(other.args):
            yield unsure(UNKNOWN, "unlike", reason)


def _makings(node: Node, text: str, terms: Terms) -> set[str]:
    """What the values of an answer are, and what they are made of."""
    makings = set()
    for item in items_of(node):
        value = named[1][-1] if (named := split_name(item)) else item
        sort, names = _sort(value), variables(value)
        makings |= {sort, *(part.name for part in walk(value) if part.op == "unknown" and part.name not in "fg")}
        if names and sort != _REGION:
            makings.add("symbols")
        elif not _WHOLE_NAMES.isdisjoint(names) and terms.asks("integer"):
            makings.add(_WHOLE_BOUND)
    if is_clearly_region(node) and "symbols" not in makings:
        makings.discard(_SINGLE)  # a point of the region
    return makings | {name for name, pattern in _UNREAD.items() if pattern.search(text[-200:])}


def _are_one_measure(given: str, wanted: str) -> bool:
    """As "53.4eu" and "53.4 eu/mol" are, where the parser takes a unit for variables."""
    ours, theirs = (_MEASURE.fullmatch(text) if len(text) < 200 else None for text in (given, wanted))
    if not (ours and theirs and ours.group(1, 3) == theirs.group(1, 3)):
        return False
    rests = [rest for rest in (ours[4], theirs[4]) if rest.strip()]
    if len({powers for rest in rests if (powers := frozenset(_FIGURE.findall(rest)) - {"1"})}) > 1:
        return False
    one, other = (float("0" + found[2].replace(",", "")) for found in (ours, theirs))
    is_near = abs(one - other) <= _ROUNDING * other * ("." in ours[2] + theirs[2])
    return is_near and bool(rests) and all(_UNIT_LIKE.search(rest) and not _NO_UNIT.search(rest) for rest in rests)


def _sort(node: Node) -> str:
    if node.op in SCALAR_OPS:
        return _SINGLE
    if is_clearly_region(node) or node.op in ("brackets", "matrix"):
        return _REGION
    return {"relation": "an equation", "words": "words"}.get(node.op, f"a {node.op}")
