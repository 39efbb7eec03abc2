"""A small trained model whose margin sharpens the estimate on undecided rows."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from msgspec.structs import replace

from answermatch.extract.inputs import question_text
from answermatch.extract.reader import VALUE_KINDS
from answermatch.extract.visible import DEFAULT_REASONING_TAGS
from answermatch.match.estimate import Weights
from answermatch.match.judges import blocks
from answermatch.match.judges.base import ModelMatcher
from answermatch.match.judges.small.adapter import Adapter
from answermatch.match.judges.small.encoder import margin_of
from answermatch.match.judges.small.pairs import Pair, pair
from answermatch.match.judges.tasks import answer_in_its_words
from answermatch.models.base import Continuation
from answermatch.models.cached import NOT_SENT
from answermatch.records import Item, Verdict
from answermatch.values.value import has_prose, parse

_DOUBTFUL = (0.02, 0.97)
"""Outside these estimates the margin seldom turns a verdict, and is not worth its time."""


@dataclass(frozen=True)
class LocalMatcher(ModelMatcher):
    """It is never sure: the rows stay undecided, with a better score."""

    adapter: Adapter

    @property
    def signature(self) -> str:
        return f"matcher:local,adapter={self.adapter.fingerprint}"

    def shown(self, item: Item, verdict: Verdict, reasoning_tags: Sequence[str]) -> Pair | None:
        return texts(item, verdict, reasoning_tags) if is_doubtful(verdict) else None

    def settle(
        self,
        items: Sequence[Item],
        verdicts: Sequence[Verdict],
        tolerance: float | None = None,
        strict: bool = False,
        reasoning_tags: Sequence[str] = DEFAULT_REASONING_TAGS,
    ) -> list[Verdict]:
        settled = list(verdicts)
        shown = (self.shown(item, verdict, reasoning_tags) for item, verdict in zip(items, verdicts, strict=True))
        asked = {at: each for at, each in enumerate(shown) if each}
        self._count(len(asked))
        for at, reply in zip(asked, self.model.score([Continuation(*each) for each in asked.values()]), strict=True):
            if reply.error is None:
                settled[at] = _sharpened(verdicts[at], margin_of(reply), self.adapter.join)
            elif reply.error != NOT_SENT:
                reason = f"the model call failed: {reply.error}"
                settled[at] = replace(verdicts[at], status="error", score=None, decided_by="local", reason=reason)
        return settled


def texts(item: Item, verdict: Verdict, reasoning_tags: Sequence[str]) -> Pair | None:
    """Of a guess about words, or about a value among words. The model cannot calculate, so a bare value has none."""
    if (verdict.status, verdict.decided_by) != ("undecided", "estimate") or verdict.kind not in ("text", *VALUE_KINDS):
        return None
    answer = answer_in_its_words(item, verdict, reasoning_tags)
    has_words = verdict.kind == "text" or (has_prose(answer) and not parse(answer).is_plain)
    return pair(question_text(item.question), answer, blocks.references(item)) if has_words else None


def is_doubtful(verdict: Verdict) -> bool:
    return _DOUBTFUL[0] < (verdict.score or 0) < _DOUBTFUL[1]


def features(verdict: Verdict, margin: float) -> dict[str, float]:
    """The comparison's signals come in through the estimate, which counts for more where it has compared values."""
    estimate = verdict.score or 0.5
    known = {"bias": 1.0, "estimate": math.log(estimate / (1 - estimate)), "margin": margin}
    return known if verdict.kind == "text" else known | {f"{name}_of_a_value": each for name, each in known.items()}


def _sharpened(verdict: Verdict, margin: float, join: Weights) -> Verdict:
    opinion = "a match" if margin >= 0 else "no match"
    return replace(
        verdict,
        score=join.estimate(features(verdict, margin)),
        decided_by="local",
        reason=f"{verdict.reason}; the small model leans to {opinion}",
        details=(verdict.details or {}) | {"estimate": verdict.score, "margin": margin},
    )
