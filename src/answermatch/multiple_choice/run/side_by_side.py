"""The protocols side by side: accuracy, agreement with a trusted label, headroom and cost."""

import math
from collections import defaultdict
from collections.abc import Mapping
from typing import Any

from msgspec import Struct, structs

from answermatch.errors import InputError
from answermatch.models.usage import Usage
from answermatch.multiple_choice.run.protocols import NAMES, NORMALISED
from answermatch.multiple_choice.run.trusted import Trusted
from answermatch.records import Verdict
from answermatch.stats.agreement import Agreement, agreement
from answermatch.stats.intervals import SIGNIFICANCE
from answermatch.stats.names import as_name
from answermatch.stats.paired import Paired, paired_test
from answermatch.stats.ranks import RankChanges, rank_changes
from answermatch.stats.summary import Figures
from answermatch.stats.tally import UNNAMED_MODEL, Tally

_ORDER = {name: place for place, name in enumerate((*NAMES, NORMALISED))}


class Spend(Struct):
    """What the rows would cost with nothing cached. Protocols that share responses each count them."""

    prompt_tokens: int = 0
    completion_tokens: int = 0
    cost: float | None = None

    def add(self, figures: Mapping[str, Any]) -> None:
        self.prompt_tokens += int(_number(figures.get("prompt_tokens")) or 0)
        self.completion_tokens += int(_number(figures.get("completion_tokens")) or 0)
        if (cost := _number(figures.get("cost"))) is not None:
            self.cost = (self.cost or 0) + cost


class ProtocolFigures(Figures, frozen=True, kw_only=True):
    agreement: Agreement | None
    answering: Spend
    matching: Spend
    signatures: list[str]


class ModelFigures(Struct, frozen=True):
    protocols: dict[str, ProtocolFigures]
    headroom: Paired | None
    """Multiple choice minus answer matching, on the questions that both graded."""
    may_game_matcher: bool


class SideBySide(Struct, frozen=True):
    side_by_side: dict[str, ModelFigures]
    """By model."""
    ranks: RankChanges | None
    trusted: str | None
    errors: int
    warnings: list[str]
    usage: dict[str, Usage] = {}
    """The calls that this run made, for its model, its matcher and its judge."""


class _Cell:
    """One model under one protocol."""

    def __init__(self) -> None:
        self.tally, self.answering, self.matching = Tally(), Spend(), Spend()
        self.right: dict[str, bool | None] = {}
        self.signatures: set[str] = set()

    def figures(self, labels: Mapping[str, int]) -> ProtocolFigures:
        summary = self.tally.summary("")
        shared = [item for item, right in self.right.items() if right is not None and item in labels]
        return ProtocolFigures(
            **{name: getattr(summary, name) for name in Figures.__struct_fields__},
            agreement=agreement([labels[i] for i in shared], [self.right[i] for i in shared]) if shared else None,
            answering=self.answering,
            matching=self.matching,
            signatures=sorted(self.signatures),
        )


class Table:
    def __init__(self, trusted: Trusted | None = None) -> None:
        self._trusted = trusted
        self._cells: dict[str, dict[str, _Cell]] = defaultdict(lambda: defaultdict(_Cell))

    def add(self, fields: Mapping[str, Any], verdict: Verdict, signature: str | None) -> None:
        """Raises InputError for a second row of the same model, protocol and question."""
        model, protocol = as_name(fields.get("model")) or UNNAMED_MODEL, str(fields["protocol"]).strip()
        item, cell = as_name(fields["item"]) or "", self._cells[model][protocol]
        if item in cell.right:
            raise InputError(
                f"{model} has two {protocol} rows for question {item}; give each run once, each with its own --name"
            )
        cell.right[item] = None if verdict.status == "error" else verdict.correct
        cell.tally.add({}, verdict)
        cell.answering.add(fields)
        cell.matching.add(verdict.details or {})
        cell.signatures.update([signature] if signature else [])
        if self._trusted:
            self._trusted.see(model, item, protocol, fields, verdict)

    def summary(self, errors: int = 0) -> SideBySide:
        """`errors` counts the input rows that never became a result."""
        models = {name: self._model(name, cells) for name, cells in sorted(self._cells.items())}
        choice, matching = (
            {name: accuracy for name, one in models.items() if (accuracy := _accuracy(one, protocol)) is not None}
            for protocol in ("choice", "matching")
        )
        ranked = len(choice.keys() & matching.keys()) > 1
        warnings = [_gaming_warning(name, one) for name, one in models.items() if one.may_game_matcher]
        if len({frozenset(cell.right) for cells in self._cells.values() for cell in cells.values()}) > 1:
            warnings.append("The rows do not all cover the same questions, so their accuracies may not be comparable.")
        graded = [frozenset(cells["matching"].signatures) for cells in self._cells.values() if "matching" in cells]
        if len(set(graded)) > 1:
            warnings.append("The models' free-form responses were graded with different settings; see the signatures.")
        return SideBySide(
            side_by_side=models,
            ranks=rank_changes(choice, matching, ("choice", "matching")) if ranked else None,
            trusted=self._trusted.name if self._trusted else None,
            errors=errors + sum(one.errors for model in models.values() for one in model.protocols.values()),
            warnings=warnings + (self._trusted.warnings() if self._trusted else []),
        )

    def _model(self, name: str, cells: Mapping[str, _Cell]) -> ModelFigures:
        labels = self._trusted.labels[name] if self._trusted else {}
        ordered = sorted(cells, key=lambda protocol: _ORDER.get(protocol, len(_ORDER)))
        protocols = {protocol: cells[protocol].figures(labels) for protocol in ordered}
        if self._trusted and (own := self._trusted.name) in protocols:
            protocols[own] = structs.replace(protocols[own], agreement=None)
        headroom = _headroom(cells["choice"], cells["matching"]) if {"choice", "matching"} <= cells.keys() else None
        # Options only make a question easier, so doing clearly better without them calls for an explanation.
        games = headroom is not None and headroom.difference < 0 and headroom.p_value < SIGNIFICANCE
        return ModelFigures(protocols, headroom, games)


def _headroom(choice: _Cell, matching: _Cell) -> Paired | None:
    pairs = [(right, matching.right.get(item)) for item, right in choice.right.items()]
    both = [(first, second) for first, second in pairs if first is not None and second is not None]
    return paired_test([first for first, _ in both], [second for _, second in both]) if both else None


def _accuracy(model: ModelFigures, protocol: str) -> float | None:
    return model.protocols[protocol].accuracy if protocol in model.protocols else None


def _gaming_warning(name: str, model: ModelFigures) -> str:
    choice = model.protocols["choice"]
    unanswered = choice.statuses["no_answer"]
    other_cause = f" It also named no option for {unanswered:,} questions, which may explain the gap."
    return (
        f"{name} scores {_accuracy(model, 'matching'):.1%} with answer matching but {choice.accuracy:.1%} with "
        "options. It may be gaming the matcher, as with vague or many-sided answers: read the accepted responses."
        + other_cause
        * (2 * unanswered > choice.graded - choice.credited)
    )


def _number(value: Any) -> float | None:
    try:
        number = float(value)
    except (TypeError, ValueError):
        return None
    return number if math.isfinite(number) else None
