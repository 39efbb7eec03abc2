"""The answer has the reference's words, but in the wrong places."""

import re
from collections.abc import Iterator
from itertools import combinations

from answermatch.match.estimate import mentions as said
from answermatch.match.estimate.evidence import Evidence
from answermatch.match.estimate.lexicon import SIDES
from answermatch.match.estimate.overlap import is_reordered
from answermatch.match.estimate.passage import Passage, is_number

_ORDERED = re.compile(r"^\[.*\]$|[<>→]")
_LABELLED = re.compile(r"\b([A-Z])(?: ?[=:]| is) ((?:(?!, |; | and ).){1,120})")
_PART_GAP = re.compile(r"[,;\n]|\. ")
_MAX_ORDERED_WORDS = 12


def reordered(evidence: Evidence) -> bool:
    """A ranking in another order, or two roles exchanged, as in "the goose chased the fox"."""
    case, alias = evidence.case, evidence.closest.alias
    wanted, given = ([text.stems[at] for at in text.content] for text in (alias, case.answer))
    if case.is_bare and said.is_sorted_list(case, alias) and len(given) > 2:
        return [stem for stem in given if stem in case.asked][-len(wanted) - 1 :] != wanted and not evidence.standing
    if evidence.standing or len(wanted) > 4 * _MAX_ORDERED_WORDS or not set(wanted) <= set(given):
        return False
    is_list = "," in alias.text or "and" in alias.words
    if _ORDERED.search(alias.text) or (case.asks_for_order and (is_list or said.is_sorted_list(case, alias))):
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


def crossed(evidence: Evidence) -> bool:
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


def crossed_labels(evidence: Evidence) -> bool:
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
