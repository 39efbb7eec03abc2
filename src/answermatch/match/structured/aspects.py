"""Judging a response on the aspects that a user named."""

import inspect
import re
from collections.abc import Callable
from typing import Any, NamedTuple

from msgspec.structs import replace

from answermatch.extract.inputs import UnusableError
from answermatch.files.columns import MISSING
from answermatch.match.structured import paths
from answermatch.match.structured.aspect import Aspect
from answermatch.match.structured.reply import Graded
from answermatch.match.structured.settings import Settings
from answermatch.match.structured.values import UNSURE, Differences, describe, shown, text_of
from answermatch.records import Verdict


class _Judged(NamedTuple):
    passed: bool | None
    """None if the aspect could not be judged."""
    note: str = ""
    unsure: bool = False
    """Whether it applies, but no rule can tell."""


def entry(passed: bool | None, breaking: bool, note: str = "") -> dict[str, Any]:
    return {"passed": passed, "breaking": breaking} | ({"note": note} if note else {})


def judged_by_aspects(graded: Graded, settings: Settings) -> Verdict:
    """The breaking aspects decide; if there are none, the verdict stands. Raises UnusableError."""
    judged: dict[Aspect, _Judged] = {}
    broken = None
    for aspect in settings.aspects:
        judged[aspect] = _Judged(None, f"{broken.name} failed") if broken and settings.chain else _judge(aspect, graded)
        if judged[aspect].passed is False and aspect.breaking:
            broken = broken or aspect
    entries = {aspect.name: entry(found.passed, aspect.breaking, found.note) for aspect, found in judged.items()}
    verdict = replace(graded.verdict, details=(graded.verdict.details or {}) | {"aspects": entries})
    breaking = {aspect.name: found for aspect, found in judged.items() if aspect.breaking}
    applies = any(found.passed is not None or found.unsure for found in breaking.values())
    # The reader may see no answer in prose where an aspect finds what matters. A hedge or a cut stays one.
    found_anyway = applies and verdict.state in ("no_final_answer", "wrong_mode") and not settings.strict and not broken
    if not breaking or (verdict.status == "no_answer" and not found_anyway):
        return verdict
    if not applies:
        name, first = next(iter(breaking.items()))
        raise UnusableError(f"no breaking aspect can be judged; {name}: {first.note or 'it does not apply'}")
    verdict = replace(verdict, decided_by="aspects", state="answered")
    if broken:
        note = judged[broken].note
        return replace(verdict, status="incorrect", score=0.0, reason=f"{broken.name} fails" + f": {note}" * bool(note))
    if doubt := next((found for found in breaking.values() if found.unsure), None):
        return replace(verdict, status="undecided", score=UNSURE, reason=doubt.note)
    harmless = [aspect.name for aspect, found in judged.items() if found.passed is False]
    reason = "every breaking aspect matches" + (f"; harmless differences: {', '.join(harmless)}" if harmless else "")
    return replace(verdict, status="correct", score=1.0, reason=reason)


def _judge(aspect: Aspect, graded: Graded) -> _Judged:
    if aspect.regex is not None:
        return _by_regex(aspect.regex, graded)
    if aspect.function is not None:
        return _by_function(aspect.name, aspect.function, graded)
    details = graded.verdict.details or {}
    funnel = details.get("funnel", {})
    if "no_call" in funnel:
        return _Judged(funnel["no_call"], "" if funnel["no_call"] else "no call is wanted")
    if aspect.path is None and (built_in := details.get("aspects", {}).get(aspect.name)):
        return _Judged(built_in["passed"], built_in.get("note", ""))
    if aspect.path is None and aspect.name in funnel:
        if aspect.name == "right_arguments" and graded.verdict.status == "undecided":
            return _Judged(None, graded.verdict.reason, unsure=True)
        return _Judged(True) if funnel[aspect.name] else _Judged(False, graded.verdict.reason)
    if graded.at_path is None:
        known = ", ".join(details.get("aspects", ()))
        cause = f"not one of {known}" if known else "the reference has no fields; use a regex or a function"
        raise UnusableError(f"aspect {aspect.name}: {cause}")
    return _by_path(aspect, graded.at_path(paths.parse(aspect.path or aspect.name)))


def _by_path(aspect: Aspect, differences: Differences | None) -> _Judged:
    if not differences:
        return _Judged(None, "no such field of the reference is compared") if differences is None else _Judged(True)
    if sure := [found for found in differences if found["problem"] != "unsure"]:
        return _Judged(False, describe(sure).removeprefix(f"{aspect.name}: "))
    return _Judged(None, describe(differences), unsure=True)


def _by_regex(pattern: str, graded: Graded) -> _Judged:
    """The last match counts, as the last answer does."""
    is_text = graded.response is MISSING or (not graded.response and graded.body)
    expected = re.findall(pattern, text_of(graded.reference))
    given = re.findall(pattern, graded.body if is_text else text_of(graded.response))
    if not expected:
        return _Judged(None, "the pattern is not in the reference")
    if not given:
        return _Judged(False, "the pattern is not in the response")
    return _compared(expected[-1], given[-1])


def _by_function(name: str, function: Callable[..., Any], graded: Graded) -> _Judged:
    takes_both = _takes_two(function)
    try:
        expected = function(graded.reference, graded.reference) if takes_both else function(graded.reference)
    except Exception as problem:
        raise UnusableError(f"aspect {name} fails on the reference: {type(problem).__name__}: {problem}") from None
    if graded.response is MISSING:
        return _Judged(False, "the response has no answer")
    try:
        given = function(graded.response, graded.reference) if takes_both else function(graded.response)
    except (LookupError, TypeError, ValueError, AttributeError, ArithmeticError) as problem:
        # It worked on the reference, so the response lacks what it looks for.
        return _Judged(False, shown(f"{type(problem).__name__}: {problem}"))
    except Exception as problem:
        raise UnusableError(f"aspect {name} fails on the response: {type(problem).__name__}: {problem}") from None
    if takes_both:
        return _Judged(None if given is None else bool(given))
    return _compared(expected, given)


def _takes_two(function: Callable[..., Any]) -> bool:
    try:
        parameters = inspect.signature(function).parameters.values()
    except (TypeError, ValueError):
        return False
    return sum(p.default is p.empty and p.kind in (p.POSITIONAL_ONLY, p.POSITIONAL_OR_KEYWORD) for p in parameters) == 2


def _compared(expected: Any, given: Any) -> _Judged:
    if expected == given and isinstance(expected, bool) == isinstance(given, bool):
        return _Judged(True)
    return _Judged(False, f"expected {shown(repr(expected), 60)}, not {shown(repr(given), 60)}")
