"""Telling one answer from several offered side by side."""

import math
import re
from contextlib import suppress
from fractions import Fraction
from itertools import pairwise

from answermatch.extract.options import REJECTED
from answermatch.records import Answer
from answermatch.values import units
from answermatch.values.compare import compare_values, same_value
from answermatch.values.figures import is_one_rate
from answermatch.values.finding import PARTLY, Terms
from answermatch.values.language import ENGLISH, Language, either, in_any_language
from answermatch.values.limits import LimitError
from answermatch.values.markup import unwrap
from answermatch.values.numbers import DIGIT_RUN, Quantity
from answermatch.values.parts import split
from answermatch.values.scanner import scan
from answermatch.values.text import singular
from answermatch.values.value import Value, has_prose, parse

_OR = (
    r"\\text\s*\{{,? ?or ?\}}|,? ?\(?(?:(?-i:<or>|(?<!['’])\bOr\b|\bOR\b)(?<!\b[oO])(?! minus)|(?<=\d )(?:{})(?= \d)),?"
    r"(?: (?:<hedge>|else|equivalently|approximately|about))?|,? (?:maybe|perhaps|possibly) |或者?"
).format(either([word for word in in_any_language("or") if word != "of"]))
_MAY_HEDGE = re.compile(r"(?i:or\b|maybe|perhaps|possibly)|\d \w{1,6} \d|[^\x00-\x7f]")
_EITHER = re.compile(r"^(?:it (?:is|could be|might be) )?(?:either|maybe|perhaps|possibly)? ?", re.IGNORECASE)
_BOUND = re.compile(r"\s*(?:more|less|fewer|so|equal|greater|higher|lower|later|earlier|not|above|below)\b")
_FALSE_CHAIN = re.compile(r"\d{1,30}(?: ?= ?\d{1,30}){1,9}")
_SIDE_BY_SIDE = re.compile(r' (?:[/|]|vs\.?|versus) |", "|\\text\{ ?or ?\}')
_OR_A_FIGURE = re.compile(r" or (?:[^\d\\]|\\[($]){0,20}\d")
_ALSO_GIVEN = r"(,)? <or> (?:<roughly> )?"
_EXACT = re.compile(r"[/√π\\]|ln|sqrt")
_MAX_GUESS_WORDS, _WORDS_A_FIGURE, _MAX_CHARS = 4, 3, 600


def alternatives(text: str, language: Language = ENGLISH, *, in_words: bool = False) -> list[str]:
    """The different answers that "41 or 42" offers. "1/2 or 0.5" offers one, and so does a sentence with an "or"."""
    if "=" in text and _FALSE_CHAIN.fullmatch(text):
        sides = list(dict.fromkeys(side.strip() for side in text.split("=")))
        return sides if len(sides) > 1 else [text]
    if len(text) == 10 and text.lower() in ("yes and no", "no and yes"):
        return text.lower().split(" and ")
    if len(text) > _MAX_CHARS or (language is ENGLISH and not _MAY_HEDGE.search(text)):
        return [text]
    pieces = language.pattern(_OR).split(_EITHER.sub("", unwrap(text)))
    if len(pieces) < 2 or not all(piece.strip() for piece in pieces) or _BOUND.match(pieces[-1]):
        return [text]
    if "(or" in text and pieces[-1].rstrip().endswith(")"):
        pieces[-1] = pieces[-1].rstrip()[:-1]
    if in_words:
        if pieces[0].count("(") > pieces[0].count(")") and pieces[0][0] != "(" and "(or" not in text:
            return [text]  # the "or" is within a remark
        # "Sodium chloride, or table salt" and "DNA (or deoxyribonucleic acid)" rename one thing.
        renames = len(pieces) == 2 and ("(or" in text or (text.count(",") == 1 and re.search(", or (?!maybe)", text)))
        if (
            renames
            or " is " in pieces[-1]
            or any(len(guess.split()) > _MAX_GUESS_WORDS for piece in pieces for guess in piece.split(","))
        ):
            return [text]
    pieces = [piece.strip() for piece in pieces if not re.search(REJECTED, piece)] or pieces
    return pieces[:1] if len(pieces) <= 4 and all(_restates(pieces[0], piece) for piece in pieces[1:]) else pieces


