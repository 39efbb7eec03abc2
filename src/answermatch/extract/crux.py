"""The clause in which prose answers the question. The rest may go through the other candidates, or the steps."""

import re
from itertools import islice, pairwise
from typing import NamedTuple

from answermatch.extract.passage import Passage
from answermatch.extract.question import asked
from answermatch.values.text import Words, yes_or_no

_BOLD = re.compile(r"\*\*([^*\n:]{1,80})\*\*(?!:)")
_LEAST_WORDS, _BARE_WORDS, _MAX_WORDS = 3, 4, 400
_WORKING_SENTENCES = 4


class Standing(NamedTuple):
    """How well a clause answers, the weightiest first."""

    is_set_apart: bool
    """It has the only words in bold, or opens the response as a bare answer."""
    concludes: bool
    is_main: bool
    names: int
    words: int
    """How many of those of the asking sentence it has."""


class Clause(NamedTuple):
    standing: Standing
    places: range


def candidates_in(passage: Passage, *, of_names: bool) -> set[int]:
    """The places of what the answer takes from the question, apart from the sentence that asks."""
    words, named = passage.words, passage.named
    return {at for at in passage.claim if words.stems[at] in named and (not of_names or words.written[at][0].isupper())}


def later_rival(passage: Passage, start: int, end: int) -> Clause | None:
    """A later clause that has more of the question than any with these words, and adds only a name or term of its own.

    So "Lyon is the oldest city, but Paris is the capital" has one to Lyon.
    """
    words, ask = passage.words, asked(passage.question, passage.language)
    edge, turns = words.sentence_end(start), passage.language.words("but so")
    edge = next((at for at in range(end, edge) if words.words[at] in turns), edge)
    if ask.stems.difference(words.stems[start:edge]).isdisjoint(words.stems[edge:]):
        return None
    own, claim = {words.stems[at] for at in passage.claim if start <= at < end}, set(passage.claim)
    is_name = all(words.written[at][0].isupper() for at in claim.intersection(range(start, end))) and bool(start)
    found = clauses(passage, {at for at in claim if not is_name or words.written[at][0].isupper()})
    ours = [each for each in found if any(words.stems[at] in own for at in each.places)]
    if any(each.standing.is_set_apart for each in ours):
        return None
    names, fit = max((each.standing[3:] for each in ours), default=(0, len(ask.stems)))
    for each in found:
        news = [words.written[at] for at in each.places if at in claim]
        is_like = len(news) <= _LEAST_WORDS and not (is_name and any(map(str.islower, news)))
        if each.places.start >= edge and is_like and each.standing.words > fit and each.standing.names >= names:
            return each
    return None


def truth_of(passage: Passage, *, is_value: bool) -> tuple[bool, bool]:
    """Whether prose comes to a yes, and whether it says so in a word. `is_value`: a "true" or a "false" is wanted."""
    words, language, ask = passage.words.words, passage.language, asked(passage.question, passage.language)
    lead = set(passage.words.stems[: (end := passage.words.sentence_end())])
    # One that opens by answering goes on to reasons, and its "therefore" is about those.
    answers_first = ask.names <= lead and 2 * len(ask.stems & lead) > len(ask.stems) > 2
    ranked = clauses(passage, set(range(end if answers_first else len(words))) - passage.foils)
    said = [words[at] for at in ranked[0].places if at not in passage.foils] if ranked else []
    last = yes_or_no(said[-1]) if said and (is_value or said[-1] in ("yes", "no")) else None
    is_denied = not language.words("not denies").isdisjoint(said if last is None else said[:-1])
    return (last is not False) != is_denied, last is not None


def clauses(passage: Passage, candidates: set[int]) -> list[Clause]:
    """Those that have one of these places, the one that answers first."""
    words, ask = passage.words, asked(passage.question, passage.language)
    bold = list(islice(_BOLD.finditer(passage.text), 2))
    stressed = len(Words(passage.text[: bold[0].start()]).words) if len(bold) == 1 else -1
    asking, found, start, sentence = set(passage.content(ask.sentence)), [], 0, 0
    while start < min(len(words.words), _MAX_WORDS):
        end, concludes = words.sentence_end(start), False
        for places, opens in _with_candidates(passage, start, end, candidates):
            stems, opening = {words.stems[at] for at in places}, " ".join(words.words[at] for at in places[:4])
            concludes |= passage.language.finds(r"^(?:\w+ )?(?:<so>|<follows>)", opening)
            standing = Standing(
                stressed in places or (asking.isdisjoint(stems) and _is_bare(passage, places)),
                concludes,
                not passage.has("subordinate", opens, opens + 1),
                len(stems & ask.names),
                len(stems & asking),
            )
            found.append(Clause(standing, places))
        start, sentence = end, sentence + 1
    # Working ends in its answer, and a plain statement begins with it.
    is_working = sentence >= _WORKING_SENTENCES or any(each.standing.concludes for each in found)
    return sorted(found[::-1] if is_working else found, key=lambda each: each.standing, reverse=True)


def _is_bare(passage: Passage, places: range) -> bool:
    """Whether the response opens with these few words on their own."""
    end = places.stop if ":" in passage.words.gaps[places.stop] else passage.words.sentence_end()
    return not places.start and end <= _BARE_WORDS and not passage.has("states", 0, end)


def _with_candidates(passage: Passage, start: int, end: int, candidates: set[int]) -> list[tuple[range, int]]:
    """A sentence's clauses, each with where its own words open. One with no candidate belongs to its neighbour."""
    words, language = passage.words, passage.language
    joins = language.words("and but subordinate")
    edges = [start]
    for at in range(start + 1, end):
        signs = (", ", "; ") if end - at <= _LEAST_WORDS else (", ", "; ", ": ")  # a label stays with its value
        is_marked = words.gaps[at].lstrip('")').startswith(signs) and words.words[at] not in ("which", "who")
        if is_marked or (words.words[at] in joins and min(at - edges[-1], end - at - 1) >= _LEAST_WORDS):
            edges.append(at)
    own = [range(*pair) for pair in pairwise([*edges, end]) if not candidates.isdisjoint(range(*pair))]
    stops = [*(each.stop for each in own[:-1]), end]
    return [(range(*pair), each.start) for pair, each in zip(pairwise([start, *stops]), own, strict=False)]
