"""Which models differ, from their graded rows: a leaderboard, or rank changes where the models were run twice."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from itertools import combinations
from math import comb
from typing import TypeVar

from msgspec import Struct
from msgspec.structs import replace

from answermatch.stats import caveats
from answermatch.stats.gates import Gate
from answermatch.stats.leaderboard import (
    Pair,
    Standing,
    accuracy_of,
    compare_pair,
    competition_ranks,
    corrected_together,
    standings,
)
from answermatch.stats.names import natural_order
from answermatch.stats.outcomes import Outcome, Scores, paired, scores_of
from answermatch.stats.ranks import RankChanges, rank_changes
from answermatch.stats.regression import no_regression
from answermatch.stats.tally import UNNAMED_MODEL

MANY_PAIRS = 300
"""Past this, resampling each pair would take seconds, and closed forms stand in."""
_Key = TypeVar("_Key", bound=Hashable)
_Systems = Mapping[str, Sequence[Outcome]]


class Comparison(Struct, frozen=True, kw_only=True):
    pairs: list[Pair] = []
    leaderboard: list[Standing] = []
    """Empty where there are `runs`, which each have their own."""
    ranks: list[RankChanges] = []
    runs: "dict[str, Comparison]" = {}
    slices: "dict[str, Comparison]" = {}
    paired_on: str
    errors: int = 0
    signatures: dict[str, list[str]] = {}
    """The systems, or the runs, that each grader graded."""
    notes: list[str] = []
    gate: Gate | None = None


class _Layout(Struct, frozen=True):
    """The systems, each of which is one model in one run."""

    names: dict[tuple[str, str | None], str]
    runs: dict[str, dict[str, str]]
    """Each run's systems by model, if the runs are to be ranked apart."""

    def systems(self, rows: Iterable[Outcome]) -> dict[str, list[Outcome]]:
        return _grouped(rows, lambda row: self.names[row.run, row.model])

    def successions(self) -> list[tuple[str, str]]:
        """Each later system after its baseline: the same model in the first run, or else each system of that run."""
        if not self.names:
            return []
        start = next(iter(self.names))
        is_one_run = all(run == start[0] for run, _ in self.names)
        bases = [start] if is_one_run else [key for key in self.names if key[0] == start[0]]
        return [
            (self.names[base], name)
            for key, name in self.names.items()
            if key not in bases
            for base in [each for each in bases if each[1] == key[1]] or bases
        ]


def compare(outcomes: Iterable[Outcome], *, fail_if_worse: bool = False) -> Comparison:
    """Test every pair of systems. Where the rows allow no comparison, the notes say why."""
    everything = list(outcomes)
    rows = _attributable(everything)
    layout = _layout(rows)
    pairing = paired(layout.systems(rows))
    systems, column = pairing.systems, pairing.column
    whole = _compare([systems], layout, column)[0]
    groups = _grouped((row for each in systems.values() for row in each if row.group), lambda row: row.group or "")
    names = sorted(groups, key=natural_order)
    slices = _compare([layout.systems(groups[name]) for name in names], layout, column)
    errors = sum(row.status == "error" for row in everything)
    signatures = _signatures(_grouped(rows, lambda row: row.run) if whole.runs else systems)
    pairs = [*whole.pairs, *(pair for run in whole.runs.values() for pair in run.pairs)]
    notes = [
        *caveats.nothing_to_compare(systems, pairs, column),
        *caveats.pairing(pairing, pairs),
        *caveats.references(pairs[len(whole.pairs) :] if whole.runs else pairs, column),
        *caveats.ranking(whole.ranks, layout.runs),
        *caveats.grading(rows, errors, signatures, across_runs=bool(whole.runs)),
    ]
    sliced = dict(zip(names, slices, strict=True))
    gate = None
    if fail_if_worse:
        parts = {name: _scores(layout.systems(groups[name])) for name in names}
        gate = no_regression(layout.successions(), _scores(systems), parts, notes)
    return replace(whole, slices=sliced, errors=errors, signatures=signatures, notes=notes, gate=gate)


class Systems(Struct, frozen=True):
    """How `compare` sorts some rows."""

    names: dict[tuple[str, str | None], str]
    """The name of each model in each run."""
    places: list[tuple[str, int] | None]
    """Each row's system, and the code of its question. None for a broken row that belongs to no system."""


def systems_of(outcomes: Sequence[Outcome]) -> Systems:
    rows = _attributable(outcomes)
    layout = _layout(rows)
    systems = layout.systems(rows)
    places = {
        id(row): (name, coded.question)
        for name, own in paired(systems).systems.items()
        for row, coded in zip(systems[name], own, strict=True)
    }
    return Systems(layout.names, [places.get(id(row)) for row in outcomes])