def like_values(text: str, language: Language) -> list[Value]:
    """The different values of one sort and name in a text that has nothing else, as "12 kcal, 30 kcal" is."""
    if len(text) > _MAX_CHARS or text.count(" ") > _WORDS_A_FIGURE * len(DIGIT_RUN.findall(text)):
        return []
    parts = split(_SIDE_BY_SIDE.sub("; ", text.strip(' \n[]"')), language)
    first, *others = values = [part.value.result for part in parts]
    labels = {part.label for part in parts} - {""}
    is_a_sum = any(DIGIT_RUN.match(label.lstrip("$")) for label in labels)  # as "$8 / 4 = $2" is
    if len(labels) > 1 or is_a_sum or any(part.number or not part.is_whole for part in parts):
        return []
    is_alike = all(_are_alike(first, each) for each in others)
    return values if is_alike and not all(_restates(first.text, each.text) for each in others) else []


def _are_alike(one: Value, other: Value) -> bool:
    if not (one.quantity and other.quantity):
        return bool(one.moment and other.moment and bool(one.moment.month) == bool(other.moment.month))
    ours, theirs = one.quantity.unit, other.quantity.unit
    return singular(ours) == singular(theirs) or isinstance(units.conversion(ours, theirs), tuple)


def two_ways(text: str, language: Language) -> list[tuple[Value, Value]]:
    """The figures that an "or" joins and that may be one result: "$5 million, or 12%", and "384.2, or 385 people"."""
    found = scan(text, language) if len(text) <= _MAX_CHARS and _OR_A_FIGURE.search(text) else []
    return [
        (one.value.result, other.value.result)
        for one, other in pairwise(found)
        if (gap := language.pattern(_ALSO_GIVEN).fullmatch(text, one.end, other.start))
        and not any(each.end + len(", ") == one.start for each in found)
        and (
            _may_be_one_result(one.value.quantity, other.value.quantity, has_comma=bool(gap[1]))
            or is_one_rate(one.value, other.value)
        )
    ]


def _may_be_one_result(one: Quantity | None, other: Quantity | None, *, has_comma: bool) -> bool:
    """An amount and its share, or a figure and then a count. The 11 of "11, or 12%" may be a percentage too."""
    if not (one and other):
        return False
    if (one.notation == "percent") != (other.notation == "percent"):
        is_an_amount = one.unit or one.notation or (has_comma and abs(one.value) > 100)
        return bool(is_an_amount and one.notation != "percent") or bool(other.unit and has_comma)
    is_made_whole = one.step and one.value % 1 and other.value in (math.floor(one.value), math.ceil(one.value))
    return bool(has_comma and is_made_whole and other.unit and not units.meaning(other.unit))


def may_be_one_thing(answer: Answer, language: Language) -> bool:
    """Whether a seeming hedge may name one thing twice, as "a choir or chorus" and "a bird, maybe a wren"."""
    if answer.state != "hedged":
        return False
    if len(answer.parts) == 2 and " " in answer.parts[0] and not language.finds("<or>|\\d", answer.text):
        return True
    if answer.marked or language.finds("<hedge>|either|\\d|,", answer.text):
        return False
    return answer.parts[-1].islower() and all(map(has_prose, answer.parts))


def _restates(first: str, other: str) -> bool:
    """A value that is given again, in another unit or notation, is rounded again."""
    one, two = parse(first).quantity, parse(other).quantity
    if one and two and (is_converted(one, two) or units.conversion(one.unit, two.unit) is False):
        return True
    is_rewritten = (one and two and one.notation != two.notation) or (two and two.step and _EXACT.search(first))
    with suppress(LimitError):
        if is_rewritten and compare_values(parse(other), parse(first), Terms()).level >= PARTLY:
            return True
    return same_value(first, other)


def is_converted(one: Quantity, other: Quantity) -> bool:
    conversion = units.conversion(one.unit, other.unit) if one.unit and other.unit else None
    if not isinstance(conversion, tuple) or conversion == units.UNCHANGED:
        return False
    leeway = abs(other.value) / 100 + Fraction(bool(conversion[1]), 2)  # 273 K is 0 °C
    return abs(one.scaled(*conversion).value - other.value) <= leeway
