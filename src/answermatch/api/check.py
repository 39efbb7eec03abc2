"""`check` as a function."""

from dataclasses import replace
from typing import TYPE_CHECKING, Any

from answermatch.api.result import Result
from answermatch.files.verdicts import verdict_fields
from answermatch.grader import Grader
from answermatch.records import Verdict
from answermatch.report.explanation import print_explanation

if TYPE_CHECKING:
    from rich.console import Console


class _Stored(Verdict, frozen=True, kw_only=True):
    format: int
    signature: str


class Check(Result, _Stored, frozen=True, dict=True):
    """A verdict that explains itself."""

    _command = "check"

    def _draw(self, console: "Console") -> None:
        print_explanation(console, vars(self)["_response"], self, self.signature)


def check(
    response: str,
    *,
    reference: Any,
    question: Any = None,
    choices: Any = None,
    grader: Grader | None = None,
    **settings: Any,
) -> Check:
    """Grade one response as `grade` does. The verdict prints with its span, its rule and its reason."""
    grader = Grader(**settings) if grader is None else replace(grader, **settings) if settings else grader
    verdict = grader.grade(response, reference=reference, question=question, choices=choices)
    shown = response if isinstance(response, str) else ""
    return Check._of(verdict_fields(verdict, grader.signature), _response=shown)
