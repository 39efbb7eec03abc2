"""Signs that an answer is wrong however many words it shares with the reference.

Labelled data has too few of these to learn from, so each sets a ceiling on the estimate instead of having a weight.
"""

import re
from collections.abc import Callable, Iterator
from itertools import combinations

from answermatch.match.free_text import mentions as said
from answermatch.match.free_text import stance
from answermatch.match.free_text.case import Case
from answermatch.match.free_text.evidence import Evidence
from answermatch.match.free_text.lexicon import NEGATIONS, SIDES
from answermatch.match.free_text.offered import choice_made, picks_other_words
from answermatch.match.free_text.overlap import is_reordered, is_substituted, misses_a_part
from answermatch.match.free_text.passage import Passage, is_number
from answermatch.match.free_text.terms import has_other_code
from answermatch.values.finding import Finding

_ASKS_FOR_ORDER = re.compile(r"\b(?:order|sequence|rank\w*|sort\w*|arrange\w*|respectively)\b", re.IGNORECASE)
_ASKS_FOR_SEVERAL = re.compile(
    r"\b(?:are|were|list|name|some|two|three|four|five|six|seven|[2-9]|examples|which \w+s|what \w+s)\b", re.IGNORECASE
)
_ORDERED = re.compile(r"^\[.*\]$|[<>→]")
_RESTATES_A_VALUE = re.compile(r"\bor\b|\d.*=|\d.* \(.*\d")
_COMPARES = re.compile(r"\b(?:compared (?:with|to)|versus|vs\.?|against|(?:up|down|increase|decrease) from) $")
_LABELLED = re.compile(r"\b([A-Z])(?: ?[=:]| is) ((?:(?!, |; | and ).){1,120})")
_ASKS_FOR_A_COUNT = re.compile(r"\b(?:two|three|four|five|six|both|all|each|pair|wh(?:at|ich) \w+s)\b", re.IGNORECASE)
_JOINS_LOOSELY = frozenset(("in", "on", "at", "to", "between", "from"))
_PART_GAP = re.compile(r"[,;\n]|\. ")
_MAX_ORDERED_WORDS = 12
_FEW_ALIASES = 6


def _negated(evidence: Evidence) -> bool:
    if evidence.whole_mentions:
        return not evidence.standing
    best, answer = evidence.closest, evidence.case.answer
    if evidence.case.is_bare and stance.polarity(answer.text) and NEGATIONS.isdisjoint(answer.words):
        return not NEGATIONS.isdisjoint(best.alias.words) and stance.polarity(best.alias.text) is None
    found = [hit.at for hit in best.hits if hit.strength]
    if best.recall < 0.6 or len(answer.words) > 2 * len(best.alias.words) + 4 or len(best.alias.words) > 12:
        return False
    wanted, given = (not NEGATIONS.isdisjoint(text.words) for text in (best.alias, answer))
    return wanted != given and bool(found) and stance.polarity(best.alias.text) is stance.polarity(answer.text) is None


def _guesses(evidence: Evidence) -> bool:
    case, standing = evidence.case, evidence.standing
    if not standing or len({mention.start for mention in standing}) > 1:
        return False
    mention = standing[0]
    if said.is_tentative(case, mention) and said.is_alternative(case, mention):
        return True
    content = len(case.answer.content)
    is_bare_list = (case.marked or len(case.news) >= content) and content * 4 > len(case.answer.words) * 3
    wants_several = _ASKS_FOR_SEVERAL.search(case.question.text[-200:]) or case.question.words[:1] == ["where"]
    return is_bare_list and said.is_listed(case, mention) and not wants_several


def _withdrawn(evidence: Evidence) -> bool:
    return bool(evidence.standing) and all(said.is_withdrawn(evidence.case, m) for m in evidence.standing)


def _other_choice(evidence: Evidence) -> bool:
    case = evidence.case
    if evidence.standing or len(case.aliases) >= _FEW_ALIASES:
        return False
    return choice_made(case) in ("rival", "both") or picks_other_words(case, evidence.closest.alias)


def _opposite_yes_no(evidence: Evidence) -> bool:
    both = stance.polarities(evidence.case)
    return both is not None and both[1] == (not both[0])


def _implied_opposite(evidence: Evidence) -> bool:
    both = stance.polarities(evidence.case)
    return both is not None and both[1] is None and stance.implied_polarity(evidence.case) == (not both[0])


def _opposite_word(evidence: Evidence) -> bool:
    best = evidence.closest
    is_compact = len(evidence.case.news) <= 2 * len(best.places) + 3 or len(best.places) == 1
    return not evidence.standing and is_compact and any(hit.opposed for hit in best.hits)


def asks_for_order(case: Case) -> bool:
    return _ASKS_FOR_ORDER.search(case.question.text) is not None


