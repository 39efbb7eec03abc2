"""The flag that writes an HTML report."""

import os
from collections.abc import Iterable
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass
from typing import Annotated

from cyclopts import Group, Parameter

from answermatch.errors import InputError
from answermatch.files.destination import is_standard_output
from answermatch.report.page.page import Page, check_name


@Parameter(name="*", group=Group("Report", sort_key=3.5))
@dataclass(frozen=True, kw_only=True)
class ReportOptions:
    report: Annotated[str | None, Parameter(metavar="FILE")] = None
    """Also write the result as one HTML page that works offline."""

    def page(self, inputs: Iterable[str], out: str | None = None) -> AbstractContextManager[Page]:
        """`inputs` and `out` are the command's other files, which the page must not replace."""
        if self.report is None:
            return nullcontext(Page())
        if is_standard_output(self.report):
            raise InputError("--report needs a file, such as report.html")
        if out is not None and os.path.realpath(out) == os.path.realpath(self.report):
            raise InputError(f"--report and --out both name {out}; give each its own file")
        check_name(self.report, "--report")
        from answermatch.report.page.collector import open_page

        return open_page(self.report, list(inputs))
