"""Matching character for character."""

from dataclasses import dataclass

from answermatch.records import Answer, Reference, Verdict


@dataclass(frozen=True, slots=True)
class ExactMatcher:
    """The whole response, or the answer that it marks, must be the reference."""

    def match(self, answer: Answer, reference: Reference) -> Verdict | None:
        if reference.text in (answer.text, answer.body.strip()):
            return Verdict("correct", 1.0, "exact", "the texts are identical")
        return Verdict("incorrect", 0.0, "exact", "the texts differ")
