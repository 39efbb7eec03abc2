"""The evidence on one answer, as the named numbers that the estimate weighs."""

import math
import re
from functools import lru_cache

from rapidfuzz.fuzz import partial_ratio, ratio

from answermatch.match.estimate import mentions as said
from answermatch.match.estimate import stance
from answermatch.match.estimate.case import Case
from answermatch.match.estimate.evidence import Evidence
from answermatch.match.estimate.lexicon import NEGATIONS
from answermatch.match.estimate.overlap import (
    has_initials,
    has_rival,
    is_abbreviated,
    is_reordered,
    is_substituted,
    misses_a_part,
    weight,
)
from answermatch.match.estimate.passage import Passage, is_number

Features = dict[str, float]

_QUESTIONS = {
    "who": re.compile(r"^(?:who|whose)\b"),
    "when": re.compile(r"^when\b|\b(?:what|which) year\b"),
    "where": re.compile(r"^where\b"),
    "amount": re.compile(r"\bhow (?:many|much|long|old|far)\b"),
    "one_of_many": re.compile(
        r"\b(?:examples?|list|name (?:a|an|one|two|some)|some|types? of|kinds? of|wh(?:at|o) (?:are|were))\b"
    ),
    "for_now": re.compile(r"^when (?:does|do|is|will)\b|\b(?:current\w*|present|latest|last time|now|next|has won)\b"),
    "explanation": re.compile(
        r"\b(?:why|purpose|mean(?:ing|s)?|defin\w+|explain|describe|differen\w+|functions?|role|happens|effects?)\b"
        r"|^how (?:do|does|did|is|are|was)\b"
    ),
}
_USUAL_QUESTION_WORDS = 20
_MAX_SPELLED_CHARS = 1_000
_WEIGHED_AGAIN = (
    "recall", "recall_full", "recall_with_question", "precision", "no_overlap", "within_reference", "rival", "opposite",
    "reordered", "near_spelling", "reference_length", "answer_length", "trigram_recall", "trigram_precision", "mention",
    "negation_differs", "longest_missing", "words_missing",
)  # fmt: skip


def features(evidence: Evidence) -> Features:
    """Those that are not zero."""
    found = {"bias": 1.0} | _setting(evidence) | _mentions(evidence) | _values(evidence) | _stance(evidence)
    if evidence.compound == "same":
        found = {"bias": 1.0, "same_compound": 1.0}
    elif evidence.name == "same" and not evidence.mentions and evidence.case.asks_who:
        found = {"bias": 1.0, "same_person": 1.0}
    elif found.get("same_yes_no"):
        found = {name: value for name, value in found.items() if name in ("bias", "same_yes_no", "figures_conflict")}
    elif not evidence.is_value:
        found |= _coverage(evidence)
    # A marked answer is all answer, as in an exam, so the same overlap means less than it does in a chat.
    if evidence.case.marked:
        found |= {f"marked_{name}": found.get(name, 0.0) for name in _WEIGHED_AGAIN}
    return {name: float(value) for name, value in found.items() if value}


@lru_cache(maxsize=256)
def _asks(question: str) -> tuple[str, ...]:
    lowered = question.lower()
    return tuple(name for name, pattern in _QUESTIONS.items() if pattern.search(lowered))


def _is_name(alias: Passage) -> bool:
    return bool(alias.content) and all(alias.capitals[at] or is_number(alias.words[at]) for at in alias.content)


def _setting(evidence: Evidence) -> Features:
    case, alias = evidence.case, evidence.closest.alias
    found = {f"asks_{name}": 1.0 for name in _asks(case.question.text)}
    return found | {
        "marked": case.marked,
        "short_answer": case.is_short,
        "answer_length": math.log1p(len(case.news)) / 3,
        "reference_length": math.log1p(len(alias.content)) / 2,
        "reference_is_name": _is_name(alias),
        "reference_is_lower": alias.text.islower(),
        "aliases": math.log(len(case.aliases)) / 3,
        "several_aliases": 1 < len(case.aliases) < 8,
        "question_length": math.log1p(len(case.question.words) or _USUAL_QUESTION_WORDS) / 3,
        "nothing_new": not case.news,
    }


