from typing import Annotated

from cyclopts import Parameter

import answermatch as am
from answermatch.cli.options.grading import GradingOptions
from answermatch.cli.options.input import InputFile, InputOptions
from answermatch.cli.options.labels import LabelValueOptions
from answermatch.cli.options.output import SummaryOptions, file_name
from answermatch.errors import InputError
from answermatch.match.judges.loading import is_local


def fit(
    *files: InputFile,
    out: Annotated[str | None, Parameter(metavar="FILE", allow_leading_hyphen=True)] = None,
    matcher: Annotated[str | None, Parameter(metavar="local")] = None,
    device: Annotated[str | None, Parameter(metavar="NAME")] = None,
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
        Write the weights to this JSON file, for `--weights`. With --matcher: the adapter, for `--matcher local:FILE`.
    matcher
        Train `local`, or `local:FILE` further, in place of the estimate. A large model's verdicts count as labels.
    device
        Where to train it, such as `cpu` or `cuda:1`. By default a GPU if there is one.
    """
    if matcher is not None and not is_local(matcher):
        raise InputError(
            "only `local` can be trained; to teach it another model's verdicts, give the file of `grade --out`"
        )
    if device and not matcher:
        raise InputError("--device needs --matcher local")
    result = am.fit(
        *reading.paths(files),
        label_values=labelling.values,
        out=file_name("--out", out),
        grader=grading.grader(matcher=matcher and am.load_matcher(matcher, device=device)),
        columns=reading.columns,
        **reading.options,
    )
    return output.finish(result)
