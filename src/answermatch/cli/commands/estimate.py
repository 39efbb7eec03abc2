from typing import Annotated

from cyclopts import Parameter

import answermatch as am
from answermatch.cli.options.input import InputFile, InputOptions
from answermatch.cli.options.labels import LabelValueOptions
from answermatch.cli.options.output import SummaryOptions
from answermatch.cli.options.report import ReportOptions


def estimate(
    *files: InputFile,
    labels: Annotated[list[str], Parameter(metavar="FILE")],
    width: Annotated[float, Parameter(metavar="SHARE")] = 0.05,
    reading: InputOptions = InputOptions(),
    labelling: LabelValueOptions = LabelValueOptions(),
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
    result = am.estimate(
        *reading.paths(files),
        labels=labels,
        width=width,
        label_values=labelling.values,
        report=report.report,
        columns=reading.columns,
        **reading.options,
    )
    return output.finish(result)
