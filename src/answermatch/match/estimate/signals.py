"""What is known of an answer in words, as the named numbers that the estimate weighs."""

import math
import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise

from rapidfuzz.distance import Indel, Levenshtein
from rapidfuzz.fuzz import partial_ratio

from answermatch.extract.passage import Passage
from answermatch.extract.question import asked
from answermatch.match.base import Signals
from answermatch.match.estimate.figures import of_figures
from answermatch.match.estimate.glosses import lacks_only_the_region, without_gloss
from answermatch.match.estimate.overlap import Overlap, overlaps, rarities
from answermatch.match.estimate.reasons import reason, rival_of
from answermatch.match.estimate.stance import of_offers, of_place, of_prominence, of_stance, qualifies
from answermatch.values.finding import Terms
from answermatch.values.formulas import compact
from answermatch.values.language import ENGLISH, Language
from answermatch.values.text import FORMS, Words, items

_QUESTIONS = {
    "who": r"^(?:\W*\w+ ){0,2}?<who>",
    "where": r"^(?:\W*\w+ ){0,2}?<where>",
    "spelling": "<spelling>",
    "rewriting": "<rewriting>",
}
_FORMULA_SIGN = re.compile(r"[\\^=+×<>~¬∧∨⊃•→]")
_USUAL_QUESTION_CHARS = 100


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
    is_whole = found[0].alias in aliases and not found[0].is_echo
    if is_glossed := is_whole and (bare := without_gloss(passage, found[0])) != passage.words.text:
        passage = passage.again(Words(bare), passage.asked)
        found = overlaps(passage, aliases)
    figures, conflict, respelled = of_figures(passage, found[0].alias, terms)
    ask = _asked_in_context(passage, found[0])
    if ask is not None or respelled != passage.words.text:
        passage = passage.again(Words(respelled), passage.asked if ask is None else ask)
        found = overlaps(passage, aliases)
    best = found[0]
    signals = _of_sizes(passage, best, len(aliases)) | of_stance(passage, best)
    if best.hits:
        signals |= _of_coverage(passage, best, found) | of_place(passage, best) | _of_letters(passage, best, aliases)
    if " or " in passage.question and (offered := of_offers(passage, best.alias)):
        signals |= offered
    elif best.recall > 0.3 and not passage.is_short:
        signals |= of_prominence(passage, best)
    signals |= {"in_context": ask is not None, "glossed": is_glossed}
    rival = rival_of(passage, best)
    signals |= _of_rival(passage, best, *rival) if rival else {}
    return signals | figures, conflict or reason(passage, best, rival, signals)


def _of_rival(passage: Passage, best: Overlap, given: str, wanted: str) -> Signals:
    """Another word may be a synonym, but seldom in a name, or in a term that is otherwise there word for word."""
    term = " ".join(FORMS[given if word == wanted else word][1] for word in best.alias.written)
    is_sibling = len(best.alias.words) > 1 and f" {term} " in f" {' '.join(passage.words.stems)} "
    return {
        "rival_word": 1.0,
        "rival_name": given.istitle() and wanted.istitle(),
        "sibling_term": is_sibling,
        "sibling_among_words": is_sibling and not passage.is_short,
    }


def _asked_in_context(passage: Passage, best: Overlap) -> frozenset[str] | None:
    """The stems of the sentence that asks, if the question has the reference elsewhere, as a quoted passage does."""
    if not best.is_echo:
        return None
    ask = frozenset(asked(passage.question, passage.language).sentence.stems)
    return None if ask.issuperset(passage.content(best.alias)) else ask


