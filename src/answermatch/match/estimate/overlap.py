"""How much of a reference an answer has, in the same words or in others, and what it has in their place."""

import json
import re
from collections.abc import Sequence
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

from rapidfuzz.distance import Indel, Postfix, Prefix
from rapidfuzz.process import extractOne

from answermatch.extract.passage import Passage
from answermatch.values.text import RELATED, SIDES, Words, words_of

COMMON = Path(__file__).with_name("common.json")
"""How little each usual stem tells one answer from another. `benchmarks/fit_reader.py` counts them."""

_BRACKETS = re.compile(r"(?:^| )\(([^()]{2,200})\)(?= |$)")
_NEGATING = ("un", "in", "im", "ir", "il", "non", "anti", "dis", "de", "a", "an")
_CONTRASTING = frozenset(
    "hyper hypo endo exo ecto epi sub super supra inter intra extra homo hetero micro macro mono di tri tetra poly pre "  # noqa: SIM905
    "post over under up down in ex af ef ab ad ana cata para dia pro iso cyclo m meth eth prop but".split()
) | {""}
_CHEMICAL_ENDINGS = frozenset(
    "ane ene yne anol anal anone ol al one ate ite ide ine ase ose yl amine amide oate ium".split()  # noqa: SIM905
)
_CLOSEST = 3
_OPENING = 5
_MAX_WORDS = 80


class Hit(NamedTuple):
    """What the answer has for one word of a reference."""

    strength: float
    """1 for the same stem, the share of letters in common for a near spelling, 0 for nothing."""
    at: int = -1
    opposed: bool = False
    """It has only a word that excludes this one: "invalid" for "valid", "propanal" for "propanol"."""


class Overlap(NamedTuple):
    alias: Words
    places: list[int]
    """The alias's words that are looked for: those that the question does not have, if there are any."""
    weights: list[float]
    hits: list[Hit]
    recall: float
    is_echo: bool
    """The question has all of its words."""
    cancels: bool
    """One side denies the opposite of what the other says."""


@cache
def rarities() -> dict[str, float]:
    levels = json.loads(COMMON.read_bytes())["common"]
    return {stem: float(level) for level, stems in levels.items() for stem in stems.split()}


@lru_cache(maxsize=4_096)
def _pieces(alias: Words) -> list[Words]:
    """The reference, and what stands in or outside its brackets or on one side of an "or"."""
    text = alias.text
    if len(text) > 200 or not ("(" in text or " or " in text):
        return [alias]
    pieces = [*_BRACKETS.sub("", text).split(" or "), *_BRACKETS.findall(text)][:4]
    return [alias, *(words_of(piece) for piece in pieces if piece != text and words_of(piece).words)]


@lru_cache(maxsize=4_096)
def _openings(piece: Words) -> frozenset[str]:
    return frozenset(stem[:_OPENING] for stem in piece.stems)


def overlaps(passage: Passage, aliases: Sequence[Words]) -> list[Overlap]:
    """The closest first. Only the few that share most stems are looked at for near spellings."""
    answer, rarity = passage.words, rarities()
    stems = dict(zip(reversed(answer.stems), range(len(answer.stems) - 1, -1, -1), strict=True))
    pieces = [piece for alias in aliases for piece in _pieces(alias)]
    if len(pieces) > _CLOSEST:
        fresh = {answer.stems[at][:_OPENING] for at in passage.news}
        pieces.sort(key=lambda piece: -len(fresh & _openings(piece)) / (len(piece.stems) + 0.5))
    spellings = {answer.words[at]: at for at in reversed(passage.news)}
    found = []
    for piece in pieces[:_CLOSEST]:
        content = [
            at
            for at, word in enumerate(piece.words[:_MAX_WORDS])
            if word not in passage.function or (at and len(word) == 1 and at == len(piece.words) - 1)
        ] or list(range(min(len(piece.words), _MAX_WORDS)))
        places = [at for at in content if piece.stems[at] not in passage.asked]
        is_echo, places = not places, places or content
        free = {word: at for word, at in spellings.items() if word not in piece.words}
        hits = [
            Hit(1.0, stems[piece.stems[at]]) if piece.stems[at] in stems else _other(piece.words[at], free)
            for at in places
        ]
        cancels = _denies_it(passage, piece, places, hits)
        if cancels:  # "not valid" is "invalid"
            hits = [Hit(0.8, hit.at) if hit.opposed else hit for hit in hits]
        weights = [rarity.get(piece.stems[at], 1.0) for at in places]
        recall = sum([hit.strength * weight for hit, weight in zip(hits, weights, strict=True)]) / (sum(weights) or 1)
        found.append(Overlap(piece, places, weights, hits, recall, is_echo, cancels))
    return sorted(found, key=lambda each: (-each.recall / (1 + each.is_echo), -len(each.places) * each.recall))


def _denies_it(passage: Passage, piece: Words, places: list[int], hits: list[Hit]) -> bool:
    return any(
        hit.opposed
        and ("not" in passage.words.words[max(0, hit.at - 2) : hit.at]) != ("not" in piece.words[max(0, at - 2) : at])
        for at, hit in zip(places, hits, strict=True)
    )


def _other(word: str, spellings: dict[str, int]) -> Hit:
    for related in RELATED.get(word, ()):
        if related in spellings:
            return Hit(0.8, spellings[related])
    if word in SIDES:
        said = [
            (side == own, at)
            for other, at in spellings.items()
            for scale, side in SIDES.get(other, ())
            for each, own in SIDES[word]
            if each == scale
        ]
        if said:
            is_same, at = min(said, key=lambda entry: entry[1])
            return Hit(0.8, at) if is_same else Hit(0.0, at, True)
    if len(word) < 4 or word[0].isdigit():
        return Hit(0.0)
    nearest = extractOne(word, list(spellings), scorer=Indel.normalized_similarity, score_cutoff=0.55)
    if nearest is None:
        return Hit(0.0)
    other, similarity = nearest[0], nearest[1]
    if _contrast(word, other):
        return Hit(0.0, spellings[other], True)
    shared, shorter = Prefix.similarity(word, other), min(len(word), len(other))
    is_spelling = similarity >= 0.8 and shorter > 3 and (shared or shorter > 5)
    is_inflection = (
        (shared >= 6 and shorter - shared < 5)
        or (shared >= 3 and shared >= shorter - 1 - (shared > 3))
        or (shorter > 4 and (word in other or other in word))
    )
    return Hit(similarity, spellings[other]) if is_spelling or is_inflection else Hit(0.0)


def _contrast(one: str, other: str) -> bool:
    """Whether two words that look alike name different things."""
    short, long = sorted((one, other), key=len)
    if len(short) > 3 and long.endswith(short) and long[: -len(short)] in _NEGATING:
        return True
    head, tail = Prefix.similarity(one, other), Postfix.similarity(one, other)
    return any(
        one[cut:] in _CHEMICAL_ENDINGS and other[cut:] in _CHEMICAL_ENDINGS for cut in range(max(3, head - 2), head + 1)
    ) or any(one[:-cut] in _CONTRASTING and other[:-cut] in _CONTRASTING for cut in range(4, tail + 1))
