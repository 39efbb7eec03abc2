from typing import Annotated

from cyclopts import Parameter

from answermatch.cli import exits
from answermatch.cli.options.input import InputFile, InputOptions
from answermatch.cli.options.output import SummaryOptions
from answermatch.cli.options.report import ReportOptions
from answermatch.files.labels import LABEL_COLUMNS, read_labels
from answermatch.files.reader import Reader
from answermatch.files.verdicts import VERDICT_COLUMNS, read_verdicts


def estimate(
    *files: InputFile,
    labels: Annotated[list[str], Parameter(metavar="FILE")],
    width: Annotated[float, Parameter(metavar="SHARE")] = 0.05,
    reading: InputOptions = InputOptions(),
    output: SummaryOptions = SummaryOptions(),
    report: ReportOptions = ReportOptions(),
) -> int:
    """Correct a grader's accuracy with a small random sample that a person has labelled.

    The interval is valid even if the grader is biased.

    Parameters
    ----------
    files
        The verdict files that the sample was drawn from.
    labels
        The random sample, as exported from the page that `answermatch report` writes. Repeatable.
    width
        Say how many more labels would make the interval this wide: 0.05 is five points from end to end.
    """
    from answermatch.analysis.estimating import estimate_accuracy
    from answermatch.report.estimate import print_estimate
    from answermatch.stats.corrected import check_width

    check_width(width)
    reader, sample = reading.reader(files, VERDICT_COLUMNS), Reader(labels, LABEL_COLUMNS)
    with report.page([*reader.paths, *sample.paths]) as page:
        result = estimate_accuracy(page.watch(read_verdicts(reader)), read_labels(sample), width)
        page.add("estimate", result)
    output.show(result, lambda console: print_estimate(console, result))
    return exits.SOME_ERRORS if result.errors else exits.DONE
