"""How much of a reference an answer has, in the same words or in others, and what it has in their place."""

import json
import re
from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import pairwise
from pathlib import Path
from typing import Literal, NamedTuple

from rapidfuzz.distance import Indel, Postfix, Prefix
from rapidfuzz.process import extractOne

from answermatch.extract.passage import Passage
from answermatch.extract.sentences import sentence_end
from answermatch.match.estimate.codes import changed_codes, changed_letters
from answermatch.values.language import ENGLISH, Language, is_unspaced
from answermatch.values.text import FORMS, RELATED, SIDES, Words, words_of

COMMON = Path(__file__).with_name("common.json")
"""The stems in use, and how well each tells one answer from another. `benchmarks/fit_reader.py` counts them."""

_BRACKETS = re.compile(r"(?:^| )\((?![-\d.]+, ?[-\d.]+\))([^()+/]{2,200})\)(?= |$)")
_NEGATING = ("un", "in", "im", "ir", "il", "non", "anti", "dis", "de", "a", "an")
_CONTRASTING = frozenset(
    "hyper hypo endo exo ecto epi sub super supra inter intra extra homo hetero micro macro mono di tri tetra poly pre "  # noqa: SIM905
    "post over under up down in ex af ef ab ad ana cata para dia pro iso cyclo m meth eth prop but "
    "bi uni multi semi ob retro".split()
) | {""}
_CHEMICAL_ENDINGS = frozenset(
    "ane ene yne anol anal anone ol al one ate ite ide ine ase ose yl amine amide oate ium".split()  # noqa: SIM905
)
_SUFFIX = re.compile(
    r"[aeiouy]?(?:[nrt]|[cs]|t?(?:ion|ive|or|ic|ical)|a?l|an|ese|sh|ous|ary|i[sz]e|s[mt]|n[ct][ey]?|ty|ly|ng|d|ble|cy|[rtv]e)?s?"
)
_CLOSEST = 3
_OPENING, _FURTHER_WORDS = 5, 3
_MAX_WORDS = 80
_TELLING = 0.5
PHRASE_WORDS = 6
"""A reference with more is a sentence."""
_SHORT_FORM = re.compile(r"[A-Z]{2,6}\b|[A-Z]\. ")


class Hit(NamedTuple):
    """What the answer has for one word of a reference."""

    strength: float
    """1 for the same stem, the share of letters in common for a near spelling, 0 for nothing."""
    at: int = -1
    how: Literal["", "near_spelling", "look_alike", "inside_a_word", "abbreviation", "opposite"] = ""
    """Where it is not the same stem. An opposite excludes the word, as "invalid" does "valid"."""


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
    """The reference, and what may stand for it: its first sentence, one side of an "or", or a remark in brackets.

    "(film)" is no answer, nor is a remark in the middle of a sentence.
    """
    text, end = alias.text, sentence_end(alias.text, 0, len(alias.text))
    pieces = [text[:end]] if text.count(" ", 0, end) >= PHRASE_WORDS else []
    if len(text) <= 200 and ("(" in text or " or " in text):
        remarks = [each for each in _BRACKETS.findall(text) if rarities().get(FORMS[each][1], 1.0) > _TELLING]
        bare = _BRACKETS.sub("", text)
        if bare.count(" ") >= PHRASE_WORDS:
            remarks = [each for each in remarks if text.endswith(f"{each})")]
        pieces += bare.split(" or ") + remarks
    return [alias, *(words_of(piece) for piece in pieces[:4] if piece != text and words_of(piece).words)]


@lru_cache(maxsize=4_096)
def _openings(piece: Words) -> frozenset[str]:
    return frozenset(stem[:_OPENING] for stem in piece.stems)


