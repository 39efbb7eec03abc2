"""Words that only say which thing is meant: a remark in brackets, a foil, or the region that a place is in."""

import re

from answermatch.extract.passage import Passage
from answermatch.match.estimate.overlap import Overlap
from answermatch.values.places import address_end
from answermatch.values.text import words_of

_REMARK = re.compile(r"[\"”*]{0,2} \([^()]{1,120}\)")
_NAMED_AGAIN = re.compile(r"\S++(?: [^\s(]\S*+){0,3} \((.{1,200})\)")
_CASTS_DOUBT = r"<or>|<not>|<hedge>|<but>|<wrong>|\b(?:only|except|unless|if)\b|\?|\((?:[ivx]+|[a-z] )\W"


def without_gloss(passage: Passage, best: Overlap) -> str:
    """The answer, without what glosses the words that match the reference."""
    words = passage.words
    places = [hit.at for hit in best.hits if hit.strength]
    if len(places) < len(best.hits) or not places:
        return words.text
    if (named := _NAMED_AGAIN.fullmatch(words.text)) and words_of(named[1]).key == best.alias.key:
        return named[1]
    last = max(places) + 1
    if passage.foils and passage.is_short and set(passage.claim) == set(places):
        return words.text[slice(*words.span(min(places), last))]
    while words.gaps[last] == " " and words.stems[last : last + 1] == best.alias.stems[-1:]:
        last += 1
    if not words.gaps[last].strip():
        return words.text
    start, end = words.span(min(places), last)
    if passage.is_short and words.text.endswith(" (", 0, start) and words.text[end:] == ")":
        return words.text[start:end]  # the reference glosses another name
    remark = _REMARK.match(words.text, end)
    if remark and not passage.language.finds(_CASTS_DOUBT, remark[0]):
        return words.text[:end] + words.text[remark.end() :]
    return words.text[:end] + words.text[address_end(words.text[start:end], words.text, end) :]


def lacks_only_the_region(best: Overlap) -> bool:
    alias = best.alias
    place, comma, _ = alias.text.partition(", ")
    if not comma:
        return False
    count = alias.count_before(len(place))
    has_the_place = all(hit.strength for at, hit in zip(best.places, best.hits, strict=True) if at < count)
    return best.places[0] < count and has_the_place and address_end(place, alias.text, len(place)) > len(place)
