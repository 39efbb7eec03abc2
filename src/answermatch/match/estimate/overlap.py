"""How much of a reference an answer covers in other words, and where it says something else."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from rapidfuzz.distance import Indel, Levenshtein, Postfix, Prefix
from rapidfuzz.process import extractOne

from answermatch.match.estimate.case import Case
from answermatch.match.estimate.lexicon import (
    CHEMICAL_ENDINGS,
    CONTRASTING_PREFIXES,
    GENERIC_WORDS,
    LINKING_WORDS,
    NEGATING_PREFIXES,
    RELATED,
    SIDES,
)
from answermatch.match.estimate.passage import Passage, is_number

_BRACKETS = re.compile(r"(?:^| )\(([^()]{2,200})\)(?= |$)")
_ALTERNATIVES = re.compile(r" or | accept ")
_SHARED_PREFIX = re.compile("|".join(sorted(prefix for prefix in CONTRASTING_PREFIXES if len(prefix) > 3)))
_CHEMICAL_ROOT = re.compile(r"(?:meth|eth|prop|but|pent|hex|hept|oct)(?=yl|an[eo]|ene|yne|oxy)|fluor|chlor|brom|iod")
_NEAR_SPELLING = 0.8
_MAX_PARTS = 4
_MAX_ITEM_WORDS = 5
_MAX_COMPARED_WORDS = 60
_LIGHT_WORDS = GENERIC_WORDS | LINKING_WORDS


class Hit(NamedTuple):
    """What the answer has for one word of a reference."""

    strength: float
    """1 for the same stem, less for a related word or a near spelling, 0 for nothing."""
    at: int = -1
    opposed: bool = False
    """It has only a word that excludes this one: "invalid" for "valid", "propanal" for "propanol"."""


class Overlap(NamedTuple):
    alias: Passage
    is_part: bool
    """The alias is a piece of a reference: what stands in or outside brackets, or one side of an "or"."""
    places: list[int]
    """The alias's words that are looked for: those that the question does not have, if there are any."""
    hits: list[Hit]
    recall: float


@lru_cache(maxsize=4_096)
def _parts(text: str) -> list[Passage]:
    pieces = _ALTERNATIVES.split(_BRACKETS.sub("", text))
    pieces += [inner for inner in _BRACKETS.findall(text) if inner != "disambiguation"]
    return [Passage(piece) for piece in pieces[:_MAX_PARTS] if piece != text] if len(text) < 200 else []


def weight(word: str) -> float:
    """How much a word tells one answer from another."""
    return 0.35 if word in GENERIC_WORDS or (len(word) == 1 and not is_number(word)) else 1.0


class Vocabulary:
    """The answer's words, to look a reference's words up in."""

    def __init__(self, case: Case) -> None:
        self.case, answer = case, case.answer
        self.stems = {answer.stems[at]: at for at in reversed(answer.content)}
        self.news = {answer.words[at]: at for at in reversed(case.news) if not is_number(answer.words[at])}
        # A word that the reference has too is its own match, and stands in for no other.
        taken = {word for alias in case.aliases[:1] for word in alias.words}
        self.sides = {side: at for word, at in self.news.items() if word not in taken for side in SIDES.get(word, ())}
        self._wanted_sides = {side for word in taken for side in SIDES.get(word, ())}
        self._spellings = list(self.news)
        self._hits: dict[str, Hit] = {}

    def overlaps(self) -> Iterator[Overlap]:
        for alias in self.case.aliases:
            for piece in (alias, *_parts(alias.text)):
                places = [at for at in piece.content if piece.stems[at] not in self.case.asked] or piece.content
                hits = [self.find(piece.words[at], piece.stems[at]) for at in places]
                weights = [weight(piece.words[at]) for at in places]
                found = sum(hit.strength * share for hit, share in zip(hits, weights, strict=True))
                yield Overlap(piece, piece is not alias, places, hits, found / sum(weights) if places else 0.0)

    def find(self, word: str, stem: str) -> Hit:
        if word not in self._hits:
            self._hits[word] = self._look_up(word, stem)
        return self._hits[word]

    def _look_up(self, word: str, stem: str) -> Hit:
        if stem in self.stems:
            other = self.case.answer.words[self.stems[stem]]
            return Hit(0.0, self.stems[stem], True) if _contrast(word, other) else Hit(1.0, self.stems[stem])
        for other in RELATED.get(word, ()):
            if other in self.news:
                return Hit(0.9, self.news[other])
        if is_number(word):
            return Hit(0.0)
        for scale, side in SIDES.get(word, ()):
            if said := {other: at for (own, other), at in self.sides.items() if own == scale}:
                first = min(said, key=said.__getitem__)
                # "It fell as sales grew" is a fall, unless the reference too goes both ways.
                goes_both_ways = sum(own == scale for own, _ in self._wanted_sides) > 1
                is_same = side == first or (side in said and goes_both_ways)
                return Hit(0.9, said[side]) if is_same else Hit(0.0, said[first], True)
        return self._by_spelling(word) if len(word) > 3 else Hit(0.0)

    def _by_spelling(self, word: str) -> Hit:
        nearest = extractOne(word, self._spellings, scorer=Indel.normalized_similarity, score_cutoff=0.55)
        if nearest is None:
            return Hit(0.0)
        other, similarity = nearest[0], nearest[1]
        if _contrast(word, other):
            return Hit(0.0, self.news[other], True)
        at, shorter = self.news[other], min(len(word), len(other))
        # A shared "hyper" does not make hyperkalemia a spelling of hypercalcemia.
        if prefix := _SHARED_PREFIX.match(word, 0, Prefix.similarity(word, other)):
            word, other = word[prefix.end() :], other[prefix.end() :]
            similarity = Indel.normalized_similarity(word, other)
        shared = Prefix.similarity(word, other)
        if similarity >= _NEAR_SPELLING and shorter > 3 and (shared or shorter > 5):
            return Hit(0.85, at)
        if shared >= 6 or (shared >= 4 and shared >= shorter - 1) or (shorter > 4 and (word in other or other in word)):
            return Hit(0.7, at)
        return Hit(0.0)


