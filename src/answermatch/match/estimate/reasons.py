"""The fact that tells most about an answer in words."""

from collections.abc import Iterator

from answermatch.extract.passage import Passage
from answermatch.match.base import Signals
from answermatch.match.estimate.codes import codes
from answermatch.match.estimate.overlap import Overlap
from answermatch.values.text import Words

_OF_STANCE = {
    "both_decline": "both say that no answer can be given",
    "other_yes_no": "one says yes and the other no",
    "other_offer_taken": "of the answers that the question offers, it takes another than {}",
    "offer_taken": "of the answers that the question offers, it seems to take {}",
    "negated": "the answer denies {}",
    "disowned": "the answer treats {} as a mistake",
    "only_related": "the answer names something by its relation to {}",
    "foil": "the answer sets {} against what it claims",
    "questioned": "the answer only asks about {}",
    "or_another_name": "the answer offers another name beside {}",
    "name_in_pieces": "the words of {} belong to different names in the answer",
    "one_of_guesses": "{} is one of several guesses",
    "sides_swapped": "the answer has the parts of {} the other way round",
}
_OF_PLACE = {
    "stands_back": "the answer has {}, but other words in it are more likely its answer",
    "recall_echo": "the question itself has the words of {}",
    "after_headline": "the answer opens with another, and has {} only after it",
    "reordered": "the words of {} are in another order",
    "guessed": "{} is offered only as a guess",
    "listed": "{} is one of several things that the answer lists",
    "extended": "{} is part of a longer term in the answer",
    "in_words": "the answer has {} among other things",
}


def reason(passage: Passage, best: Overlap, rival: tuple[str, str] | None, signals: Signals) -> str:
    named = f'"{best.alias.text[:60]}"'
    fact = (
        _first(_OF_STANCE, signals, named)
        or (rival and f'the answer has "{rival[0][:40]}" in place of "{rival[1][:40]}"')
        or _missing(passage, best, named)
        or _inexact(passage, best)
        or _first(_OF_PLACE, signals, named)
    )
    return fact if passage.language.is_known else f"{fact}; the rules do not know this language"


def _first(facts: dict[str, str], signals: Signals, named: str) -> str:
    return next((fact.format(named) for name, fact in facts.items() if signals.get(name)), "")


def _missing(passage: Passage, best: Overlap, named: str) -> str:
    alias = best.alias
    found = [alias.stems[at] for at, hit in zip(best.places, best.hits, strict=True) if hit.strength]
    content = set(passage.content(alias) or alias.stems)
    absent = content.difference(found, passage.words.stems)
    if absent == content:
        return f"the answer has no word of {named}"
    absent = absent - passage.asked or absent
    words = {f'"{word[:30]}"': None for word, stem in zip(alias.written, alias.stems, strict=True) if stem in absent}
    return f"the answer lacks {', '.join(list(words)[:4])}" if words else ""


def _inexact(passage: Passage, best: Overlap) -> str:
    pairs = [
        f'"{passage.words.written[hit.at][:30]}" for "{best.alias.written[at][:30]}"'
        for at, hit in zip(best.places, best.hits, strict=True)
        if hit.how
    ]
    return f"the answer has {', '.join(pairs[:3])}" if pairs else ""


def _whole(words: Words, at: int) -> str:
    """The word with the rest of its code, if it is part of one."""
    return "".join(words.written[each] for each in next((own for own in codes(words).values() if at in own), [at]))


def rival_of(passage: Passage, best: Overlap) -> tuple[str, str] | None:
    """A word that stands where a missing one belongs, and that one: "Emmitt" and "Timmy", before "Smith"."""
    alias, answer = best.alias, passage.words
    used = {hit.at for hit in best.hits if hit.strength}
    for place, hit in zip(best.places, best.hits, strict=True):
        if hit.how == "opposite":
            return _whole(answer, hit.at), _whole(alias, place)
        for at in () if hit.strength else _in_its_place(passage, alias, place):
            may_be_a_nickname = answer.written[at][0] == alias.written[place][0] != alias.words[place][0]
            is_new = at in passage.claim and at not in used
            if is_new and not (may_be_a_nickname or (at + 1 in used and _is_a_title(answer, at, alias.written[place]))):
                return answer.written[at], alias.written[place]
    return None


def _is_a_title(answer: Words, at: int, missing: str) -> bool:
    """The "singer" of "singer Dylan" is no other first name."""
    return missing.istitle() and answer.written[at].islower() and answer.written[at + 1].istitle()


def _in_its_place(passage: Passage, alias: Words, place: int) -> Iterator[int]:
    """The answer's words that stand by a neighbour of the reference's word, on the same side."""
    answer = passage.words
    for near in (each for each in (place + 1, place - 1) if 0 <= each < len(alias.stems)):
        is_bound = alias.gaps[max(place, near)] == "-"
        if (stem := alias.stems[near]) in answer.stems and (is_bound or stem not in passage.function):
            anchors = (at for at, each in enumerate(answer.stems) if each == stem)
            places = (at + place - near for at in anchors if answer.gaps[at + (place > near)] in (" ", "-", ""))
            yield from (at for at in places if 0 <= at < len(answer.stems))
