"""The answer's figures and formulas are not the reference's."""

import re

from answermatch.match.estimate import stance
from answermatch.match.estimate.evidence import Evidence
from answermatch.match.estimate.passage import is_number

_RESTATES_A_VALUE = re.compile(r"\bor\b|\d.*=|\d.* \(.*\d")
_COMPARES = re.compile(
    r"\b(?:compared (?:with|to)|versus|vs\.?|against|(?:up|down|increase|decrease) from"
    r"|(?:well|far) (?:below|above)|(?:day|month|year)s? (?:before|after)|see (?:table|figure|page|note)) $"
)


def other_figure(evidence: Evidence) -> bool:
    figures, case = evidence.figures, evidence.case
    if not figures or not figures.given or evidence.standing or len(case.aliases) > 1 or evidence.compound:
        return False
    if stance.agrees(case) or figures.is_in_range:
        return False
    missing = sum(level in ("other", "near") for level in figures.best) if case.is_bare else figures.best.count("other")
    if len(figures.wanted) > len(figures.given):
        return False
    # A sentence may be restated in other words, but not with none of its figures.
    if not case.is_bare and figures.other_words > 2 * len(figures.wanted):
        return all(level in ("other", "near") for level in figures.best)
    return missing > 0


def other_figures_around(evidence: Evidence) -> bool:
    """A list with an item too many or too few, or with its items in other places."""
    figures, case = evidence.figures, evidence.case
    is_compact = case.is_bare or len(case.answer.words) <= len(case.aliases[0].words) + 1
    if not is_compact or len(case.aliases) > 1 or evidence.compound or evidence.standing or evidence.closest.is_part:
        return False
    if evidence.dates:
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


def only_compared(evidence: Evidence) -> bool:
    """ "$9 million, up from $7 million" does not answer $7 million."""
    figures, text = evidence.figures, evidence.case.answer.text
    if evidence.dates and evidence.dates.first != "same":
        leads = text.split(evidence.closest.alias.text)[:-1]
        return bool(leads) and all(_COMPARES.search(lead[-30:]) for lead in leads)
    if not figures or len(figures.wanted) > 1 or figures.other_words:
        return False
    found = [figure for figure, level in zip(figures.given, figures.table[0], strict=True) if level != "other"]
    return bool(found) and all(
        _COMPARES.search(text, max(0, figure.at - 30), figure.at) or text.startswith(" of which", figure.end)
        for figure in found
    )


def other_formula(evidence: Evidence) -> bool:
    if evidence.figures and evidence.figures.reference != evidence.closest.alias.text:
        return False
    return not evidence.mentions and evidence.is_algebra and not evidence.compound


def number_left_out(evidence: Evidence) -> bool:
    """ "Apollo" for "Apollo 11"."""
    case, alias = evidence.case, evidence.closest.alias
    is_label = len(alias.words) == 2 and is_number(alias.words[1]) and not evidence.mentions
    return is_label and case.is_bare and not any(map(is_number, case.answer.words)) and evidence.closest.recall > 0
