"""The user's own pipeline, for comparison: a pattern takes each answer out, and equal strings vote together."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from answermatch.candidates.pool import Mode, Pool
from answermatch.errors import InputError

_MARKER = r"(?:[Aa]nswer(?: is)?:|[Aa]nswer is|####|\nA:) *"
_NUMBER = r"-?\d[\d,]*(?:\.\d+)?"
_BOXED = r"\\boxed\{((?:[^{}]|\{(?:[^{}]|\{[^{}]{0,200}+\}){0,200}+\}){1,500}+)\}"
_LINE = rf"{_MARKER}([^\n]+)"
_USUAL: dict[Mode, re.Pattern[str]] = {
    "number": re.compile(rf"{_MARKER}\$?({_NUMBER})"),
    "choice": re.compile(rf"{_MARKER}\(?([A-Z]\b|(?<=\()[a-z](?=\)))"),
    "math": re.compile(_BOXED),
}
_ANY_LINE, _ANY_NUMBER = re.compile(_LINE), re.compile(_NUMBER)
_SECONDS = 1.0


@dataclass(frozen=True)
class Parser:
    pattern: str | None = None
    """Its first match is the answer, or that match's first group. None is what most evaluation scripts do."""

    def __post_init__(self) -> None:
        if self.pattern is not None:
            import regex

            try:
                regex.compile(self.pattern)
            except regex.error as problem:
                raise InputError(f"--parser {self.pattern}: not a regular expression: {problem}") from None

    def pick(self, pool: Pool, parsed: Sequence[Any] | None = None) -> str | None:
        """The commonest answer, among `parsed` if the user has extracted them. Raises TimeoutError."""
        if parsed is None or self.pattern is not None:
            parsed = [self._answer(each.text, pool.task.kind) for each in pool.candidates]
        votes: Counter[str] = Counter()
        for answer, candidate in zip(parsed, pool.candidates, strict=True):
            if answer is not None and (text := str(answer).strip()) not in ("", "[invalid]"):
                votes[text] += candidate.votes
        return max(votes, key=votes.__getitem__, default=None)

    def _answer(self, text: str, kind: Mode) -> str | None:
        if self.pattern is not None:
            import regex

            own = regex.search(self.pattern, text, timeout=_SECONDS)
            return own and next((group for group in own.groups() if group is not None), own[0])  # type: ignore[no-any-return]
        if found := _USUAL.get(kind, _ANY_LINE).search(f"\n{text}") or (kind == "math" and _ANY_LINE.search(text)):
            answer = found[1].strip().removesuffix(".")
        else:
            answer = "".join(_ANY_NUMBER.findall(text)[-1:]) if kind == "number" else ""
        return answer.replace(",", "") if kind == "number" else answer.upper() if kind == "choice" else answer
