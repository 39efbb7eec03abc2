"""The facets of a graded row. Each answers to a count in some section of the summary."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import cache
from typing import Any

from answermatch.extract.confidence import stated_confidence
from answermatch.extract.visible import DEFAULT_REASONING_TAGS
from answermatch.files.ratings import read_label
from answermatch.files.rows import Row
from answermatch.records import Verdict
from answermatch.report.page.records import Tag
from answermatch.stats.confidence import stated


def opinions(row: Row) -> Iterator[tuple[str, bool]]:
    """Who else judged this row, and whether as a match: its label, or the tool whose log it comes from."""
    with suppress(ValueError):
        if "label" not in row.renamed.values() and (label := read_label(row.fields.get("label"))):
            yield "label", label == "correct"
    logged = row.fields.get("logged")
    if isinstance(logged, dict) and isinstance(score := logged.get("score"), int | float):
        yield str(logged.get("tool", "log")), score >= 0.5


def tags_of(row: Row, verdict: Verdict, said: list[tuple[str, bool]]) -> Iterator[Tag]:
    """`said` has the row's opinions."""
    if verdict.status == "error":
        return
    for who, is_match in said:
        if is_match != verdict.correct:
            yield "differs", f"differs from {'the ' * (who in ('label', 'log'))}{who}"
    if (task := row.fields.get("task", row.fields.get("task_type"))) not in (None, ""):
        yield "task", str(task)
    if isinstance(logged := row.fields.get("logged"), dict) and isinstance(logged.get("scores"), dict):
        for metric, score in logged["scores"].items():
            if isinstance(score, int | float) and 0 <= score <= 1 and (score >= 0.5) != verdict.correct:
                yield "gained_on" if verdict.correct else "lost_on", f"{logged.get('tool')} {metric}"
    if verdict.details:
        yield from _of_details(verdict.details, verdict)


def _of_details(details: Mapping[str, Any], verdict: Verdict) -> Iterator[Tag]:
    if funnel := details.get("funnel"):
        yield from (("passed", stage) for stage, passed in funnel.items() if passed)
        if failed := next((stage for stage, passed in funnel.items() if not passed), None):
            yield "lost_at", failed
        yield "call", "not wanted" if "no_call" in funnel else "wanted"
    if "fields" in details:
        wrong, differences = [path for path, same in details["fields"].items() if not same], details.get("differences")
        yield "fields", "not all right" if wrong or differences or verdict.state != "answered" else "all right"
        yield from (("wrong_field", path) for path in wrong)
        yield from (("problem", difference["problem"]) for difference in differences or ())
        if details.get("repairs"):
            yield "json", "repaired"
    yield from (("failed", name) for name, aspect in details.get("aspects", {}).items() if aspect["passed"] is False)
    if verdict.kind not in ("code", "patch"):
        return
    yield from (("divergence", each["class"]) for each in details.get("divergences", ()))
    if tests := details.get("tests"):
        yield "tests", tests["outcome"]
    elif "tests_not_run" in details:
        yield "tests", "not_run"


def confidence_tags(row: Row, verdict: Verdict) -> Iterator[Tag]:
    is_attempt = verdict.status not in ("no_answer", "error")
    if is_attempt and (confidence := stated_confidence(row.fields, DEFAULT_REASONING_TAGS)) is not None:
        yield "confidence", _bin_of(confidence)


@cache
def _bin_of(confidence: float) -> str:
    (found,) = stated({(confidence, True): 1}).bins
    return confidence_range(found.low, found.high)


def confidence_range(low: float, high: float) -> str:
    return f"{low:.0%}" + f" to {high:.0%}" * (low < high)
