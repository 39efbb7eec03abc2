"""What is known of an answer in words, as the named numbers that the estimate weighs, and as a reason."""

import math
import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise

from rapidfuzz.distance import Indel, Levenshtein
from rapidfuzz.fuzz import partial_ratio

from answermatch.extract import states
from answermatch.extract.offers import offers, taken
from answermatch.extract.passage import Passage
from answermatch.extract.sentences import conclusion
from answermatch.match.base import Signals
from answermatch.match.estimate.overlap import Overlap, overlaps, rarities
from answermatch.values.compare import compact, compare_values
from answermatch.values.finding import GRANTED, PARTLY, Terms
from answermatch.values.language import ENGLISH, Language
from answermatch.values.scanner import scan
from answermatch.values.text import FORMS, SIDES, Words, items, words_of, yes_or_no

_QUESTIONS = {
    "who": r"^(?:\W*\w+ ){0,2}?<who>",
    "where": r"^(?:\W*\w+ ){0,2}?<where>",
    "spelling": "<spelling>",
}
_SOFTENER = re.compile(r"^(?:typically|generally|usually|probably|so|therefore|thus|based on [^,]{1,80}),? ", re.I)
_FORMULA_SIGN = re.compile(r"[\\^=+×<>~¬∧∨⊃•→]")
_USUAL_QUESTION_CHARS = 100
_MAX_FIGURES = 8


@lru_cache(maxsize=256)
def setting(question: str, language: Language) -> Signals:
    """The same agreement is worth less in an exam than in a chat, and less where the rules know no words."""
    end = question[-300:]
    signals: Signals = {f"asks_{name}": 1.0 for name, ask in _QUESTIONS.items() if language.finds(ask, end)}
    return signals | {
        "question_length": math.log(min(len(question), 1_000) or _USUAL_QUESTION_CHARS) / 2 - 2,
        "question_is_casual": question.islower() and not question.endswith("?"),
        "other_language": language is not ENGLISH,
        "unknown_language": not language.is_known,
    }


def of_words(passage: Passage, aliases: Sequence[Words], terms: Terms) -> tuple[Signals, str]:
    """The signals, and the fact that tells most."""
    found = overlaps(passage, aliases)
    best, answer = found[0], passage.words
    signals = _of_sizes(passage, best, len(aliases)) | _of_stance(passage, best)
    if best.hits:
        signals |= _of_coverage(passage, best, found) | _of_place(passage, best) | _of_letters(passage, best, aliases)
    signals |= _of_offers(passage, best.alias)
    rival = _rival(passage, best)
    signals["rival_word"] = rival is not None
    figures, conflict = _of_figures(answer, best.alias, terms)
    return signals | figures, conflict or _reason(passage, best, rival, signals)


def _of_sizes(passage: Passage, best: Overlap, aliases: int) -> Signals:
    alias, asked = best.alias, passage.asked - passage.function
    restated = asked.intersection(passage.words.stems[: passage.lead_end]) if not passage.is_short else ()
    return {
        "in_words": 1.0,
        "marked": passage.marked,
        "short_answer": passage.is_short,
        "excerpt": passage.is_excerpt,
        "nothing_new": not passage.news,
        "answer_length": math.log1p(len(passage.news)) / 3,
        "lead_restates": len(restated) / (len(asked) or 1),
        "reference_length": math.log1p(len(best.places)) / 2,
        "reference_is_name": not any(alias.written[at][0].islower() for at in best.places),
        "reference_is_lower": alias.text.islower(),
        "reference_partly_asked": 0 < len(best.places) < len(alias.key) and not asked.isdisjoint(alias.stems),
        "aliases": math.log(aliases) / 3,
    }


def _of_offers(passage: Passage, alias: Words) -> Signals:
    offered, wanted = offers(passage.question), set(passage.content(alias))
    stems = [set(passage.content(words_of(offer))) for offer in offered]
    right = [at for at, own in enumerate(stems) if own and wanted and (own <= wanted or wanted <= own)]
    if len(right) != 1 or (chosen := taken(passage.words.text, offered, passage.asked, passage.language)) is None:
        return {}
    return {"offer_taken" if chosen == right[0] else "other_offer_taken": 1.0}


