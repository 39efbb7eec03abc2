"""The flag that writes an HTML report."""

from dataclasses import dataclass
from typing import Annotated

from cyclopts import Group, Parameter


@Parameter(name="*", group=Group("Report", sort_key=3.5))
@dataclass(frozen=True, kw_only=True)
class ReportOptions:
    report: Annotated[str | None, Parameter(metavar="FILE")] = None
    """Also write the result as one HTML page that works offline."""
