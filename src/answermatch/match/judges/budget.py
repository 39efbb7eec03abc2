"""Spending a limited number of calls where a wrong verdict is likeliest."""

from collections import defaultdict
from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field
from itertools import accumulate
from typing import Any

from answermatch.errors import InputError
from answermatch.extract.visible import DEFAULT_REASONING_TAGS
from answermatch.match.judges.base import ModelMatcher
from answermatch.match.judges.loading import as_matcher
from answermatch.match.judges.local import LocalMatcher
from answermatch.records import Item, Status, Verdict

_FORECAST_SHARES = (0, 0.05, 0.1, 0.25, 0.5, 1)


@dataclass(frozen=True)
class Budgeted(ModelMatcher):
    """Passes on only the least certain rows of each call to `settle`, so a run must settle all of its rows at once."""

    matcher: ModelMatcher
    budget: int | None
    """None sets no limit, which serves a dry run's forecast."""
    first: ModelMatcher | None = None
    account: dict[str, Any] = field(default_factory=dict, init=False, repr=False, compare=False)
    """What the last call chose from, and what other budgets would have left."""
    needs_all_rows = True

    @property
    def signature(self) -> str:
        if self.budget is None:
            return self.matcher.signature
        return "|".join(
            [*([self.first.signature] if self.first else []), self.matcher.signature, f"budget:{self.budget}"]
        )

    @property
    def holds(self) -> tuple[Status, ...]:
        return self.matcher.holds

    @property
    def usage(self) -> dict[str, Any]:
        return self.matcher.usage

    def settle(
        self,
        items: Sequence[Item],
        verdicts: Sequence[Verdict],
        tolerance: float | None = None,
        strict: bool = False,
        reasoning_tags: Sequence[str] = DEFAULT_REASONING_TAGS,
    ) -> list[Verdict]:
        settled = self.first.settle(items, verdicts, tolerance, strict, reasoning_tags) if self.first else [*verdicts]
        alike: dict[Hashable, list[int]] = defaultdict(list)
        for index, (item, verdict) in enumerate(zip(items, settled, strict=True)):
            if shown := self.matcher.shown(item, verdict, reasoning_tags):
                alike[shown].append(index)
        doubts = [_doubt(verdict) for verdict in settled]
        ranked = sorted(alike.values(), key=lambda rows: (-max(doubts[at] for at in rows), -len(rows)))
        mended = [0.0, *accumulate(sum(doubts[at] for at in rows) for rows in ranked)]
        budgets = {round(share * len(ranked)) for share in _FORECAST_SHARES} | {len(ranked[: self.budget])}
        self.account.update(
            budget=self.budget,
            distinct=len(ranked),
            sent=len(ranked[: self.budget]),
            forecast=[{"budget": each, "wrong": round(abs(sum(doubts) - mended[each]), 1)} for each in sorted(budgets)],
        )
        chosen = [at for rows in ranked[: self.budget] for at in rows]
        asked = [items[at] for at in chosen], [settled[at] for at in chosen]
        for at, verdict in zip(chosen, self.matcher.settle(*asked, tolerance, strict, reasoning_tags), strict=True):
            settled[at] = verdict
        return settled


def _doubt(verdict: Verdict) -> float:
    """The chance that the best guess is wrong."""
    return 0.0 if verdict.score is None else min(verdict.score, 1 - verdict.score)


def budgeted(matcher: ModelMatcher | None, budget: int | None, first: object, strict: bool) -> Budgeted | None:
    """None where there is nothing to limit and nothing to forecast."""
    if budget is None and first is not None:
        raise InputError("--matcher-first only helps to choose the rows for a budget; give --budget N too")
    # A judge with no reference holds every status, since it sets the rules' verdicts aside.
    can_rank = matcher is not None and not strict and "error" not in matcher.holds
    if budget is None:
        return Budgeted(matcher.model, matcher, None) if matcher and can_rank and matcher.model.dry_run else None
    if isinstance(budget, bool) or not isinstance(budget, int) or budget < 0:
        raise InputError(f"--budget must be a whole number of rows, 0 or more, not {budget!r}")
    if matcher is None:
        raise InputError("--budget limits the rows that a model sees, and needs --matcher")
    if not can_rank:
        cause = "--strict scores every undecided row 0" if strict else "--reference-free makes no guesses"
        raise InputError(f"--budget goes to the least certain rows, and {cause}; leave one out")
    ranker = None if first is None else as_matcher(first, strict)
    if ranker and (not isinstance(ranker, LocalMatcher) or isinstance(matcher, LocalMatcher)):
        raise InputError("--matcher-first takes `local` or local:FILE, to stand before a larger --matcher")
    return Budgeted(matcher.model, matcher, budget, ranker)