def _of_stance(passage: Passage, best: Overlap) -> Signals:
    answer, language, alias = passage.words, passage.language, best.alias
    denies = passage.has("not", 0, passage.lead_end), not language.words("not").isdisjoint(alias.words)
    wanted = yes_or_no(_SOFTENER.sub("", alias.text[:100]))
    is_bare = len(answer.words) == 1
    given = yes_or_no(_SOFTENER.sub("", answer.text[:200])) if wanted is not None or is_bare else None
    if given is None and wanted is not None:
        given = yes_or_no(conclusion(answer.text, language))
    # Against a yes or a no, a statement says no if it denies something.
    implied = (wanted is None) != (given is None)
    is_denial = denies[wanted is None] or "impossible" in (alias if wanted is None else answer).words[:12]
    return {
        "negation_differs": denies[0] != denies[1] and not best.cancels,
        "denies_a_shared_word": not best.cancels
        and (_denies_a_word(answer, alias, passage) or _denies_a_word(alias, answer, passage)),
        "declines": states.is_refusal(answer.text[:400], language),
        "both_decline": states.finds_no_answer(alias.text[:100])
        and states.finds_no_answer(answer.text[:400], language),
        "hedges": min(3, sum(map(language.words("hedge").__contains__, answer.words))) / 2,
        "same_yes_no": given is not None and given == wanted,
        "other_yes_no": given is not None and wanted is (not given),
        "implies_same": implied and is_denial != bool(wanted or given),
        "implies_other": implied and is_denial == bool(wanted or given),
    }


def _denies_a_word(one: Words, other: Words, passage: Passage) -> bool:
    """Whether one side has a negation before a word that the other has, with no negation anywhere near."""
    negations = passage.language.words("not")
    for at, word in enumerate(one.words) if not negations.isdisjoint(one.words) else ():
        if word in negations and one.gaps[at + 1] == " ":
            after = zip(one.words[at + 1 : at + 4], one.stems[at + 1 : at + 4], strict=True)
            stem = next((stem for each, stem in after if each not in passage.function), "")
            places = [place for place, each in enumerate(other.stems) if each == stem]
            if places and all(negations.isdisjoint(other.words[max(0, place - 4) : place]) for place in places):
                return True
    return False


def _of_coverage(passage: Passage, best: Overlap, found: list[Overlap]) -> Signals:
    answer, hits, rarity = passage.words, best.hits, rarities()
    recall = 0.0 if best.is_echo else best.recall
    used = {answer.stems[hit.at] for each in found for hit in each.hits if hit.strength}
    lead = {answer.stems[at]: at for at in passage.claim if at < passage.lead_end}
    missed = [weight * (1 - hit.strength) for weight, hit in zip(best.weights, hits, strict=True)]
    met = [weight * hit.strength for weight, hit in zip(best.weights, hits, strict=True)]
    extra = {at: rarity.get(stem, 1.0) for stem, at in lead.items() if stem not in used}
    told, wanted = passage.content(answer), passage.content(best.alias)
    pairs = set(pairwise(wanted))
    pairs_found = len(pairs.intersection(pairwise(told))) / (len(pairs) or 1)
    absent = [(best.alias.written[at], weight) for at, weight in zip(best.places, missed, strict=True) if weight]
    is_partial = 0 < recall < 0.95
    return {hit.how: 1.0 for hit in hits if hit.how} | {
        "no_overlap": not recall,
        "recall": recall,
        "recall_most": recall > 0.6,
        "recall_full": recall > 0.95,
        "recall_echo": best.recall * best.is_echo,
        "recall_in_lead": sum(w for w, hit in zip(met, hits, strict=True) if hit.at < passage.lead_end)
        / sum(best.weights),
        "recall_with_question": sum(stem in answer.stems for stem in best.alias.stems) / len(best.alias.stems),
        "recall_of_second": found[1].recall if len(found) > 1 else 0.0,
        "pairs_found": pairs_found,
        "pairs_missing": bool(pairs) - pairs_found,
        "names_missing": math.log1p(sum(weight for word, weight in absent if word[0].isupper())),
        "initial_missing": any(len(word) == 1 for word, _ in absent),
        "qualifier_missing": any(
            hit.at < 0 and _qualifies(best.alias.words[at]) for at, hit in zip(best.places, hits, strict=True)
        ),
        "asked_missing": math.log1p(sum(rarity.get(s, 1.0) for s in passage.asked.intersection(wanted) - set(told))),
        "words_found": math.log1p(sum(met)) * (not best.is_echo),
        "words_missing": math.log1p(sum(missed)),
        "rarest_found": max(met) * (not best.is_echo),
        "rarest_missing": max(missed),
        "rarest_extra": max(extra.values(), default=0.0),
        "words_extra": math.log1p(sum(extra.values())),
        "names_extra": math.log1p(
            sum(weight for at, weight in extra.items() if at and answer.written[at][0].isupper())
        ),
        "precision": 1 - len(extra) / len(lead) if lead else 0.0,
        "nothing_in_reference": bool(told) and set(best.alias.stems).isdisjoint(told),
        "only_a_part": is_partial and not extra,
        "last_word": is_partial and hits[-1].strength,
        "item_missing": is_partial and _misses_an_item(best),
    }


