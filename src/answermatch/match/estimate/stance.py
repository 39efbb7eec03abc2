"""How an answer in words stands by the reference: where it has it, in what role, and whether it denies it."""

import math
import re

from answermatch.extract import states
from answermatch.extract.offers import offers, taken
from answermatch.extract.passage import Passage
from answermatch.extract.phrases import has_premises, may_go_on, odds_of
from answermatch.extract.question import asked
from answermatch.extract.truth import is_reversed, truth_of
from answermatch.match.base import Signals
from answermatch.match.estimate.overlap import PHRASE_WORDS, Overlap
from answermatch.values.arrangements import ends_misassigned
from answermatch.values.text import SIDES, Words, opposite, words_of, yes_or_no

_ASKS_WHETHER = r"(?:^|[.,:;?\n]\W*)<auxiliary>|whether|true or false|yes or no|determine if"
_MOST_LEAD, _OFFER_WORDS = 4, 1
_SOFTENER = re.compile(r"^(?:typically|generally|usually|probably|so|therefore|thus|based on [^,]{1,80}),? ", re.I)


def of_stance(passage: Passage, best: Overlap) -> Signals:
    answer, language, alias = passage.words, passage.language, best.alias
    if _lists_its_opposite(answer, alias):
        return {"one_of_guesses": 1.0}
    denies = _denies(passage, best), not language.words("not").isdisjoint(alias.words)
    wanted = yes_or_no(_SOFTENER.sub("", alias.text[:100]))
    is_bare = len(answer.words) == 1
    given = yes_or_no(_SOFTENER.sub("", answer.text[:200])) if wanted is not None or is_bare else None
    if given is not None and not passage.is_short and is_reversed(answer.text, given, language):
        given = None
    # Against a yes or a no, a statement says no if it denies something.
    implied = None
    if given is None and wanted is not None:
        truth = truth_of(passage, is_value=alias.words[0] in ("true", "false"))
        implied = None if truth is None else truth == wanted
    elif given is not None and wanted is None and language.finds(_ASKS_WHETHER, passage.question[-300:]):
        implied = given != (denies[1] or not language.words("denies").isdisjoint(alias.words[:12]))
    declines = states.is_refusal(opening := answer.text[:400], language) and not states.is_only_unsure(
        opening, language
    )
    return {
        "negation_differs": denies[0] != denies[1] and not best.cancels and None in (given, wanted),
        "denies_a_shared_word": not best.cancels
        and (_denies_a_word(answer, alias, passage) or _denies_a_word(alias, answer, passage)),
        "declines": declines,
        "both_decline": states.finds_no_answer(alias.text[:100])
        and (declines or states.finds_no_answer(answer.text[:400])),
        "hedges": min(3, sum(map(language.words("hedge").__contains__, answer.words))) / 2,
        "same_yes_no": given is not None and given == wanted,
        "other_yes_no": given is not None and wanted is (not given),
        "implies_same": implied is True,
        "implies_other": implied is False,
    }


def _lists_its_opposite(answer: Words, alias: Words) -> bool:
    """As "True, False" and "rises, falls" do."""
    if len(answer.key) != 2 or len(alias.key) != 1 or alias.key[0] not in answer.key or "," not in answer.text:
        return False
    truths = {yes_or_no(word, whole=True) for word in answer.key}
    return truths == {True, False} or opposite({answer.key[0]}, {answer.key[1]}) is not None


def _denies(passage: Passage, best: Overlap) -> bool:
    """Whether its lead has a negation, other than of a foil beside the reference."""
    negations, words = passage.language.words("not"), passage.words.words[: passage.lead_end]
    if negations.isdisjoint(words):
        return False
    is_beside_foils = best.recall > 0.9 and passage.foils.isdisjoint(hit.at for hit in best.hits)
    return any(word in negations and not (is_beside_foils and at in passage.foils) for at, word in enumerate(words))


def _denies_a_word(one: Words, other: Words, passage: Passage) -> bool:
    """Whether one side has a negation before a word that the other has, with no negation anywhere near."""
    negations = passage.language.words("not")
    for at, word in enumerate(one.words) if not negations.isdisjoint(one.words) else ():
        if word in negations and one.gaps[at + 1] == " " and not (one is passage.words and at in passage.foils):
            after = zip(one.words[at + 1 : at + 4], one.stems[at + 1 : at + 4], strict=True)
            stem = next((stem for each, stem in after if each not in passage.function), "")
            places = [place for place, each in enumerate(other.stems) if each == stem]
            if places and all(negations.isdisjoint(other.words[max(0, place - 4) : place]) for place in places):
                return True
    return False


