import logging
from typing import Annotated

from cyclopts import Parameter

from answermatch.cli import exits
from answermatch.cli.options.input import InputFile, InputOptions
from answermatch.cli.options.output import SummaryOptions
from answermatch.errors import InputError
from answermatch.files.destination import is_standard_output
from answermatch.files.verdicts import VERDICT_COLUMNS, read_verdicts
from answermatch.report.page.page import check_name
from answermatch.report.terminal import plain, rows_of

_log = logging.getLogger(__name__)


def report(
    *files: InputFile,
    out: Annotated[str, Parameter(metavar="FILE", allow_leading_hyphen=True)] = "report.html",
    summary: Annotated[list[str] | None, Parameter(metavar="FILE")] = None,
    seed: Annotated[int, Parameter(metavar="N")] = 0,
    reading: InputOptions = InputOptions(),
    output: SummaryOptions = SummaryOptions(),
) -> int:
    """Write one HTML page that works offline: the results, the rows, and a way to label them.

    Parameters
    ----------
    files
        Verdict files from `grade --out`.
    out
        The page to write. `-` is standard output.
    summary
        Also show what a command printed with `--json`, such as `agree` or `audit`. Repeatable.
    seed
        Chooses the random sample to label.
    """
    from answermatch.report.page.collector import open_page
    from answermatch.report.page.saved import read_summary

    if out.startswith("--"):
        raise InputError(f"--out needs a file name before {out}")
    if output.json and is_standard_output(out):
        raise InputError("--json and --out both want standard output; give --out a file")
    if not 0 <= seed < 2**32:
        raise InputError(f"--seed must be from 0 to {2**32 - 1}, not {seed}")
    check_name(out, "--out")
    saved = summary or []
    reader = reading.reader(files, VERDICT_COLUMNS) if files or not saved else None
    with open_page(out, [*(reader.paths if reader else ()), *saved], seed) as page:
        for path in saved:
            page.add(*read_summary(path))
        for graded in read_verdicts(reader or ()):
            page.add_row(graded)
    rows, errors = page.sample.total, page.figures().errors
    if errors:
        _log.warning("errors in %s; the page gives the reasons", rows_of(errors))
    if not is_standard_output(out):
        result = {"report": out, "rows": rows, "rows_in_page": len(page.sample), "errors": errors}
        output.show(result, lambda console: console.print(plain(f"Wrote {out}", limit=2000), soft_wrap=True))
    return exits.SOME_ERRORS if errors else exits.DONE
