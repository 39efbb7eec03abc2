"""A reading against references in words or symbols: the few things that words can prove."""

import re
from collections.abc import Iterator, Sequence

from rapidfuzz.distance import Prefix

from answermatch.extract.passage import Passage
from answermatch.extract.phrases import may_go_on, odds_of
from answermatch.extract.truth import is_belied, is_reversed
from answermatch.values.arrangements import compare_arrangements
from answermatch.values.copies import exchanged_word
from answermatch.values.finding import Finding, Terms, different, same
from answermatch.values.symbols import near_miss
from answermatch.values.text import (
    ARTICLES,
    Words,
    items,
    singular,
    without_denial,
    words_of,
    yes_or_no,
)

_EQUAL = same("the texts are equal after normalising")
_REMARK = re.compile(r"(.{3,}?) \(([^()]{2,60})\)")
_SAYS_MORE = re.compile(r"\d|^(?:[IVX]+|aq)$|\b(?:not|only|except|if|and|or|jr|sr|elder|younger)\b", re.IGNORECASE)
_HEAD_NOUN = re.compile(r"\bwh(?:at|ich)(?: (?:type|kind|sort) of)? (\w+)", re.IGNORECASE)
_LOOSE_SIGN = re.compile(r"[^\w\s.,;:!?'\"“”‘’()\-–—/*$\\{}«»„。，、·]|_")
_ANY_SIGN = re.compile(r"[^\w\s.,;:$\\{}]|_|(?<!\S)\.$")
_HAS_MATH = re.compile(r"[=^+×±]|\d ?['\"*/]|^-(?! \D(?!\d))|\b\w ?[*/]|(?<!\S)\.\d|[∠←]|\b[a-z] - ")
_WEAKENS = r"\W*\w+\W+(?:<or>|<hedge>|<and> <no>|(?:but )?only\b|if\b|wait\b)|[^.]{0,40}<but>.{0,60}<hedge>"
_ASKS_OF_TWO = r"<and> [^.?]{0,60}+\W*$"
"""The names may then go with its two things in turn."""
_MAX_SHORTENED = 20


def proof(passage: Passage, aliases: Sequence[Words], terms: Terms) -> tuple[Finding, str] | None:
    """A sure finding, and the name of what made it."""
    answer = passage.words
    if passage.is_excerpt:
        return None
    wanted = yes_or_no(aliases[0].text, whole=True) if len(aliases) == 1 and len(aliases[0].text) < 20 else None
    if wanted is not None and (given := yes_or_no(answer.text[:200])) is not None:
        truth = same("the same truth value") if given == wanted else different("the opposite truth value")
        is_open = _is_weakened(answer.text, given, terms) or is_belied(passage, given)
        return None if is_open else (truth, "yes_no")
    misses = []
    for alias in aliases if len(answer.words) <= 2 * max(len(each.words) for each in aliases) + 4 else ():
        miss = compare_arrangements(answer, alias, terms.language) or near_miss(answer, alias, terms)
        if miss.level if miss else _are_equal(answer, alias, terms):
            return miss or _EQUAL, "text"
        misses.append(miss or exchanged_word(answer, alias, terms) or _contradiction(passage, alias))
    if misses and all(misses) and misses[0]:
        return misses[0], "free_text"
    if not (any(misses) or _HAS_MATH.match(answer.text)) and any(
        passage.is_its_claim(*span) and not _has_a_rival(passage, *span) for span in _stated(passage, aliases, terms)
    ):
        return same("the answer states the reference"), "free_text"
    return None


def _has_a_rival(passage: Passage, start: int, end: int) -> bool:
    """As Lyon has in "Lyon is the oldest city, but Paris is the capital"."""
    if not may_go_on(passage, start, end):
        return False
    own, others = odds_of(passage, set(passage.words.stems[start:end]))
    return max(others, default=0) > max(own, default=0)


def _is_weakened(answer: str, truth: bool, terms: Terms) -> bool:
    """Whether what follows an opening yes or no takes from it."""
    return is_reversed(answer, truth, terms.language) or terms.language.pattern(_WEAKENS).match(answer) is not None


def _are_equal(answer: Words, alias: Words, terms: Terms) -> bool:
    """Case, accents, articles, spacing, plurals and punctuation cannot carry meaning here, except in math."""
    given, wanted = answer.key, alias.key
    if given != wanted:
        ours, theirs = ([word for word in side if word != "and"] for side in (given, wanted))
        is_respaced = (joined := "".join(ours)) == "".join(theirs) and len(joined) > 5 and not re.search(r"\d", joined)
        is_respaced &= ours == theirs or "," not in alias.text  # a comma says where an item ends
        is_name = _is_a_name(alias, terms)
        is_plural = list(map(singular, given)) == list(map(singular, wanted)) and not is_name
        is_surname_first = answer.gaps[1:-1] == [", "] and given[::-1] == wanted and alias.gaps[1] == " " and is_name
        is_reordered = _has_the_items(answer, alias) and not (terms.may_want_order or terms.asks(_ASKS_OF_TWO))
        if not (is_respaced or is_plural or is_surname_first or is_reordered):
            return False
    if _HAS_MATH.search(alias.text) or _HAS_MATH.search(answer.text):
        return bool(wanted) and _placed_signs(answer) == _placed_signs(alias) and _symbols(answer) == _symbols(alias)
    return bool(wanted) and _LOOSE_SIGN.findall("".join(answer.gaps)) == _LOOSE_SIGN.findall("".join(alias.gaps))


