"""Flags for the labels that protocols are measured against."""

from dataclasses import dataclass
from typing import Annotated, Any

from cyclopts import Parameter

from answermatch.cli.options.labels import GROUP, LabelValueOptions


@Parameter(name="*", group=GROUP)
@dataclass(frozen=True, kw_only=True)
class TrustedOptions(LabelValueOptions):
    labels: Annotated[str | None, Parameter(metavar="FILE")] = None
    """Labels for the free-form responses: `label` as 1 or 0, with `item` or `id`. The report page exports these."""
    trusted: Annotated[str | None, Parameter(metavar="NAME")] = None
    """A column of such labels, or a protocol whose sure verdicts serve as labels, such as `matching` on math."""

    def settings(self) -> dict[str, Any]:
        return {"labels": self.labels, "trusted": self.trusted, "label_values": self.values}
