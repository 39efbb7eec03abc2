"""Two figures, and the words after them that may set them apart or join them."""

import re
from fractions import Fraction

from answermatch.values import units
from answermatch.values.finding import GRANTED, PARTLY, SAME, UNKNOWN, Finding, Terms, best, different, unsure
from answermatch.values.formulas import as_formulas
from answermatch.values.language import ENGLISH
from answermatch.values.markup import plain
from answermatch.values.number_words import VOCABULARY
from answermatch.values.numbers import Quantity
from answermatch.values.quantities import compare_quantities
from answermatch.values.text import FORMS, opposite, words_of
from answermatch.values.value import Value

_PER = re.compile(r"(?:/|\bper |\ban? )([a-zA-Z]+)$")
_WORD = re.compile(r"(?<![\\a-z])[a-z]{3,}")
_PART_OF_A_FIGURE = ENGLISH.words("function") | VOCABULARY | {"per", "percent", "square", "squared", "cubic", "cubed"}
_PART_OF_A_FIGURE |= {"basis", "percentage", "points"}


def compare_figures(answer: Value, reference: Value, given: Quantity, wanted: Quantity, terms: Terms) -> Finding:
    finding = compare_quantities(given, wanted, terms)
    have_words = " " in answer.text and " " in reference.text
    if have_words and (worded := _by_words(finding, answer, reference, given, wanted)):
        return worded
    if given.unit == wanted.unit and (rates := _other_rates(answer, reference)):
        level = GRANTED if is_one_rate(answer, reference) else UNKNOWN
        return unsure(level, "unknown_unit", "one figure is per {} and the other per {}".format(*rates))
    if not finding.level and given.value * wanted.value < 0 and _may_say_sign(answer if given.value > 0 else reference):
        sizes = compare_quantities(given.scaled(Fraction(-1)), wanted, terms)
        return sizes.at_most(PARTLY, "worded_sign", "the sizes agree, and words may stand for the sign")
    if finding.level < SAME and "joined" in (given.letter, wanted.letter) and not (given.unit and wanted.unit):
        return best(finding, as_formulas(answer, reference, terms))
    return finding


def _by_words(finding: Finding, answer: Value, reference: Value, given: Quantity, wanted: Quantity) -> Finding | None:
    """The words after two figures may set equal ones apart, or join others: 30° north of east is 60° east of north."""
    if not finding.level:
        if units.meaning(given.unit) and not (given.direction or wanted.direction) and _is_reframed(answer, reference):
            return unsure(UNKNOWN, "other_frame", "the figures differ, but so do the words on how each is measured")
        return None
    ours, theirs = (set(_WORD.findall(side.text.lower())) for side in (answer, reference))
    if given.value != wanted.value:  # a year is 365 days, though a day is no year
        ours, theirs = ({word for word in side if not units.meaning(word)} for side in (ours, theirs))
    if given.value * wanted.value >= 0 and (words := opposite(ours, theirs)):
        return different(f'the figures agree, but the answer has "{words[0]}" and the reference "{words[1]}"')
    substances = [units.substance_in(plain(side.text)) for side in (answer, reference)]
    if all(substances) and substances[0] != substances[1]:
        return unsure(UNKNOWN, "other_frame", "the amounts agree, but one is of {} and one of {}".format(*substances))
    said, meant = _stems_left_over(answer, reference)
    if [word for word in meant if word in said] != said:
        return finding.at_most(GRANTED, "other_words", "the figures agree, but the words after them differ")
    return None


def _is_reframed(answer: Value, reference: Value) -> bool:
    """Both figures have words after them, which are the same ones in another order, or wholly others."""
    said, meant = _stems_left_over(answer, reference)
    return bool(said) and said != meant and (set(said) == set(meant) or set(said).isdisjoint(meant))


def _stems_left_over(answer: Value, reference: Value) -> list[list[str]]:
    """The side with fewer comes first."""
    return sorted(([FORMS[word][1] for word in left_over(side)] for side in (answer, reference)), key=len)


def _other_rates(answer: Value, reference: Value) -> list[str]:
    """Money and percentages keep no more of their unit, and may be per different things."""
    names = [found[1] for side in (answer, reference) if (found := _PER.search(side.text))]
    sizes = {units.meaning(name.replace("annum", "year")) or name == "quarter" for name in names}
    return names if len(sizes) == 2 and all(sizes) else []


def is_one_rate(one: Value, other: Value) -> bool:
    """As "$70 a week" and "$10 a day" are. It is no proof, since pay and interest need not convert as time does."""
    rates = _other_rates(one, other)
    conversion = units.conversion(*rates) if rates else None
    if not (isinstance(conversion, tuple) and one.quantity and other.quantity):
        return False
    wanted = other.quantity.value
    is_near = abs(one.quantity.value / conversion[0] - wanted) <= abs(wanted) / 100
    return is_near and one.quantity.unit == other.quantity.unit


def left_over(value: Value) -> list[str]:
    """The words after a figure that are no part of its worth: "20% by mass", "10 kN (tension)"."""
    words = words_of(value.text)
    return [
        word
        for gap, word in zip(words.gaps, words.written, strict=False)
        if gap in (" ", " (", ", ") and units.is_word(word) and word.isalpha() and word not in _PART_OF_A_FIGURE
        if not units.meaning(word)
    ]


def _may_say_sign(value: Value) -> bool:
    """As "30 cm behind the mirror" does."""
    unit = value.quantity.unit if value.quantity else ""
    return bool(value.aside or (units.meaning(unit) and left_over(value)))
