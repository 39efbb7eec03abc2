"""The verdict on tool calls: called at all, well formed, the right tool, the right arguments, the right order."""

from dataclasses import dataclass, field, replace
from fnmatch import fnmatchcase
from functools import partial
from typing import Any

from answermatch.extract.inputs import UnusableError
from answermatch.files.columns import MISSING
from answermatch.match.base import MAX_SHOWN_CHARS
from answermatch.match.structured import paths
from answermatch.match.structured.calls.call import Call
from answermatch.match.structured.calls.tools import Tools, spellings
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
from answermatch.match.tool_calls import conversation
from answermatch.match.tool_calls.alignment import Alignment
from answermatch.match.tool_calls.conversation import Reading, Step
from answermatch.match.tool_calls.wanted import Wanted, wanted_calls
from answermatch.records import Item, Status, Verdict

_MAX_SHOWN_ARGUMENTS = 2_000
_UNANSWERED = {"funnel": {"no_call": False}, "partial": 0.0}


@dataclass(slots=True)
class _Finding:
    failed: str | None
    """The stage that fails."""
    reason: str
    share: float = 0.0
    """Of the calls that are right."""
    differences: Differences = field(default_factory=list)
    first: tuple[int, str] | None = None
    """The place of the first call that goes wrong, or the number of calls if one is missing, and what is wrong."""
    guess: float | None = None
    """The score, where the failure is not sure."""


def grade_calls(settings: Settings, item: Item, tools: Tools) -> Graded:
    """Raises UnusableError."""
    listed = [replace(call, name=tools.full_name(call.name)) for call in wanted_calls(item.reference, tools)]
    if not tools.are_defined:
        tools.expect(call.name for call in listed)
    wanted = [call for call in listed if not _is_ignored(call.name, settings)]
    reading = _read(settings, item, tools)
    steps = [step for step in reading.steps if not step.failed and not _is_ignored(step.call.name, settings)]
    calls, reply = [_unrepaired(step.call) if settings.strict else step.call for step in steps], reading.reply
    # An empty reference says that no call is wanted, whatever else is allowed.
    finding = _find(wanted, calls, tools, settings, allows_extra=settings.extra_calls and bool(listed))
    funnel = _funnel(finding.failed, settings)
    readable = [{"name": call.name, "arguments": call.arguments} for call in calls if not call.problem]
    details: dict[str, Any] = {
        "funnel": funnel if wanted else {"no_call": not finding.failed},
        "calls": [call | {"arguments": shown(call["arguments"], _MAX_SHOWN_ARGUMENTS)} for call in readable[:50]],
        "differences": finding.differences[:MAX_DIFFERENCES],
        "partial": finding.share,
        "repairs": list(dict.fromkeys(repair for step in steps for repair in step.call.repairs)),
    }
    if len(steps) < len(reading.steps):
        failed = sum(step.failed for step in reading.steps)
        details["left_out"] = {"failed": failed, "ignored": len(reading.steps) - len(steps) - failed}
    reason = finding.reason
    if finding.first and (settings.ordered_calls or reading.is_conversation):
        details["first_wrong_step"], reason = _first_wrong_step(*finding.first, steps, len(reading.steps))
    state = reply.state()
    is_cut = reply.truncated and any(call.problem for call in calls)
    if is_cut or (calls and calls[-1].unclosed and reply.finish_reason is None and _ends_inside(reply.body)):
        verdict = no_answer("cut_off", "a whole call", details)
    elif not reading.steps and (
        state not in ("no_final_answer", "refused") or reply.unfinished or (wanted and state == "refused")
    ):
        verdict = no_answer(state, "a call" if wanted else "an answer", details | ({} if wanted else _UNANSWERED))
    else:
        status: Status = "undecided" if finding.guess is not None else "incorrect" if finding.failed else "correct"
        score = float(not finding.failed) if finding.guess is None else finding.guess
        answer = shown(text_of(readable), MAX_SHOWN_CHARS) if readable else None
        read_by = reading.form or None
        verdict = Verdict(status, score, "tool_calls", reason, answer, "answered", read_by, details=details)
    reference = [{"name": call.name, "arguments": call.arguments} for call in wanted]
    at_path = partial(_differences_at, wanted, funnel, finding.differences)
    return Graded(verdict, readable, reference, reply.body, at_path)


def _read(settings: Settings, item: Item, tools: Tools) -> Reading:
    try:
        response = as_json(item.response, "response")
    except UnusableError as problem:
        return Reading(Reply(""), [Step(Call("", problem=str(problem)), 1)])
    return conversation.read(response, item, settings.tags, tools)


