from typing import Annotated

from cyclopts import Parameter

import answermatch as am
from answermatch.cli.options.grading import GradingOptions
from answermatch.cli.options.input import InputFile, InputOptions
from answermatch.cli.options.labels import LabelValueOptions
from answermatch.cli.options.output import SummaryOptions
from answermatch.cli.options.structured import StructuredFileOptions


def aspects(
    *files: InputFile,
    label: Annotated[str | None, Parameter(metavar="COLUMN")] = None,
    reading: InputOptions = InputOptions(),
    labelling: LabelValueOptions = LabelValueOptions(),
    grading: GradingOptions = GradingOptions(),
    structured: StructuredFileOptions = StructuredFileOptions(),
    output: SummaryOptions = SummaryOptions(),
) -> int:
    """Measure how well each aspect of an answer separates good responses from bad ones.

    With no --aspect, it measures every field, every stage of a tool call, or the built-in aspects of code and patches.

    Parameters
    ----------
    files
        Rows with a response, a reference and a label.
    label
        The column that says whether a response is good. By default `label`, or else `tests_pass`.
    """
    result = am.aspects(
        *reading.paths(files),
        label=label,
        label_values=labelling.values,
        references=structured.references,
        grader=grading.grader(**structured.settings()),
        columns=reading.columns,
        **reading.options,
    )
    return output.finish(result)
