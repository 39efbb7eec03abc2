"""Which panels a summary makes, and in what order they stand."""

import logging
import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from html import unescape
from typing import Any, NamedTuple

from jinja2 import TemplateError

from answermatch.report.breakdowns import STATING_SHARE
from answermatch.report.page.links import Links
from answermatch.report.page.templating import render

_log = logging.getLogger(__name__)

# Each has a template of its name in templates/panels. Anything else follows them as plain tables.
TITLES = {
    "accuracy": "Accuracy",
    "estimate": "Corrected accuracy",
    "protocols": "Protocols",
    "leaderboard": "Leaderboard",
    "ranks": "Rank changes",
    "slices": "Slices",
    "samples": "Several samples",
    "attempts": "Attempts",
    "confidence": "Stated confidence",
    "agree": "Agreement",
    "logged": "Against the log",
    "select": "Coverage and conversion",
    "audit": "Shortcut audit",
    "convert": "Questions without options",
    "tool_calls": "Tool calls",
    "fields": "Fields",
    "code": "Code and tests",
    "aspects": "Aspects",
    "usage": "Cost",
}

_OF_VERDICTS = frozenset(
    {"accuracy", "protocols", "leaderboard", "ranks", "slices", "samples", "attempts", "confidence", "logged"}
)
_TERM = re.compile(r'<dfn title="([^"]*)">([^<]*)')

# Keys that together stand only in this command's summary.
_MARKS = {
    "select": {"raw_oracle", "conversion"},
    "grade": {"statuses", "lost"},
    "compare": {"pairs", "leaderboard"},
    "agree": {"scotts_pi", "matchers"},
    "estimate": {"labels_only"},
    "audit": {"shortcuts", "chance"},
    "convert": {"kept", "mix_shift"},
    "protocols": {"side_by_side"},
}


class Panel(NamedTuple):
    anchor: str
    title: str
    html: str
    terms: Mapping[str, str]
    """Those that it uses, with their meanings."""
    lacks_labels: bool
    """Whether labels would change its figures, which the page cannot work out anew."""


def command_of(summary: Mapping[str, Any]) -> str | None:
    """The command that printed this with --json, if it is one with panels of its own."""
    return next((command for command, keys in _MARKS.items() if keys <= summary.keys()), None)


def panels_for(summaries: Sequence[tuple[str, Any]], links: Links, own: Mapping[str, Any]) -> list[Panel]:
    """`own` has the figures of the page's rows: the `statuses` of all, and those of the `runs`."""
    order = {name: place for place, name in enumerate(TITLES)}
    parts = [part for command, summary in summaries for part in _parts(command, summary)]
    parts.sort(key=lambda part: order.get(part[0], len(order)))
    seen: Counter[str] = Counter()
    panels, has_live = [], False
    for name, figures in parts:
        seen[name] += 1
        title = TITLES.get(name, name.replace("_", " ").capitalize()) + f" ({seen[name]})" * (seen[name] > 1)
        anchor = "panel-" + "-".join(title.lower().split())
        # The script counts the page's rows, so it must leave alone a saved summary of others.
        is_live = name == "accuracy" and not has_live and bool(own) and figures.get("statuses") == own["statuses"]
        has_live = has_live or is_live
        html = _draw(name, figures, links=links, runs=own["runs"] if is_live else {}, is_live=is_live)
        used = {unescape(term): unescape(meaning) for meaning, term in _TERM.findall(html)}
        panels.append(Panel(anchor, title, html, used, name in _OF_VERDICTS and not is_live))
    return panels


def _parts(command: str, summary: Mapping[str, Any]) -> Iterator[tuple[str, Any]]:
    usages = _usages(summary)
    rest = {key: value for key, value in summary.items() if key != "usage" or not usages}
    if command == "grade":
        yield "accuracy", rest
        yield from ((name, rest) for name in _breakdowns(summary))
        sections = summary.get("sections")
        for name, section in sections.items() if isinstance(sections, dict) else ():
            if _is_usage(section):
                usages[name] = section
            elif name != "labels":  # the accuracy panel tells of these
                yield name, section
    elif command == "compare":
        yield "leaderboard", rest
        if summary.get("ranks"):
            yield "ranks", rest
    elif command in ("run", "protocols"):
        yield "protocols", rest
        if ranks := summary.get("ranks"):
            yield "ranks", {"ranks": [ranks]}
    else:
        yield command if command in _MARKS or command not in TITLES else f"{command} summary", rest
    if usages:
        yield "usage", usages


def _breakdowns(summary: Mapping[str, Any]) -> Iterator[str]:
    """A summary of version 0.1 has none of these."""

    def part(name: str) -> Mapping[str, Any]:
        return found if isinstance(found := summary.get(name), dict) else {}

    if len(part("slices")) > 1:
        yield "slices"
    if len(part("samples").get("pass_at_k", ())) > 1:
        yield "samples"
    if part("attempts").get("not_attempted"):
        yield "attempts"
    if part("confidence") and part("confidence").get("rows", 0) >= STATING_SHARE * summary.get("graded", 0):
        yield "confidence"


def _is_usage(value: object) -> bool:
    return isinstance(value, dict) and "prompt_tokens" in value


def _usages(summary: Mapping[str, Any]) -> dict[str, Any]:
    """The use of models by their role, whether the summary has one or several."""
    usage = summary.get("usage")
    if _is_usage(usage):
        return {"model": usage}
    return {role: each for role, each in usage.items() if _is_usage(each)} if isinstance(usage, dict) else {}


def _draw(name: str, figures: Any, **context: Any) -> str:
    if name in TITLES:
        try:
            return render(f"panels/{name}.html", it=figures, **context)
        except (TemplateError, TypeError, ValueError, LookupError, AttributeError, ArithmeticError) as problem:
            # A summary that was edited, or saved by another version, should not cost the whole page.
            _log.warning("the figures for %s have an unknown form (%s), and are shown as plain tables", name, problem)
    return render("panels/listing.html", it=figures if isinstance(figures, dict) else {name: figures}, **context)
