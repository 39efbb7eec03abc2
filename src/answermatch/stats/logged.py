"""The scores in another tool's log beside ours, and the rows on which the two differ."""

import logging
from collections import Counter
from collections.abc import Mapping
from typing import Any

from answermatch.records import Verdict

_log = logging.getLogger(__name__)
MAX_CHANGES = 50
_FAR = 0.2
_SHOWN_CHARACTERS = 200
# Whole millionths add up to the same total in any order, and floats do not.
_UNIT = 1_000_000

_Metric = tuple[str, str | None, str | None, str]


class LoggedScores:
    """A row that we could not grade is left out on both sides, so that the two figures cover the same rows."""

    name = "logged"

    def __init__(self) -> None:
        self._counts: dict[_Metric, Counter[str]] = {}
        self._changed = 0
        self._changes: list[dict[str, Any]] = []

    def add(self, fields: Mapping[str, Any], verdict: Verdict) -> None:
        logged = fields.get("logged")
        if type(logged) is not dict or type(logged.get("scores")) is not dict or verdict.status == "error":
            return
        place = str(logged.get("tool")), _short(fields.get("task")), _short(fields.get("model"))
        scores = {name: score for name, score in logged["scores"].items() if _is_share(score)}
        for metric, score in scores.items():
            self._counts.setdefault((*place, metric), Counter()).update(
                rows=1,
                theirs=round(score * _UNIT),
                ours=int(verdict.correct),
                gained=int(verdict.correct and score < 0.5),
                lost=int(score >= 0.5 and not verdict.correct),
            )
        if _is_share(logged.get("score")) and (logged["score"] >= 0.5) != verdict.correct:
            self._changed += 1
            if len(self._changes) < MAX_CHANGES:
                self._changes.append(_change(fields, verdict))

    def merge(self, other: "LoggedScores") -> None:
        for metric, counts in other._counts.items():
            self._counts.setdefault(metric, Counter()).update(counts)
        self._changed += other._changed
        self._changes += other._changes[: MAX_CHANGES - len(self._changes)]

    def summary(self) -> Mapping[str, Any] | None:
        metrics = [
            dict(zip(("tool", "task", "model", "metric"), metric, strict=True))
            | dict(counts)
            | {"theirs": counts["theirs"] / _UNIT / counts["rows"], "ours": counts["ours"] / counts["rows"]}
            for metric, counts in self._counts.items()
        ]
        return {"metrics": metrics, "changed": self._changed, "changes": self._changes} if metrics else None


def warn_if_far(section: Mapping[str, Any]) -> None:
    """An accuracy far from all of a task's logged ones may mean that the wrong references were read."""
    tasks: dict[object, list[Mapping[str, Any]]] = {}
    for metric in section["metrics"]:
        tasks.setdefault((metric["task"], metric["model"]), []).append(metric)
    for metrics in tasks.values():
        near = min(metrics, key=lambda metric: abs(metric["ours"] - metric["theirs"]))
        if abs(near["ours"] - near["theirs"]) > _FAR and near["gained"] + near["lost"] > 1:
            _log.warning(
                "%s: our %s is far from %s's own %s (%s); check the references in --out, and name another column "
                "with --map reference=doc.NAME",
                ", ".join(filter(None, (near["task"], near["model"]))) or "the log",
                f"{near['ours']:.1%}",
                near["tool"],
                f"{near['theirs']:.1%}",
                near["metric"],
            )


def _is_share(score: object) -> bool:
    return isinstance(score, int | float) and 0 <= score <= 1


def _short(value: object) -> str | None:
    """The end is kept, since that is where a worked solution has its answer."""
    if value in (None, ""):
        return None
    text = str(value)
    return text if len(text) <= _SHOWN_CHARACTERS else "..." + text[3 - _SHOWN_CHARACTERS :]


def _change(fields: Mapping[str, Any], verdict: Verdict) -> dict[str, Any]:
    return {
        "id": fields.get("id"),
        "task": _short(fields.get("task")),
        "model": _short(fields.get("model")),
        "theirs": int(not verdict.correct),
        "ours": int(verdict.correct),
        "their_answer": _short(fields["logged"].get("answer")),
        "answer": _short(verdict.answer),
        "reference": _short(fields.get("reference")),
        "reason": verdict.reason,
    }
