"""Which of a question's answers vote together. The reference plays no part."""

from collections.abc import Mapping
from typing import cast

from answermatch.grader import Grader
from answermatch.records import STRUCTURED_KINDS, Item

_RIVALS_TRIED = 8
"""Comparing structures is slow, so each is compared only with this many of the commonest."""


def leaders(grader: Grader, kind: str | None, answers: Mapping[str, int]) -> dict[str, str]:
    """For each answer, the one that stands for all that are the same."""
    ranked = sorted(answers, key=lambda answer: -answers[answer])
    if kind in STRUCTURED_KINDS:
        return _of_structures(grader, kind, ranked)
    # Slow to import, and most runs have no samples.
    from answermatch.candidates.pool import Candidate, Diagnosis, Mode
    from answermatch.candidates.voting import groups

    voters = [Candidate(answer, Diagnosis(answer), votes=answers[answer]) for answer in ranked]
    return {each.text: group[0].text for group in groups(voters, cast(Mode, kind or "text")) for each in group}


def _of_structures(grader: Grader, kind: str, ranked: list[str]) -> dict[str, str]:
    """The same if each is surely right with the other as the reference."""

    def accepts(answer: str, reference: str) -> bool:
        return grader.apply_rules(Item(answer, reference, kind=kind)).status == "correct"

    found: dict[str, str] = {}
    rivals: list[str] = []
    for answer in ranked:
        found[answer] = next((other for other in rivals if accepts(answer, other) and accepts(other, answer)), answer)
        if found[answer] == answer and len(rivals) < _RIVALS_TRIED:
            rivals.append(answer)
    return found