def _is_ignored(name: str, settings: Settings) -> bool:
    name = name.removeprefix("functions.")
    patterns = (spelling for pattern in settings.ignore_tools for spelling in spellings(pattern))
    return bool(name) and any(fnmatchcase(name, pattern) for pattern in patterns)


def _ends_inside(body: str) -> bool:
    return not body.rstrip().endswith((">", "```", ")", "]", "}"))


def _unrepaired(call: Call) -> Call:
    repairs = ", ".join(call.repairs)
    problem = f"the call to {call.name} is not valid as written ({repairs}), and strict grading makes no repair"
    return Call(call.name, problem=problem) if call.repairs else call


def _funnel(failed: str | None, settings: Settings) -> dict[str, bool | None]:
    stages = ["called", "well_formed", "right_tool"]
    stages += ["right_arguments"] * (not settings.tool_names_only) + ["right_order"] * settings.ordered_calls
    reached = len(stages) if failed is None else stages.index(failed)
    return {stage: None if at > reached else at < reached for at, stage in enumerate(stages)}


def _first_wrong_step(at: int, words: str, steps: list[Step], made: int) -> tuple[dict[str, Any], str]:
    if at >= len(steps):
        return {"step": made + 1}, f"step {made + 1:,}, after the last call: {words}"
    step = steps[at]
    place = {"step": step.number, "tool": step.call.name} | ({"message": step.message} if step.message else {})
    return place, f"step {step.number:,}" + f", in message {step.message}" * bool(step.message) + f": {words}"


def _find(wanted: list[Wanted], calls: list[Call], tools: Tools, settings: Settings, allows_extra: bool) -> _Finding:
    if not wanted and (not calls or allows_extra):
        return _Finding(None, "no call is wanted" + ", and none is made" * (not calls), 1.0)
    if not calls:
        return _Finding("called", "no tool is called", first=(0, describe(_missing(wanted[:1]))))
    broken = [(at, call.problem) for at, call in enumerate(calls) if call.problem]
    if not wanted and (sure := [at for at, call in enumerate(calls) if not call.unread]):
        reason = f"no call is wanted, but {calls[sure[0]].name or 'a tool'} is called"
        return _Finding("called", reason, 0.0, _unwanted(calls), (sure[0], reason))
    if broken:
        guess = 0.0 if all(calls[at].unread for at, _ in broken) else None
        return _Finding("well_formed", broken[0][1], first=broken[0], guess=guess)
    return _aligned(wanted, calls, Alignment(wanted, calls, tools, settings), settings, allows_extra)


def _aligned(
    wanted: list[Wanted], calls: list[Call], alignment: Alignment, settings: Settings, allows_extra: bool
) -> _Finding:
    paired = alignment.pairs | alignment.near
    taken = set(paired.values())
    missing = _missing([call for at, call in enumerate(wanted) if at not in paired])
    extra = [] if allows_extra else [at for at in range(len(calls)) if at not in taken]
    wrong = {right: alignment.differences(left, right) for left, right in sorted(alignment.near.items())}
    faults = wrong | {at: _unwanted([calls[at]]) for at in extra}
    size = len(wanted) + len(extra) - min(len(extra), len(missing))
    finding = _Finding(None, "the right tool is called" if settings.tool_names_only else "every call matches")
    finding.share = len(alignment.pairs) / size
    if missing or extra:
        names = (", ".join(call.name for call in side[:8]) + ", ..." * (len(side) > 8) for side in (wanted, calls))
        finding.failed, finding.reason = "right_tool", "expected calls to {}, not {}".format(*names)
        finding.differences = missing + [faults[at][0] for at in extra]
    elif wrong:
        found = sorted((entry for each in wrong.values() for entry in each), key=lambda e: e["problem"] == "unsure")
        finding.failed, finding.reason, finding.differences = "right_arguments", describe(found), found
        finding.guess = UNSURE if found[0]["problem"] == "unsure" else None
    if finding.failed:
        finding.first = (min(faults), describe(faults[min(faults)])) if faults else (len(calls), describe(missing))
    if settings.ordered_calls:
        done, at = alignment.in_order(allows_extra)
        # Where the next wanted call is made at another time, the order is the first thing to go wrong.
        if done in alignment.pairs and (not finding.first or at < finding.first[0]):
            now = f", not {calls[at].name} with these arguments" if at < len(calls) and not allows_extra else ""
            finding.first = at, f"the reference's call {done + 1:,}, to {wanted[done].name}, is wanted next{now}"
            finding.failed, finding.share = finding.failed or "right_order", min(finding.share, done / size)
    return finding


def _missing(wanted: list[Wanted]) -> Differences:
    return [difference(paths.ROOT, "tool", call.name) for call in wanted]


def _unwanted(calls: list[Call]) -> Differences:
    return [difference(paths.ROOT, "tool", MISSING, call.name) for call in calls]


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
