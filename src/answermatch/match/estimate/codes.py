"""Names in which one character tells things apart, so that a near match counts for nothing."""

import re
from collections.abc import Container, Iterator
from itertools import pairwise

from rapidfuzz.distance import Indel

from answermatch.values.text import Words

_CODE = re.compile(r"\d*[a-z]+\d[a-z\d]*")
_JOINS = frozenset(("", "_", "{", "}", "_{"))
_NAME_WORDS = 3


def codes(words: Words) -> dict[str, range]:
    """Letters and digits that are written as one, as in "D3h", "H₂O" and "sp³", and their places."""
    if _JOINS.isdisjoint(words.gaps[1:-1]):
        return {}
    edges = [0, *(at for at in range(1, len(words.words)) if words.gaps[at] not in _JOINS), len(words.words)]
    runs = (range(start, end) for start, end in pairwise(edges) if end - start > 1)
    spelled = {_joined(words.words[run.start : run.stop]): run for run in runs}
    return {code: places for code, places in spelled.items() if _CODE.fullmatch(code)}


def _joined(words: list[str]) -> str:
    return "".join(words).replace("^", "")


def _holds(text: str, code: str) -> bool:
    """B1 is not in B12. Most texts lack the code, and need no pattern made of it."""
    return code in text and re.search(rf"{code}(?!\d)", text) is not None


def changed_codes(piece: Words, answer: Words) -> dict[int, int]:
    """For each place in a code of the reference, where the answer has another code like it."""
    if not (wanted := codes(piece)):
        return {}
    given, written = codes(answer), _joined(answer.words)
    return {
        at: given[other][0]
        for code, places in wanted.items()
        if not _holds(written, code)
        for other in sorted(given.keys() - wanted.keys())
        if not _holds(code, other) and Indel.normalized_similarity(code, other) > 0.3
        for at in places
    }


def _lettered(words: Words, function: Container[str]) -> Iterator[int]:
    """The places of capitals that open a name, as in "D minor" and not in "hepatitis B virus"."""
    for at, letter in enumerate(words.written[:-1]):
        is_capital = len(letter) == 1 and letter.isupper() and words.gaps[at + 1] in (" ", "-")
        if is_capital and words.words[at + 1] not in function and (not at or words.words[at - 1] in function):
            yield at


def changed_letters(piece: Words, answer: Words, function: Container[str]) -> dict[int, int]:
    """For each such letter, where the answer has its name with another. Beside "P site", "A site" has no article."""
    if 1 not in map(len, piece.written):
        return {}
    may_be_a_sentence = len(piece.words) > _NAME_WORDS and piece.written[0] == "A"
    return {
        at: other
        for at in _lettered(piece, function)
        if piece.written[at] not in answer.written and (at or not may_be_a_sentence)
        for other in _lettered(answer, function)
        if answer.stems[other + 1] == piece.stems[at + 1] and answer.written[other] not in piece.written
    }