def _mentions(evidence: Evidence) -> Features:
    case = evidence.case
    fresh = [m for m in evidence.mentions if not said.is_echo(case, m.alias)]
    whole, standing = evidence.whole_mentions, evidence.standing
    return {
        "mention": bool(whole),
        "mention_glued": bool(fresh) and not whole,
        "mention_echo": bool(evidence.mentions) and not fresh,
        "mention_guess": bool(standing)
        and all(said.is_tentative(case, m) or said.is_alternative(case, m) for m in standing),
        "mention_listed": bool(standing) and all(said.is_listed(case, m) for m in standing),
        "mention_extended": bool(standing) and all(said.is_extended(case, m) for m in standing),
        "mention_aside": bool(standing) and all(said.is_aside(case, m) for m in standing),
        "mention_late": bool(fresh) and min(case.answer.sentences[m.start] for m in fresh) > 0,
    }


def _trigrams(words: list[str]) -> set[str]:
    text = f" {' '.join(words)} "
    return {text[at : at + 3] for at in range(len(text) - 2)}


def _likeness(case: Case) -> float:
    """How nearly some stretch of the answer spells a reference."""
    given = case.answer.text[:_MAX_SPELLED_CHARS].casefold()
    wanted = [alias.text[:200].casefold() for alias in case.aliases[:30]]
    return max((partial_ratio if len(text) <= len(given) else ratio)(text, given) for text in wanted) / 100


def _coverage(evidence: Evidence) -> Features:
    case, best, answer = evidence.case, evidence.closest, evidence.case.answer
    alias, hits = best.alias, best.hits
    if not hits:
        return {"no_overlap": 1.0}
    is_name, echo = _is_name(alias), said.is_echo(case, alias)
    recall = 0.0 if echo else best.recall
    used = {answer.stems[hit.at] for hit in hits if hit.strength}
    pool = {answer.stems[h.at] for o in evidence.overlaps for h in o.hits if h.strength}
    news = {answer.stems[at] for at in case.news}
    opening = {answer.stems[at] for at in case.news if answer.sentences[at] == answer.sentences[case.news[0]]}
    wanted = _trigrams([alias.words[at] for at in best.places])
    given = _trigrams([answer.words[at] for at in case.news])
    partial = 0 < recall < 0.95
    all_words = [answer.stems.count(alias.stems[at]) > 0 for at in alias.content]
    found_places = [hit.at for hit in hits if hit.strength]
    sizes = [min(len(alias.words[at]), 10) / 10 for at in best.places]
    likeness = 0.0 if echo else _likeness(case)
    long = len(alias.content) > 4
    kind = "name" if is_name else "long" if long else "phrase"
    return {
        "no_overlap": not recall,
        f"no_overlap_{kind}": not recall,
        f"no_overlap_{kind}_length": (not recall) * math.log1p(len(case.news)) / 3,
        **{f"no_overlap_{name}": not recall for name in _asks(case.question.text)},
        "no_overlap_short": not recall and case.is_short,
        "other_name": not recall and is_name and any(answer.capitals[at] for at in case.news[:3]),
        "other_name_for_phrase": not recall and not is_name and any(answer.capitals[at] for at in case.news[:3] if at),
        "no_overlap_many_aliases": not recall and len(case.aliases) > 7,
        "recall_where": recall * ("where" in _asks(case.question.text)),
        "recall_length": recall * math.log1p(len(case.news)) / 3,
        "recall": recall,
        f"recall_{kind}": recall,
        f"root_recall_{kind}": math.sqrt(recall),
        "recall_full": recall > 0.95,
        "recall_most": recall > 0.6,
        "recall_with_question": sum(all_words) / len(all_words),
        "recall_echo": best.recall if echo else 0.0,
        "words_found": math.log1p(
            sum(h.strength * weight(alias.words[p]) for p, h in zip(best.places, hits, strict=True))
        )
        * (not echo),
        "references_touched": math.log1p(sum(overlap.recall > 0 for overlap in evidence.overlaps)),
        "references_covered": sum(overlap.recall for overlap in evidence.overlaps) / len(evidence.overlaps),
        "words_missing": math.log1p(sum(1 - hit.strength for hit in hits)),
        "longest_found": max(size * hit.strength for size, hit in zip(sizes, hits, strict=True)),
        "longest_missing": max(size * (1 - hit.strength) for size, hit in zip(sizes, hits, strict=True)),
        "letters_alike": 2 * likeness - 1,
        "letters_very_alike": max(0.0, 4 * likeness - 3),
        "pool_found": math.log1p(len(pool & news)),
        "part_of_reference": best.is_part and recall > 0,
        "near_spelling": any(0 < hit.strength < 1 for hit in hits),
        "precision": len(pool & news) / len(news) if news else 0.0,
        "opening_precision": len(pool & opening) / len(opening) if opening else 0.0,
        "within_reference": bool(opening) and opening <= pool,
        "found_in_opening": bool(used & opening),
        "last_word": partial and hits[-1].strength,
        "first_word": partial and hits[0].strength,
        "name_last_word": partial and is_name and hits[-1].strength,
        "name_ends": partial and is_name and hits[-1].strength and hits[0].strength,
        f"name_{evidence.name}": evidence.name is not None and not evidence.whole_mentions,
        "name_initials": partial and has_initials(best, case),
        "scattered": len(found_places) > 1 and max(found_places) - min(found_places) > 2 * len(alias.words) + 4,
        "part_missing": misses_a_part(best),
        "substituted": case.is_bare and is_substituted(best, case),
        "rival": partial and has_rival(best, case),
        "name_rival": is_name and has_rival(best, case),
        "opposite": any(hit.opposed for hit in hits),
        "reordered": is_reordered(best),
        "abbreviation": recall < 0.95 and any(is_abbreviated(a, case) for a in case.aliases[:20]),
        "trigram_recall": len(wanted & given) / len(wanted),
        "trigram_precision": len(wanted & given) / len(given) if given else 0.0,
        "number_missing": any(
            is_number(alias.words[p]) and not h.strength for p, h in zip(best.places, hits, strict=True)
        ),
    }


