"""A row as the two short texts that the encoder reads: what the answer says, and what the reference would have it say.

The shipped adapter was trained on these texts, so a change here needs a new adapter.
"""

import re
from collections.abc import Sequence
from typing import NamedTuple

from rapidfuzz.fuzz import partial_ratio

_QUESTION_WORDS, _ANSWER_WORDS, _REFERENCE_WORDS = 24, 44, 28
_LEAST_QUESTION_WORDS = 6
_MOST_ALIASES, _ALIAS_WORDS, _ALIASES_WEIGHED = 3, 10, 100
_MAX_CHARS = 2_000
_MAX_WORD_CHARS = 60
_SENTENCE_END = re.compile(r"(?<=[.?!])(?<!\b[A-Z]\.)(?<!\b[A-Z][a-z]\.)\s+(?=[^a-z\s])|\n+")
_DECORATION = re.compile(r"\*\*|\[\^?\d{1,2}\^?\]|\\[()\[\]]|\\(?:text|mathrm|left|right)\b|[\ud800-\udfff]")
_STEM = re.compile(r"\d+(?:\.\d+)?|([^\W\d]{3,5})[^\W\d]*")


class Pair(NamedTuple):
    premise: str
    hypothesis: str


def pair(question: str, answer: str, references: Sequence[str]) -> Pair:
    asked = _asked(question)
    wanted = _closest([" ".join(_words(each)[:_REFERENCE_WORDS]) for each in references[:_ALIASES_WEIGHED]], answer)
    said = _excerpt(answer, _stems(wanted) - _stems(asked))
    return Pair(f"{asked} Answer: {said}".lstrip(), f"The answer is {wanted}")


def _words(text: str) -> list[str]:
    return [word[:_MAX_WORD_CHARS] for word in _DECORATION.sub("", text[:_MAX_CHARS]).split()]


def _sentences(text: str) -> list[list[str]]:
    return [words for each in _SENTENCE_END.split(text) if (words := _words(each))]


def _stems(text: str) -> set[str]:
    return {found[1] or found[0] for found in _STEM.finditer(text.lower())}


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
        if not kept or (fits and not _stems(alias) <= _stems(" ".join(kept))):
            kept.append(alias)
    return " or ".join(kept)


def _excerpt(answer: str, wanted: set[str]) -> str:
    """Of a long answer, the sentence nearest to the reference, then the first, then the last, as far as they fit."""
    ends = answer if len(answer) <= 2 * _MAX_CHARS else f"{answer[:_MAX_CHARS]}\n{answer[-_MAX_CHARS:]}"
    sentences = _sentences(ends) or [[]]
    shared = [len(wanted & _stems(" ".join(words))) for words in sentences]
    order = [shared.index(max(shared)), 0, len(sentences) - 1, *range(len(sentences))]
    kept: dict[int, list[str]] = {}
    room = _ANSWER_WORDS
    for at in dict.fromkeys(order):
        if not kept or len(sentences[at]) <= room:
            kept[at] = sentences[at][:room]
            room -= len(kept[at])
    return " ".join(word for at in sorted(kept) for word in kept[at])
