from typing import Annotated

from cyclopts import Parameter

from answermatch.cli import exits
from answermatch.cli.options.input import InputFile, InputOptions
from answermatch.cli.options.output import SummaryOptions
from answermatch.cli.options.report import ReportOptions
from answermatch.files.verdicts import VERDICT_COLUMNS, read_verdicts


def compare(
    *files: InputFile,
    by: Annotated[str | None, Parameter(metavar="COLUMN")] = None,
    across: Annotated[str | None, Parameter(metavar="COLUMN")] = None,
    merge: Annotated[bool, Parameter(show_default=False)] = False,
    reading: InputOptions = InputOptions(),
    output: SummaryOptions = SummaryOptions(),
    report: ReportOptions = ReportOptions(),
) -> int:
    """Rank models, and test which of them really differ.

    Rows pair up on their item, or else their id. Files that hold the same models show how the ranks change.

    Parameters
    ----------
    files
        Verdict files from `grade --out`: one for each model, or one with a model column.
    by
        Also compare within each value of this column, such as a category.
    across
        Show how the ranks change between the values of this column, such as a protocol.
    merge
        Take the files as parts of one run.
    """
    from answermatch.analysis.outcomes import gather_outcomes, with_plain_verdicts
    from answermatch.report.comparison import print_comparison
    from answermatch.stats import comparison

    reader = reading.reader(files, VERDICT_COLUMNS)
    with report.page(reader.paths) as page:
        rows = page.watch(with_plain_verdicts(read_verdicts(reader)))
        result = comparison.compare(gather_outcomes(rows, by=by, across=across, merge=merge))
        page.add("compare", result)
    output.show(result, lambda console: print_comparison(console, result))
    return exits.SOME_ERRORS if result.errors else exits.DONE