def _values(evidence: Evidence) -> Features:
    found: Features = {}
    if dates := evidence.dates:
        found |= {f"date_{dates.best}": 1.0, "date_not_first": dates.best != dates.first}
        found["date_same_bare"] = dates.best in ("vaguer", "within") and evidence.case.is_bare
    if (figures := evidence.figures) and figures.other_words <= 3 * len(figures.wanted):
        best = figures.best
        found |= {f"figures_{level}": best.count(level) / len(best) for level in best}
        found["figures_absent"] = not figures.given
        found["figures_all"] = all(level in ("same", "rounded") for level in best)
        found["figures_conflict"] = bool(figures.given) and ("other" in best or "near" in best)
        found["figures_first"] = any(row[0] in ("same", "rounded") for row in figures.table if row)
        found["figures_in_range"] = figures.is_in_range
        found["figures_only"] = found["figures_all"] and len(figures.given) == len(figures.wanted)
        found["figures_later"] = found["figures_all"] and not found["figures_first"]
        found["figures_concluded"] = found["figures_all"] and evidence.case.is_worked
    return found


def _stance(evidence: Evidence) -> Features:
    case, alias = evidence.case, evidence.closest.alias
    opening = [
        word for word, sentence in zip(case.answer.words[:60], case.answer.sentences, strict=False) if sentence == 0
    ]
    found: Features = {
        "negation_differs": NEGATIONS.isdisjoint(opening) != NEGATIONS.isdisjoint(alias.words),
        "declines": stance.declines(case),
        "denies": not NEGATIONS.isdisjoint(opening) and NEGATIONS.isdisjoint([*alias.words, *case.asked]),
    }
    return found | {"same_yes_no": stance.agrees(case)}
