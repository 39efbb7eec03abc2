"""Judging a response on the aspects that a user named."""

import inspect
import re
from collections.abc import Callable
from typing import Any

from msgspec.structs import replace

from answermatch.extract.inputs import UnusableError
from answermatch.files.columns import MISSING
from answermatch.match.structured import paths
from answermatch.match.structured.aspect import Aspect
from answermatch.match.structured.entry import Structured
from answermatch.match.structured.reply import Graded
from answermatch.match.structured.values import shown, text_of
from answermatch.records import Verdict

Outcome = tuple[bool | None, str]
"""Whether an aspect passed, or None if it could not be judged; and a note."""


def entry(passed: bool | None, breaking: bool, note: str = "") -> dict[str, Any]:
    return {"passed": passed, "breaking": breaking} | ({"note": note} if note else {})


def judged_by_aspects(graded: Graded, settings: Structured) -> Verdict:
    """The breaking aspects decide; if there are none, the verdict stands. Raises UnusableError."""
    verdict, entries, broken = graded.verdict, {}, None
    for aspect in settings.aspects:
        passed, note = (None, f"{broken} failed") if broken and settings.chain else _judge(aspect, graded)
        entries[aspect.name] = entry(passed, aspect.breaking, note)
        if passed is False and aspect.breaking:
            broken = broken or aspect.name
    verdict = replace(verdict, details=(verdict.details or {}) | {"aspects": entries})
    breaking = {name: found for name, found in entries.items() if found["breaking"]}
    # The reader may see no answer in prose where an aspect finds what matters. A hedge or a cut stays one.
    found_anyway = verdict.state in ("no_final_answer", "wrong_mode") and not settings.strict and not broken
    if not breaking or (verdict.status == "no_answer" and not found_anyway):
        return verdict
    if all(found["passed"] is None for found in breaking.values()):
        name, first = next(iter(breaking.items()))
        if verdict.status == "no_answer":
            return verdict
        raise UnusableError(f"no breaking aspect can be judged; {name}: {first.get('note', 'it does not apply')}")
    if broken:
        note = entries[broken].get("note")
        reason = f"{broken} differs" + (f": {note}" if note else "")
        return replace(verdict, status="incorrect", score=0.0, decided_by="aspects", reason=reason, state="answered")
    harmless = [name for name, found in entries.items() if found["passed"] is False]
    reason = "every breaking aspect matches" + (f"; harmless differences: {', '.join(harmless)}" if harmless else "")
    return replace(verdict, status="correct", score=1.0, decided_by="aspects", reason=reason, state="answered")


def _judge(aspect: Aspect, graded: Graded) -> Outcome:
    if aspect.regex is not None:
        return _by_regex(aspect.regex, graded)
    if aspect.function is not None:
        return _by_function(aspect.name, aspect.function, graded)
    details = graded.verdict.details or {}
    if aspect.path is None and (built_in := details.get("aspects", {}).get(aspect.name)):
        return built_in["passed"], built_in.get("note", "")
    if aspect.path is None and aspect.name in details.get("funnel", ()):
        return bool(details["funnel"][aspect.name]), ""
    if graded.at_path is None:
        known = ", ".join(details.get("aspects", ()))
        raise UnusableError(
            f"aspect {aspect.name}: not one of {known}"
            if known
            else f"aspect {aspect.name}: the reference has no fields"
        )
    passed = graded.at_path(paths.parse(aspect.path or aspect.name))
    return passed, "the reference has no such field" if passed is None else ""


def _by_regex(pattern: str, graded: Graded) -> Outcome:
    """The last match counts, as the last answer does."""
    is_text = graded.response is MISSING or (not graded.response and graded.body)
    expected = re.findall(pattern, text_of(graded.reference))
    given = re.findall(pattern, graded.body if is_text else text_of(graded.response))
    if not expected:
        return None, "the pattern is not in the reference"
    if not given:
        return False, "the pattern is not in the response"
    return _compared(expected[-1], given[-1])


def _by_function(name: str, function: Callable[..., Any], graded: Graded) -> Outcome:
    takes_both = _takes_two(function)
    try:
        expected = function(graded.reference, graded.reference) if takes_both else function(graded.reference)
    except Exception as problem:
        raise UnusableError(f"aspect {name} fails on the reference: {type(problem).__name__}: {problem}") from None
    if graded.response is MISSING:
        return False, "the response has no answer"
    try:
        given = function(graded.response, graded.reference) if takes_both else function(graded.response)
    except (LookupError, TypeError, ValueError, AttributeError) as problem:
        # It worked on the reference, so the response lacks what it looks for.
        return False, shown(f"{type(problem).__name__}: {problem}")
    if takes_both:
        return None if given is None else bool(given), ""
    return _compared(expected, given)


def _takes_two(function: Callable[..., Any]) -> bool:
    try:
        parameters = inspect.signature(function).parameters.values()
    except (TypeError, ValueError):
        return False
    return sum(p.default is p.empty and p.kind in (p.POSITIONAL_ONLY, p.POSITIONAL_OR_KEYWORD) for p in parameters) == 2


def _compared(expected: Any, given: Any) -> Outcome:
    if expected == given and isinstance(expected, bool) == isinstance(given, bool):
        return True, ""
    return False, f"expected {shown(repr(expected), 60)}, not {shown(repr(given), 60)}"