def _is_a_name(alias: Words, terms: Terms) -> bool:
    """Its last s is no plural: Adam is not Adams."""
    is_titled = alias.text[-1:].islower() and alias.written[-1][0].isupper()
    return is_titled and (len(alias.key) > 1 or terms.asks(r"<who>|\b(?:sur|last |first )name"))


def _placed_signs(words: Words) -> list[tuple[int, str]]:
    return [(at, sign) for at, gap in enumerate(words.gaps) for sign in _ANY_SIGN.findall(gap)]


def _symbols(words: Words) -> list[str]:
    """In math a letter keeps its case, and an "a" is no article."""
    return [each for each in words.written if len(each) == 1 and each.isascii() and each.isalpha()]


def _has_the_items(answer: Words, alias: Words) -> bool:
    """Names joined by "and", or by "or", may come in any order."""
    if {"and", "or"}.isdisjoint(alias.words) or ("or" in alias.words) != ("or" in answer.words):
        return False
    if len(alias.text) > 300 or re.search(r"[\d\[(<>;]|\b(?:is|are|then)\b", alias.text):
        return False
    if alias.words.count("and") > 1 or re.search(r" and .*, ", alias.text):
        return False  # some join the words of one item
    return items(answer) == items(alias)


def _contradiction(passage: Passage, alias: Words) -> Finding | None:
    """ "Invalid" and "it is not valid" for "it is valid", or another of the answers that the question offers."""
    given, wanted = passage.words.key, alias.key
    if not (given and wanted) or given == wanted:
        return None
    short, long = sorted((given, wanted), key=lambda key: len(" ".join(key)))
    has_a_prefix = len(long) == len(short) == 1 and without_denial(long[0]) == short[0]
    at = Prefix.similarity(short, long) if len(long) == len(short) + 1 else -1
    is_denied = at >= 0 and long[at + 1 :] == short[at:] and long[at] in passage.language.words("not")
    # "No, it is false" says "it is false", "No. 3" says 3, and "whether or not" says "whether".
    if has_a_prefix or (
        is_denied and (long[at] != "no" or (len(long) <= 3 and not long[-1].isdigit())) and "or" not in long
    ):
        return different(f'"{passage.words.text[:80]}" is the opposite of "{alias.text[:80]}"')
    if " or " in passage.question and len(long) <= 3 and not set(given) & set(wanted):
        offered = re.search(r"(?:[\w'\"-]+, ){0,6}[\w'\"-]+,? or [\w'\"-]+(?=\W*$)", passage.question[-300:])
        if offered and {*given, *wanted} <= set(words_of(offered[0]).words):
            return different(f'the question offers both, and the answer is "{passage.words.text}"')
    return None


def _stated(passage: Passage, aliases: Sequence[Words], terms: Terms) -> Iterator[tuple[int, int]]:
    """Where a reference stands word for word around the answer's first new word."""
    if not passage.claim:
        return
    words = passage.words.words
    opening = {singular(words[at]) for at in passage.claim[:3]}
    for index, alias in enumerate(aliases):
        if opening.isdisjoint(map(singular, alias.words)):
            continue
        for form in _forms(alias, passage) if index < _MAX_SHORTENED else (alias.words,):
            wanted = [singular(word) for word in form[form[0] in ARTICLES and form[1:2] not in ([], ["is"], ["and"]) :]]
            for start in range(
                max(0, passage.claim[0] - len(wanted)), passage.claim[min(2, len(passage.claim) - 1)] + 1
            ):
                if (
                    words[start][0] == wanted[0][0]
                    and [singular(w) for w in words[start : start + len(wanted)]] == wanted
                    and (words[start + len(wanted) - 1] == form[-1] or not _is_a_name(alias, terms))
                ):
                    yield start, start + len(wanted)


def _forms(alias: Words, passage: Passage) -> Iterator[list[str]]:
    """The reference, and the shorter ways to write it that say no less."""
    if not re.search(r"[^\W\d]{3}|[^\x00-\x7f]", alias.text) or _LOOSE_SIGN.search(alias.text) or "=" in alias.text:
        return
    if _HAS_MATH.match(alias.text):
        return
    yield alias.words
    # "copper (Cu)" is copper, but "iron (III)" is more than iron.
    if (
        (remark := _REMARK.fullmatch(alias.text))
        and not _SAYS_MORE.search(remark[2].strip())
        and words_of(remark[1]).words
    ):
        alias = words_of(remark[1])
        yield alias.words
    if len(alias.words) > 2 and alias.words[0] in passage.language.words("titles") and alias.text.istitle():
        yield alias.words[1:]
    # "Which river?" is answered by "Missouri" as well as by "Missouri River".
    if len(alias.words) > 1 and alias.words[-1] in map(str.lower, _HEAD_NOUN.findall(passage.question)[-2:]):
        yield alias.words[:-1]
