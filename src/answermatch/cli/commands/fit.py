from contextlib import nullcontext
from typing import Annotated

from cyclopts import Parameter

from answermatch.cli import exits
from answermatch.cli.options.grading import GradingOptions
from answermatch.cli.options.input import InputFile, InputOptions
from answermatch.cli.options.output import SummaryOptions
from answermatch.errors import InputError
from answermatch.files.destination import is_standard_output, open_destination
from answermatch.match.estimate import load_weights
from answermatch.report.progress import progress_bar


def fit(
    *files: InputFile,
    out: Annotated[str | None, Parameter(metavar="FILE", allow_leading_hyphen=True)] = None,
    reading: InputOptions = InputOptions(),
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
    from answermatch.analysis import fitting
    from answermatch.report.fitting import print_fit

    if out is not None and (out.startswith("--") or is_standard_output(out)):
        raise InputError(f"--out needs a file name for the weights, such as weights.json, not {out}")
    grader, reader = grading.grader(), reading.reader(files, fitting.FIT_COLUMNS)
    with nullcontext() if out is None else open_destination(out, reader.paths) as file:
        with progress_bar("Grading") as advance:
            found = fitting.gather(reader, grader, advance)
        weights, result = fitting.fit(found, None if grader.weights is None else load_weights(grader.weights))
        if file:
            file.write(weights.to_json({"rows": result.fitted_rows, "signature": grader.signature}))
    output.show(result, lambda console: print_fit(console, result, out))
    return exits.SOME_ERRORS if result.errors else exits.DONE
