"""The parts of a summary that structured answers add. Each is built from the verdicts' details alone."""

import math
from collections import Counter
from collections.abc import Callable, Mapping
from typing import Any, Self

from answermatch.records import Verdict
from answermatch.stats.intervals import Z_95, wilson_interval
from answermatch.stats.tally import UNNAMED_MODEL, Section

_DIVERGENCES = ("behaviour", "maintainability", "style")
_MAX_SUMS = 20_000
_SMALLEST_PROBABILITY = 1e-6


def rate(matched: float, rows: float) -> dict[str, Any]:
    share, interval = (matched / rows, wilson_interval(int(matched), int(rows))) if rows else (None, None)
    return {"rows": rows, "matched": matched, "share": share, "interval": interval}


class _Sums:
    """Sums under (group, name, figure), in the order in which the names first came."""

    def __init__(self) -> None:
        self.sums: dict[tuple[str, str], Counter[str]] = {}

    def count(self, group: str, name: str = "", /, **figures: Any) -> None:
        self._increase((group, name), figures)

    def _increase(self, key: tuple[str, str], figures: Mapping[str, Any]) -> None:
        if key not in self.sums:
            # Objects keyed by data, such as ids, would otherwise grow the summary with every row.
            if len(self.sums) >= _MAX_SUMS:
                key = key[0], "(others)"
            self.sums.setdefault(key, Counter())
        sums = self.sums[key]
        for figure, amount in figures.items():
            sums[figure] += amount

    def merge(self, other: Self) -> None:
        for key, figures in other.sums.items():
            self._increase(key, figures)

    def group(self, wanted: str) -> dict[str, Counter[str]]:
        return {name: figures for (group, name), figures in self.sums.items() if group == wanted}

    def rates(self, group: str) -> dict[str, dict[str, Any]]:
        return {name: rate(sums["matched"], sums["rows"]) for name, sums in self.group(group).items()}


class Fields(_Sums):
    name = "fields"

    def add(self, fields: Mapping[str, Any], verdict: Verdict) -> None:
        details = verdict.details
        if details is None or "fields" not in details:
            return
        matched = all(details["fields"].values()) and not details.get("differences") and verdict.state == "answered"
        self.count("all", rows=1, matched=matched, repaired=bool(details.get("repairs")))
        if (task := fields.get("task", fields.get("task_type"))) not in (None, ""):
            self.count("task", str(task), rows=1, matched=matched)
        for path, same in details["fields"].items():
            self.count("field", path, rows=1, matched=same)
        for path, sizes in details.get("sets", {}).items():
            self.count("set", path, shared=sizes["shared"], given=sizes["given"], expected=sizes["expected"])
        for problem in dict.fromkeys(difference["problem"] for difference in details.get("differences", ())):
            self.count("problem", problem, rows=1)

    def summary(self) -> Mapping[str, Any] | None:
        if not (whole := self.group("all").get("")):
            return None
        return rate(whole["matched"], whole["rows"]) | {
            "repaired": whole["repaired"],
            "per_field": self.rates("field"),
            "per_task": self.rates("task"),
            "sets": {path: _overlap(**sums) for path, sums in self.group("set").items()},
            "problems": {problem: sums["rows"] for problem, sums in self.group("problem").items()},
        }


def _overlap(shared: int, given: int, expected: int) -> dict[str, Any]:
    return {
        "shared": shared,
        "given": given,
        "expected": expected,
        "precision": shared / given if given else None,
        "recall": shared / expected if expected else None,
        "f1": 2 * shared / (given + expected) if given + expected else None,
    }


class ToolCalls(_Sums):
    name = "tool_calls"

    def add(self, fields: Mapping[str, Any], verdict: Verdict) -> None:
        if verdict.details is None or not (funnel := verdict.details.get("funnel")):
            return
        group = "no_call" if "no_call" in funnel else "call"
        stages = {stage: bool(passed) for stage, passed in funnel.items()}
        self.count(group, _model(fields), rows=1, **stages)

    def summary(self) -> Mapping[str, Any] | None:
        if not self.sums:
            return None
        models = sorted({model for _, model in self.sums})
        by_model = {} if models == [UNNAMED_MODEL] else {model: self._funnel([model]) for model in models}
        return self._funnel(models) | {"models": by_model}

    def _funnel(self, models: list[str]) -> dict[str, Any]:
        calls: Counter[str] = Counter()
        silent: Counter[str] = Counter()
        for model in models:
            calls.update(self.sums.get(("call", model), {}))
            silent.update(self.sums.get(("no_call", model), {}))
        rows = reached = calls.pop("rows", 0)
        funnel = []
        for stage, passed in calls.items():
            funnel.append({"stage": stage, "passed": passed, "lost": reached - passed, "share": passed / rows})
            reached = passed
        return {"rows": rows, "funnel": funnel, "no_call": rate(silent["no_call"], silent["rows"]) if silent else None}


