"""How the order of the same models changes from one protocol or matcher to another."""

from collections.abc import Mapping
from itertools import combinations

from msgspec import Struct

from answermatch.stats.leaderboard import competition_ranks


class RankChange(Struct, frozen=True):
    model: str
    first_accuracy: float
    second_accuracy: float
    first_rank: int
    second_rank: int
    change: int
    """The places gained in the second run."""


class RankChanges(Struct, frozen=True):
    first: str
    second: str
    kendall_tau: float | None
    """Tau-b, which allows for ties. None where one run has all the models level."""
    tau_p_value: float | None
    """The chance of so strong a likeness between two unrelated orders."""
    models: list[RankChange]
    reversed: list[tuple[str, str]]
    """The pairs that changed places, with the first run's leader first."""


def rank_changes(
    first: Mapping[str, float], second: Mapping[str, float], names: tuple[str, str] = ("first", "second")
) -> RankChanges:
    """Compare two sets of accuracies by model. Only the models in both are ranked."""
    before = competition_ranks({model: value for model, value in first.items() if model in second})
    after = competition_ranks({model: second[model] for model in before})
    tau, p_value = _kendall(list(before.values()), [after[model] for model in before])
    return RankChanges(
        *names,
        kendall_tau=tau,
        tau_p_value=p_value,
        models=[
            RankChange(model, first[model], second[model], rank, after[model], rank - after[model])
            for model, rank in before.items()
        ],
        reversed=[(a, b) for a, b in combinations(before, 2) if before[a] < before[b] and after[a] > after[b]],
    )


def _kendall(first: list[int], second: list[int]) -> tuple[float | None, float | None]:
    if len(set(first)) < 2 or len(set(second)) < 2:
        return None, None
    # Slow to import, and most comparisons never need it.
    from scipy.stats import kendalltau

    result = kendalltau(first, second)
    return round(float(result.statistic), 12), float(result.pvalue)
