"""Matching short texts: equal after normalising, or the same truth value."""

from dataclasses import dataclass

from answermatch.records import Answer, Reference, Verdict
from answermatch.values.text import normalise, yes_or_no

_MAX_CHARS = 20_000


@dataclass(frozen=True, slots=True)
class TextMatcher:
    def match(self, answer: Answer, reference: Reference) -> Verdict | None:
        if answer.text == reference.text or (
            len(answer.text) <= _MAX_CHARS and normalise(answer.text) == normalise(reference.text)
        ):
            return Verdict("correct", 1.0, "text", "the texts are equal after normalising")
        wanted = yes_or_no(reference.text, whole=True)
        given = None if wanted is None else yes_or_no(answer.text)
        if given is None:
            return None
        if given == wanted:
            return Verdict("correct", 1.0, "yes_no", "the same truth value")
        return Verdict("incorrect", 0.0, "yes_no", "the opposite truth value")