class Aspects(_Sums):
    name = "aspects"

    def add(self, fields: Mapping[str, Any], verdict: Verdict) -> None:
        if verdict.details is not None:
            for name, aspect in verdict.details.get("aspects", {}).items():
                judged, passed = aspect["passed"] is not None, aspect["passed"] is True
                self.count("aspect", name, rows=judged, matched=passed, skipped=not judged, breaking=aspect["breaking"])

    def summary(self) -> Mapping[str, Any] | None:
        aspects = {
            name: rate(sums["matched"], sums["rows"]) | {"breaking": sums["breaking"] > 0, "skipped": sums["skipped"]}
            for name, sums in self.group("aspect").items()
        }
        return {"aspects": aspects} if aspects else None


class Code(_Sums):
    name = "code"

    def add(self, fields: Mapping[str, Any], verdict: Verdict) -> None:
        details = verdict.details
        if details is None or verdict.kind not in ("code", "patch"):
            return
        classes = {divergence["class"]: 1 for divergence in details.get("divergences", ())}
        self.count("all", rows=1, tested="tests_pass" in details, not_run="tests_not_run" in details, **classes)
        if tests := details.get("tests"):
            self.count("outcome", tests["outcome"], rows=1, share=details["partial"])
        response, reference = _measures(details, "response"), _measures(details, "reference")
        for measure in response:
            if measure in reference:
                self.count("mean", measure, rows=1, response=response[measure], reference=reference[measure])

    def summary(self) -> Mapping[str, Any] | None:
        if not (whole := self.group("all").get("")):
            return None
        means = {
            measure: {side: sums[side] / sums["rows"] for side in ("response", "reference")} | {"rows": sums["rows"]}
            for measure, sums in self.group("mean").items()
        }
        divergences = {name: whole[name] for name in _DIVERGENCES}
        outcomes = self.group("outcome")
        run = sum(sums["rows"] for sums in outcomes.values())
        tests = run and {
            "rows": run,
            "outcomes": {
                name: outcomes[name]["rows"] for name in sorted(outcomes, key=lambda name: (name != "passed", name))
            },
            "mean_share_passed": math.fsum(sums["share"] for sums in outcomes.values()) / run,
        }
        counts = {"rows": whole["rows"], "tested": whole["tested"], "tests_not_run": whole["not_run"]}
        return counts | {"tests": tests or None, "divergences": divergences, "means": means}


def _measures(details: Mapping[str, Any], side: str) -> dict[str, float]:
    measures = dict(details.get("complexity", {}).get(side) or {})
    measures.pop("functions", None)
    if size := details.get(side):
        measures["lines_changed"] = size["added"] + size["removed"]
    if (changes := details.get("complexity_change", {}).get(side)) is not None:
        measures["complexity_change"] = sum(function["change"] for function in changes.values())
    return measures


class Probability(_Sums):
    name = "probability"

    def add(self, fields: Mapping[str, Any], verdict: Verdict) -> None:
        if verdict.details is not None and "probability_problem" in verdict.details:
            self.count("unusable", rows=1)
        if verdict.details is not None and (chance := verdict.details.get("probability")) is not None:
            loss = -math.log(max(chance, _SMALLEST_PROBABILITY))
            for group, name in (("all", ""), ("model", _model(fields))):
                self.count(group, name, rows=1, total=chance, squares=chance**2, loss=loss, right=verdict.correct)

    def summary(self) -> Mapping[str, Any] | None:
        unusable = self.group("unusable").get("", Counter())["rows"]
        if not (whole := self.group("all").get("")):
            return {"rows": 0, "unusable": unusable} if unusable else None
        models = {model: _mean_chance(sums) for model, sums in sorted(self.group("model").items())}
        return _mean_chance(whole) | {"unusable": unusable, "models": {} if list(models) == [UNNAMED_MODEL] else models}


def _mean_chance(sums: Counter[str]) -> dict[str, Any]:
    rows, mean = sums["rows"], sums["total"] / sums["rows"]
    margin = Z_95 * math.sqrt(max(sums["squares"] / rows - mean**2, 0) / (rows - 1)) if rows > 1 else 1.0
    return {
        "rows": rows,
        "mean": mean,
        "interval": (max(mean - margin, 0.0), min(mean + margin, 1.0)),
        "accuracy": sums["right"] / rows,
        "accuracy_interval": wilson_interval(sums["right"], rows),
        "log_loss": sums["loss"] / rows,
    }


def _model(fields: Mapping[str, Any]) -> str:
    model = fields.get("model")
    return UNNAMED_MODEL if model in (None, "") else str(model)


SECTIONS: tuple[Callable[[], Section], ...] = (Fields, ToolCalls, Aspects, Code, Probability)
