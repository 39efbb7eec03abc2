import logging

from answermatch.cli import exits
from answermatch.cli.options.input import InputFile, InputOptions
from answermatch.cli.options.output import SummaryOptions
from answermatch.cli.options.report import ReportOptions
from answermatch.cli.options.trusted import TrustedOptions
from answermatch.files.columns import Columns
from answermatch.files.verdicts import read_verdicts

_log = logging.getLogger(__name__)
_COLUMNS = Columns(required=("verdict", "protocol", "item"), optional=("model", "response"))


def protocols(
    *files: InputFile,
    reading: InputOptions = InputOptions(),
    trusted: TrustedOptions = TrustedOptions(),
    output: SummaryOptions = SummaryOptions(),
    report: ReportOptions = ReportOptions(),
) -> int:
    """Set the protocols of finished runs side by side: accuracy, agreement, headroom and cost.

    Parameters
    ----------
    files
        Files from `run --out`, for one model or for several.
    """
    from answermatch.multiple_choice.run.side_by_side import Table
    from answermatch.report.protocols import print_side_by_side

    reader, table, broken = reading.reader(files, _COLUMNS), Table(trusted.load()), 0
    with report.page(reader.paths + trusted.paths) as page:
        for graded in page.watch(read_verdicts(reader)):
            row = graded.row
            if row.fields.get("protocol") and row.fields.get("item") is not None:
                table.add(row.fields, graded.verdict, graded.signature)
            else:
                _log.warning("%s, line %s: %s", row.source, row.line, row.problem or "the row has no protocol or item")
                broken += 1
        summary = table.summary(broken)
        page.add("protocols", summary)
    output.show(summary, lambda console: print_side_by_side(console, summary))
    return exits.SOME_ERRORS if summary.errors else exits.DONE
