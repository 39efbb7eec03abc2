"""What the verdicts on code and on patches share: aspects, classed divergences, and a test result."""

from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, Literal

from answermatch.extract.inputs import UnusableError
from answermatch.files.ratings import read_rating
from answermatch.match.base import MAX_SHOWN_CHARS
from answermatch.match.structured.aspects import entry
from answermatch.records import Item, Status, Verdict

Divergence = Literal["behaviour", "maintainability", "style"]

MAX_SOURCE_CHARS = 1_000_000


def tests_pass(item: Item) -> bool | None:
    """The row's test result, if it has one. Raises UnusableError."""
    given = (item.row or {}).get("tests_pass")
    with suppress(ValueError):
        if (rating := read_rating(given)) in (None, 0, 1):
            return None if rating is None else bool(rating)
    raise UnusableError(f"tests_pass is {str(given)[:40]!r}; use true or false, or leave it empty")


@dataclass(slots=True)
class Outcome:
    kind: Literal["code", "patch"]
    aspects: dict[str, bool]
    """Each built-in aspect in order, with whether its failure is breaking."""
    tests_pass: bool | None
    details: dict[str, Any] = field(default_factory=dict)
    _results: dict[str, tuple[bool | None, str]] = field(default_factory=dict)
    _divergences: list[dict[str, str]] = field(default_factory=list)

    def judge(self, aspect: str, passed: bool | None, note: str = "", divergence: Divergence | None = None) -> None:
        """The note and the divergence describe a failure, and are dropped otherwise."""
        self._results[aspect] = passed, note if passed is False else ""
        if passed is False and divergence:
            self.diverges(divergence, note)

    def diverges(self, divergence: Divergence, note: str) -> None:
        """Where the tests pass, what looked like a difference in behaviour is only one in how it is done."""
        is_cleared = divergence == "behaviour" and self.tests_pass
        self._divergences.append({"class": "maintainability" if is_cleared else divergence, "note": note})

    def all_details(self) -> dict[str, Any]:
        results = {name: self._results.get(name, (None, "")) for name in self.aspects}
        aspects = {name: entry(passed, self.aspects[name], note) for name, (passed, note) in results.items()}
        tested = {} if self.tests_pass is None else {"tests_pass": self.tests_pass}
        failed = [{"class": "behaviour", "note": "the tests fail"}] * (self.tests_pass is False)
        return {"aspects": aspects, "divergences": failed + self._divergences, **tested, **self.details}

    def verdict(self, score: float, reason: str, answer: str, read_by: str) -> Verdict:
        """A test result outranks anything that reading the code can tell."""
        decided_by: str = self.kind
        if self.tests_pass is not None:
            score, decided_by = float(self.tests_pass), "tests"
            reason = f"the tests {'pass' if self.tests_pass else 'fail'}; {reason}"
        status: Status = "correct" if score == 1 else "undecided" if score else "incorrect"
        shown = answer[:MAX_SHOWN_CHARS]
        return Verdict(status, score, decided_by, reason, shown, "answered", read_by, details=self.all_details())


def listed(names: Any, limit: int = 4) -> str:
    ordered = sorted(names)
    return ", ".join(name[:120] for name in ordered[:limit]) + (
        f" and {len(ordered) - limit} more" * (len(ordered) > limit)
    )
