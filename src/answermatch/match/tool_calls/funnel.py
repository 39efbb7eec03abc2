"""The verdict on tool calls: called at all, well formed, the right tool, the right arguments."""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from functools import cache, partial
from typing import Any

from answermatch.extract.inputs import UnusableError
from answermatch.files.columns import MISSING
from answermatch.match.base import MAX_SHOWN_CHARS
from answermatch.match.fields.compare import Comparison
from answermatch.match.fields.schema import Shape, load_schema
from answermatch.match.fields.verdict import loosely
from answermatch.match.structured import paths
from answermatch.match.structured.calls import formats
from answermatch.match.structured.calls.call import Call
from answermatch.match.structured.calls.tools import Tools, same_name
from answermatch.match.structured.pairing import pair_up
from answermatch.match.structured.reply import Graded, Reply, no_answer
from answermatch.match.structured.settings import Settings
from answermatch.match.structured.values import (
    MAX_DIFFERENCES,
    UNSURE,
    Differences,
    as_json,
    describe,
    difference,
    shown,
    text_of,
)
from answermatch.match.tool_calls.wanted import Wanted, allowed_differences, wanted_calls
from answermatch.records import Item, Status, Verdict

STAGES = ("called", "well_formed", "right_tool", "right_arguments")
_MAX_SHOWN_ARGUMENTS = 2_000
_UNANSWERED = {"funnel": {"no_call": False}, "partial": 0.0}


def grade_calls(settings: Settings, item: Item, tools: Tools) -> Graded:
    """Raises UnusableError."""
    wanted = [replace(call, name=tools.full_name(call.name)) for call in wanted_calls(item.reference, tools)]
    if not tools.are_defined:
        tools.expect(call.name for call in wanted)
    reply, calls, form = read_calls(settings, item, tools)
    stages = STAGES[:3] if settings.tool_names_only else STAGES
    failed, reason, differences, share = _first_failure(wanted, calls, tools, settings)
    reached = len(stages) if failed is None else stages.index("right_arguments" if failed == "unsure" else failed)
    funnel = {stage: None if at > reached else at < reached for at, stage in enumerate(stages)}
    readable = [{"name": call.name, "arguments": call.arguments} for call in calls if not call.problem]
    details = {
        "funnel": funnel if wanted else {"no_call": not calls},
        "calls": [call | {"arguments": shown(call["arguments"], _MAX_SHOWN_ARGUMENTS)} for call in readable[:50]],
        "differences": differences[:MAX_DIFFERENCES],
        "partial": share,
        "repairs": list(dict.fromkeys(repair for call in calls for repair in call.repairs)),
    }
    state = reply.state()
    is_cut = reply.truncated and any(call.problem for call in calls)
    if is_cut or (calls and calls[-1].unclosed and reply.finish_reason is None and _ends_inside(reply.body)):
        verdict = no_answer("cut_off", "a whole call", details)
    elif not calls and (
        state not in ("no_final_answer", "refused") or reply.unfinished or (wanted and state == "refused")
    ):
        verdict = no_answer(state, "a call" if wanted else "an answer", details | ({} if wanted else _UNANSWERED))
    else:
        status: Status = "undecided" if failed == "unsure" else "incorrect" if failed else "correct"
        score = UNSURE if failed == "unsure" else float(not failed)
        answer = shown(text_of(readable), MAX_SHOWN_CHARS) if readable else None
        verdict = Verdict(status, score, "tool_calls", reason, answer, "answered", form or None, details=details)
    reference = [{"name": call.name, "arguments": call.arguments} for call in wanted]
    return Graded(verdict, readable, reference, reply.body, partial(_differences_at, wanted, funnel, differences))


def _ends_inside(body: str) -> bool:
    return not body.rstrip().endswith((">", "```", ")", "]", "}"))


def read_calls(settings: Settings, item: Item, tools: Tools) -> tuple[Reply, list[Call], str]:
    try:
        response = as_json(item.response, "response")
    except UnusableError as problem:
        return Reply(""), [Call("", problem=str(problem))], ""
    text = formats.text_in_value(response)
    if response == [] or (not text and isinstance(response, dict) and response.get("tool_calls") == []):
        text = "[]"  # a decision to call nothing, which is not an empty response
    reply = Reply.of(text, item, settings.tags)
    calls, form = list(formats.calls_in_value(response, tools)), "api"
    if not calls and not text and not formats.is_known_form(response):
        raise UnusableError(f"the response is in no known form of a message or a call: {shown(text_of(response), 60)}")
    if not calls:
        calls, form = formats.calls_in_text(reply.without_run_on(), tools)
    if settings.strict:
        calls = [_unrepaired(call) for call in calls]
    return reply, calls, form


def _unrepaired(call: Call) -> Call:
    repairs = ", ".join(call.repairs)
    problem = f"the call to {call.name} is not valid as written ({repairs}), and strict grading makes no repair"
    return Call(call.name, problem=problem) if call.repairs else call