def _attributable(rows: Sequence[Outcome]) -> list[Outcome]:
    """A broken line has no model, and should not pose as one beside those that are named."""
    if all(row.model is None for row in rows):
        return list(rows)
    unnamed = {row.run for row in rows if row.model is None and row.status != "error"}
    return [row for row in rows if row.model is not None or row.run in unnamed]


def _layout(rows: Sequence[Outcome]) -> _Layout:
    keys = list(dict.fromkeys((row.run, row.model) for row in rows))
    runs_of, models_of = Counter(model for _, model in keys), Counter(run for run, _ in keys)
    names: dict[tuple[str, str | None], str] = {}
    runs: dict[str, dict[str, str]] = defaultdict(dict)
    for run, model in keys:
        if model is None:
            name = (run if models_of[run] == 1 else f"{UNNAMED_MODEL} {run}".strip()) or UNNAMED_MODEL
        else:
            name = model if runs_of[model] == 1 else f"{model} ({run})"
        while name in names.values():
            name += "'"
        names[run, model] = name
        runs[run][model or UNNAMED_MODEL] = name
    repeated = any(len(one.keys() & other.keys()) > 1 for one, other in combinations(runs.values(), 2))
    return _Layout(names, dict(runs) if repeated else {})


def _compare(parts: Sequence[_Systems], layout: _Layout, column: str) -> list[Comparison]:
    """One comparison for each part. They are corrected together, so that no slice stands out by luck."""
    scores = [_scores(systems) for systems in parts]
    if not layout.runs:
        return _leaderboards(scores, column)
    by_run = {
        run: _leaderboards([_of_run(part, models) for part in scores], column) for run, models in layout.runs.items()
    }
    pairs = corrected_together([_across_runs(part, layout) for part in scores])
    results = []
    for index, part in enumerate(scores):
        runs = {run: boards[index] for run, boards in by_run.items()}
        results.append(
            Comparison(pairs=pairs[index], ranks=_ranks(runs), runs=runs, paired_on=column, errors=_errors(part))
        )
    return results


def _scores(systems: _Systems) -> dict[str, Scores]:
    return {name: scores_of(rows) for name, rows in systems.items()}


def _leaderboards(parts: Sequence[Mapping[str, Scores]], column: str) -> list[Comparison]:
    quick = sum(comb(len(part), 2) for part in parts) > MANY_PAIRS
    families = corrected_together(
        [[compare_pair(*two, part, quick=quick) for two in _matchups(part)] for part in parts]
    )
    return [
        Comparison(pairs=pairs, leaderboard=standings(part, pairs), paired_on=column, errors=_errors(part))
        for part, pairs in zip(parts, families, strict=True)
    ]


def _matchups(scores: Mapping[str, Scores]) -> Iterable[tuple[str, str]]:
    """Two systems keep the order in which they were given, as in `compare A B`. More are taken best first."""
    if len(scores) == 2:
        return combinations(scores, 2)
    return combinations(competition_ranks({name: accuracy_of(system) for name, system in scores.items()}), 2)


def _of_run(scores: Mapping[str, Scores], systems: Mapping[str, str]) -> dict[str, Scores]:
    return {model: scores[name] for model, name in systems.items() if name in scores}


def _across_runs(scores: Mapping[str, Scores], layout: _Layout) -> list[Pair]:
    first, *others = layout.runs.values()
    twins = [(first[model], other[model]) for other in others for model in first if model in other]
    return [compare_pair(one, other, scores) for one, other in twins if one in scores and other in scores]


def _ranks(runs: Mapping[str, Comparison]) -> list[RankChanges]:
    accuracies = {
        run: {line.model: line.accuracy for line in result.leaderboard if line.accuracy is not None}
        for run, result in runs.items()
    }
    first, *others = accuracies
    return [rank_changes(accuracies[first], accuracies[other], (first, other)) for other in others]


def _errors(scores: Mapping[str, Scores]) -> int:
    return sum(system.errors for system in scores.values())


def _signatures(systems: _Systems) -> dict[str, list[str]]:
    graded: dict[str, list[str]] = {}
    for name, rows in systems.items():
        for signature in dict.fromkeys(row.signature for row in rows):
            if signature:
                graded.setdefault(signature, []).append(name)
    return graded


def _grouped(rows: Iterable[Outcome], key: Callable[[Outcome], _Key]) -> dict[_Key, list[Outcome]]:
    groups: dict[_Key, list[Outcome]] = defaultdict(list)
    for row in rows:
        groups[key(row)].append(row)
    return dict(groups)
