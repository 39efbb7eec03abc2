"""Counts of verdicts that can be merged, and the summary that follows from them."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from typing import Any, Protocol, Self

from msgspec import Struct

from answermatch.records import STATUSES, State, Status, Verdict
from answermatch.stats.intervals import wilson_interval

UNNAMED_MODEL = "(none)"


class Section(Protocol):
    """A further part of the summary. It is filled in worker processes, so it must be picklable."""

    @property
    def name(self) -> str: ...

    def add(self, fields: Mapping[str, Any], verdict: Verdict) -> None: ...

    def merge(self, other: Self) -> None: ...

    def summary(self) -> Mapping[str, Any] | None:
        """Plain JSON values, or None where no row concerned this section."""


class Lost(Struct, frozen=True):
    """The graded rows that earned no point."""

    wrong: int
    cut_off: int
    no_answer: int
    undecided: int
    """Only those whose best guess is no match."""


class Figures(Struct, frozen=True):
    rows: int
    graded: int
    """All rows but the errors: the denominator of the accuracy."""
    credited: int
    """Correct rows, and undecided ones whose best guess is a match."""
    errors: int
    accuracy: float | None
    interval: tuple[float, float] | None
    accuracy_range: tuple[float, float] | None
    """The accuracy if every undecided row were wrong, and if every one were right."""
    statuses: dict[Status, int]
    lost: Lost
    no_answer_states: dict[str, int]
    decided_by: dict[str, int]


class Summary(Figures, frozen=True):
    models: dict[str, Figures]
    sections: dict[str, Mapping[str, Any]]
    signature: str


# Model, status, credited, state, decided by.
_Outcome = tuple[str | None, Status, bool, State | None, str]


class Tally:
    def __init__(self, sections: Iterable[Callable[[], Section]] = ()) -> None:
        self._outcomes: Counter[_Outcome] = Counter()
        self._sections = [make() for make in sections]

    def add(self, fields: Mapping[str, Any], verdict: Verdict) -> None:
        model = fields.get("model")
        name = None if model is None or model == "" else str(model)
        self._outcomes[name, verdict.status, verdict.correct, verdict.state, verdict.decided_by] += 1
        for section in self._sections:
            section.add(fields, verdict)

    def merge(self, other: "Tally") -> None:
        self._outcomes.update(other._outcomes)
        for mine, theirs in zip(self._sections, other._sections, strict=True):
            mine.merge(theirs)

    def summary(self, signature: str) -> Summary:
        by_model: dict[str, Counter[_Outcome]] = {}
        for outcome, count in self._outcomes.items():
            # A broken row has no model, and should not pose as one.
            if outcome[0] is not None or outcome[1] != "error":
                by_model.setdefault(outcome[0] or UNNAMED_MODEL, Counter())[outcome] = count
        if list(by_model) == [UNNAMED_MODEL]:
            by_model.clear()
        models = {name: Figures(**_figures(by_model[name])) for name in sorted(by_model)}
        sections = {section.name: figures for section in self._sections if (figures := section.summary()) is not None}
        return Summary(**_figures(self._outcomes), models=models, sections=sections, signature=signature)


def _figures(outcomes: Counter[_Outcome]) -> dict[str, Any]:
    statuses = dict.fromkeys(STATUSES, 0)
    states: Counter[str] = Counter()
    rules: Counter[str] = Counter()
    guessed_right = 0
    for (_, status, credited, state, rule), count in outcomes.items():
        statuses[status] += count
        if status == "no_answer":
            states[state or "no_final_answer"] += count
        elif status == "undecided":
            guessed_right += count * credited
        elif status != "error":
            rules[rule] += count
    rows, correct, undecided = outcomes.total(), statuses["correct"], statuses["undecided"]
    graded, points = rows - statuses["error"], correct + guessed_right
    cut_off = states.pop("cut_off", 0)
    return {
        "rows": rows,
        "graded": graded,
        "credited": points,
        "errors": statuses["error"],
        "accuracy": points / graded if graded else None,
        "interval": wilson_interval(points, graded) if graded else None,
        "accuracy_range": (correct / graded, (correct + undecided) / graded) if graded else None,
        "statuses": statuses,
        "lost": Lost(statuses["incorrect"], cut_off, states.total(), undecided - guessed_right),
        "no_answer_states": _largest_first(states),
        "decided_by": _largest_first(rules),
    }


def _largest_first(counts: Counter[str]) -> dict[str, int]:
    return dict(sorted(counts.items(), key=lambda pair: (-pair[1], pair[0])))
