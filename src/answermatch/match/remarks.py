"""The words beside a number that are no unit, and may still change it: "$5 loss", "12% monthly", "5 m west"."""

import re
from fractions import Fraction

from answermatch.match.estimate.lexicon import SIDES
from answermatch.values.finding import Finding, Terms, different
from answermatch.values.numbers import Quantity
from answermatch.values.quantities import compare_quantities

_WORD = re.compile(r"(?<![\\a-z])[a-z]{3,}")
_PERIOD = re.compile(
    r"(?:\bper |\ban? |/ ?)(hour|day|week|month|quarter|year)\b|\b(hour|dai|week|month|quarter|year|annual)ly"
)
_PERIOD_NAMES = {"dai": "day", "annual": "year"}
_DOWNWARD = frozenset({"loss", "deficit", "outflow", "decrease", "decline", "drop", "fall", "reduction", "unfavorable"})


def with_remarks(finding: Finding, texts: tuple[str, str], values: tuple[Quantity, Quantity], terms: Terms) -> Finding:
    """`finding` compares the values alone. Each pair is the answer's and then the reference's."""
    given, wanted = texts[0].lower(), texts[1].lower()
    ours, theirs = set(_WORD.findall(given)), set(_WORD.findall(wanted))
    if not finding.score:
        in_words = bool(ours & _DOWNWARD), bool(theirs & _DOWNWARD)
        if in_words[0] != in_words[1] and values[in_words[1]].value > 0 > values[in_words[0]].value:
            flipped = compare_quantities(values[0].scaled(Fraction(-1)), values[1], terms)
            return flipped.at_most(0.9, "one side has a minus sign where the other has a word")
        return finding
    if not ours or not theirs:
        return finding
    sides = {scale: side for word in theirs - ours for scale, side in SIDES.get(word, ())}
    for word in sorted(ours - theirs):
        if any(sides.get(scale, side) != side for scale, side in SIDES.get(word, ())):
            return different(f'the figures agree, but "{word}" is the opposite of what the reference says')
    if values[0].value == values[1].value and (period := _period(given)) and _period(wanted) not in (None, period):
        return different("the figures agree, but are for different periods")
    return finding


def _period(text: str) -> str | None:
    found = _PERIOD.search(text)
    return (found[1] or _PERIOD_NAMES.get(found[2], found[2])) if found else None
