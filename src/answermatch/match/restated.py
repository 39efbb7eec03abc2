"""A question that has its answer in another form asks for the form, in whatever words or language."""

import re
from collections import Counter
from collections.abc import Sequence
from fractions import Fraction

from answermatch.extract.question import asked, figures_in
from answermatch.match.form import formula_of
from answermatch.values.compare import compare_values
from answermatch.values.finding import SAME, UNKNOWN, Finding, Terms, unsure
from answermatch.values.formulas import compact
from answermatch.values.math.evaluate import Budget
from answermatch.values.math.nodes import Node, whole_number
from answermatch.values.math.work import canonical, undone, unsigned
from answermatch.values.scanner import scan
from answermatch.values.text import ARTICLES, Words
from answermatch.values.value import Value

_ARITHMETIC = re.compile(r"(?!-?[\d,.]++$)(?:[\d,.(){}^+*/×·÷=-]|\\(?:frac|times|cdot|div))++")
_MAX_VALUES, _MAX_CHARS = 20, 1_500


def formulas_of(terms: Terms) -> tuple[str, ...]:
    """Those of the question, and the sides of its equations."""
    question = terms.question[-_MAX_CHARS:]
    texts: list[str] = []
    for _, end, value in scan(question, terms.language)[-_MAX_VALUES:]:
        if not value.text.isdigit():
            texts += [value.text, *value.sides]
        elif question.startswith("!", end):
            texts.append(f"{value.text}!")
    return tuple(texts)


def shapes(texts: Sequence[str]) -> set[object]:
    """Of those that are formulas, whatever the order of their sums and products."""
    return {canonical(node) for text in texts if (node := formula_of(Value(text)))}


def only_restated(answer: Value, reference: Value, terms: Terms) -> Finding | None:
    """Why an answer that equals the reference may not be what is asked for. Raises LimitError."""
    is_copy = _is_the_figure if answer.is_plain and not answer.sides else _is_a_formula
    if is_copy(answer, reference, terms):
        return _doubt(answer.text, reference.text)
    if _is_made_otherwise(answer, reference, terms):
        reason = f"the question gives that value, and the reference makes it as {reference.text[:60]}"
        return unsure(UNKNOWN, "as_given", reason)
    return None


def only_respelled(answer: Words, aliases: Sequence[Words], terms: Terms) -> Finding | None:
    """As "color" is where the question has it and wants "colour". A question that offers words may inflect them."""
    if answer.text.casefold() not in terms.question.casefold():
        return None
    said, ours = _spellings(asked(terms.question, terms.language).sentence), _spellings(answer)
    is_copy = ours <= said and not any(_spellings(alias) <= said for alias in aliases)
    return _doubt(answer.text, aliases[0].text) if is_copy and said.isdisjoint(terms.language.words("or")) else None


def _spellings(words: Words) -> set[str]:
    return {word.casefold() for word in words.written} - ARTICLES


def _doubt(answer: str, reference: str) -> Finding:
    return unsure(UNKNOWN, "as_given", f"the answer repeats the question's {answer[:60]}, and is not {reference[:60]}")


def _is_the_figure(answer: Value, reference: Value, terms: Terms) -> bool:
    """The only one of the sentence that asks. Any other may be the answer by chance."""
    figures, wanted = (sorted(figures_in(side.text)) for side in (answer, reference))
    if figures in ([], wanted) or figures[0] not in terms.question.replace(",", ""):
        return False
    found = scan(asked(terms.question, terms.language).sentence.text, terms.language)
    return len(found) == 1 and sorted(figures_in(found[0].value.text)) == figures


def _is_a_formula(answer: Value, reference: Value, terms: Terms) -> bool:
    """Of the question, which the reference is not."""
    if (given := compact(answer.text)) not in compact(terms.question[-_MAX_CHARS:]):
        return False
    node, theirs = formula_of(answer), shapes((reference.text, *reference.sides))
    if not (node and unsigned(node).args and theirs) or theirs & shapes((answer.text, *answer.sides[-1:])):
        return False
    formulas = set(map(compact, formulas_of(terms)))
    return given in formulas and compact(reference.text) not in formulas


def _is_made_otherwise(answer: Value, reference: Value, terms: Terms) -> bool:
    """Of other numbers than a sum left undone whose result is given, as in "make 24 from 3, 3, 8 and 8"."""
    made = Value(reference.sides[0]) if reference.sides else reference
    is_arithmetic = not (made.moment or made.ends) and _ARITHMETIC.fullmatch(compact(made.text))
    node = formula_of(made) if is_arithmetic else None
    ours = [own for side in answer.sides or (answer.text,) if node and (own := formula_of(Value(side)))]
    if not (node and ours) or _numbers(node) in map(_numbers, ours) or undone(node, Budget()) <= {"a power"}:
        return False
    values = (each.value.result for each in scan(terms.question[-_MAX_CHARS:], terms.language)[-_MAX_VALUES:])
    return any(value.quantity and compare_values(value, made, Terms()).level == SAME for value in values)


def _numbers(node: Node) -> Counter[Fraction]:
    """A power has its base that many times."""
    if node.op == "power" and (times := whole_number(node.args[1])):
        return Counter({number: count * times for number, count in _numbers(node.args[0]).items()})
    return Counter([node.number.value]) if node.number else sum(map(_numbers, node.args), Counter())
