"""How each value of a response stands among the others: what it is said to be of, and what it comes from."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import NamedTuple

from answermatch.extract.question import CLAUSE_END, Asked
from answermatch.extract.sentences import Span
from answermatch.values.formulas import compact, stands_alone
from answermatch.values.language import Language
from answermatch.values.scanner import Found
from answermatch.values.text import FORMS
from answermatch.values.value import Value

_WORD = re.compile(r"(?<![\\\w])(?:[^\W\d_]++|\d++(?:\.\d++)?)")
_STATED = r"\b(?:is|are|was|were|\w+ed(?: to)?|comes to) (?:<roughly> )?[*$]*$"
_OF_A_WHOLE = re.compile(" (?:out )?of (?:the |its |their )?")
_CAPTION_CHARS, _NEAR_WORDS = 200, 3
_MAX_RESULTS, _ROUNDING = 8, 0.004


class Caption(NamedTuple):
    """The stems that go with a value, up to its neighbours or the end of its clause."""

    before: list[str]
    after: list[str]


def _captions(
    text: str, found: Sequence[Found], spans: Sequence[Span], ask: Asked, language: Language
) -> Iterator[Caption]:
    """A year that the question has is a word of its neighbour's, as in "3,150 in 2018"."""
    gaps, light = language.pattern(rf"{CLAUSE_END}|\(| to $"), language.words("function states roughly linking")
    others = [each for each in found if each.value.text not in ask.names]
    starts, ends = [*(each.start for each in others), len(text)], [0, *(each.end for each in others)]

    def stems(words: str) -> list[str]:
        return [stem for word, stem in map(FORMS.__getitem__, _WORD.findall(words)) if word not in light]

    for (start, end, value), sentence in zip(found, spans, strict=True):
        first, last = ends[bisect_right(ends, start) - 1], starts[bisect_left(starts, end)]
        opening = max(sentence.start, start - _CAPTION_CHARS)
        before = text[max(first, opening) : start]
        if first > sentence.start:
            is_stated = language.finds(_STATED, before)  # "sales at the 14 stores were 5"
            before = gaps.split(text[opening:start] if is_stated else before)[-1]
        if _OF_A_WHOLE.fullmatch(text, end, last):  # "12 of the 15 passed"
            last = starts[bisect_right(starts, last)] if last < len(text) else last
        after = gaps.split(text[end : min(last, sentence.end, end + _CAPTION_CHARS)], 1)[0]
        name, unit = value.sides[0] if value.sides else "", value.quantity.unit if value.quantity else ""
        yield Caption(stems(f"{before} {name[:_CAPTION_CHARS]}"), stems(f"{unit} {after}"))


def of_fit(text: str, found: Sequence[Found], spans: Sequence[Span], ask: Asked, language: Language) -> list[list[str]]:
    """For each value in its sentence, how well its words fit the question: "costs were 4 and revenue was 11"."""
    captions = list(_captions(text, found, spans, ask, language))
    said = [{*before, *after} for before, after in captions]
    wanted = ask.stems | ask.names
    met, names = [wanted & each for each in said], [len(ask.names & each) for each in said]
    most, most_names, sets = max(map(len, met)), max(names), {frozenset(each) for each in met}
    order = [stem for stem in ask.sentence.stems if stem in wanted]

    def sort(stem: str) -> str:
        return "head" if stem in ask.heads else "asked" if stem in wanted else "other"

    cues = []
    for at, ((before, after), own) in enumerate(zip(captions, met, strict=True)):
        holds = {
            "fits_best": own and len(own) == most,
            "fits_alone": own.difference(*met[:at], *met[at + 1 :]),
            "fits_less": any(own < other for other in sets),
            "fits_heads": ask.heads and ask.heads <= own,
            "fits_first_word": order and order[0] in own,
            "fits_last_word": order and order[-1] in own,
            "lacks_a_name": names[at] < most_names,
            "named_as_asked": _is_named_as_asked(found[at].value, ask),
        }
        near = {"before": before[-1:], "second_before": before[-2:-1], "after": after[:1], "second_after": after[1:2]}
        unasked = {*before[-_NEAR_WORDS:], *after[: _NEAR_WORDS - 1]} - wanted
        cues.append([f"fit_{round(3 * len(own) / (len(wanted) or 1))}", f"unasked_{min(len(unasked), 3)}"])
        cues[-1] += [f"{sort(stem)}_{place}" for place, stems in near.items() for stem in stems]
        cues[-1] += [name for name, value in holds.items() if value]
    return cues


def _is_named_as_asked(value: Value, ask: Asked) -> bool:
    name = value.sides[0] if value.sides else ""
    is_there = name and re.search(rf"(?<![A-Za-z]){re.escape(name[0])}", ask.sentence.text)
    return bool(is_there) and stands_alone(compact(name), compact(ask.sentence.text))


def of_arithmetic(values: Sequence[Value]) -> list[list[str]]:
    """Which of the last figures come from two earlier ones, as in "from 160 to 167, a rise of 7", and which lead on."""
    cues: list[list[str]] = [[] for _ in values]
    sizes = [(at, abs(size)) for at, value in enumerate(values) if not value.year and (size := size_of(value))]
    sizes = sizes[-_MAX_RESULTS:]
    for (one, first), (other, second) in combinations(sizes[:-1], 2):
        low, high = sorted((first, second))
        share = low / high
        results = high + low, high - low, high * low, (high + low) / 2, share, 1 - share, high / low, high / low - 1
        for at, size in sizes if low != 1 else ():
            is_new = at > other and size not in (low, high)
            if is_new and min([abs(each - size) for each in results]) < size * _ROUNDING:
                cues[at].append("derived")
                cues[one].append("leads_on")
                cues[other].append("leads_on")
    return cues


def size_of(value: Value) -> float | None:
    """Of a number that a float can hold."""
    number = value.quantity.value if value.quantity else None
    return float(number) if number is not None and number.numerator.bit_length() < 1_000 else None
