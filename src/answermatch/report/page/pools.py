"""The pools of `select`, each with its candidates grouped by the answer that they vote for."""

import dataclasses
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise
from typing import Any, get_args

from answermatch.candidates.decomposition import Case, grade_answers
from answermatch.candidates.pool import Candidate, Mode
from answermatch.candidates.pooling import EACH
from answermatch.candidates.rows import cases_of
from answermatch.candidates.summary import Scored
from answermatch.candidates.voting import groups, votes_of
from answermatch.files.rows import Row
from answermatch.grader import Grader
from answermatch.records import Status, Verdict, error
from answermatch.report.page.records import Entry, Tag
from answermatch.report.page.templating import terms
from answermatch.report.page.ungraded import without

_OF_THE_PICK = (
    ("votes", "Votes for the pick", ","),
    ("confidence", "Confidence", ".0%"),
    ("samples", "Samples taken", ","),
)


def pool_entries(rows: Sequence[Row], scored: Sequence[Scored | None], grader: Grader, kind: str) -> list[Entry]:
    """`kind` is the run's answer mode. The pools are read again, and their answers graded by the rules alone."""
    grader = dataclasses.replace(grader, matcher=None)
    locked = {"": next((mode for mode in get_args(Mode) if mode == kind), None)}
    return [_entry(*each, grader) for each in zip(rows, cases_of(rows, grader, locked), scored, strict=True)]


def _entry(row: Row, case: Case | str, scored: Scored | None, grader: Grader) -> Entry:
    pick, written = row.given["pick"], row.given.get("outcome")
    problem = pick.get("error") or (isinstance(written, dict) and written.get("error"))
    if problem or isinstance(case, str):
        return Entry(row, error(str(problem or case), ""))
    row = without(row, "candidates", "pick", "outcome", "votes", *EACH)
    facts = [(title, format(pick[name], form)) for name, title, form in _OF_THE_PICK if name in pick]
    more = {"pool": _groups(case, pick, grader), "facts": facts}
    answer, kind = pick["answer"], case.pool.task.kind
    if scored is None:
        verdict = Verdict("undecided", None, "", "there is no reference to score the pick by", answer, kind=kind)
        return Entry(row, verdict, (), more, "unscored")
    outcome, base = scored.runs[0].outcome, scored.runs[0].base
    if base:
        facts.append(("Before construction", (base.lost or "picked right").replace("_", " ")))
    facts.append(("Stages", ", ".join(f"{stage} {'✓' if is_right else '✗'}" for stage, is_right in scored.stages)))
    lost = (outcome.lost or "").replace("_", " ")
    reason = f"{lost.capitalize()}. {terms()[lost]}" if lost else "the pick is right"
    status: Status = "undecided" if outcome.undecided else "correct" if outcome.correct else "incorrect"
    return Entry(row, Verdict(status, float(outcome.correct), "", reason, answer, kind=kind), [*_tags(scored)], more)


def _tags(scored: Scored) -> Iterator[Tag]:
    outcome, base = scored.runs[0].outcome, scored.runs[0].base
    for prefix, arm in (("", outcome), ("base_", base)):
        if arm:
            yield (f"{prefix}lost", arm.lost) if arm.lost else (f"{prefix}pool", "picked right")
        if arm and arm.raw_oracle:
            yield f"{prefix}pool", "raw oracle"
            yield f"{prefix}pool", "covered" if arm.oracle else "interface tax"
    if base and base.correct != outcome.correct:
        yield "construction", "won" if outcome.correct else "lost"
    yield from (("right_after", stage) for stage, is_right in scored.stages if is_right)
    for (_, was_right), (stage, is_right) in pairwise(scored.stages):
        if is_right != was_right:
            yield "won_by" if is_right else "lost_by", stage


def _groups(case: Case, pick: Mapping[str, Any], grader: Grader) -> list[dict[str, Any]]:
    """The usable candidates first, and the most votes first."""
    unusable: defaultdict[object, list[Candidate]] = defaultdict(list)
    for candidate in case.pool.candidates:
        if candidate.answer is None:
            unusable[candidate.diagnosis.defect, candidate.diagnosis.answer].append(candidate)
    usable = groups(case.pool.candidates, case.pool.task.kind)
    found = [*sorted(usable, key=votes_of, reverse=True), *sorted(unusable.values(), key=votes_of, reverse=True)]
    answers = [answer for group in found if (answer := group[0].diagnosis.answer) is not None]
    verdicts = grade_answers([case], [answers], grader)[0] if case.reference is not None else {}
    return [
        {
            "answer": (answer := group[0].diagnosis.answer),
            "status": verdicts[answer].status if answer in verdicts else None,
            "defect": group[0].diagnosis.defect,
            "votes": votes_of(group),
            "picked": any(candidate.origin == pick["index"] for candidate in group),
            "candidates": [
                {"index": each.origin, "text": each.text, "score": each.score, "model": each.model} for each in group
            ],
        }
        for group in found
    ]