def _first_failure(
    wanted: list[Wanted], calls: list[Call], tools: Tools, settings: Settings
) -> tuple[str | None, str, Differences, float]:
    """The stage that fails, the reason, the differences, and the share of calls that are right."""
    if not wanted:
        extra = [difference(paths.ROOT, "tool", MISSING, call.name) for call in calls]
        if calls:
            return "called", f"no call is wanted, but {calls[0].name or 'a tool'} is called", extra, 0.0
        return None, "no call is wanted, and none is made", [], 1.0
    if not calls:
        return "called", "no tool is called", [], 0.0
    if problem := next((call.problem for call in calls if call.problem), None):
        return "well_formed", problem, [], 0.0

    @cache
    def differences(left: int, right: int) -> Differences:
        return [] if settings.tool_names_only else _differences(wanted[left], calls[right], tools, settings.tolerance)

    def is_named(left: int, right: int) -> bool:
        return same_name(wanted[left].name, calls[right].name)

    sides = range(len(wanted)), range(len(calls))
    pairs = pair_up(
        [sides[1]] * len(wanted), lambda left, right: is_named(left, right) and not differences(left, right)
    )
    share = len(pairs) / max(len(wanted), len(calls))
    if share == 1:
        return None, "the right tool is called" if settings.tool_names_only else "every call matches", [], 1.0
    for left in sides[0]:
        free = [
            right for right in sides[1] if left not in pairs and right not in pairs.values() and is_named(left, right)
        ]
        if free:
            pairs[left] = min(free, key=lambda right: len(differences(left, right)))
    if wrong_tools := list(_wrong_tools(wanted, calls, pairs)):
        names = (", ".join(call.name for call in side[:8]) + ", ..." * (len(side) > 8) for side in (wanted, calls))
        return "right_tool", "expected calls to {}, not {}".format(*names), wrong_tools, share
    found = [entry for pair in sorted(pairs.items()) for entry in differences(*pair)]
    found.sort(key=lambda entry: entry["problem"] == "unsure")
    return "unsure" if found[0]["problem"] == "unsure" else "right_arguments", describe(found), found, share


def _wrong_tools(wanted: list[Wanted], calls: list[Call], pairs: dict[int, int]) -> Iterator[dict[str, Any]]:
    taken = set(pairs.values())
    yield from (difference(paths.ROOT, "tool", call.name) for at, call in enumerate(wanted) if at not in pairs)
    yield from (difference(paths.ROOT, "tool", MISSING, call.name) for at, call in enumerate(calls) if at not in taken)


def _differences(wanted: Wanted, call: Call, tools: Tools, tolerance: Fraction | None) -> Differences:
    if wanted.takes_anything:
        return []
    if wanted.has_alternatives:
        return allowed_differences(wanted, call.arguments, tools)
    defaults = {key: tools.default(wanted.name, key) for key in (*wanted.arguments, *call.arguments)}
    defaults = {key: value for key, value in defaults.items() if value is not MISSING}
    expected, given = defaults | wanted.arguments, defaults | call.arguments
    shape = Shape.of(_schema(tools.schema(wanted.name)), expected, tolerance)
    comparison = Comparison(loosely, closed=True)
    comparison.compare(expected, given, shape, wanted.name)
    return [difference(*entry) for entry in comparison.differences]


def _schema(parameters: dict[str, Any]) -> Any:
    """Checking a schema is slow, and most say nothing about how to compare."""
    text = text_of(parameters)
    if "uniqueItems" not in text and "x-match" not in text:
        return None
    for theirs, standard in (("dict", "object"), ("float", "number"), ("tuple", "array"), ("any", "string")):
        text = text.replace(f'"type":"{theirs}"', f'"type":"{standard}"')
    return load_schema(text)


def _differences_at(
    wanted: list[Wanted], funnel: dict[str, Any], differences: Differences, steps: paths.Steps
) -> Differences | None:
    """A path is an argument's name, with or without its tool's before it."""
    path = paths.ROOT
    for step in steps:
        path = paths.child(path, step)
    names = [paths.child(call.name, key) for call in wanted for key in call.arguments]
    prefixes = [path] + [f"{call.name}.{path}" for call in wanted]
    prefixes = [prefix for prefix in prefixes if any(_overlap(prefix, name) for name in names)]
    if not prefixes or "right_arguments" not in funnel:
        return None
    if not funnel["right_tool"]:
        return [difference(path, "uncalled")]
    return [entry for entry in differences if any(_overlap(prefix, entry["path"]) for prefix in prefixes)]


def _overlap(left: str, right: str) -> bool:
    """Whether one path lies within the other."""
    return all(
        a == b or (a is None and isinstance(b, int))
        for a, b in zip(paths.parse(left), paths.parse(right), strict=False)
    )
