"""Flags that set up the grader."""

from dataclasses import dataclass
from typing import Annotated, Any

from cyclopts import Group, Parameter

from answermatch.api.objects import load_object
from answermatch.grader import Grader
from answermatch.records import Kind


@Parameter(name="*", group=Group("Grading", sort_key=2))
@dataclass(frozen=True, kw_only=True)
class GradingOptions:
    kind: Annotated[Kind, Parameter(metavar="KIND")] = "auto"
    """The kind of answer, for rows that do not name their own."""
    tolerance: Annotated[float | None, Parameter(metavar="SHARE")] = None
    """Accept numbers within this relative difference: 0.01 is 1%."""
    exact_integers: Annotated[bool, Parameter(show_default=False)] = False
    """With --tolerance, a reference that is a whole number must still be met exactly."""
    strict: Annotated[bool, Parameter(show_default=False)] = False
    """Want a marked answer, and give undecided rows no credit."""
    reasoning_tag: Annotated[list[str] | None, Parameter(metavar="TAG")] = None
    """A tag whose content is never graded, in place of the usual ones such as `think`. Repeatable."""
    rule: Annotated[list[str] | None, Parameter(metavar="MODULE:NAME")] = None
    """A matcher of your own. Repeatable."""
    weights: Annotated[str | None, Parameter(metavar="FILE")] = None
    """Weights from `answermatch fit`, for the estimate on undecided rows."""

    def grader(self, **settings: Any) -> Grader:
        settings = {"weights": self.weights, "exact_integers": self.exact_integers, **settings}
        if self.reasoning_tag:
            settings["reasoning_tags"] = tuple(self.reasoning_tag)
        rules = tuple(load_object(name, "--rule") for name in self.rule or ())
        return Grader(kind=self.kind, tolerance=self.tolerance, strict=self.strict, rules=rules, **settings)
