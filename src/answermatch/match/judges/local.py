"""A small model whose margin sharpens the estimate on undecided rows."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from msgspec.structs import replace

from answermatch.extract.inputs import question_text
from answermatch.extract.visible import DEFAULT_REASONING_TAGS
from answermatch.match.judges import blocks, templates
from answermatch.match.judges.base import ModelMatcher
from answermatch.models.base import Completion, Request, user_request
from answermatch.models.cached import NOT_SENT
from answermatch.models.logprobs import label_masses
from answermatch.models.prompts import quoted
from answermatch.records import Item, Verdict

MODEL = "google/flan-t5-large"
WEIGHTS = (1.03, 0.8, 0.49, 0.13)
"""Of the `features`. benchmarks/local_matcher.py fits them."""
_DOUBTFUL = (0.07, 0.95)
"""Outside these estimates the margin seldom turns a verdict, and is not worth its time."""
_QUESTION_CHARS, _REFERENCE_CHARS, _ANSWER_CHARS = 200, 200, 400
_MOST_WORDS_IN_A_PHRASE = 8
_MOST_REFERENCES = 4
_LEAST_MASS = 1e-4


@dataclass(frozen=True)
class LocalMatcher(ModelMatcher):
    """It is never sure: the rows stay undecided, with a better score."""

    @property
    def signature(self) -> str:
        fingerprint = templates.fingerprint(("local.txt", "local_passage.txt"), str((WEIGHTS, _DOUBTFUL)))
        return f"matcher:local,{self.model.name},prompt={fingerprint}"

    def shown(self, item: Item, verdict: Verdict, reasoning_tags: Sequence[str]) -> Request | None:
        return request(item, verdict) if is_for_local(verdict) else None

    def settle(
        self,
        items: Sequence[Item],
        verdicts: Sequence[Verdict],
        tolerance: float | None = None,
        strict: bool = False,
        reasoning_tags: Sequence[str] = DEFAULT_REASONING_TAGS,
    ) -> list[Verdict]:
        settled = list(verdicts)
        asked = [index for index, verdict in enumerate(verdicts) if is_for_local(verdict)]
        self._count(len(asked))
        replies = self.model.generate([request(items[index], verdicts[index]) for index in asked])
        for index, reply in zip(asked, replies, strict=True):
            if reply.error is None:
                settled[index] = _sharpened(verdicts[index], margin(reply.completions[0]))
            elif reply.error != NOT_SENT:
                reason = f"the model call failed: {reply.error}"
                settled[index] = replace(verdicts[index], status="error", score=None, decided_by="local", reason=reason)
        return settled


def is_for_local(verdict: Verdict) -> bool:
    """The model cannot calculate or tell two compounds apart, so a guess by a rule stands."""
    is_estimated = verdict.status == "undecided" and verdict.decided_by == "estimate" and verdict.kind == "text"
    return is_estimated and _DOUBTFUL[0] < (verdict.score or 0) < _DOUBTFUL[1]


def request(item: Item, verdict: Verdict) -> Request:
    """A phrase is marked as a student's answer would be. The model reads a longer text better as a passage."""
    is_phrase = len((verdict.answer or "").split()) <= _MOST_WORDS_IN_A_PHRASE
    prompt = templates.prompt(
        "local" if is_phrase else "local_passage",
        question=_line(question_text(item.question))[-_QUESTION_CHARS:],
        reference=_line(" or ".join(blocks.references(item)[:_MOST_REFERENCES]))[:_REFERENCE_CHARS],
        answer=_line(verdict.answer or "")[:_ANSWER_CHARS],
    )
    return user_request(prompt, max_tokens=1, top_logprobs=20)


def _line(text: str) -> str:
    return " ".join(quoted(text).split())


def margin(completion: Completion) -> float:
    """The log-odds of yes against no."""
    yes, no = label_masses(completion.top_logprobs, ("yes", "no"))
    return math.log(max(yes, _LEAST_MASS) / max(no, _LEAST_MASS))


def features(verdict: Verdict, margin: float) -> tuple[float, ...]:
    """The model's readiness to say yes varies with the answer's length, so the length is there to allow for it."""
    estimate, words = verdict.score or 0.5, len((verdict.answer or "")[:_ANSWER_CHARS].split())
    return 1.0, math.log(estimate / (1 - estimate)), margin, math.log(max(words, 1))


def _sharpened(verdict: Verdict, margin: float) -> Verdict:
    logit = sum(weight * value for weight, value in zip(WEIGHTS, features(verdict, margin), strict=True))
    return replace(
        verdict,
        score=round(min(max(1 / (1 + math.exp(-logit)), 0.01), 0.99), 3),
        decided_by="local",
        reason="no rule is sure; the score joins the estimate with a small model's opinion",
        details=(verdict.details or {}) | {"estimate": verdict.score, "margin": round(margin, 2)},
    )