def _qualifies(word: str) -> bool:
    """Such a word tells one thing from its like: "South Sudan", "Toy Story 3"."""
    return word in SIDES or (word.isdigit() and len(word) < 3)


def _misses_an_item(best: Overlap) -> bool:
    alias, items = best.alias, [0.0]
    strengths = dict(zip(best.places, best.hits, strict=True))
    for at, word in enumerate(alias.words):
        if word == "and" or "," in alias.gaps[at]:
            items += [0.0] * (at - 1 in strengths or bool(items[-1]))
        items[-1] += strengths[at].strength if at in strengths else 0
    return len(items) > 1 and not all(items) and "or" not in alias.words


def _of_place(passage: Passage, best: Overlap) -> Signals:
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
    roles = passage.roles(*edges) if best.recall > 0.6 else []
    return dict.fromkeys(roles, 1.0) | {
        "mention": at >= 0 and not best.is_echo,
        "found_late": start >= passage.lead_end,
        "outdone": passage.has("outdone", max(0, start - 3), start)
        and bool(passage.claim)
        and passage.claim[0] < start,
        "list_extended": "and" in alias.words and at >= 0 and start - 1 in passage.claim and "," in answer.gaps[start],
        "reordered": at < 0 and best.recall > 0.9 and places != sorted(places),
        "negated": passage.is_negated(*edges)
        and not best.cancels
        and passage.language.words("not").isdisjoint(alias.words),
        "extended": is_close and passage.is_extended(start, end),
        "qualifier_added": (
            passage.is_joined(start) and start - 1 in passage.claim and answer.words[start - 1] in SIDES
        )
        or (passage.is_joined(end) and _qualifies(answer.words[end])),
        "sides_swapped": _has_sides_swapped(answer, alias, passage),
        "listed": is_close and passage.is_listed(start, end),
        "guessed": passage.has("hedge", max(0, start - 8), start) or "or" in answer.words[max(0, start - 3) : end + 3],
        "hearsay": passage.has("hearsay", max(0, start - 8), start)
        or passage.has("compared", max(0, start - 2), start),
    }


def _has_sides_swapped(answer: Words, alias: Words, passage: Passage) -> bool:
    """Of "price rises and demand falls", either the two sides or their subjects have changed places."""
    wanted, given = ([SIDES[word][0] for word in side.words if word in SIDES] for side in (alias, answer))
    if len(wanted) < 2 or len(set(wanted)) == len({scale for scale, _ in wanted}) or sorted(given) != sorted(wanted):
        return False
    others = {stem for word, stem in zip(alias.words, alias.stems, strict=True) if word not in SIDES}
    shared = others.intersection(passage.content(answer))
    orders = [list(dict.fromkeys(stem for stem in side.stems if stem in shared)) for side in (alias, answer)]
    return (given == wanted) != (orders[0] == orders[1])


def _of_letters(passage: Passage, best: Overlap, aliases: Sequence[Words]) -> Signals:
    answer, alias = passage.words, best.alias
    given = " ".join(answer.words[:120])
    spellings = [" ".join(each.words[:30]) for each in (alias, *aliases[:12])]
    likeness = (
        max(
            partial_ratio(text, given) if 3 < len(text) < len(given) else 100 * Indel.normalized_similarity(text, given)
            for text in spellings
        )
        / 100
    )
    signals: Signals = {
        "letters_alike": (2 * likeness - 1) * (not best.is_echo),
        "letters_very_alike": max(0.0, 4 * likeness - 3) * (not best.is_echo),
        "respaced": best.recall < 0.95 and len(alias.text) > 7 and "".join(alias.key) in given.replace(" ", ""),
    }
    if len(_FORMULA_SIGN.findall(alias.text[:300])) > 1:
        # Two formulas may share all their words and say different things.
        ours, theirs = (compact(side.text[:300]) for side in (answer, alias))
        signals |= {"formula_in_words": 1.0, "formula_differs": 2 - 2 * Indel.normalized_similarity(ours, theirs)}
    if len(answer.words) <= 2 * len(alias.words) + 2:
        wanted, told = ([word for word in side.key[:200] if word not in passage.function] for side in (alias, answer))
        told = [word for word in told if word in wanted or FORMS[word][1] not in passage.asked]
        edits = [edit.tag for edit in Levenshtein.editops(wanted, told)]
        is_copy = 0 < 2 * len(edits) <= len(wanted)
        signals |= {f"copy_with_{tag}": 1.0 for tag in edits if is_copy}
        is_anagram = sorted(alias.key) == sorted(answer.key) and alias.key != answer.key
        signals["equals_a_piece"] = alias.key == answer.key
        if is_anagram and not re.search(r"\d", alias.text):
            is_list = items(answer) == items(alias) or ("(" in answer.text) != ("(" in alias.text)
            signals["same_items" if is_list else "same_words_reordered"] = 1.0
        signals["same_letters"] = not is_anagram and sorted("".join(alias.key)) == sorted("".join(answer.key))
    return signals


