"""Asking a chat model for verdicts."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from msgspec.structs import replace

from answermatch.extract.visible import DEFAULT_REASONING_TAGS
from answermatch.match.judges import blocks, templates
from answermatch.match.judges.base import ModelMatcher
from answermatch.match.judges.replies import tagged_verdict, token_verdict
from answermatch.match.judges.tasks import Matching, Task
from answermatch.models.base import REFUSAL, Reply, Request, user_request
from answermatch.models.cached import NOT_SENT
from answermatch.records import Item, Status, Verdict

Mode = Literal["reason", "token"]

MAX_TOKENS = 1024
SURE = 0.9
"""In token mode, a row stays undecided unless the model gives one side this much."""
_KEPT_REPLY_CHARS = 2000


@dataclass(frozen=True)
class Judge(ModelMatcher):
    task: Task
    mode: Mode = "reason"
    max_tokens: int = MAX_TOKENS

    @property
    def holds(self) -> tuple[Status, ...]:
        return self.task.holds

    @property
    def signature(self) -> str:
        task = self.task
        parts = [f"{task.name}:{self.model.name}", self.mode, *["all"] * self.sees_all]
        parts += ["options"] * (isinstance(task, Matching) and task.wrong_options)
        parts += [f"tokens={self.max_tokens}"] * (self.max_tokens != MAX_TOKENS)
        return ",".join(
            [*parts, "prompt=" + templates.fingerprint((f"{task.prompt}.txt", "phrases.toml"), task.criterion)]
        )

    def shown(self, item: Item, verdict: Verdict, reasoning_tags: Sequence[str]) -> str | None:
        return blocks.rendered(self.task.case(item, verdict, reasoning_tags)[1]) or None

    def settle(
        self,
        items: Sequence[Item],
        verdicts: Sequence[Verdict],
        tolerance: float | None = None,
        strict: bool = False,
        reasoning_tags: Sequence[str] = DEFAULT_REASONING_TAGS,
    ) -> list[Verdict]:
        cases = [self.task.case(item, verdict, reasoning_tags) for item, verdict in zip(items, verdicts, strict=True)]
        settled = [verdict for verdict, _ in cases]
        shown = {index: blocks.rendered(parts) for index, (_, parts) in enumerate(cases) if parts}
        self._count(len(shown))
        for index, (score, replies) in zip(shown, self._ask(list(shown.values()), tolerance), strict=True):
            if replies[-1].error != NOT_SENT:
                settled[index] = self._verdict(settled[index], score, replies, strict)
        return settled

    def _ask(self, cases: Sequence[str], tolerance: float | None) -> list[tuple[float | None, list[Reply]]]:
        """A reply with no verdict earns one more request, for the verdict alone."""
        asked = [self._request(case, tolerance, self.mode) for case in cases]
        first = self.model.generate(asked)
        outcomes = [(_score(reply, self.mode), [reply]) for reply in first]
        again = {
            index: self._request(cases[index], tolerance, "again", _ending(reply) == "length")
            for index, reply in enumerate(first)
            if not reply.error and outcomes[index][0] is None and _ending(reply) != REFUSAL
        }
        for index, reply in zip(again, self.model.generate(list(again.values())), strict=True):
            outcomes[index] = _score(reply, "reason"), [first[index], reply]
        for index, (score, replies) in enumerate(outcomes):
            # A rerun asks afresh, unless the first reply would be cut off again, or only the second call failed.
            if score is None and _ending(first[index]) != "length" and not replies[-1].error:
                self.model.forget(asked[index])
            if score is None and index in again:
                self.model.forget(again[index])
        return outcomes

    def _request(self, case: str, tolerance: float | None, reply: str, direct: bool = False) -> Request:
        prompt = templates.prompt(
            self.task.prompt,
            blocks=case,
            criterion=self.task.criterion,
            numbers=templates.phrase("numbers_within", percent=f"{float(tolerance) * 100:g}")
            if tolerance
            else templates.phrase("numbers_exact"),
            reply=templates.phrase(f"reply_{reply}"),
        )
        if reply == "token":
            return user_request(prompt, max_tokens=1, top_logprobs=20, direct=True)
        return user_request(prompt, max_tokens=self.max_tokens, direct=direct)

    def _verdict(self, base: Verdict, score: float | None, replies: Sequence[Reply], strict: bool) -> Verdict:
        last = replies[-1]
        details = (base.details or {}) | {
            "prompt_tokens": sum(reply.prompt_tokens for reply in replies),
            "completion_tokens": sum(reply.completion_tokens for reply in replies),
        }
        if last.completions:
            details["model_reply"] = last.completions[0].text.strip()[-_KEPT_REPLY_CHARS:]
        base = replace(base, decided_by=self.task.name, details=details)
        if score is None:
            return replace(base, status="error", score=None, reason=_failure(last))
        reason = f"the model finds that {self.task.findings[score >= 0.5]}"
        if 1 - SURE < score < SURE:
            return replace(
                base, status="undecided", score=0.0 if strict else score, reason=f"{reason}, but is not sure"
            )
        # A reward of 0.03 for a wrong answer is still a reward.
        score = float(round(score)) if strict else score
        return replace(base, status="correct" if score >= 0.5 else "incorrect", score=score, reason=reason)


def _ending(reply: Reply) -> str | None:
    return reply.completions[0].finish_reason if reply.completions else None


def _score(reply: Reply, mode: Mode) -> float | None:
    """A refusal's "No" is no verdict."""
    if reply.error or _ending(reply) == REFUSAL:
        return None
    return (token_verdict if mode == "token" else tagged_verdict)(reply.completions[0])


def _failure(reply: Reply) -> str:
    if reply.error:
        return f"the model call failed: {reply.error}"
    if _ending(reply) == REFUSAL:
        return "the model refused to give a verdict"
    if _ending(reply) == "length":
        return "the model's reply was cut off before a verdict, twice; --matcher-tokens allows more"
    return "the model's reply had no verdict, twice"
