from typing import Annotated

from cyclopts import Parameter

import answermatch as am
from answermatch.cli.options.input import InputFile, InputOptions
from answermatch.cli.options.model import CallOptions, ModelOptions
from answermatch.cli.options.output import OutputOptions
from answermatch.cli.options.report import ReportOptions
from answermatch.errors import InputError


def convert(
    *files: InputFile,
    dropped: Annotated[str | None, Parameter(metavar="FILE")] = None,
    min_score: Annotated[float | None, Parameter(metavar="SHARE")] = None,
    threshold: Annotated[int | None, Parameter(metavar="RATING")] = None,
    max_tokens: Annotated[int, Parameter(metavar="N")] = 2048,
    reading: InputOptions = InputOptions(),
    output: OutputOptions = OutputOptions(),
    report: ReportOptions = ReportOptions(),
    model: ModelOptions = ModelOptions(),
    calls: CallOptions = CallOptions(),
) -> int:
    """Turn multiple-choice questions into free-form ones.

    The right option's text becomes the reference. Only questions that stand alone and have one answer are kept.

    Parameters
    ----------
    files
        Files of questions with options, folders of them, or `hf://OWNER/NAME[:CONFIG][@SPLIT]`.
    dropped
        Write the dropped questions here, with their reasons. By default beside --out, as `NAME.dropped.jsonl`.
    min_score
        Without --model, keep questions that score at least this. By default 0.57. With 0, only the rules apply.
    threshold
        With --model, keep questions whose specificity and uniqueness reach this, out of 10. By default 8.
    max_tokens
        The limit for each reply of --model.
    """
    if calls.dry_run and not model.model:
        raise InputError("--dry-run counts the calls to a model, and needs --model")
    result = am.convert(
        *reading.paths(files),
        min_score=min_score,
        model=model.load(calls),
        threshold=threshold,
        max_tokens=max_tokens,
        out=output.path,
        dropped=dropped,
        report=report.report,
        columns=reading.columns,
        **reading.options,
    )
    return output.finish(result)