def _contrast(one: str, other: str) -> bool:
    """Whether two words that look alike name different things."""
    short, long = sorted((one, other), key=len)
    if len(short) > 3 and long.endswith(short) and long[: -len(short)] in NEGATING_PREFIXES:
        return True
    if one != other and _CHEMICAL_ROOT.search(one) and _CHEMICAL_ROOT.sub("", one) == _CHEMICAL_ROOT.sub("", other):
        return True
    head, tail = Prefix.similarity(one, other), Postfix.similarity(one, other)
    if one == other or max(head, tail) < 3:
        return False
    return any(
        one[cut:] in CHEMICAL_ENDINGS and other[cut:] in CHEMICAL_ENDINGS for cut in range(max(3, head - 2), head + 1)
    ) or any(one[:-cut] in CONTRASTING_PREFIXES and other[:-cut] in CONTRASTING_PREFIXES for cut in range(4, tail + 1))


def is_abbreviated(alias: Passage, case: Case) -> bool:
    """Whether one side has the initials of the other: "FBR" and "Friedman Billings Ramsey"."""
    answer = case.answer
    if len(alias.content) > 1:
        initials = "".join(alias.words[at][0] for at in alias.content).upper()
        is_new = initials in answer.text and initials.lower() not in case.asked
        return is_new and re.search(rf"\b{re.escape(initials)}\b", answer.text) is not None
    if not (alias.text.isupper() and 2 < len(alias.text) < 7):
        return False
    return alias.text.lower() in "".join(answer.words[at][0] if answer.capitals[at] else " " for at in answer.content)


def has_initials(overlap: Overlap, case: Case) -> bool:
    """Whether the surname is there after a first name that begins alike: "Dave Madden" for "David Joseph Madden"."""
    alias, answer, at = overlap.alias, case.answer, overlap.hits[-1].at
    if not overlap.hits[-1].strength or len(alias.content) < 2 or not alias.capitals[alias.content[0]]:
        return False
    initials = {alias.words[place][0] for place in alias.content[:-1]}
    return at > 0 and at - 1 in answer.content and answer.words[at - 1][0] in initials


def has_rival(overlap: Overlap, case: Case) -> bool:
    """Whether another word stands where a missing one belongs: "Emmitt Smith" for "Timmy Smith"."""
    alias, answer = overlap.alias, case.answer
    missing = {at for at, hit in zip(overlap.places, overlap.hits, strict=True) if not hit.strength}
    used = {hit.at for hit in overlap.hits if hit.strength}
    for place in alias.content:
        for step in (-1, 1):
            if place + step not in missing or alias.stems[place] not in answer.stems:
                continue
            at = answer.stems.index(alias.stems[place])
            beside = at + step
            if beside in case.news and beside not in used and answer.gaps[max(at, beside)] in (" ", "-"):
                word, wanted = answer.words[beside], alias.words[place + step]
                same_case = answer.capitals[beside] == answer.capitals[at] or not beside
                if same_case and not (alias.capitals[place] and word[0] == wanted[0]):
                    return True
    return False


def is_reordered(overlap: Overlap) -> bool:
    """Whether every word is there, but not in the reference's order."""
    order = [hit.at for hit in overlap.hits]
    return overlap.recall > 0.95 and order != sorted(order)


def is_substituted(overlap: Overlap, case: Case) -> bool:
    """Whether the answer is the reference but for a word or two, which have others in their place."""
    alias, answer = overlap.alias, case.answer
    wanted, given = ([text.stems[at] for at in text.content] for text in (alias, answer))
    if overlap.is_part or not wanted or len(given) > _MAX_COMPARED_WORDS:
        return False
    steps = Levenshtein.opcodes(wanted, given)
    kept = sum(step.src_end - step.src_start for step in steps if step.tag == "equal")
    missing = {at for at, hit in zip(overlap.places, overlap.hits, strict=True) if not hit.strength}
    if any(map(is_number, answer.words)):
        missing = {at for at in missing if "." not in alias.words[at]}  # it may be rounded, which figures.py judges
    used = {hit.at for hit in overlap.hits if hit.strength}
    if 2 * kept < max(len(wanted), len(given)) or (case.asks_who and has_initials(overlap, case)):
        return False
    return any(
        any(
            at in missing and alias.words[at] not in _LIGHT_WORDS for at in alias.content[step.src_start : step.src_end]
        )
        and any(
            at not in used and answer.words[at] not in _LIGHT_WORDS
            for at in answer.content[step.dest_start : step.dest_end]
        )
        for step in steps
        if step.tag == "replace"
    )


def misses_a_part(overlap: Overlap) -> bool:
    """Whether the reference is a list, and the answer has one item and nothing of another."""
    alias = overlap.alias
    # "Lyon, France" is one place.
    is_list = "and" in alias.words or (", " in alias.text and (not alias.capitals[-1] or alias.text.count(", ") > 2))
    if not is_list or "or" in alias.words:
        return False
    strength = {at: hit.strength for at, hit in zip(overlap.places, overlap.hits, strict=True)}
    items: list[list[int]] = [[]]
    for at, word in enumerate(alias.words):
        if word == "and" or "," in alias.gaps[at]:
            items.append([])
        items[-1].append(at)
    found = [any(strength.get(at) for at in item) for item in items if not strength.keys().isdisjoint(item)]
    return any(found) and not all(found) and max(map(len, items)) <= _MAX_ITEM_WORDS