def overlaps(passage: Passage, aliases: Sequence[Words]) -> list[Overlap]:
    """The closest first. Only the few that share most stems are looked at for near spellings."""
    answer, rarity = passage.words, rarities()
    pieces = [piece for alias in aliases for piece in _pieces(alias)]
    if len(pieces) > _CLOSEST:
        fresh = {answer.stems[at][:_OPENING] for at in passage.news}
        pieces.sort(key=lambda piece: -len(fresh & _openings(piece)) / (len(piece.stems) + 0.5))
    found = []
    for piece in pieces[:_CLOSEST]:
        lettered = changed_letters(piece, answer, passage.function)
        content = [
            at
            for at, word in enumerate(piece.words[:_MAX_WORDS])
            if word not in passage.function or at in lettered or (at and len(word) == 1 and at == len(piece.words) - 1)
        ] or list(range(min(len(piece.words), _MAX_WORDS)))
        turned = _turned(piece, answer, content) if len(answer.words) <= len(piece.words) + _FURTHER_WORDS else {}
        places = [at for at in content if piece.stems[at] not in passage.asked or at in lettered or at in turned]
        is_echo, places = not places, places or content
        wanted = [piece.stems[at] for at in places]
        if all(map(answer.stems.__contains__, wanted)):
            hits = [Hit(1.0, answer.stems.index(stem)) for stem in wanted]
        else:
            hits = _with_other_words(passage, piece, places, content)
        if changed := changed_codes(piece, answer) | lettered | turned:
            hits = [
                Hit(0.0, changed[at], "opposite") if at in changed else hit
                for at, hit in zip(places, hits, strict=True)
            ]
        cancels = _denies_it(passage, piece, places, hits)
        if cancels:  # "not valid" is "invalid"
            hits = [Hit(0.8, hit.at, "near_spelling") if hit.how == "opposite" else hit for hit in hits]
        weights = [rarity.get(stem, 1.0) for stem in wanted]
        recall = sum([hit.strength * weight for hit, weight in zip(hits, weights, strict=True)]) / (sum(weights) or 1)
        found.append(Overlap(piece, places, weights, hits, recall, is_echo, cancels))
    return sorted(found, key=lambda each: (-each.recall / (1 + each.is_echo), -len(each.places) * each.recall))


def _turned(piece: Words, answer: Words, content: list[int]) -> dict[int, int]:
    """For each word whose side of a scale the answer lacks, where it has another side. The question may have both."""
    if SIDES.keys().isdisjoint(answer.words):
        return {}
    said = {side: at for at, word in enumerate(answer.words) if word not in piece.words for side in SIDES.get(word, ())}
    return {
        at: other
        for at in content
        if piece.stems[at] not in answer.stems and said.keys().isdisjoint(own := SIDES.get(piece.words[at], ()))
        for (scale, _), other in said.items()
        if scale in dict(own)
    }


def _with_other_words(passage: Passage, piece: Words, places: list[int], content: list[int]) -> list[Hit]:
    """The hits, where the answer lacks one of the stems."""
    answer = passage.words
    free = {
        answer.words[at]: at
        for at in reversed(passage.news)
        if answer.stems[at] not in passage.named and answer.words[at] not in piece.words
    }
    hits = [
        Hit(1.0, answer.stems.index(piece.stems[at]))
        if piece.stems[at] in answer.stems
        else _other(piece.words[at], free, passage.language)
        for at in places
    ]
    if not all(hit.strength for hit in hits) and (short := _abbreviated(passage, piece, content)):
        hits = [hit if hit.strength else short.get(at, hit) for at, hit in zip(places, hits, strict=True)]
    if free and (compounds := _compounds(piece, answer, free)):
        hits = [compounds.get(at, hit) for at, hit in zip(places, hits, strict=True)]
    return hits


def _compounds(piece: Words, answer: Words, spellings: dict[str, int]) -> dict[int, Hit]:
    """By place, the words that one side writes as one and the other as two, as "gall bladder" is."""
    found, written = {}, "".join(answer.words)
    for at, word in enumerate(piece.words[:_MAX_WORDS]):
        if at and len(whole := piece.words[at - 1] + word) > 5 and whole in spellings and whole.isalpha():
            found[at - 1] = found[at] = Hit(0.9, spellings[whole], "near_spelling")
        elif len(word) > 5 and word in written and word.isalpha():
            pairs = list(map("".join, pairwise(answer.words)))
            found |= {at: Hit(0.9, pairs.index(word), "near_spelling")} if word in pairs else {}
    return found


def _denies_it(passage: Passage, piece: Words, places: list[int], hits: list[Hit]) -> bool:
    return any(
        hit.how == "opposite"
        and ("not" in passage.words.words[max(0, hit.at - 2) : hit.at]) != ("not" in piece.words[max(0, at - 2) : at])
        for at, hit in zip(places, hits, strict=True)
    )


