"""A word or a name of the reference is changed or left out."""

import re

from rapidfuzz.distance import Levenshtein

from answermatch.match.estimate import mentions as said
from answermatch.match.estimate import stance
from answermatch.match.estimate.evidence import Evidence
from answermatch.match.estimate.overlap import is_substituted, misses_a_part
from answermatch.match.estimate.terms import has_other_code

_ASKS_FOR_A_COUNT = re.compile(
    r"\b(?:two|three|four|five|six|both|all|each|pair|wh(?:at|ich) (?!does)\w{3,}s)\b", re.IGNORECASE
)
_JOINS_LOOSELY = frozenset(("in", "on", "at", "to", "between", "from"))


def opposite_word(evidence: Evidence) -> bool:
    best = evidence.closest
    is_compact = len(evidence.case.news) <= 2 * len(best.places) + 3 or len(best.places) == 1
    return not evidence.standing and is_compact and any(hit.opposed for hit in best.hits)


def other_compound(evidence: Evidence) -> bool:
    return evidence.compound == "other" and not evidence.standing


def other_code(evidence: Evidence) -> bool:
    case = evidence.case
    is_compact = case.is_bare and len(case.aliases) < 4
    return is_compact and not evidence.standing and has_other_code(case, evidence.closest.alias.text)


def altered(evidence: Evidence) -> bool:
    """ "West Virginia" for "Virginia"."""
    case = evidence.case
    return bool(evidence.standing) and all(said.is_altered(case, mention) for mention in evidence.standing)


def replaced_word(evidence: Evidence) -> bool:
    """The reference with one term exchanged: "HMG-CoA lyase" for "HMG-CoA reductase"."""
    case = evidence.case
    if evidence.standing or evidence.compound or evidence.is_value or stance.agrees(case):
        return False
    return case.is_bare and len(case.aliases) == 1 and is_substituted(evidence.closest, case)


def other_person(evidence: Evidence) -> bool:
    return (
        evidence.case.is_bare and not evidence.mentions and evidence.closest.recall < 0.7 and evidence.name == "other"
    )


def look_alike(evidence: Evidence) -> bool:
    """Austria is not a way to spell Australia."""
    case, alias = evidence.case, evidence.closest.alias
    if not case.is_bare or evidence.whole_mentions or len(alias.content) != 1 or len(case.news) != 1:
        return False
    wanted, given = alias.words[alias.content[0]], case.answer.words[case.news[0]]
    is_spelling = 0 < evidence.closest.recall < 0.9 and alias.capitals[alias.content[0]] and len(case.aliases) == 1
    return is_spelling and (wanted[0] != given[0] or Levenshtein.distance(wanted, given) > 1)


def part_missing(evidence: Evidence) -> bool:
    case = evidence.case
    is_open = len(case.aliases) == 1 and not evidence.standing and not stance.agrees(case)
    # People pass one year of "in 2007 and 2008", or one county of two, unless the question asks for them all.
    is_plain_list = _JOINS_LOOSELY.isdisjoint(evidence.closest.alias.words) and case.is_bare
    wants_all = case.marked or is_plain_list or _ASKS_FOR_A_COUNT.search(case.question.text) is not None
    return is_open and wants_all and misses_a_part(evidence.closest)
