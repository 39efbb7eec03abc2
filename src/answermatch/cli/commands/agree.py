import os
from typing import Annotated

from cyclopts import Parameter

import answermatch as am
from answermatch.cli.options.input import InputFile, InputOptions
from answermatch.cli.options.labels import LabelValueOptions
from answermatch.cli.options.output import OutputOptions
from answermatch.cli.options.report import ReportOptions
from answermatch.errors import InputError

_Columns = Annotated[list[str] | None, Parameter(metavar="COLUMN...", consume_multiple=True)]


def agree(
    *files: InputFile,
    columns: _Columns = None,
    people: _Columns = None,
    own_model: Annotated[str | None, Parameter(metavar="MODEL")] = None,
    examples: Annotated[int, Parameter(metavar="N")] = 5,
    reading: InputOptions = InputOptions(),
    labelling: LabelValueOptions = LabelValueOptions(),
    output: OutputOptions = OutputOptions(),
    report: ReportOptions = ReportOptions(),
) -> int:
    """Grade the grader: measure how well matchers agree with trusted labels.

    By default it compares the label column with the verdicts of each file. --out writes the rows of disagreement.

    Parameters
    ----------
    files
        Files with labels, verdicts or both. Their rows are joined.
    columns
        The trusted column, then those to test. `verdict` is what `grade` wrote.
    people
        Two or more people's columns, to show how well they agree with each other.
    own_model
        Test whether the matchers favour this model's responses.
    examples
        How many rows of disagreement to show.
    """
    if not files and columns and os.path.isfile(columns[-1]):
        raise InputError(f"--columns took {columns[-1]} for a column; put the files before it")
    result = am.agree(
        *reading.paths(files),
        columns=columns,
        people=people,
        own_model=own_model,
        examples=examples,
        label_values=labelling.values,
        mapping=reading.columns,
        out=output.path,
        report=report.report,
        **reading.options,
    )
    return output.finish(result)