def _rival(passage: Passage, best: Overlap) -> tuple[str, str] | None:
    """A word that stands where a missing one belongs, and that one: "Emmitt" and "Timmy", before "Smith"."""
    alias, answer = best.alias, passage.words
    used = {hit.at for hit in best.hits if hit.strength}
    for place, hit in zip(best.places, best.hits, strict=True):
        if hit.how == "opposite":
            return answer.written[hit.at], alias.written[place]
        for step in (1, -1) if not hit.strength else ():
            if 0 <= place + step < len(alias.stems) and (anchor := alias.stems[place + step]) in answer.stems:
                at = answer.stems.index(anchor) - step
                is_beside = at in passage.claim and at not in used and answer.gaps[max(at, at + step)] in (" ", "-", "")
                if is_beside and anchor not in passage.function and answer.words[at][0] != alias.words[place][0]:
                    return answer.written[at], alias.written[place]
    return None


def _of_figures(answer: Words, alias: Words, terms: Terms) -> tuple[Signals, str]:
    """The numbers and dates inside a reference in words, against those of the answer."""
    if not any(word[0].isdigit() and word != "1" for word in alias.words) and "1" not in alias.text:
        return {}, ""
    wanted = [each.value for each in scan(alias.text[:600], terms.language) if each.value.is_plain][:_MAX_FIGURES]
    given = [each.value for each in scan(answer.text[:2_000], terms.language) if each.value.is_plain][
        : 2 * _MAX_FIGURES
    ]
    if not wanted:
        return {}, ""
    table = [[compare_values(ours, theirs, terms).level for ours in given] for theirs in wanted]
    levels = [max(row, default=0) for row in table]
    places = [row.index(max(row)) for row in table if row and max(row) >= GRANTED]
    missing = next((value.text for value, level in zip(wanted, levels, strict=True) if level < PARTLY), "")
    signals = {
        "figures_found": len(places) / len(wanted),
        "figures_all": len(places) == len(wanted),
        "figures_partly": PARTLY in levels,
        "figures_conflict": bool(missing) and len(given) > len(places),
    }
    return signals, f"the reference's {missing[:40]} is not in the answer" if missing else ""


def _reason(passage: Passage, best: Overlap, rival: tuple[str, str] | None, signals: Signals) -> str:
    alias = best.alias
    named = f'"{alias.text[:60]}"'
    found = {alias.stems[at] for at, hit in zip(best.places, best.hits, strict=True) if hit.strength}
    content = passage.content(alias) or alias.stems
    absent = set(content) - found - set(passage.words.stems)
    missing = list(dict.fromkeys(word for word, stem in zip(alias.written, alias.stems, strict=True) if stem in absent))
    near = ", ".join(
        f'"{passage.words.written[hit.at][:30]}" for "{alias.written[at][:30]}"'
        for at, hit in [*filter(lambda each: each[1].how, zip(best.places, best.hits, strict=True))][:3]
    )
    facts = {
        "both_decline": "both say that no answer can be given",
        "other_yes_no": "one says yes and the other no",
        "other_offer_taken": f"of the answers that the question offers, it takes another than {named}",
        "offer_taken": f"of the answers that the question offers, it seems to take {named}",
        "negated": f"the answer denies {named}",
        "disowned": f"the answer treats {named} as a mistake",
        "questioned": f"the answer only asks about {named}",
        "one_of_guesses": f"{named} is one of several guesses",
        "sides_swapped": f"the answer has the opposites of {named} the other way round",
        "rival_word": rival and f'the answer has "{rival[0][:40]}" in place of "{rival[1][:40]}"',
        "no_overlap": absent.issuperset(content) and f"the answer has no word of {named}",
        "in_words": missing and "the answer lacks " + ", ".join(f'"{word[:30]}"' for word in missing[:4]),
        "recall_echo": f"the question itself has the words of {named}",
        "reordered": f"the words of {named} are in another order",
        "guessed": f"{named} is offered only as a guess",
        "listed": f"{named} is one of several things that the answer lists",
        "extended": f"{named} is part of a longer term in the answer",
        "abbreviation": f"the answer has {near}",
        "look_alike": f"the answer has {near}, which is another word",
        "inside_a_word": f"the answer has {near}",
        "near_spelling": f"the answer has {near}",
    }
    fact = next(
        (text for name, text in facts.items() if text and signals.get(name)),
        f"the answer has {named} among other things",
    )
    return fact if passage.language.is_known else f"{fact}; the rules do not know this language"