def of_offers(passage: Passage, alias: Words) -> Signals:
    offered, wanted = offers(passage.question), set(passage.content(alias))
    stems = [set(passage.content(words_of(offer))) for offer in offered]
    right = [at for at, own in enumerate(stems) if own and wanted and (own <= wanted or wanted <= own)]
    if len(right) != 1 or (chosen := taken(passage.words.text, offered, passage.asked, passage.language)) is None:
        return {}
    if chosen != right[0]:
        return {"other_offer_taken": 1.0}
    says_more = all(len(set(passage.content(side)) - stems[chosen]) > _OFFER_WORDS for side in (alias, passage.words))
    return {} if says_more and passage.is_short else {"offer_taken": 1.0}


def of_prominence(passage: Passage, best: Overlap) -> Signals:
    """How likely it is that the phrases with the reference's words are the ones that answer."""
    places = [hit.at for hit in best.hits if hit.strength]
    # To a plain question, people take a mention anywhere in the clause that answers for the answer.
    is_working = has_premises(passage) or passage.has("so", 1, len(passage.words.words))
    is_in_lead = min(places) < passage.lead_end and not best.is_echo
    is_a_term = passage.question and len(best.alias.words) <= PHRASE_WORDS
    follows_a_claim = is_a_term and passage.claim and passage.is_broken(passage.claim[0], min(places))
    is_contested = is_working or follows_a_claim or passage.opens_with_a_setting
    if is_in_lead and not (is_contested or may_go_on(passage, min(places), max(places) + 1)):
        return {"stands_first": passage.claim[:1] == [min(places)] and round(best.recall, 1)}
    own, others = odds_of(passage, {passage.words.stems[at] for at in places})
    if not (own and others):
        return {}
    lead = max(-_MOST_LEAD, min(_MOST_LEAD, math.log(max(own) / max(others)))) / 2
    signals = {"prominence": sum(own) / sum(own + others), "stands_out": max(0, lead), "stands_back": max(0, -lead)}
    signals["stands_back_in_the_lead"] = max(0, -lead) * is_in_lead
    if passage.named >= set(best.alias.stems):  # where the question has the candidates, a mention says nothing
        signals |= {"given_stands_out": lead > 0, "given_stands_back": lead < 0}
    return {name: round(value * best.recall, 2) for name, value in signals.items()}


def of_place(passage: Passage, best: Overlap) -> Signals:
    """Where the reference's words stand in the answer, and in what role."""
    places = [hit.at for hit in best.hits if hit.strength]
    if not places:
        return {}
    answer, alias = passage.words, best.alias
    wanted = " ".join(alias.stems[best.places[0] : best.places[-1] + 1])
    whole = f" {' '.join(answer.stems)} "
    at = whole.find(f" {wanted} ")
    start = whole.count(" ", 0, at) if at >= 0 else min(places)
    end = start + wanted.count(" ") + 1 if at >= 0 else max(places) + 1
    is_close = end - start <= len(alias.words) + 3 and all(hit.how != "abbreviation" for hit in best.hits)
    edges = max(0, start - best.places[0]), min(len(answer.words), end + len(alias.words) - 1 - best.places[-1])
    edges = edges if answer.stems[slice(*edges)] == alias.stems else (start, end)
    language = passage.language
    is_split = best.recall > 0.9 and end - start <= len(alias.words) + 1 and passage.has("not", start, end)
    is_negated = (is_split or passage.is_negated(*edges)) and not best.cancels
    is_a_denial = not language.words("not").isdisjoint(alias.words)
    is_negated &= not is_a_denial
    roles = passage.roles(*edges) if best.recall > 0.6 else []
    roles = [role for role in roles if role != "foil" or not is_a_denial]
    is_a_name = best.recall > 0.9 and len(alias.words) > 1 and all(map(str.istitle, alias.written))
    return dict.fromkeys(roles, 1.0) | {
        "or_another_name": is_a_name and "alternative" in roles and _has_a_name_beside(answer, *edges),
        "name_in_pieces": is_a_name and at < 0 and len(alias.words) == 2 and _is_in_pieces(passage, start, end),
        "mention": at >= 0 and not best.is_echo,
        "stands_last": at >= 0 and _ends_a_statement(passage, start, end),
        "after_headline": start >= passage.lead_end and passage.has_headline,
        "outdone": passage.has("outdone", max(0, start - 3), start)
        and bool(passage.claim)
        and passage.claim[0] < start,
        "only_related": _is_only_related(passage, *edges),
        "list_extended": at >= 0 and _has_a_further_item(passage, alias, *edges),
        "reordered": at < 0 and best.recall > 0.9 and places != sorted(places),
        "negated_as_asked" if is_negated and asked(passage.question, language).denies else "negated": is_negated,
        "extended": is_close and passage.is_extended(start, end),
        "describes_another": is_close and passage.is_joined(end),
        "qualifier_added": (
            passage.is_joined(start) and start - 1 in passage.claim and answer.words[start - 1] in SIDES
        )
        or (passage.is_joined(end) and qualifies(answer.words[end])),
        "sides_swapped": _has_sides_swapped(answer, alias, passage) or ends_misassigned(answer, alias, language),
        "listed": is_close and passage.is_listed(start, end),
        "guessed": passage.has("hedge", max(0, start - 8), start) or "or" in answer.words[max(0, start - 3) : end + 3],
    }


