"""From the evidence to a finding: a sure rule, the value matchers' own verdict, or the estimate."""

from answermatch.match.estimate import mentions as said
from answermatch.match.estimate.conflicts import conflict
from answermatch.match.estimate.conflicts.amounts import other_figure
from answermatch.match.estimate.dates import find_dates
from answermatch.match.estimate.evidence import Evidence
from answermatch.match.estimate.features import features
from answermatch.match.estimate.figures import is_word_problem
from answermatch.match.estimate.rules import sure_finding
from answermatch.match.estimate.weights import Weights
from answermatch.records import Verdict
from answermatch.values.finding import Finding

_DATE_REASONS = {
    "same": "the answer has the reference's date in it, among other things",
    "vaguer": "the answer gives only a part of the date",
    "within": "the answer's date and the reference's overlap",
    "absent": "the answer gives no date",
}


def decide(earlier: Verdict, evidence: Evidence, weights: Weights) -> tuple[Finding, str] | None:
    """The finding and what made it. None leaves the earlier verdict as it is."""
    if not _is_readable(earlier, evidence):
        return None
    if finding := sure_finding(evidence):
        return finding, "free_text"
    if earlier.decided_by != "estimate" and not _is_disputed(earlier, evidence):
        return None
    score = weights.estimate(features(evidence))
    if against := conflict(evidence):
        return Finding(min(score, against.score), against.reason), "free_text"
    return Finding(score, _reason(evidence)), "estimate"


def _is_readable(earlier: Verdict, evidence: Evidence) -> bool:
    case = evidence.case
    # The rules pass over punctuation, so a run of brackets has nothing for them.
    if not case.answer.words or not any(char.isalnum() for alias in case.aliases for char in alias.text):
        return False
    if earlier.state == "refused" and case.is_worked:
        return False
    if not case.wants_value or case.is_bare:
        return True
    # A calculation passes many values on its way, and finding the right one among them proves nothing.
    if evidence.dates and any(alias.text.strip("0123456789") for alias in case.aliases[:1]):
        return not any(date.day for date in find_dates(case.question.text))
    return not is_word_problem(case.question.text) or any(
        said.is_echo(case, alias) for alias in case.aliases[:1] if len(alias.text) > 2
    )


def _is_disputed(earlier: Verdict, evidence: Evidence) -> bool:
    """Whether the words around a value speak against what the value matchers made of it."""
    case, dates, figures = evidence.case, evidence.dates, evidence.figures
    if not case.wants_value:
        is_confirmed = earlier.status == "incorrect" and case.is_bare and other_figure(evidence)
        return not (is_confirmed and figures and len(figures.wanted) > 1)
    if dates:
        return dates.best in ("same", "vaguer", "within", "next_year") or not dates.is_exact
    if any(not said.is_extended(case, mention) for mention in evidence.standing):
        return True
    if not figures or evidence.is_algebra:
        return False
    if figures.is_in_range:
        return True
    if earlier.status == "no_answer":
        has_unit = any(figure.quantity.unit for figure in figures.wanted) or figures.other_words > 0
        return (has_unit and earlier.state == "no_final_answer") or "same" in figures.best
    return "other" not in figures.best and (len(case.answer.words) > 3 or len(figures.wanted) > 1)


def _reason(evidence: Evidence) -> str:
    dates, figures = evidence.dates, evidence.figures
    if evidence.standing:
        return "the answer has the reference in it, among other things"
    if evidence.is_value and dates:
        return _DATE_REASONS.get(dates.best, "the answer gives another date")
    if evidence.is_value and figures:
        if len(figures.best) == 1 and figures.best[0] in ("rounded", "near"):
            return "the answer has a figure near the reference"
        return f"the answer has {figures.best.count('same')} of the reference's {len(figures.best)} figures exactly"
    recall = evidence.closest.recall
    share = "all" if recall > 0.95 else "most" if recall > 0.5 else "some" if recall else "none"
    return f"the answer has {share} of the reference's words"