def _reordered(evidence: Evidence) -> bool:
    """A ranking in another order, or two roles exchanged, as in "the goose chased the fox"."""
    case, alias = evidence.case, evidence.closest.alias
    wanted, given = ([text.stems[at] for at in text.content] for text in (alias, case.answer))
    if evidence.standing or len(wanted) > 4 * _MAX_ORDERED_WORDS or not set(wanted) <= set(given):
        return False
    is_list = "," in alias.text or "and" in alias.words
    if _ORDERED.search(alias.text) or (is_list and asks_for_order(case)):
        return [stem for stem in given if stem in wanted][-len(wanted) :] != wanted
    if is_list or not is_reordered(evidence.closest) or len(given) > len(wanted) + 2:
        return False
    places = [case.answer.stems.index(stem) if stem in case.answer.stems else -1 for stem in alias.stems]
    placed = [(at, place) for at, place in enumerate(places) if place >= 0 and alias.stems.count(alias.stems[at]) == 1]
    return any(a > b > c for (_, a), (_, b), (_, c) in combinations(placed[:_MAX_ORDERED_WORDS], 3))


def _parts(text: Passage) -> Iterator[tuple[set[str], set[object]]]:
    """For each stretch between commas and "and"s: what it speaks of, and the numbers or directions it gives that."""
    labels: set[str] = set()
    values: set[object] = set()
    content = set(text.content)
    for at, word in enumerate(text.words):
        if word in ("and", "but", "while", "whereas") or _PART_GAP.search(text.gaps[at]):
            yield labels, values
            labels, values = set(), set()
        if is_number(word) or word in SIDES:
            values.add(word if is_number(word) else SIDES[word][0])
        elif at in content or text.capitals[at]:
            labels.add(text.stems[at])
    yield labels, values


def _crossed(evidence: Evidence) -> bool:
    """ "Mean 5, median 6" for "mean 6, median 5"; "price falls and output rises" for the reverse."""
    wanted, given = (
        [p for p in _parts(text) if all(p)][:12] for text in (evidence.closest.alias, evidence.case.answer)
    )
    for (labels, values), (other_labels, other_values) in combinations(wanted, 2):
        for own, value, other, other_value in (
            (labels - other_labels, values - other_values, other_labels - labels, other_values - values),
            (other_labels - labels, other_values - values, labels - other_labels, values - other_values),
        ):
            about = [said for names, said in given if names & own and not names & other]
            if value and about and all(said & other_value and not said & value for said in about):
                return True
    return False


def _crossed_labels(evidence: Evidence) -> bool:
    """ "A = toluene, B = phenol" for "A = phenol, B = toluene"."""
    wanted, given = (
        {label: set(Passage(value).stems) for label, value in _LABELLED.findall(text.text)[:8]}
        for text in (evidence.closest.alias, evidence.case.answer)
    )
    return any(
        len(given[label] & other) > len(given[label] & wanted[label])
        for label in wanted.keys() & given.keys()
        for other in wanted.values()
    )


def has_other_figure(evidence: Evidence) -> bool:
    figures, case = evidence.figures, evidence.case
    if not figures or not figures.given or evidence.standing or len(case.aliases) > 1 or evidence.compound:
        return False
    if stance.agrees(case):
        return False
    missing = sum(level in ("other", "near") for level in figures.best) if case.is_bare else figures.best.count("other")
    if case.is_bare and missing and len(figures.wanted) <= len(figures.given):
        return True
    if len(figures.wanted) > len(figures.given):
        return False
    # A sentence may be restated in other words, but not with none of its figures.
    if figures.other_words > 2 * len(figures.wanted):
        return all(level in ("other", "near") for level in figures.best)
    return missing > 0


def _other_figures_around(evidence: Evidence) -> bool:
    """A list with an item too many or too few, or with its items in other places."""
    figures, case = evidence.figures, evidence.case
    is_compact = case.is_bare or len(case.answer.words) <= len(case.aliases[0].words) + 1
    if not is_compact or len(case.aliases) > 1 or evidence.compound or evidence.standing or evidence.closest.is_part:
        return False
    wanted, given = ([word for word in text.words if is_number(word)] for text in (case.aliases[0], case.answer))
    names = [{word for word in text.words if not is_number(word)} - {"and"} for text in (case.aliases[0], case.answer)]
    if len(wanted) > 1 and names[0] == names[1] and not any("." in word for word in wanted) and len(names[0]) < 3:
        return {*wanted} != {*given} and not (figures and figures.in_order and len(figures.wanted) == len(wanted))
    if not figures or len(figures.wanted) < 2:
        return False
    if not figures.other_words and not any(figure.quantity.unit for figure in figures.wanted):
        return len(figures.given) != len(figures.wanted) or "other" in figures.best
    alias, same_words = evidence.closest.alias, [word for word in case.answer.words if not is_number(word)]
    is_same_frame = same_words == [word for word in alias.words if not is_number(word)] and bool(same_words)
    if is_same_frame and figures.other_words and not figures.in_order:
        return True
    return not figures.other_words and "other" in figures.best and not _RESTATES_A_VALUE.search(alias.text)


