"""The answer does not stand by the reference: it denies it, takes it back, or only lists it."""

import re

from answermatch.match.estimate import mentions as said
from answermatch.match.estimate import stance
from answermatch.match.estimate.evidence import Evidence
from answermatch.match.estimate.lexicon import NEGATIONS
from answermatch.match.estimate.offered import choice_made, picks_other_words

_ASKS_FOR_SEVERAL = re.compile(
    r"\b(?:are|were|list|name|some|two|three|four|five|six|seven|[2-9]|examples|wh(?:at|ich) (?!does)\w{3,}s)\b",
    re.IGNORECASE,
)
_FEW_ALIASES = 6


def negated(evidence: Evidence) -> bool:
    if evidence.whole_mentions:
        return not evidence.standing
    best, answer = evidence.closest, evidence.case.answer
    if (
        len(answer.words) <= len(best.alias.words)
        and stance.polarity(answer.text)
        and NEGATIONS.isdisjoint(answer.words)
    ):
        return not NEGATIONS.isdisjoint(best.alias.words) and stance.polarity(best.alias.text) is None
    found = [hit.at for hit in best.hits if hit.strength]
    if best.recall < 0.6 or len(answer.words) > 2 * len(best.alias.words) + 4 or len(best.alias.words) > 12:
        return False
    wanted, given = (not NEGATIONS.isdisjoint(text.words) for text in (best.alias, answer))
    return wanted != given and bool(found) and stance.polarity(best.alias.text) is stance.polarity(answer.text) is None


def guesses(evidence: Evidence) -> bool:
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


def withdrawn(evidence: Evidence) -> bool:
    return bool(evidence.standing) and all(said.is_withdrawn(evidence.case, m) for m in evidence.standing)


def passed_over(evidence: Evidence) -> bool:
    case = evidence.case
    if not evidence.standing or _ASKS_FOR_SEVERAL.search(case.question.text[-200:]):
        return False
    return all(said.is_passed_over(case, each) or said.is_runner_up(case, each) for each in evidence.standing)


def other_choice(evidence: Evidence) -> bool:
    case = evidence.case
    if evidence.standing or len(case.aliases) >= _FEW_ALIASES:
        return False
    return choice_made(case) in ("rival", "both") or picks_other_words(case, evidence.closest.alias)


def opposite_yes_no(evidence: Evidence) -> bool:
    both = stance.polarities(evidence.case)
    return both is not None and both[1] == (not both[0])


def implied_opposite(evidence: Evidence) -> bool:
    both = stance.polarities(evidence.case)
    return both is not None and both[1] is None and stance.implied_polarity(evidence.case) == (not both[0])
