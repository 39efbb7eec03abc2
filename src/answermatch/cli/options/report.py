"""The flag that writes an HTML report."""

from collections.abc import Iterable
from contextlib import AbstractContextManager
from dataclasses import dataclass
from typing import Annotated

from cyclopts import Group, Parameter

from answermatch.report.page.page import Page, page_for


@Parameter(name="*", group=Group("Report", sort_key=3.5))
@dataclass(frozen=True, kw_only=True)
class ReportOptions:
    report: Annotated[str | None, Parameter(metavar="FILE")] = None
    """Also write the result as one HTML page that works offline."""

    def page(self, inputs: Iterable[str], out: str | None = None) -> AbstractContextManager[Page]:
        return page_for(self.report, inputs, out)
