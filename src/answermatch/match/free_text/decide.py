"""From the evidence to a finding: a sure rule, the value matchers' own verdict, or the estimate."""

from answermatch.match.free_text import mentions as said
from answermatch.match.free_text.conflicts import conflict, is_formula
from answermatch.match.free_text.evidence import Evidence
from answermatch.match.free_text.features import features
from answermatch.match.free_text.rules import sure_finding
from answermatch.match.free_text.weights import Weights
from answermatch.records import Verdict
from answermatch.values.finding import Finding


def decide(earlier: Verdict, evidence: Evidence, weights: Weights) -> Finding | None:
    """None leaves the earlier verdict as it is."""
    if not evidence.case.answer.words or _is_math(evidence):
        return None
    if earlier.state in ("cut_off", "refused") and evidence.case.is_worked:
        return None
    if finding := sure_finding(evidence):
        return finding
    if earlier.decided_by != "estimate" and evidence.case.wants_value and not _is_disputed(earlier, evidence):
        return None
    against = conflict(evidence)
    score = weights.estimate(features(evidence))
    if against:
        return Finding(min(score, against.score), against.reason)
    return Finding(score, _reason(evidence))


def _is_math(evidence: Evidence) -> bool:
    """Tuples, intervals and runs of brackets hang on their punctuation, which the rules for text pass over."""
    case = evidence.case
    if not any(char.isalnum() for alias in case.aliases for char in alias.text):
        return True
    if not case.wants_value or not (case.marked or case.is_short or case.is_worked):
        return False
    if not any(reference == "math" for reference in case.kinds):
        return False
    figures = evidence.figures
    return not (figures and any(figure.quantity.unit or figure.quantity.notation for figure in figures.wanted))


def _is_disputed(earlier: Verdict, evidence: Evidence) -> bool:
    """Whether the words around a value speak against what the value matchers made of it."""
    case, dates, figures = evidence.case, evidence.dates, evidence.figures
    if case.marked:
        is_list = figures and (len(figures.wanted) > 1 or len(figures.given) > 1) and not _is_algebra(evidence)
        return bool(figures and is_list and "other" not in figures.best)
    if dates:
        # Without a question to say how exact a date must be, only a date that was overlooked is worth a doubt.
        if not case.question.words:
            return dates.best == "same"
        return dates.best in ("same", "vaguer", "within", "next_year") or not dates.is_exact
    if not case.question.words:
        return False
    if any(not said.is_extended(case, mention) for mention in evidence.standing):
        return True
    if not figures or _is_algebra(evidence):
        return False
    has_unit = any(figure.quantity.unit for figure in figures.wanted) or figures.other_words > 0
    if earlier.status == "no_answer":
        return has_unit and earlier.state == "no_final_answer"
    is_prose = len(case.answer.words) > 3
    return is_prose and "other" not in figures.best


def _is_algebra(evidence: Evidence) -> bool:
    assert evidence.figures
    return is_formula(evidence.figures.rest)


def _reason(evidence: Evidence) -> str:
    dates, figures = evidence.dates, evidence.figures
    if evidence.standing:
        return "the answer has the reference in it, among other things"
    if evidence.is_value and dates:
        return _DATE_REASONS.get(dates.best, "the answer gives another date")
    if evidence.is_value and figures:
        return f"the answer has {figures.best.count('same')} of the reference's {len(figures.best)} figures exactly"
    recall = evidence.closest.recall
    share = "all" if recall > 0.95 else "most" if recall > 0.5 else "some" if recall else "none"
    return f"the answer has {share} of the reference's words"


_DATE_REASONS = {
    "same": "the answer has the reference's date in it, among other things",
    "vaguer": "the answer gives only a part of the date",
    "within": "the answer's date and the reference's overlap",
    "absent": "the answer gives no date",
}
