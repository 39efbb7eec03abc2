"""Comparing two formulas as text: conditions that trail them, and commas that may group digits."""

import re
from functools import lru_cache
from itertools import combinations, product

from answermatch.values.finding import GRANTED, PARTLY, SAME, UNKNOWN, Finding, Terms, best, unsure
from answermatch.values.latex import usual_latex
from answermatch.values.limits import MAX_VALUE_CHARS
from answermatch.values.markup import INEQUALITY, standard_characters, unwrap
from answermatch.values.math import shapes
from answermatch.values.math.families import as_families
from answermatch.values.math.nodes import PI, Node, ParseError, variables, walk
from answermatch.values.math.parser import parse
from answermatch.values.math.spelling import has_digit_groups
from answermatch.values.math.structures import Comparer
from answermatch.values.math.unknowns import in_usual_order

_COUNTS = re.compile(r"[j-n] ?= ?(?:(?:\\pm |±)?\d,(?: |\\[ ,])?){2,5}(?:\\dots|\.\.\.|…)\)?$")
"""The values of an index, as in "n = 1, 2, 3, ..."."""
_CONDITION = re.compile(
    r"(?:\\(?:text|mathrm)\s*\{[ ,(]*|[ (])"
    r"(?:for|where|with|such that|(?:\w+ed )?(?:at|when)(?=[^=]{1,30}=))\b|\\forall|∀"
    rf"|(?:[ ,;]|\\quad|(?<=[\da-qs-z)}}])(?<![A-Z]\}}))"
    rf"\([^()]{{1,30}}?{INEQUALITY}[^()]{{1,30}}\)$"
    r"|(?:[,;(]|\\quad)(?:[ $]|\\[ ,;(]|\\quad){0,9}+[a-zA-Z] ?(?:\\in|∈) ?(?:\\math\w+ ?)?\{?[ZNRℤℕℝ]"
    rf"|(?:[,;]|\\quad| (?=\())(?:[ $(]|\\[ ,;(]|\\quad){{0,9}}+{_COUNTS.pattern}"
)
_MAY_HAVE_CONDITION = re.compile(rf"for|whe|with|such|at[ }}]|∀|∈|\\in|dots|\.\.|…|{INEQUALITY}")
_QUANTIFIED = re.compile(r"[∀∃]|\\(?:forall|exists)")
_PLAIN_CONDITION = re.compile(rf"{INEQUALITY}|[=1-9]|odd|even|prime|not")
_MAY_HAVE_SIGNS = re.compile(r"\\pm|\\mp|\+[/-]|[^\x00-\x7f]")
_WORD = re.compile(r"(?<![\\a-z])[a-z]{4,}")
_ROUTINE_WORDS = frozenset(
    {"where", "with", "such", "that", "some", "every", "each", "arbitrary", "being", "integer", "integers", "real"}
    | {"reals", "number", "numbers", "constant", "constants", "integration", "natural", "positive", "complex", "values"}
)
_MAY_BE_WORDS = re.compile(r"(?![a-z]{1,2}(?: - [a-z]{1,2})+$)[A-Za-z ,.'-]*[A-Za-z]{2}[A-Za-z ,.'-]*")
"""But for a difference such as ad - bc."""
_PLACE = re.compile(r"[a-z]=(-?\d+)$")
"""Where a value is reached, as in "at x = 2"."""
_OR = re.compile(r"\bor\b|或")
_VECTOR = r"\\(?:vec|mathbf|boldsymbol|hat) ?\{?\\?([a-zA-Z]+)\}?(?:_\w)?"
_VECTOR_PRODUCT = re.compile(rf"{_VECTOR} ?(?:(\\times|×)|\\cdot|·) ?\(?(?={_VECTOR})")
_UNWEIGHED = re.compile(
    r"\\(?:nabla|partial|propto|(?:less|gtr)?sim|ll|gg)(?![a-z])|[∇∂∝∼≪≫≲≳]|(?<![\d.])(?:\\dots|…|\.\.\.)(?! ?,)"
    r"|\\frac\{d[a-z]?\}\{d[a-z]\}(?!.*=)|\\dagger|(?<=[A-Z])\)?\^\{?T"
)
"""The parser takes each for a variable, a power or a usual relation, which it is only in part."""
_TIMES_AN_INVERSE = re.compile(r"\^(?<=[A-Z]\^)\{-1\} ?[A-Z]")
_BETWEEN_POINTS = re.compile(r"\\(?:vec|overrightarrow) ?\{([A-Z]) ?([A-Z])\}")
_DOMAIN_SUBSCRIPT = re.compile(r"_\{[^{}]*\}")


@lru_cache(maxsize=16)  # a reference is parsed to tell its kind, and again to be compared
def read_formula(text: str, *, group_digits: bool = True) -> tuple[Node, str]:
    """The formula, and any trailing condition that says more than "for all x" or "k is an integer"."""
    text, condition = unwrap(usual_latex(text) if text.isascii() else standard_characters(text)), ""
    found = _MAY_HAVE_CONDITION.search(text) and _CONDITION.search(text, text.rfind("\\end{") + 1, MAX_VALUE_CHARS)
    if found and found.start() and not _QUANTIFIED.match(text):
        condition = text[found.start() :]
        text = text[: found.start()].rstrip(" ,;$").removesuffix("\\").removesuffix("\\quad").rstrip(" ,")
        text += "\\}" * (text.count("\\{") - text.count("\\}") == 1 and condition.endswith("\\}"))
        stated = _DOMAIN_SUBSCRIPT.sub("", condition)
        if not _PLAIN_CONDITION.search(stated) and _ROUTINE_WORDS.issuperset(_WORD.findall(stated.lower())):
            condition = ""
    node = parse(text, group_digits=group_digits)
    if _MAY_HAVE_SIGNS.search(text):
        node = shapes.expand_signs(node)
    return node, condition and re.sub(r"\\(?:text|mathrm|quad|dots)|[\s{}$,.]", "", condition)


