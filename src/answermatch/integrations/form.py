"""Whether a response has the form that a reward asks for, be its answer right or wrong."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

from answermatch.extract.inputs import UnusableError, finish_reason_of, question_text, response_text
from answermatch.extract.reader import read
from answermatch.records import STRUCTURED_KINDS, Verdict


def marks_one_answer(response: Any, question: Any, tags: Sequence[str], finish_reason: str | None = None) -> bool:
    """Nothing here knows the reference."""
    try:
        text = response_text(response)
    except UnusableError:
        return False
    reason = finish_reason_of(finish_reason, response)
    answer = read(text, question=question_text(question), finish_reason=reason, reasoning_tags=tags)
    return answer.state == "answered" and answer.marked and len(answer.parts) < 2


def reasons_first(response: Any, tags: Sequence[str]) -> bool:
    """Whether it opens with one reasoning block that holds something."""
    last = response[-1] if isinstance(response, list) and response else response
    if isinstance(last, Mapping) and str(last.get("reasoning_content") or "").strip():
        return True
    try:
        text = response_text(response)
    except UnusableError:
        return False
    names = "|".join(map(re.escape, tags))
    before, *parts = re.split(rf"<(/?)(?:{names})>", text)
    return not before.strip() and parts[::2] == ["", "/"] and bool(parts[1].strip())


def is_well_formed(row: Mapping[str, Any], verdict: Verdict, tags: Sequence[str]) -> bool:
    """Code, JSON and calls need no marker: they must parse as they are written."""
    if verdict.kind not in STRUCTURED_KINDS:
        return marks_one_answer(row["response"], row.get("question"), tags, row.get("finish_reason"))
    details = verdict.details or {}
    aspects, funnel = details.get("aspects", {}), details.get("funnel", {})
    stages = [aspects.get(name, {}).get("passed") for name in ("parses", "well_formed")]
    stages += [funnel.get("called"), funnel.get("well_formed")]
    is_invalid = any(difference["problem"] == "invalid" for difference in details.get("differences", ()))
    return verdict.state == "answered" and False not in stages and not is_invalid and not details.get("repairs")