def _has_a_name_beside(answer: Words, start: int, end: int) -> bool:
    """Beyond an "or" before these words, or after them."""
    sides = (answer.written[max(0, start - 2) : start][::-1], answer.written[end : end + 2])
    return any(len(side) == 2 and side[0] == "or" and side[1].istitle() for side in sides)


def _is_in_pieces(passage: Passage, start: int, end: int) -> bool:
    """As Ann Lee is in "Ann Ford and Tom Lee", and is not in "Ann and Tom Lee"."""
    written = passage.words.written
    goes_on = end - start > 3 and written[start + 1].istitle() and passage.is_joined(start + 1)
    return goes_on and passage.is_broken(start, end - 1)


def _ends_a_statement(passage: Passage, start: int, end: int) -> bool:
    """In the clause that it began with, as in "Bleeding gums point to scurvy"."""
    first = passage.claim[0] if passage.claim else start
    return end == passage.lead_end and first < start - 1 and not passage.is_broken(first, start)


def _has_a_further_item(passage: Passage, alias: Words, start: int, end: int) -> bool:
    """Than a reference that is a list: before it, or at the end of a short answer."""
    gaps, is_joined = passage.words.gaps, "and" in alias.words
    is_before = is_joined and start - 1 in passage.claim and "," in gaps[start]
    is_after = end in passage.claim and "," in gaps[end] and len(gaps) - end < 4 and alias.text.islower()
    return is_before or (is_after and "," in alias.text)


def _is_only_related(passage: Passage, start: int, end: int) -> bool:
    """As in "the son of Ford" and "Ford's son"."""
    before = start - 2 - passage.has("articles", max(0, start - 1), start)
    places = [before] * (before >= 0 and passage.words.words[before + 1] == "of") + [end] * passage.is_joined(end)
    return any(at in passage.claim and passage.has("relations", at, at + 1) for at in places)


def _has_sides_swapped(answer: Words, alias: Words, passage: Passage) -> bool:
    """Of "price rises and demand falls", either the two sides or their subjects have changed places."""
    if SIDES.keys().isdisjoint(alias.words):
        return False
    wanted, given = ([SIDES[word][0] for word in side.words if word in SIDES] for side in (alias, answer))
    if len(wanted) < 2 or len(set(wanted)) == len({scale for scale, _ in wanted}) or sorted(given) != sorted(wanted):
        return False
    others = set(alias.stems_without(SIDES))
    shared = others.intersection(passage.content(answer))
    orders = [list(dict.fromkeys(stem for stem in side.stems if stem in shared)) for side in (alias, answer)]
    return (given == wanted) != (orders[0] == orders[1])


def qualifies(word: str) -> bool:
    """Such a word tells one thing from its like: "South Sudan", "Toy Story 3"."""
    return word in SIDES or (word.isdigit() and len(word) < 3)
