from typing import Annotated

from cyclopts import Parameter

import answermatch as am
from answermatch.cli.options.grading import GradingOptions
from answermatch.cli.options.input import InputFile, InputOptions
from answermatch.cli.options.labels import LabelValueOptions
from answermatch.cli.options.output import SummaryOptions, file_name


def fit(
    *files: InputFile,
    out: Annotated[str | None, Parameter(metavar="FILE", allow_leading_hyphen=True)] = None,
    reading: InputOptions = InputOptions(),
    labelling: LabelValueOptions = LabelValueOptions(),
    grading: GradingOptions = GradingOptions(),
    output: SummaryOptions = SummaryOptions(),
) -> int:
    """Tune the estimate for undecided free text to your own labels.

    It starts from the shipped weights, or from --weights, and shows cross-validated figures beside theirs.

    Parameters
    ----------
    files
        Rows with a response, a reference and a label, such as those that the report's page exports.
    out
        Write the weights to this JSON file, for `--weights`.
    """
    result = am.fit(
        *reading.paths(files),
        label_values=labelling.values,
        out=file_name("--out", out),
        grader=grading.grader(),
        columns=reading.columns,
        **reading.options,
    )
    return output.finish(result)