def is_formula(text: str) -> bool:
    """Whether the text parses, and is not words or a single run of letters, such as "no" or "ABC"."""
    try:
        node, _ = read_formula(text)
    except ParseError:
        return False
    if node.op in ("constant", "variable"):
        return node.name not in ("e", "i") and (len(text) == 1 or not text.isalpha() or node.op == "constant")
    if node.op == "unit" and node.args[0].number is None and PI in walk(node):
        return True
    if node.op in ("labelled", "unit") or "words" in [part.op for part in walk(node)]:
        return "\\" in text and any(part.op not in ("words", "list", "brackets") for part in walk(node))
    return not _MAY_BE_WORDS.fullmatch(text) or node.op in ("function", "negate")


def _factor_order(node: Node) -> set[tuple[str, str]]:
    """Each two capital letters of a product, as they follow each other."""
    return {
        (one, other)
        for part in walk(node)
        if part.op == "product"
        for earlier, later in combinations(map(variables, part.args), 2)
        for one, other in product(earlier, later)
        if one != other and (one[0] + other[0]).isupper()
    }


def _vector_products(text: str) -> set[tuple[str, ...]]:
    """The order of a cross product counts."""
    return {each if each[1] else tuple(sorted(each)) for each in _VECTOR_PRODUCT.findall(text)}


def _as_a_system(node: Node, terms: Terms) -> Node:
    if node.op != "list":
        return node
    return Node("list", in_usual_order(node.args, list(map(shapes.unknown_of, node.args)), terms.question))


def compare_formulas(answer: str, reference: str, terms: Terms) -> Finding:
    """Raises ParseError or LimitError."""
    if all("=" not in text and _BETWEEN_POINTS.search(text) for text in (answer, reference)):
        answer, reference = (_BETWEEN_POINTS.sub(r"(\2 - \1)", text) for text in (answer, reference))
    (given, given_condition), (wanted, wanted_condition) = read_formula(answer), read_formula(reference)
    # Beside a list, "100,200" is two numbers.
    if wanted.op in ("list", "set") and given.op not in ("list", "set") and has_digit_groups(answer):
        given = read_formula(answer, group_digits=False)[0]
    elif given.op in ("list", "set") and wanted.op not in ("list", "set") and has_digit_groups(reference):
        wanted = read_formula(reference, group_digits=False)[0] if ",0" not in reference else wanted
    given, wanted, comparer = _as_a_system(given, terms), _as_a_system(wanted, terms), Comparer(terms)
    finding = comparer.compare(given, wanted)
    if finding.level < SAME:
        finding = best(finding, *as_families(given, wanted, comparer))
    is_one_piece = wanted.op == "brackets" or (wanted.op == "relation" and len(wanted.args) == 3)
    if finding.level and is_one_piece and given.op == "list" and _OR.search(answer):
        level = GRANTED if wanted.name == "[]" else UNKNOWN
        return finding.at_most(level, "brackets_as_list", 'equal only if "or" joins the parts of one answer')
    if finding.level and _vector_products(answer) != _vector_products(reference):
        return finding.at_most(UNKNOWN, "no_value", "the formulas agree only if a product of vectors is a plain one")
    are_matrices = finding.level and (terms.asks("matri[xc]|operator") or _TIMES_AN_INVERSE.search(answer + reference))
    if are_matrices and _factor_order(given) != _factor_order(wanted):
        return finding.at_most(UNKNOWN, "no_value", "the formulas agree only if their factors commute")
    if given.args and wanted.args and terms.asks("<algebra>"):
        level, doubt = (GRANTED, "plain_sign") if finding.level >= GRANTED else (UNKNOWN, "no_value")
        return unsure(level, doubt, "the question's algebra may not be that of numbers")
    if sign := _UNWEIGHED.search(_COUNTS.sub("", answer)) or _UNWEIGHED.search(_COUNTS.sub("", reference)):
        if not finding.level:
            return unsure(UNKNOWN, "no_value", f"the formulas differ, but we cannot compute with {sign[0]}")
        return finding.at_most(GRANTED, "plain_sign", f"equal if {sign[0]} is taken as a plain sign")
    if not finding.level and given_condition and wanted_condition and variables(given) != variables(wanted):
        return unsure(UNKNOWN, "own_symbols", "each side defines its own symbols")
    if not finding.level and re.search("(?:;|or)[a-z]=", given_condition + wanted_condition):
        return unsure(UNKNOWN, "not_compared", "further solutions follow a condition, and were not read")
    if given_condition != wanted_condition:
        places = [_PLACE.findall(each) for each in (given_condition, wanted_condition)]
        is_elsewhere = all(places) and places[0] != places[1]
        level = UNKNOWN if is_elsewhere else PARTLY if given_condition and wanted_condition else GRANTED
        return finding.at_most(level, "other_conditions", "the formulas agree, but their conditions differ")
    return finding
