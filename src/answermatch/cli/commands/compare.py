from typing import Annotated

from cyclopts import Parameter

import answermatch as am
from answermatch.cli.options.input import InputFile, InputOptions
from answermatch.cli.options.labels import LabelOptions
from answermatch.cli.options.output import MarkdownOptions, SummaryOptions
from answermatch.cli.options.report import ReportOptions


def compare(
    *files: InputFile,
    by: Annotated[list[str] | None, Parameter(metavar="COLUMN")] = None,
    across: Annotated[str | None, Parameter(metavar="COLUMN")] = None,
    merge: Annotated[bool, Parameter(show_default=False)] = False,
    fail_if_worse: Annotated[bool, Parameter(show_default=False)] = False,
    reading: InputOptions = InputOptions(),
    labelling: LabelOptions = LabelOptions(),
    output: SummaryOptions = SummaryOptions(),
    markdown: MarkdownOptions = MarkdownOptions(),
    report: ReportOptions = ReportOptions(),
) -> int:
    """Rank models, and test which of them really differ.

    Rows pair up on their item, or else their id. Files that hold the same models show how the ranks change.

    Parameters
    ----------
    files
        Verdict files from `grade --out`: one for each model, or one with a model column.
    by
        Also compare within each value of this column, such as a category, or `file`. Repeat it to cross several.
    across
        Show how the ranks change between the values of this column, such as a protocol.
    merge
        Take the files as parts of one run.
    fail_if_worse
        Take the first file as the baseline, and exit with code 1 if a later one is significantly worse.
    """
    markdown.check(output, report.report)
    result = am.compare(
        *reading.paths(files),
        by=by,
        across=across,
        merge=merge,
        labels=labelling.labels,
        label_values=labelling.values,
        fail_if_worse=fail_if_worse,
        report=report.report,
        columns=reading.columns,
        **reading.options,
    )
    return markdown.finish(output, result)
