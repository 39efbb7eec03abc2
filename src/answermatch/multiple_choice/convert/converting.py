"""From multiple-choice questions to free-form rows, dropped rows and a summary."""

import logging
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from answermatch.models.cached import NOT_SENT
from answermatch.multiple_choice.convert.filters import ERROR, Decision, Filter, OfflineFilter
from answermatch.multiple_choice.convert.rules import RULES, broken_rule
from answermatch.multiple_choice.questions import Question, QuestionSet
from answermatch.multiple_choice.summaries import Conversion, Shift
from answermatch.runner.grading import MAX_ERRORS_SHOWN
from answermatch.version import __version__

_log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class Converted:
    summary: Conversion
    kept: list[dict[str, Any]]
    dropped: list[dict[str, Any]]
    """Also the rows in error, so that every input row is in one list or the other."""


def convert_questions(questions: QuestionSet, filter: Filter | None = None) -> Converted:
    """The rules go first, and `filter` judges the rest."""
    filter = filter or OfflineFilter()
    rules = [broken_rule(question) for question in questions.questions]
    judged = iter(filter.decide([one for one, rule in zip(questions.questions, rules, strict=True) if not rule]))
    decisions = [Decision(rule, RULES[rule][0]) if rule else next(judged) for rule in rules]
    decided = list(zip(questions.questions, decisions, strict=True))
    failed = [(question, one) for question, one in decided if one.reason == ERROR and one.detail != NOT_SENT]
    for question, decision in failed[:MAX_ERRORS_SHOWN]:
        _log.warning("question %s: %s", question.id, decision.detail)
    kept = [_free_form(question, decision) for question, decision in decided if not decision.reason]
    dropped = [_as_it_was(question, decision) for question, decision in decided if decision.reason]
    dropped += [row.given | {"conversion": Decision(ERROR, problem)} for row, problem in questions.unusable]
    reasons = Counter(one.reason for one in decisions if one.reason and one.reason != ERROR)
    categories = _shifts([(question, one) for question, one in decided if one.reason != ERROR])
    shift = sum(abs(one.share_after - one.share_before) for one in categories.values()) / 2
    summary = Conversion(
        questions=len(kept) + len(dropped),
        kept=len(kept),
        dropped=reasons.total(),
        errors=len(failed) + len(questions.unusable),
        reasons=dict(reasons.most_common()),
        categories=categories,
        mix_shift=shift if categories and kept else None,
        signature=f"answermatch:{__version__}|{filter.signature}",
    )
    return Converted(summary, kept, dropped)


def _free_form(question: Question, decision: Decision) -> dict[str, Any]:
    row = question.row(
        reference=question.reference,
        original_choices=list(question.choices),
        original_letter=question.letters,
        conversion=decision,
    )
    if row.get("kind") == "choice":
        del row["kind"]
    return row


def _as_it_was(question: Question, decision: Decision) -> dict[str, Any]:
    return question.row(choices=list(question.choices), reference=question.letters, conversion=decision)


def _shifts(decided: Sequence[tuple[Question, Decision]]) -> dict[str, Shift]:
    if not any(question.category for question, _ in decided):
        return {}
    before = Counter(question.category or "(none)" for question, _ in decided)
    after = Counter(question.category or "(none)" for question, decision in decided if not decision.reason)
    return {
        name: Shift(count, after[name], count / before.total(), after[name] / max(after.total(), 1))
        for name, count in sorted(before.items())
    }
