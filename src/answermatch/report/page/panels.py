"""Which panels a summary makes, and in what order they stand."""

import logging
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from jinja2 import TemplateError

from answermatch.report.page.templating import render
from answermatch.stats.summary import Figures

_log = logging.getLogger(__name__)

# Each has a template of its name in templates/panels. Anything else follows them as plain tables.
TITLES = {
    "accuracy": "Accuracy",
    "estimate": "Corrected accuracy",
    "protocols": "Protocols",
    "leaderboard": "Leaderboard",
    "ranks": "Rank changes",
    "agree": "Agreement",
    "logged": "Against the log",
    "select": "Coverage and conversion",
    "audit": "Shortcut audit",
    "convert": "Questions without options",
    "tool_calls": "Tool calls",
    "fields": "Fields",
    "aspects": "Aspects",
    "usage": "Cost",
}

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


def command_of(summary: Mapping[str, Any]) -> str | None:
    """The command that printed this with --json, if it is one with panels of its own."""
    return next((command for command, keys in _MARKS.items() if keys <= summary.keys()), None)


def panels_for(summaries: Sequence[tuple[str, Any]], runs: Mapping[str, Figures]) -> list[Panel]:
    """`runs` has the figures of each file or protocol whose rows the page holds."""
    order = {name: place for place, name in enumerate(TITLES)}
    parts = [part for command, summary in summaries for part in _parts(command, summary)]
    parts.sort(key=lambda part: order.get(part[0], len(order)))
    models = next((summary.get("models") for command, summary in summaries if command == "grade"), None) or {}
    seen: Counter[str] = Counter()
    panels = []
    for name, figures in parts:
        seen[name] += 1
        title = TITLES.get(name, name.replace("_", " ").capitalize()) + f" ({seen[name]})" * (seen[name] > 1)
        anchor = "panel-" + "-".join(title.lower().split())
        panels.append(Panel(anchor, title, _draw(name, figures, runs=runs, models=models)))
    return panels


def _parts(command: str, summary: Mapping[str, Any]) -> Iterator[tuple[str, Any]]:
    usages = _usages(summary)
    rest = {key: value for key, value in summary.items() if key != "usage" or not usages}
    if command == "grade":
        yield "accuracy", rest
        sections = summary.get("sections")
        for name, section in sections.items() if isinstance(sections, dict) else ():
            if _is_usage(section):
                usages[name] = section
            else:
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
    return render("panels/listing.html", it=figures if isinstance(figures, dict) else {name: figures})