def _only_compared(evidence: Evidence) -> bool:
    """ "$9 million, up from $7 million" does not answer $7 million."""
    figures, text = evidence.figures, evidence.case.answer.text
    if not figures or len(figures.wanted) > 1 or figures.other_words:
        return False
    found = [figure for figure, level in zip(figures.given, figures.table[0], strict=True) if level != "other"]
    return bool(found) and all(_COMPARES.search(text, max(0, figure.at - 30), figure.at) for figure in found)


def _other_formula(evidence: Evidence) -> bool:
    if evidence.figures and evidence.figures.reference != evidence.closest.alias.text:
        return False
    return not evidence.mentions and evidence.is_algebra and not evidence.compound


def _other_compound(evidence: Evidence) -> bool:
    return evidence.compound == "other" and not evidence.standing


def _other_code(evidence: Evidence) -> bool:
    case = evidence.case
    is_compact = case.is_bare and len(case.aliases) < 4
    return is_compact and not evidence.standing and has_other_code(case, evidence.closest.alias.text)


def _altered(evidence: Evidence) -> bool:
    """ "West Virginia" for "Virginia"."""
    case = evidence.case
    return bool(evidence.standing) and all(said.is_altered(case, mention) for mention in evidence.standing)


def _replaced_word(evidence: Evidence) -> bool:
    """The reference with one term exchanged: "HMG-CoA lyase" for "HMG-CoA reductase"."""
    case = evidence.case
    if evidence.standing or evidence.compound or evidence.is_value or stance.agrees(case):
        return False
    return case.is_bare and len(case.aliases) == 1 and is_substituted(evidence.closest, case)


def _number_left_out(evidence: Evidence) -> bool:
    """ "Apollo" for "Apollo 11"."""
    case, alias = evidence.case, evidence.closest.alias
    is_label = len(alias.words) == 2 and is_number(alias.words[1]) and not evidence.mentions
    return is_label and case.is_bare and not any(map(is_number, case.answer.words)) and evidence.closest.recall > 0


def _other_person(evidence: Evidence) -> bool:
    return (
        evidence.case.is_bare and not evidence.mentions and evidence.closest.recall < 0.7 and evidence.name == "other"
    )


def _part_missing(evidence: Evidence) -> bool:
    case = evidence.case
    is_open = len(case.aliases) == 1 and not evidence.standing and not stance.agrees(case)
    # People pass one year of "in 2007 and 2008", or one county of two, unless the question asks for them all.
    is_plain_list = _JOINS_LOOSELY.isdisjoint(evidence.closest.alias.words) and case.is_bare
    wants_all = case.marked or is_plain_list or _ASKS_FOR_A_COUNT.search(case.question.text) is not None
    return is_open and wants_all and misses_a_part(evidence.closest)


_CONFLICTS: tuple[tuple[Callable[[Evidence], bool], Finding], ...] = (
    (_opposite_yes_no, Finding(0.05, "one says yes and the other no")),
    (_other_choice, Finding(0.1, "the answer does not pick the reference from those that the question offers")),
    (_crossed, Finding(0.1, "the reference's values are given to the wrong things")),
    (_crossed_labels, Finding(0.1, "the reference's values are given to the wrong things")),
    (_reordered, Finding(0.1, "the reference's words are in another order")),
    (_withdrawn, Finding(0.1, "the answer names the reference and then takes it back")),
    (_guesses, Finding(0.15, "the reference is one of several guesses")),
    (_opposite_word, Finding(0.15, "a word of the answer excludes one of the reference")),
    (has_other_figure, Finding(0.2, "a figure of the reference is not in the answer")),
    (_other_figures_around, Finding(0.2, "the figures do not pair up with the reference's")),
    (_only_compared, Finding(0.2, "the reference is only what the answer is compared with")),
    (_other_code, Finding(0.2, "the answer has another formula or acronym in place of the reference's")),
    (_altered, Finding(0.2, "a word beside the reference makes it something else")),
    (_negated, Finding(0.2, "one side is negated")),
    (_implied_opposite, Finding(0.25, "the answer leans the other way than the reference's yes or no")),
    (_other_formula, Finding(0.3, "the formulas cannot be compared, and are written differently")),
    (_other_compound, Finding(0.3, "the compounds are named differently")),
    (_replaced_word, Finding(0.35, "another word stands in place of one of the reference's")),
    (_other_person, Finding(0.3, "the answer shares only a part of the name, and has another for the rest")),
    (_number_left_out, Finding(0.3, "the reference's number is left out")),
    (_part_missing, Finding(0.4, "a part of the reference is not in the answer")),
)


def conflict(evidence: Evidence) -> Finding | None:
    """The strongest sign against the answer, with the most that the estimate may be."""
    return next((ceiling for applies, ceiling in _CONFLICTS if applies(evidence)), None)
