"""Matching chosen options."""

from dataclasses import dataclass

from answermatch.records import Answer, Reference, Verdict


@dataclass(frozen=True, slots=True)
class ChoiceMatcher:
    """Both sides are sorted letters by now. Every right option must be chosen, and no other."""

    def match(self, answer: Answer, reference: Reference) -> Verdict | None:
        if answer.text == reference.text:
            return Verdict("correct", 1.0, "choice", "the right option is chosen")
        if "," in answer.text and "," not in reference.text:
            return Verdict("no_answer", 0.0, "choice", "several options are chosen where one is right", state="hedged")
        return Verdict("incorrect", 0.0, "choice", f"the response chooses {answer.text}, not {reference.text}")