def _abbreviated(passage: Passage, piece: Words, content: list[int]) -> dict[int, Hit]:
    """By place, the reference's words that the answer has as capitals, or spells out."""
    answer = passage.words
    lead = [at for at in passage.news[:_MAX_WORDS] if at < passage.lead_end]
    ours, theirs = _short_forms(answer, lead), _short_forms(piece, content)
    pairs = [(place, at) for at in ours for place in _spelled(answer, at, piece, content)]
    pairs += [(place, at) for place in theirs for at in _spelled(piece, place, answer, lead)[:1]]
    return {place: Hit(0.8, at, "abbreviation") for place, at in pairs}


def _short_forms(words: Words, places: list[int]) -> list[int]:
    return [
        at for at in places if words.written[at].isupper() and _SHORT_FORM.match(words.written[at] + words.gaps[at + 1])
    ]


def _spelled(short: Words, at: int, long: Words, places: list[int]) -> list[int]:
    """The run of words whose initials one word is. A word may give a second letter, as in "PTSD" and "VA"."""
    if short.stems[at] in long.stems:
        return []
    letters = short.words[at]
    if len(letters) == 1:  # an initial, before a name that both have
        is_shared = not set(short.stems[at + 1 : at + 3]).isdisjoint(long.stems)
        places = [place for place in places if is_shared and long.written[place].istitle()]
    initials = "".join(" " if long.written[place][1:].isupper() else long.words[place][0] for place in places)
    for extra in range(len(letters), 0, -1):
        own = letters[:extra] + letters[extra + 1 :]
        first = initials.find(own)
        if first >= 0 and letters[extra : extra + 1] in long.words[places[first + extra - 1]][1:]:
            return places[first : first + len(own)]
    return []


def _other(word: str, spellings: dict[str, int], language: Language) -> Hit:
    for related in RELATED.get(word, ()):
        if related in spellings:
            return Hit(0.8, spellings[related], "near_spelling")
    if word in SIDES:
        said = [
            (side == own, at, other)
            for other, at in spellings.items()
            for scale, side in SIDES.get(other, ())
            for each, own in SIDES[word]
            if each == scale
        ]
        if said:
            is_same, at, other = min(said, key=lambda entry: entry[1])
            del spellings[other]  # in "rises and falls", each has its own
            return Hit(0.8, at, "near_spelling") if is_same else Hit(0.0, at, "opposite")
    if is_unspaced(word):
        return next((Hit(1.0, at) for other, at in spellings.items() if word in other), Hit(0.0))
    if len(word) < 4 or word[0].isdigit():
        return Hit(0.0)
    nearest = extractOne(word, spellings.keys(), scorer=Indel.normalized_similarity, score_cutoff=0.55)
    if nearest is None:
        return Hit(0.0)
    other, similarity = nearest[0], nearest[1]
    if _contrast(word, other):
        return Hit(0.0, spellings[other], "opposite")
    shared, shorter = Prefix.similarity(word, other), min(len(word), len(other))
    if language is not ENGLISH and shared >= max(3, shorter - 2):  # an ending that tells the case
        return Hit(max(similarity, 0.8), spellings[other], "near_spelling")
    is_spelling = similarity >= 0.8 and shorter > 3 and (shared or shorter > 5)
    is_inflection = (shared >= 6 and shorter - shared < 5) or (shared >= 3 and shared >= shorter - 1 - (shared > 3))
    if not is_inflection and shorter > 4 and (word in other or other in word) and abs(len(word) - len(other)) > 1:
        return Hit(similarity, spellings[other], "inside_a_word")
    if not (is_spelling or is_inflection):
        return Hit(0.0)
    # A misspelling is no word of its own, as "Iran" beside "Iraq" is.
    are_words = FORMS[word][1] in rarities() and FORMS[other][1] in rarities()
    is_derived = _SUFFIX.fullmatch(word, shared) and _SUFFIX.fullmatch(other, shared)
    return Hit(similarity, spellings[other], "look_alike" if are_words and not is_derived else "near_spelling")


def _contrast(one: str, other: str) -> bool:
    """Whether two words that look alike name different things."""
    short, long = sorted((one, other), key=len)
    if len(short) > 3 and long.endswith(short) and long[: -len(short)] in _NEGATING:
        return True
    head, tail = Prefix.similarity(one, other), Postfix.similarity(one, other)
    return any(
        one[cut:] in _CHEMICAL_ENDINGS and other[cut:] in _CHEMICAL_ENDINGS for cut in range(max(3, head - 2), head + 1)
    ) or any(one[:-cut] in _CONTRASTING and other[:-cut] in _CONTRASTING for cut in range(4, tail + 1))
