"""A row as the two short texts that the encoder reads: what the answer says, and what the reference would have it say.

An adapter is trained on their frames, "Answer:" and "The answer is", so a change to those needs a new one.
"""

import re
from collections.abc import Mapping, Sequence
from math import fsum
from typing import NamedTuple

from rapidfuzz.fuzz import partial_ratio

from answermatch.match.estimate.overlap import rarities
from answermatch.values.language import ENGLISH
from answermatch.values.text import Words

_ALL_WORDS, _QUESTION_WORDS, _REFERENCE_WORDS = 88, 24, 28
"""The answer has what the other two leave. So many words mostly fit the encoder's tokens."""
_LEAST_QUESTION_WORDS = 6
_MOST_ALIASES, _ALIAS_WORDS, _ALIASES_WEIGHED = 3, 10, 100
_MAX_CHARS = 2_000
_MAX_WORD_CHARS = 60
_SENTENCE_END = re.compile(r"(?<=[.?!])(?<!\b[A-Z]\.)(?<!\b[A-Z][a-z]\.)\s+(?=[^a-z\s])|\n+")
_DECORATION = re.compile(r"\*\*|\[\^?\d{1,2}\^?\]|\\[()\[\]]|\\(?:text|mathrm|left|right)\b|[\ud800-\udfff]")
_STEM_CHARS = 5
_KNOWN = 0.25
"""What is left of a word's worth once the question or the excerpt has it."""
_FIRST, _LAST = 0.12, 0.08
"""What these sentences are worth for their place, as a share of the reference."""


class Pair(NamedTuple):
    premise: str
    hypothesis: str


def pair(question: str, answer: str, references: Sequence[str]) -> Pair:
    asked = _asked(question)
    wanted = _closest([" ".join(_words(each)[:_REFERENCE_WORDS]) for each in references[:_ALIASES_WEIGHED]], answer)
    known = _stems(asked)
    worth = {stem: rarity * (_KNOWN if stem in known else 1) for stem, rarity in _stems(wanted).items()}
    said = _excerpt(answer, worth, _ALL_WORDS - len(f"{asked} {wanted}".split()))
    return Pair(f"{asked} Answer: {said}".lstrip(), f"The answer is {wanted}")


def _words(text: str) -> list[str]:
    return [word[:_MAX_WORD_CHARS] for word in _DECORATION.sub("", text[:_MAX_CHARS]).split()]


def _sentences(text: str) -> list[list[str]]:
    return [words for each in _SENTENCE_END.split(text) if (words := _words(each))]


def _stems(text: str) -> dict[str, float]:
    """The openings of those that carry meaning, and how rare each is."""
    stems = Words(text).stems_without(ENGLISH.words("function"))
    return {stem[:_STEM_CHARS] if stem.isalpha() else stem: rarities().get(stem, 1.0) for stem in stems}


def _asked(question: str) -> str:
    """A long question sets its scene first, and asks last."""
    words: list[str] = []
    for sentence in reversed(_sentences(question[-_MAX_CHARS:])):
        if len(words) < _LEAST_QUESTION_WORDS:
            words = sentence + words
    return " ".join(words[-_QUESTION_WORDS:])


def _closest(aliases: Sequence[str], answer: str) -> str:
    """The aliases that look most like the answer, without those that only repeat one."""
    said = answer[:_MAX_CHARS].lower()
    kept: list[str] = []
    for alias in sorted(aliases, key=lambda each: -partial_ratio(each.lower(), said)):
        fits = len(kept) < _MOST_ALIASES and len(" ".join([*kept, alias]).split()) <= _ALIAS_WORDS
        if not kept or (fits and _stems(alias).keys() - _stems(" ".join(kept)).keys()):
            kept.append(alias)
    return " or ".join(kept)


def _excerpt(answer: str, worth: Mapping[str, float], room: int) -> str:
    """Of a long answer, the sentences that together have most of the reference, as far as they fit."""
    ends = answer if len(answer) <= 2 * _MAX_CHARS else f"{answer[:_MAX_CHARS]}\n{answer[-_MAX_CHARS:]}"
    sentences = _sentences(ends) or [[]]
    shared = [worth.keys() & _stems(" ".join(words)).keys() for words in sentences]
    places = {len(sentences) - 1: _LAST, 0: _FIRST}
    left, whole = dict(worth), fsum(worth.values()) or 1
    kept: dict[int, list[str]] = {}
    while fitting := [at for at, words in enumerate(sentences) if not kept or (at not in kept and len(words) <= room)]:
        best = max(fitting, key=lambda at: fsum(map(left.__getitem__, shared[at])) / whole + places.get(at, 0))
        kept[best] = sentences[best][:room]
        room -= len(kept[best])
        left |= {stem: worth[stem] * _KNOWN for stem in shared[best]}
    return " ".join(word for at in sorted(kept) for word in kept[at])