def _of_sizes(passage: Passage, best: Overlap, aliases: int) -> Signals:
    alias, words, ask = best.alias, passage.words, passage.asked - passage.function
    restated = ask.intersection(words.stems[: passage.lead_end]) if not passage.is_short else ()
    return {
        "in_words": 1.0,
        "short_answer": passage.is_short,
        "one_sentence": not (passage.is_short or passage.is_excerpt) and words.sentence_end() == len(words.words),
        "excerpt": passage.is_excerpt,
        "nothing_new": not passage.news,
        "answer_length": math.log1p(len(passage.news)) / 3,
        "lead_restates": len(restated) / (len(ask) or 1),
        "reference_length": math.log1p(len(best.places)) / 2,
        "reference_is_name": not any(alias.written[at][0].islower() for at in best.places),
        "reference_is_lower": alias.text.islower(),
        "reference_partly_asked": 0 < len(best.places) < len(alias.key) and not ask.isdisjoint(alias.stems),
        "reference_restates": len(ask.intersection(alias.stems)) / (len(ask) or 1),
        "aliases": math.log(aliases) / 3,
    }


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
    lacks_a_region = is_partial and lacks_only_the_region(best)
    lacks_an_item = is_partial and not lacks_a_region and _misses_an_item(best)
    return {hit.how: 1.0 for hit in hits if hit.how} | {
        "no_overlap": not recall,
        "recall": recall,
        "recall_most": recall > 0.6,
        "recall_full": recall > 0.95,
        "recall_echo": best.recall * best.is_echo,
        "recall_in_lead": sum(w for w, hit in zip(met, hits, strict=True) if hit.at < passage.lead_end)
        / sum(best.weights),
        "recall_with_question": sum(map(answer.stems.__contains__, best.alias.stems)) / len(best.alias.stems),
        "recall_of_second": found[1].recall if len(found) > 1 else 0.0,
        "pairs_found": pairs_found,
        "names_missing": math.log1p(sum(weight for word, weight in absent if word[0].isupper())),
        "initial_missing": any(len(word) == 1 for word, _ in absent),
        "qualifier_missing": any(
            hit.at < 0 and qualifies(best.alias.words[at]) for at, hit in zip(best.places, hits, strict=True)
        ),
        "asked_missing": math.log1p(sum(rarity.get(s, 1.0) for s in passage.asked.intersection(wanted) - set(told))),
        "words_found": math.log1p(sum(met)) * (not best.is_echo),
        "words_missing": math.log1p(sum(missed)),
        "rarest_found": max(met) * (not best.is_echo),
        "rarest_missing": max(missed),
        "words_extra": math.log1p(sum(extra.values())),
        "names_extra": math.log1p(
            sum(weight for at, weight in extra.items() if at and answer.written[at][0].isupper())
        ),
        "precision": 1 - len(extra) / len(lead) if lead else 0.0,
        "within_reference": passage.is_short and bool(told) and f" {' '.join(told)} " in f" {' '.join(wanted)} ",
        "last_word": is_partial and hits[-1].strength,
        "region_missing": lacks_a_region and not extra,
        "item_missing": lacks_an_item,
        "name_of_a_list_missing": lacks_an_item and "and" in best.alias.words and _are_names(absent),
    }


def _are_names(absent: Sequence[tuple[str, float]]) -> bool:
    return len(absent) > 1 and all(word.istitle() for word, _ in absent)


def _misses_an_item(best: Overlap) -> bool:
    alias, items = best.alias, [0.0]
    strengths = dict(zip(best.places, best.hits, strict=True))
    for at, word in enumerate(alias.words):
        if word == "and" or "," in alias.gaps[at]:
            items += [0.0] * (at - 1 in strengths or bool(items[-1]))
        items[-1] += strengths[at].strength if at in strengths else 0
    return len(items) > 1 and not all(items) and "or" not in alias.words


def _of_letters(passage: Passage, best: Overlap, aliases: Sequence[Words]) -> Signals:
    answer, alias = passage.words, best.alias
    given = " ".join(answer.words[:120])
    spellings = {" ".join(each.words[:30]) for each in (alias, *aliases[:12])}
    is_there = any(3 < len(text) < len(given) and text in given for text in spellings)
    likeness = is_there or (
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
        if is_anagram and (re.search("[=/^]", alias.text) or not re.search(r"\d", alias.text)):
            is_list = items(answer) == items(alias) or ("(" in answer.text) != ("(" in alias.text)
            signals["same_items" if is_list else "same_words_reordered"] = 1.0
        signals["same_letters"] = not is_anagram and sorted("".join(alias.key)) == sorted("".join(answer.key))
    return signals
